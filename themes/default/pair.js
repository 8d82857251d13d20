// Shows one packet or type in two versions, from the rows that its history page holds.

import { flush, rewrite } from "./address.js";
import { all, cached, element } from "./page.js";
import { reveal } from "./place.js";
import { markUndone, queryOf, searchFor, takesStep } from "./range.js";
import { within } from "./versions.js";

/** @typedef {import("./range.js").Range} Range */

/**
 * @typedef {object} Place Where a comparison is shown.
 * @property {string} anchors What its anchors start with.
 * @property {string} href The history page that it comes from.
 * @property {string[]} above Those of the comparisons that it is inside.
 */

/**
 * What the build made for each two layouts of a packet or type.
 * @template T
 * @typedef {{ layouts: number[], ids?: string[], table: (T | null)[][] | null }} Pairs
 */

/**
 * @template T
 * @param {Pairs<T>} pairs
 * @param {Range} range
 * @returns {{ made: T | undefined, same: boolean, present: boolean[], renumbered: boolean, ids: string }}
 *   Nothing is made for one layout with itself, nor where there are too many to pair.
 */
export function pick({ layouts, ids, table }, { from, to }) {
  const [a, b] = [layouts[from.index], layouts[to.index]];
  const distinct = [...new Set([ids?.[from.index], ids?.[to.index]])].filter(Boolean);
  return {
    made: table?.[a + 1][b + 1] ?? undefined,
    same: a === b,
    present: [a >= 0, b >= 0],
    renumbered: distinct.length > 1,
    ids: distinct.join(" → "),
  };
}

/**
 * Whether a range takes a step that a note is about. The note of a shared type also needs that type at both ends.
 * @param {HTMLElement} note
 * @param {Range} range
 */
export function bearsOn(note, range) {
  /** @type {{ steps: number[], in?: [number, number][] }} */
  const when = JSON.parse(note.dataset.when ?? "");
  const usedAtEnds = [range.from, range.to].every(({ index }) => !when.in || within(when.in, index));
  return usedAtEnds && when.steps.some((step) => takesStep(range, step));
}

/**
 * @param {Document} page A history page.
 * @param {Range} range
 * @param {Place} place
 * @returns {HTMLElement[]}
 */
export function drawPair(page, range, place) {
  const template = /** @type {HTMLTemplateElement} */ (page.getElementById("pairs"));
  /** @type {Pairs<[string, number[]]>} */
  const pairs = JSON.parse(template.dataset.pairs ?? "");
  const { made } = pick(pairs, range);
  // Those of a comparison cover the types in it, so one that is nested needs none.
  const notes = place.above.length > 0 ? [] : notesOf(page, range);

  /** @type {HTMLElement[]} */
  const parts = [element("p", { class: "verdict" }, verdict(template.dataset.name ?? "", pairs, range, notes.length > 0))];
  if (made?.[1].length) {
    parts.push(drawTable(template, made, range, place.anchors));
  }
  parts.push(...notes);

  const links = element("p", { class: "entry-links" });
  if (page !== document) links.append(element("a", { href: place.href + queryOf(range) }, "History"));
  for (const version of new Set([range.from, range.to])) {
    const href = page.querySelector(`.versions [data-version="${version.index}"]`)?.getAttribute("href");
    if (href) links.append(element("a", { href }, `Read it in ${version.label}`));
  }
  return [...parts, links, ...parts.flatMap((part) => usedTypes(part, range, place))];
}

/**
 * @param {Document} page A history page.
 * @param {Range} range
 */
function notesOf(page, range) {
  const notes = document.importNode(/** @type {HTMLTemplateElement} */ (page.getElementById("notes")).content, true);
  markUndone(notes, range);
  return all(notes, ".change-note").filter((note) => bearsOn(note, range));
}

/**
 * @param {string} name
 * @param {Pairs<[string, number[]]>} pairs
 * @param {Range} range
 * @param {boolean} noted
 */
