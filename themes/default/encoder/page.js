// The encoder of a packet page, which takes the place of its worked example.

import { element } from "../page.js";
import { Client } from "./client.js";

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
 * Loads all that the encoder needs and opens the packet, out of sight.
 * @param {HTMLElement} example
 */
export async function prepare(example) {
  // The program takes longest, so it is under way before the other modules are asked for.
  const client = new Client();
  client.warmUp(example.dataset.schema);
  const start = async () => {
    const { Editor } = await import("./editor.js");
    const editor = new Editor(example, client);
    await editor.start();
    return editor;
  };
  try {
    const [editor] = await Promise.all([start(), loadStyle()]);
    return editor;
  } catch (error) {
    client.stop("");
    throw error;
  }
}
