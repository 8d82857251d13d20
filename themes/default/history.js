// A history page: the timeline, and the comparison that the address selects.

import { all, byID, element } from "./page.js";
import { drawPair } from "./pair.js";
import { reveal, targetIsShown } from "./place.js";
import { RangePicker } from "./range.js";

const comparison = byID("comparison");
const hint = byID("timeline-hint");
const eras = all(document, ".timeline a");
const [title, firstHint] = [document.title, hint.textContent];

/** @type {HTMLElement | undefined} The era that was picked first, while a second may follow. */
let pending;

const picker = new RangePicker((range, problem) => {
  pending = undefined;
  hint.textContent = firstHint;
  comparison.hidden = !range && !problem;
  document.title = range ? `${range.from.label} → ${range.to.label} · ${title}` : title;
  const ends = range ? [range.from.index, range.to.index] : [];
  for (const era of eras) {
    const [first, last] = [Number(era.dataset.first), Number(era.dataset.last)];
    era.ariaCurrent = ends.some((end) => first <= end && end <= last) ? "true" : null;
    era.classList.toggle("between", first > Math.min(...ends) && last < Math.max(...ends));
  }
  if (range) {
    comparison.replaceChildren(...drawPair(document, range, { anchors: "change-", href: location.pathname, above: [] }));
    reveal(comparison);
  } else {
    comparison.replaceChildren(element("p", { class: "notice" }, problem));
  }
});
picker.read();
picker.explainAbsence(({ index }) => document.querySelector(`.versions [data-version="${index}"]`) !== null);
addEventListener("hashchange", () => targetIsShown() || reveal(comparison));

// One era shows the step that began it, and a second the way between the two.
for (const era of eras) {
  era.addEventListener("click", (event) => {
    event.preventDefault();
    const other = pending === era ? undefined : pending;
    const [older, newer] = [other ?? era, era].sort((a, b) => eras.indexOf(a) - eras.indexOf(b));
    const to = Number(newer.dataset.first);
    const from = other ? Number(older.dataset.last) : Math.max(to - 1, 0);
    picker.select({ from: picker.versions[from], to: picker.versions[from === to ? Number(era.dataset.last) : to] });
    pending = other ? undefined : era;
    hint.textContent = pending ? "Now pick another, to compare it with this one." : firstHint;
  });
}

// On a narrow screen the timeline scrolls, and what matters is at its far end.
const shown = eras.filter((era) => era.ariaCurrent).at(-1) ?? eras.at(-1);
const timeline = shown?.closest("ol");
if (shown && timeline) timeline.scrollLeft = shown.offsetLeft + shown.offsetWidth - timeline.clientWidth;
