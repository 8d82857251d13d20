// A registry's history page: compares the two versions that the reader picks.

import { RangePicker } from "./range.js";
import { changedRegistries, hasRegistry } from "./registry-diff.js";

const verdict = /** @type {HTMLElement} */ (document.getElementById("verdict"));

const picker = new RangePicker((range, problem) => {
  const entries = range ? changedRegistries(range) : [];
  document.getElementById("compared")?.replaceChildren(...entries);
  for (const entry of entries) entry.open = true;
  verdict.textContent = problem || (range && entries.length === 0 ? `Nothing differs between ${range.from.label} and ${range.to.label}.` : "");
  verdict.hidden = !verdict.textContent;
});
picker.read();
picker.explainAbsence(({ index }) => hasRegistry(index));
