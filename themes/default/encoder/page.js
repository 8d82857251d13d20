// Puts the encoder in the place of a packet page's worked example.

import { element } from "../page.js";
import { Editor } from "./editor.js";

/** @returns {Promise<unknown>} */
function loadStyle() {
  const link = element("link", { rel: "stylesheet", href: new URL("editor.css", import.meta.url).href });
  // Straight after its base, so that a theme's custom.css still has the last word.
  document.querySelector('link[href$="/example.css"]')?.after(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error("its style sheet did not load"));
  });
}

/**
 * @param {HTMLElement} example
 * @param {string | undefined} focus The path of the field to edit, "" for the first, or nothing when a link was followed.
 */
export async function replaceExample(example, focus) {
  const editor = new Editor(example);
  await Promise.all([editor.start(), loadStyle()]);
  editor.mount();
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (focus !== undefined) editor.focus(focus);
  else if (navigation?.type === "navigate") example.closest("section")?.scrollIntoView();
}
