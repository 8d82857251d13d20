// The lists of the changes and compare pages.

import { address, flush, rewrite } from "./address.js";
import { all } from "./page.js";

for (const group of all(document, ".group")) {
  const button = /** @type {HTMLButtonElement} */ (group.querySelector("header button"));
  const entries = () => /** @type {HTMLDetailsElement[]} */ (all(group, ".entries > details:not([hidden])"));
  const allOpen = () => entries().length > 0 && entries().every((entry) => entry.open);
  const label = () => (button.textContent = allOpen() ? "Close all" : "Open all");
  button.addEventListener("click", () => {
    const open = !allOpen();
    for (const entry of entries()) entry.open = open;
  });
  group.addEventListener("toggle", label, true);
  addEventListener("listed", label);
  label();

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
