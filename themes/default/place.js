// Brings the reader back to their place in a comparison. The script draws it anew on
// each visit, so the browser cannot know which entries were open, or how far down they were.

import { flush } from "./address.js";
import { all, arrival, store, stored } from "./page.js";

const key = () => `mcpdoc place ${location.href}`;

/** @returns {{open: string[], y: number} | null} */
const storedPlace = () => (arrival() === "navigate" ? null : JSON.parse(stored("sessionStorage", key()) ?? "null"));

/** Entries load one by one. Until the reader takes over, each of them moves the page to this place. */
let place = storedPlace();
for (const event of ["pointerdown", "keydown", "wheel", "hashchange", "input"]) addEventListener(event, () => (place = null), { capture: true, passive: true });

addEventListener("pagehide", () => {
  flush();
  const open = all(document, "details.entry[open]").map((entry) => entry.id);
  store("sessionStorage", key(), JSON.stringify({ open, y: scrollY }));
});

/**
 * Goes to the reader's place or else to the change that the address names, as far as it has been
 * drawn. The anchor of an entry starts those inside it, so that entries on the way can be opened.
 * @param {ParentNode} drawn
 */
export function reveal(drawn) {
  const wanted = location.hash.slice(1);
  for (const item of drawn.querySelectorAll("[id]")) {
    if (item instanceof HTMLDetailsElement) item.open = place ? place.open.includes(item.id) : item.open || leadsTo(item, wanted);
    // Navigating, unlike scrolling, also makes it the :target.
    if (!place && wanted === item.id) location.replace(location.href);
  }
  if (place) scrollTo({ top: place.y, behavior: "instant" });
}

/** @type {(entry: Element, anchor: string) => boolean} */
export const leadsTo = ({ id }, anchor) => anchor === id || anchor.startsWith(`${id.replace(/--type$/, "")}--`);

/** Whether the browser has found what the address names by itself. */
export const targetIsShown = () => Boolean(document.querySelector(":target")?.checkVisibility());