function verdict(name, pairs, range, noted) {
  const { made, same, present, renumbered, ids } = pick(pairs, range);
  const [from, to] = [range.from.label, range.to.label];
  if (from === to) return `Both ends are ${from}, so there is nothing to compare.`;
  if (!present[0] && !present[1]) return `${name} is in neither ${from} nor ${to}.`;
  const address = ids.startsWith("0x") ? "ID" : "channel";
  const hasID = ids && `, with the ${address} ${ids}`;
  if (!present[0]) return `${name} is not in ${from}. It is in ${to}${hasID}.`;
  if (!present[1]) return `${name} is not in ${to}. It is in ${from}${hasID}.`;

  const id = ids && (renumbered ? ` The ${address} changes: ${ids}.` : ` The ${address} is ${ids} in both.`);
  if (same || made?.[0] === "same") {
    const [low, high] = [range.from.index, range.to.index].sort((a, b) => a - b);
    const detour = same && new Set(pairs.layouts.slice(low, high)).size > 1 ? ", though it differs in between" : "";
    return `The layout is the same in ${from} and ${to}${detour}${noted ? ", but see the notes" : ""}.${id}`;
  }
  if (!made) return `The layout differs.${id} ${name} has too many layouts to pair them all: read the steps of its history, or run mcpdoc diff.`;
  return (made[0] === "through" ? "The layout changes only through a shared type." : "The layout changes.") + id;
}

/** @param {number[]} numbers Where -n stands for the next n after the one before it. */
function spelledOut(numbers) {
  return numbers.flatMap((n, i) => (n < 0 ? Array.from({ length: -n }, (_, k) => numbers[i - 1] + 1 + k) : n));
}

/**
 * @param {HTMLTemplateElement} template
 * @param {[string, number[]]} made
 * @param {Range} range
 * @param {string} anchors
 */
function drawTable(template, [status, numbers], range, anchors) {
  const source = /** @type {HTMLTableElement} */ (template.content.firstElementChild);
  const table = document.importNode(source, false);
  table.dataset.status = status;
  table.append(document.importNode(/** @type {Node} */ (source.tHead), true));
  table.rows[0].cells[1].textContent = range.from.label;
  table.rows[0].cells[2].textContent = range.to.label;
  const body = table.createTBody();
  const seen = new Map();
  for (const number of spelledOut(numbers)) {
    const row = body.appendChild(document.importNode(source.tBodies[0].rows[number], true));
    for (const link of row.querySelectorAll("a")) {
      if (link.pathname.startsWith(template.dataset.types ?? "")) link.search = queryOf(range);
    }
    const change = row.dataset.change;
    if (!change) continue;
    seen.set(change, (seen.get(change) ?? 0) + 1);
    row.id = anchors + change + (seen.get(change) > 1 ? `-${seen.get(change)}` : "");
    row.cells[3].append(permalink(row.id, change, range));
  }
  return table;
}

/**
 * @param {string} anchor
 * @param {string} change
 * @param {Range} range
 */
function permalink(anchor, change, range) {
  const link = element("a", { class: "permalink", href: `${queryOf(range)}#${anchor}`, "aria-label": `Link to the change of ${change}` }, "link");
  // With the same query as the page, the link is followed without loading it anew, and the filter stays.
  link.addEventListener("click", () => {
    link.search = searchFor(range);
    rewrite(new URL(link.search + location.hash, location.href));
    flush();
  });
  return link;
}

/**
 * An entry for each type through which the table changed. A sole one starts open, and
 * so on down to the first type that changed itself.
 * @param {HTMLElement} table
 * @param {Range} range
 * @param {Place} place
 */
function usedTypes(table, range, place) {
  const above = [...place.above, place.href];
  const links = /** @type {HTMLAnchorElement[]} */ (all(table, ".chain a:first-of-type"));
  const names = new Map(links.filter((link) => !above.includes(link.pathname)).map((link) => [link.pathname, link.text]));
  return [...names].map(([href, name]) => {
    const entry = element("details", { class: "entry", id: `${place.anchors}${name}--type` });
    entry.append(element("summary", {}, element("b", {}, name), element("small", {}, "shared type")));
    fillWhenOpened(entry, range, { anchors: `${place.anchors}${name}--`, href, above });
    entry.open = names.size === 1 && (place.above.length === 0 || table.dataset.status === "through");
    return entry;
  });
}

const fetchPage = cached(async (href) => {
  const response = await fetch(href);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
});

/**
 * @param {HTMLDetailsElement} entry
 * @param {Range} range
 * @param {Place} place
 */
export function fillWhenOpened(entry, range, place) {
  const body = entry.appendChild(element("div", {}));
  let filled = false;
  entry.addEventListener("toggle", async () => {
    if (!entry.open || filled) return;
    filled = true;
    try {
      body.replaceChildren(...drawPair(await fetchPage(place.href), range, place));
      reveal(body);
    } catch (error) {
      filled = false;
      body.replaceChildren(element("p", { class: "notice" }, `This did not load (${error}). Open it again to retry.`));
    }
  });
}
