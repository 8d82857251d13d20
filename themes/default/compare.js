// The compare page: sorts the entries by the verdicts that the build made.

import { address, remember } from "./address.js";
import { relabelButtons } from "./changes.js";
import { Filter, pathBelow } from "./filter.js";
import { all, base, byID, element } from "./page.js";
import { bearsOn, fillWhenOpened, pick } from "./pair.js";
import { leadsTo, reveal, targetIsShown } from "./place.js";
import { isBackwards, markUndone, queryOf, RangePicker, showVerdict } from "./range.js";
import { changedRegistries } from "./registry-diff.js";

/** @typedef {import("./range.js").Range} Range */

/** @param {string} id */
const made = (id) => /** @type {HTMLElement[]} */ ([.../** @type {HTMLTemplateElement} */ (byID(id)).content.children]);

const verdicts = made("verdicts");
const subjects = made("entries").map((source) => {
  /** @type {import("./pair.js").Pairs<number>} */
  const pairs = JSON.parse(source.dataset.pairs ?? "");
  delete source.dataset.pairs;
  return { source, pairs };
});
const input = /** @type {HTMLInputElement} */ (byID("filter"));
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
  for (const remark of all(document, ".remark")) {
    remark.hidden = !bearsOn(remark, range);
    markUndone(remark, range);
  }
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
    entry.dataset.changes = verdict?.dataset.changes ?? "";
    showGists(entry, gists, range);
    fillWhenOpened(entry, range, { anchors: `${entry.id}--`, href: entry.dataset.href ?? "", above: [] });
    all(byID(`${status}-${"type" in entry.dataset ? "types" : "packets"}`), ".entries")[0].append(entry);
  }
  document.querySelector("#registries .entries")?.append(...changedRegistries(range));
}

/**
 * An entry is also found by all that changes in it, and by what its closed row says.
 * @param {HTMLElement} entry
 * @returns {import("./filter.js").Row}
 */
function rowOf(entry) {
  const { href, path, changes } = entry.dataset;
  const [title, ...said] = all(entry, ":scope > summary > :is(b, span)").map((part) => part.textContent ?? "");
  return { element: entry, title, path: pathBelow(href ?? base + path), names: [...(changes?.split(" ") ?? []), ...said] };
}

const filter = new Filter(input, (found) => {
  for (const row of filter.rows) row.element.hidden = !found.rows.has(row);
  for (const group of all(document, ".group")) {
    const count = all(group, ".entries > details:not([hidden])").length;
    const [tally] = all(document, `.tally [href="#${group.id}"]`);
    all(tally, "b")[0].textContent = String(count);
    group.hidden = tally.hidden = count === 0;
  }
  byID("no-match").hidden = all(document, ".group:not([hidden])").length > 0;
  byID("filter-remark").textContent = found.remark;
  relabelButtons();
});

/** Goes to what the address names, even if the filter hides it. */
async function goToTarget() {
  if (filter.rows.some(({ element }) => element.hidden && leadsTo(element, location.hash.slice(1)))) {
    input.value = "";
    remember("q", "");
    await filter.apply();
  }
  reveal(byID("comparison"));
}

const picker = new RangePicker((selected, problem) => {
  const range = selected ?? picker.selected;
  const { from, to } = range;
  list(range);
  filter.rows = all(document, ".group > .entries > details").map(rowOf);
  filter.versions = [to.key, from.key];
  filter.apply().then(() => reveal(byID("comparison")));
  for (const link of all(document, "#legend-links a")) /** @type {HTMLAnchorElement} */ (link).search = queryOf(range);
  const nothing = from === to ? `Both ends are ${from.label}, so there is nothing to compare.` : `No packet or type differs between ${from.label} and ${to.label}.`;
  const verdict = problem || (document.querySelector(".entries details") ? "" : nothing);
  showVerdict(byID("verdict"), verdict);
  byID("comparison").hidden = Boolean(verdict);
  document.title = problem ? title : `${from.label} → ${to.label} · ${title}`;
  picker.offerLink(!problem);
});

// The address holds the filter too, so that it outlasts Back and a reload.
const readFilter = () => (input.value = address().searchParams.get("q") ?? "");
input.autocomplete = "off";
input.addEventListener("input", () => remember("q", input.value));
addEventListener("popstate", () => {
  readFilter();
  filter.apply();
});
addEventListener("hashchange", () => targetIsShown() || goToTarget());
readFilter();
picker.read();
