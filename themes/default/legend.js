// The pages of a legend. They hold every version's rows and every difference,
// and this shows those that the reader asks for.

import { address, remember } from "./address.js";
import { filterRows } from "./filter.js";
import { all, base, byID, chosenVersion, element, protocol, turnToVersion, unescaped } from "./page.js";
import { markUndone, RangePicker, showVerdict, takesStep } from "./range.js";

/** @typedef {import("./range.js").Range} Range */

/**
 * @param {string | undefined} run The first and the last index of some versions.
 * @param {number} index
 */
function holds(run, index) {
  const [first, last] = (run ?? "").split(" ").map(Number);
  return first <= index && index <= last;
}

/** @type {(step: HTMLElement, range: Range) => boolean} For a step of the history, or a note on one. */
const liesWithin = ({ dataset }, range) => takesStep(range, Number(dataset.step));

/**
 * @param {Range | undefined} range
 * @param {string} problem
 */
function showSteps(range, problem) {
  const steps = all(document, ".steps > li");
  for (const step of steps) step.hidden = range !== undefined && !liesWithin(step, range);
  showVerdict(byID("verdict"), problem || (range && steps.every((step) => step.hidden) ? "Nothing differs." : ""));
}

/**
 * @param {Range | undefined} range
 * @param {string} problem
 */
function showComparison(range, problem) {
  const [rows, notes] = [all(document, "#comparison [data-from]"), all(document, "#comparison [data-step]")];
  for (const row of rows) row.hidden = !range || !holds(row.dataset.from, range.from.index) || !holds(row.dataset.to, range.to.index);
  for (const note of notes) note.hidden = !range || !liesWithin(note, range);
  byID("comparison").hidden = !range && !problem;
  byID("verdict").textContent = problem;
  if (!range) return;
  markUndone(byID("comparison"), range);
  const [, from, to] = all(document, "#comparison th");
  [from.textContent, to.textContent] = [range.from.label, range.to.label];
  const differs = [...rows, ...notes].some((shown) => !shown.hidden);
  byID("verdict").textContent = differs ? `From ${range.from.label} to ${range.to.label}` : "Nothing differs.";
}

/** @param {import("./range.js").Version} version */
function showRows(version) {
  for (const part of all(document, "main [data-in]")) {
    part.hidden = !holds(part.dataset.in, version.index);
    // A row of other versions may have the same anchor.
    const { anchor } = part.dataset;
    if (anchor && !part.hidden) part.id = anchor;
    else part.removeAttribute("id");
    part.querySelector("th a")?.setAttribute("href", `#${anchor}`);
  }
  const root = `${base}/${protocol}/`;
  for (const link of all(document, ".rows .kind a")) {
    const below = link.getAttribute("href")?.slice(root.length) ?? "";
    link.setAttribute("href", root + below.replace(/^[\d.]+\//, `${version.key}/`));
  }
}

/** @param {RangePicker} picker */
function followVersion(picker) {
  const select = /** @type {HTMLSelectElement} */ (byID("version"));
  const newest = select.value;
  const absent = all(document, "main div[data-in]").filter((part) => part.querySelector(".notice"));
  const unknown = element("p", { class: "notice", role: "status", hidden: "" });
  select.closest("p")?.after(unknown);
  const read = () => {
    const query = address().searchParams;
    const named = query.get("version")?.trim();
    const asked = picker.find(named || (query.get("to") ?? ""));
    if (asked) turnToVersion(asked.key);
    // The reader's last version is only a guess, and no use if it lacks the subject.
    const usual = picker.find(chosenVersion(protocol));
    const fits = usual && !absent.some((part) => holds(part.dataset.in, usual.index));
    const version = asked ?? (fits ? usual : picker.find(newest));
    if (!version) return;
    select.value = version.key;
    showRows(version);
    showVerdict(unknown, named && !asked ? `${picker.lacks(named)} This is ${version.label}.` : "");
  };
  select.disabled = false;
  select.addEventListener("change", () => {
    remember("version", select.value);
    read();
  });
  addEventListener("popstate", read);
  read();
}

/**
 * Filters the list of a legend's subjects. Each opens in the version that the address names.
 * @param {RangePicker} picker
 */
function offerSubjects(picker) {
  filterRows(/** @type {HTMLInputElement} */ (byID("filter")), byID("matches"), [byID("subjects")]);
  const asked = picker.find(address().searchParams.get("version") ?? "");
  if (!asked) return;
  turnToVersion(asked.key);
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(byID("subjects"), "a"))) link.search = `?version=${asked.key}`;
}

const isSubject = byID("comparison") !== null;
const picker = new RangePicker(isSubject ? showComparison : showSteps);
picker.read();
if (isSubject) followVersion(picker);
else offerSubjects(picker);

// The browser looked for the anchor among the rows of another version.
const compared = new URLSearchParams(location.search).has("from") ? document.querySelector("form.range") : null;
(document.getElementById(unescaped(location.hash.slice(1))) ?? compared)?.scrollIntoView({ block: "center" });
