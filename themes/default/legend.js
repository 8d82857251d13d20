// The pages of a legend. They hold every version's rows and every difference,
// and this shows those that the reader asks for.

import { address, remember } from "./address.js";
import { filterRows } from "./filter.js";
import { base, chosenVersion, protocol, unescaped } from "./page.js";
import { RangePicker } from "./range.js";

/** @typedef {import("./range.js").Range} Range */

/** @param {string} id */
const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector */
const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/**
 * @param {string | undefined} run The first and the last index of some versions.
 * @param {number} index
 */
function holds(run, index) {
  const [first, last] = (run ?? "").split(" ").map(Number);
  return first <= index && index <= last;
}

/**
 * @param {HTMLElement} element A step of the history, or a note on one.
 * @param {Range} range
 */
function liesWithin({ dataset }, { from, to }) {
  const step = Number(dataset.step);
  return Math.min(from.index, to.index) < step && step <= Math.max(from.index, to.index);
}

/**
 * @param {Range | undefined} range
 * @param {string} problem
 */
function showSteps(range, problem) {
  const steps = all(".steps > li");
  for (const step of steps) step.hidden = range !== undefined && !liesWithin(step, range);
  byID("verdict").textContent = problem || (range && steps.every((step) => step.hidden) ? "Nothing differs." : "");
  byID("verdict").hidden = !byID("verdict").textContent;
}

/**
 * @param {Range | undefined} range
 * @param {string} problem
 */
function showComparison(range, problem) {
  const [rows, notes] = [all("#comparison [data-from]"), all("#comparison [data-step]")];
  for (const row of rows) row.hidden = !range || !holds(row.dataset.from, range.from.index) || !holds(row.dataset.to, range.to.index);
  for (const note of notes) note.hidden = !range || !liesWithin(note, range);
  byID("comparison").hidden = !range && !problem;
  byID("verdict").textContent = problem;
  if (!range) return;
  for (const undone of all("#comparison .undone")) undone.hidden = range.from.index < range.to.index;
  const [, from, to] = all("#comparison th");
  [from.textContent, to.textContent] = [range.from.label, range.to.label];
  const differs = [...rows, ...notes].some((shown) => !shown.hidden);
  byID("verdict").textContent = differs ? `From ${range.from.label} to ${range.to.label}` : "Nothing differs.";
}

/** @param {import("./range.js").Version} version */
function showRows(version) {
  for (const part of all("main [data-in]")) {
    part.hidden = !holds(part.dataset.in, version.index);
    // A row of other versions may have the same anchor.
    const { anchor } = part.dataset;
    if (anchor && !part.hidden) part.id = anchor;
    else part.removeAttribute("id");
    part.querySelector("th a")?.setAttribute("href", `#${anchor}`);
  }
  const root = `${base}/${protocol}/`;
  for (const link of all(".rows .kind a")) {
    const below = link.getAttribute("href")?.slice(root.length) ?? "";
    link.setAttribute("href", root + below.replace(/^[\d.]+\//, `${version.key}/`));
  }
}

/** @param {RangePicker} picker */
function followVersion(picker) {
  const select = /** @type {HTMLSelectElement} */ (byID("version"));
  const newest = select.value;
  const absent = all("main div[data-in]").filter((part) => part.querySelector(".notice"));
  /** @param {string} text */
  const find = (text) => picker.versions.findLast(({ key, names }) => key === text || names.includes(text));
  const read = () => {
    const query = address().searchParams;
    const asked = find(query.get("version") ?? query.get("to") ?? "");
    // The reader's last version is only a guess, and no use if it lacks the subject.
    const usual = find(chosenVersion(protocol));
    const fits = usual && !absent.some((part) => holds(part.dataset.in, usual.index));
    const version = asked ?? (fits ? usual : find(newest));
    if (!version) return;
    select.value = version.key;
    showRows(version);
  };
  select.disabled = false;
  select.addEventListener("change", () => {
    remember("version", select.value);
    read();
  });
  addEventListener("popstate", read);
  read();
}

const isSubject = byID("comparison") !== null;
const picker = new RangePicker(isSubject ? showComparison : showSteps);
picker.read();
if (isSubject) followVersion(picker);
else filterRows(/** @type {HTMLInputElement} */ (byID("filter")), byID("matches"), [byID("subjects")]);

// The browser looked for the anchor among the rows of another version.
const compared = new URLSearchParams(location.search).has("from") ? document.querySelector("form.range") : null;
(document.getElementById(unescaped(location.hash.slice(1))) ?? compared)?.scrollIntoView({ block: "center" });
