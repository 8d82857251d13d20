// The lists of the changes and compare pages.

import { address, flush, rewrite } from "./address.js";
import { all } from "./page.js";

const groups = all(document, ".group");

/** @param {Element} group */
const buttonOf = (group) => all(group, "header button")[0];

/** @param {Element} group */
const shownIn = (group) => /** @type {HTMLDetailsElement[]} */ (all(group, ".entries > details:not([hidden])"));

/** @param {HTMLDetailsElement[]} entries */
const areOpen = (entries) => entries.length > 0 && entries.every((entry) => entry.open);

/** @param {Element} group */
const relabel = (group) => (buttonOf(group).textContent = areOpen(shownIn(group)) ? "Close all" : "Open all");

/** For when other entries have come on show. */
export const relabelButtons = () => groups.forEach(relabel);

for (const group of groups) {
  buttonOf(group).addEventListener("click", () => {
    const open = !areOpen(shownIn(group));
    for (const entry of shownIn(group)) entry.open = open;
  });
  group.addEventListener("toggle", () => relabel(group), true);
  relabel(group);

  // The address follows the entry that was opened last, so copying it shares that entry.
  group.addEventListener("click", ({ target }) => {
    const entry = /** @type {Element} */ (target).closest("summary")?.closest("details");
    if (!entry) return;
    rewrite(Object.assign(address(), { hash: entry.open ? "" : entry.id }));
    flush();
  });
}

function openLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  if (linked instanceof HTMLDetailsElement) linked.open = true;
}
addEventListener("hashchange", openLinked);
openLinked();
