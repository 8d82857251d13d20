// A registry's history page: compares the two versions that the reader picks.

import { byID } from "./page.js";
import { RangePicker, showVerdict } from "./range.js";
import { changedRegistries, hasRegistry } from "./registry-diff.js";

const picker = new RangePicker((range, problem) => {
  const entries = range ? changedRegistries(range) : [];
  byID("compared").replaceChildren(...entries);
  for (const entry of entries) entry.open = true;
  showVerdict(byID("verdict"), problem || (range && entries.length === 0 ? `Nothing differs between ${range.from.label} and ${range.to.label}.` : ""));
});
picker.read();
picker.explainAbsence(({ index }) => hasRegistry(index));
