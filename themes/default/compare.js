// The compare page: sorts the entries by the verdicts that the build made.

import "./changes.js";
import { fold, readID } from "./match.js";
import { element } from "./page.js";
import { all, bearsOn, fillWhenOpened, isBackwards, pick, reveal } from "./pair.js";
import { queryOf, RangePicker } from "./range.js";
import { changedRegistries } from "./registry-diff.js";

/** @typedef {import("./range.js").Range} Range */

/** @param {string} id */
const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const made = (id) => /** @type {HTMLElement[]} */ ([.../** @type {HTMLTemplateElement} */ (byID(id)).content.children]);

const verdicts = made("verdicts");
const subjects = made("entries").map((source) => {
  /** @type {import("./pair.js").Pairs<number>} */
  const pairs = JSON.parse(source.dataset.pairs ?? "");
  delete source.dataset.pairs;
  return { source, pairs };
});
const filter = /** @type {HTMLInputElement} */ (byID("filter"));
const title = document.title;

/**
 * @param {HTMLElement} entry
 * @param {HTMLElement[]} gists Those of its notes that bear on the range.
 * @param {Range} range
 */
function showGists(entry, gists, range) {
  const [line] = all(entry, ".gists");
  const label = element("strong", {}, isBackwards(range) ? "Undoes" : "Note");
  if (gists.length === 0) line?.remove();
  else line.replaceChildren(label, ...gists.flatMap((gist) => [" ", document.importNode(gist, true)]));
}

/** @param {Range} range */
function list(range) {
  for (const remark of all(document, ".remark")) remark.hidden = !bearsOn(remark, range);
  for (const undone of all(document, ".remark .undone")) undone.hidden = !isBackwards(range);
  for (const entries of all(document, ".entries")) entries.replaceChildren();
  for (const { source, pairs } of subjects) {
    const { made: number, same, present, renumbered, ids } = pick(pairs, range);
    const verdict = number === undefined ? undefined : verdicts[number];
    const unpaired = !present[0] ? "added" : !present[1] ? "removed" : "changed";
    let status = same ? "same" : (verdict?.dataset.is ?? unpaired);
    const gists = all(source, "[data-when]").filter((gist) => bearsOn(gist, range));
    if (status === "same" && present[0] && gists.length > 0) status = "used" in gists[0].dataset ? "through" : "noted";
    if (status === "same" && renumbered) status = "renumbered";
    if (status === "same") continue;

    const entry = /** @type {HTMLDetailsElement} */ (document.importNode(source, true));
    entry.querySelector("code")?.append(ids);
    all(entry, "span")[0].textContent = verdict?.textContent ?? (status === "changed" ? "differs itself or through a shared type" : "");
    showGists(entry, gists, range);
    fillWhenOpened(entry, range, { anchors: `${entry.id}--`, href: entry.dataset.href ?? "", above: [] });
    all(byID(`${status}-${"type" in entry.dataset ? "types" : "packets"}`), ".entries")[0].append(entry);
  }
  document.querySelector("#registries .entries")?.append(...changedRegistries(range));
}

function applyFilter() {
  const id = readID(filter.value.trim());
  const words = filter.value.split(/\s+/).map(fold);
  /** @param {HTMLElement} entry */
  const matches = ({ children: [summary], dataset }) => {
    if (!Number.isNaN(id)) return summary.querySelector("code")?.textContent?.split(" → ").some((own) => readID(own) === id);
    const texts = [summary.textContent ?? "", ...(dataset.names ?? "").split(",")].map(fold);
    return texts.some((text) => words.every((word) => text.includes(word)));
  };
  for (const group of all(document, ".group")) {
    const entries = all(group, ".entries > details");
    for (const entry of entries) entry.hidden = filter.value !== "" && !matches(entry);
    const count = entries.filter((entry) => !entry.hidden).length;
    const [tally] = all(document, `.tally [href="#${group.id}"]`);
    all(tally, "b")[0].textContent = String(count);
    group.hidden = tally.hidden = count === 0;
  }
  byID("no-match").hidden = all(document, ".group:not([hidden])").length > 0;
  dispatchEvent(new Event("listed"));
}

const picker = new RangePicker((selected, problem) => {
  const range = selected ?? picker.selected;
  const { from, to } = range;
  list(range);
  applyFilter();
  for (const link of all(document, "#legend-links a")) /** @type {HTMLAnchorElement} */ (link).search = queryOf(range);
  const nothing = from === to ? `Both ends are ${from.label}, so there is nothing to compare.` : `No packet or type differs between ${from.label} and ${to.label}.`;
  const verdict = problem || (document.querySelector(".entries details") ? "" : nothing);
  byID("verdict").textContent = verdict;
  byID("verdict").hidden = !verdict;
  byID("comparison").hidden = Boolean(verdict);
  document.title = problem ? title : `${from.label} → ${to.label} · ${title}`;
  picker.offerLink(!problem);
  reveal(byID("comparison"));
});

// The address holds the filter too, so that it outlasts Back and a reload.
const readFilter = () => (filter.value = new URLSearchParams(location.search).get("q") ?? "");
filter.autocomplete = "off";
filter.addEventListener("input", () => {
  const address = new URL(location.href);
  if (filter.value) address.searchParams.set("q", filter.value);
  else address.searchParams.delete("q");
  history.replaceState(null, "", address);
  applyFilter();
});
addEventListener("popstate", () => {
  readFilter();
  applyFilter();
});
readFilter();
picker.read();
