// Shows a registry between two versions, from the comparisons that render/history made.

import { entriesOf, idRange, loadLedger } from "./ledger.js";
import { all, base, element, load } from "./page.js";
import { bearsOn } from "./pair.js";
import { markUndone, queryOf } from "./range.js";
import { within } from "./versions.js";

/** @import { Entry } from "./ledger.js" */
/** @import { Range } from "./range.js" */

/** runStatuses in render/history, with their signs. */
const statuses = [["added", "+"], ["removed", "−"], ["renumbered", "#"], ["changed", "~"]];

const template = /** @type {HTMLTemplateElement | null} */ (document.getElementById("registries-made"));
const registries = /** @type {HTMLDetailsElement[]} */ ([...(template?.content.children ?? [])]).map((source) => {
  /** @type {{in: [number, number][], listings: number[], summaries: string[][] | null}} */
  const pairs = JSON.parse(source.dataset.pairs ?? "");
  delete source.dataset.pairs;
  return { source, ...pairs };
});

/** @param {number} index That of a version. */
export const hasRegistry = (index) => registries.some((registry) => within(registry.in, index));

/**
 * @param {Range} range
 * @returns {HTMLDetailsElement[]} The page's registries that differ. Each draws its entries when it is opened.
 */
export function changedRegistries(range) {
  return registries.flatMap(({ source, in: present, listings, summaries }) => {
    if (!within(present, range.from.index) && !within(present, range.to.index)) return [];
    const [from, to] = [listings[range.from.index], listings[range.to.index]];
    const summary = summaries?.[from][to] ?? (from === to ? "" : "changes too often to pair here; see each step in its history, or use mcpdoc diff");
    const entry = document.importNode(source, true);
    for (const note of all(entry, "[data-when]")) if (!bearsOn(note, range)) note.remove();
    if (!summary && !entry.querySelector("[data-when]")) return [];
    markUndone(entry, range);
    all(entry, "summary span")[0].textContent = summary;
    const path = entry.dataset.path ?? "";
    const table = entry.appendChild(element("div", {}));
    if (base + path !== location.pathname) entry.append(element("p", { class: "entry-links" }, element("a", { href: base + path + queryOf(range) }, "History")));
    const failure = () => element("p", { class: "notice" }, "The entries could not be loaded.");
    const fill = async () => table.append(await runTable(path, from, to, range).catch(failure));
    if (summaries) entry.addEventListener("toggle", fill, { once: true });
    return [entry];
  });
}

/**
 * @param {string} path
 * @param {number} from The number of a listing.
 * @param {number} to
 * @param {Range} range
 */
async function runTable(path, from, to, range) {
  const ledger = await loadLedger(path);
  if (![from, to].every((listing) => ledger.listings[listing].entries.length > 0)) return "";
  const runs = readRuns((await load(`${path}from-${from}.json`))[to]);
  if (runs.length === 0) return "";
  const [before, after] = [from, to].map((listing) => entriesOf(ledger, ledger.listings[listing]));
  /** @param {Entry[]} entries */
  const ids = (entries) => element("td", {}, entries.length > 0 ? idRange(entries[0].first, entries[entries.length - 1].last) : "");
  const rows = runs.map(({ status, sign, i, j, length, remarks }) => {
    const [was, is] = [i < 0 ? [] : before.slice(i, i + length), j < 0 ? [] : after.slice(j, j + length)];
    const names = (j < 0 ? was : is).map(({ name }) => name);
    const spelled = status === "renumbered" && length > 2 ? `${names[0]} … ${names.at(-1)}` : names.join(", ");
    return element("tr", { "data-is": status }, element("td", {}, sign), ids(was), ids(is), element("td", {}, spelled, element("small", {}, remarks)));
  });
  const headings = [element("span", { class: "visually-hidden" }, "Change"), range.from.label, range.to.label, "Entries"];
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  return element("table", { class: "diff runs" }, element("thead", {}, head), element("tbody", {}, ...rows));
}

/** @param {any[]} flat Four numbers for each run, and then the remarks of one that is changed. */
function readRuns(flat) {
  const runs = [];
  for (let at = 0; at < flat.length;) {
    const [status, sign] = statuses[flat[at]];
    const [i, j, length] = /** @type {number[]} */ (flat.slice(at + 1, at + 4));
    const hasRemarks = status === "changed";
    runs.push({ status, sign, i, j, length, remarks: hasRemarks ? String(flat[at + 4]) : "" });
    at += hasRemarks ? 5 : 4;
  }
  return runs;
}
