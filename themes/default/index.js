// Loads the search index that render/search.go makes, and looks things up in it.

import { fold, readID, within } from "./match.js";
import { base, chosenVersion, element, load, protocol as pageProtocol } from "./page.js";

/**
 * @typedef {[number, number][]} Runs
 * @typedef {{number: number, label: string, names?: string[]}} Version
 * @typedef {{title: string, path: string, group: string, names?: string[]}} Page
 * @typedef {Page & {in: Runs, ids?: [index: number, id: number][], fields?: Record<string, Runs>}} Entry
 * @typedef {{name: string, title: string, listed: boolean, versions: Version[], entries: Entry[]}} Protocol
 *
 * @typedef {object} Term One name by which something is found.
 * @property {string} folded
 * @property {string} context What else a query may mention: its state, its direction, its owner.
 * @property {number} weight
 * @property {Page} page
 * @property {Protocol} [protocol] Set when the page is an Entry.
 * @property {string} [alias]
 * @property {string} [field]
 *
 * @typedef {{protocols: Protocol[], terms: Term[]}} Index
 * @typedef {{score: number, term: Term, at: number}} Hit `at` is the index of the reader's version.
 */

/** @returns {Promise<Index>} */
export async function loadIndex() {
  /** @type {{protocols: Protocol[], pages: Page[]}} */
  const { protocols, pages } = await load("/search.json");
  /** @type {Term[]} */
  const terms = [];
  /** @type {(page: Page, weight: number, protocol?: Protocol) => void} */
  const add = (page, weight, protocol) => {
    const context = fold(page.group + (protocol?.title ?? ""));
    terms.push({ folded: fold(page.title), context, weight, page, protocol });
    for (const alias of page.names ?? []) terms.push({ folded: fold(alias), context, weight: weight - 5, page, protocol, alias });
  };
  for (const protocol of protocols) {
    for (const page of protocol.entries) {
      add(page, 0, protocol);
      const context = fold(page.title);
      for (const field of Object.keys(page.fields ?? {})) {
        terms.push({ folded: fold(field.slice(field.lastIndexOf(".") + 1)), context, weight: -45, page, protocol, field });
      }
    }
  }
  for (const page of pages) add(page, page.path.includes("#") ? -12 : -2);
  return { protocols, terms };
}

/**
 * Finds a version by its number, a release name or "latest".
 * @param {Protocol} protocol
 * @param {string} text
 * @returns {number} Its index, or -1.
 */
export function findVersion({ versions }, text) {
  if (text === "latest") return versions.length - 1;
  const numbered = versions.findIndex((v) => String(v.number) === text);
  return numbered >= 0 ? numbered : versions.findLastIndex((v) => v.names?.some((name) => name.toLowerCase().replaceAll(" ", "-") === text));
}

/**
 * Takes a version out of a query such as "0x18 1.20.1". A number alone is an ID.
 * @param {Protocol} protocol
 * @param {string[]} words
 */
function splitVersion(protocol, words) {
  const isVersion = (/** @type {string} */ word) => findVersion(protocol, word) >= 0;
  const word = words.findLast((w) => !/^\d+$/.test(w) && isVersion(w)) ?? (words.length > 1 ? words.findLast(isVersion) : undefined);
  const named = word === undefined ? -1 : words.lastIndexOf(word);
  const at = findVersion(protocol, word ?? chosenVersion(protocol.name));
  return { at: at < 0 ? protocol.versions.length - 1 : at, named: named >= 0, words: words.filter((_, i) => i !== named) };
}

/** Words that come with an ID when it is copied from a log. */
const filler = new Set(["packet", "id", "in", "on", "protocol"]);

/**
 * @param {Index} index
 * @param {string} query
 * @returns {Hit[]} The best first.
 */
export function find(index, query) {
  const hits = rank(index, query, scorer);
  return hits.length > 0 ? hits : rank(index, query, typoScorer);
}

/**
 * @param {Index} index
 * @param {string} query
 * @param {typeof scorer} scorerFor
 */
function rank({ protocols, terms }, query, scorerFor) {
  const typed = query.toLowerCase().split(/[\s,()]+/).filter(Boolean);
  const splits = protocols.map((protocol) => ({ protocol, ...splitVersion(protocol, typed) }));
  const searches = new Map([{ protocol: undefined, at: 0, named: false, words: typed }, ...splits].map((s) => [s.protocol, { ...s, score: scorerFor(s.words) }]));
  /** @type {Map<Page, Hit>} */
  const best = new Map();
  for (const term of terms) {
    const search = searches.get(term.protocol);
    let score = search?.score(term, search.at);
    if (!search || !score) continue;
    if (term.protocol && !within(runsOf(term), search.at)) score -= 30;
    if (term.protocol && pageProtocol && term.protocol.name !== pageProtocol) score -= 25;
    if (search.named) score += 30;
    score += term.weight - Math.min(term.folded.length, 50) / 100;
    if (score > (best.get(term.page)?.score ?? -Infinity)) best.set(term.page, { score, term, at: search.at });
  }
  for (const { protocol, at, named, words } of splits) {
    const index = named ? at : findVersion(protocol, typed.join(" "));
    const version = protocol.versions[index];
    if (!version || (named && words.length > 0)) continue;
    const page = { title: `${protocol.title} ${version.label}`, path: `/${protocol.name}/${version.number}/`, group: "Version" };
    best.set(page, { score: named ? 200 : 90, term: { folded: "", context: "", weight: 0, page }, at: index });
  }
  return [...best.values()].sort((a, b) => b.score - a.score);
}

/**
 * @param {string[]} words
 * @returns {(term: Term, at: number) => number} 0 where the term does not match.
 */
function scorer(words) {
  const parts = words.map(fold).filter(Boolean);
  const whole = parts.join("");
  const idWord = words.find((word) => !Number.isNaN(readID(word)));
  const id = readID(idWord ?? "");
  const besideID = words.filter((word) => !filler.has(word) && readID(word) !== id).map(fold);
  return ({ folded, context, page, protocol, field, alias }, at) => {
    if (!whole) return 0;
    if (idWord && protocol && !field && !alias && idOf(/** @type {Entry} */ (page), at) === id) {
      if (besideID.every((part) => folded.includes(part) || context.includes(part))) return 150;
    }
    if (folded === whole) return 100;
    if (idWord && parts.length === 1) return 0;
    if (folded.startsWith(whole)) return 75;
    if (folded.includes(whole)) return 60;
    if (parts.length === 1 || !parts.some((part) => folded.includes(part))) return 0;
    if (parts.every((part) => folded.includes(part))) return 50;
    return parts.every((part) => folded.includes(part) || context.includes(part)) ? 40 : 0;
  };
}

/**
 * Allows one letter too many, too few or wrong, or two that are swapped.
 * @type {typeof scorer}
 */
function typoScorer(words) {
  const whole = fold(words.join(""));
  if (!/^[a-z]{4,}$/.test(whole)) return () => 0;
  const pattern = new RegExp([...whole].map((_, i) => {
    const [before, after] = [whole.slice(0, i), whole.slice(i + 1)];
    return `${before}(?:.?|.${whole[i]})${after}|${before}${after.slice(0, 1)}${whole[i]}${after.slice(1)}`;
  }).join("|"));
  return ({ folded }) => (pattern.test(folded) ? 50 : 0);
}

/** @param {Term} term */
function runsOf({ page, field }) {
  const entry = /** @type {Entry} */ (page);
  return (field && entry.fields?.[field]) || entry.in;
}

/** @type {(entry: Entry, at: number) => number | undefined} */
const idOf = (entry, at) => (within(entry.in, at) ? entry.ids?.findLast(([from]) => from <= at)?.[1] : undefined);

/**
 * Draws a hit as a link into the reader's version or, if that lacks it, the newest that has it.
 * @param {Hit} hit
 */
export function resultLink({ term, at }) {
  const { page, protocol, alias, field } = term;
  let { path, group } = page;
  let id;
  if (protocol) {
    const runs = runsOf(term);
    const index = within(runs, at) ? at : (runs.at(-1)?.[1] ?? at);
    const version = protocol.versions[index];
    path = `/${protocol.name}/${version?.number}/${path}${field ? `#field-${field}` : ""}`;
    id = idOf(/** @type {Entry} */ (page), index);
    const where = `${protocol.name === pageProtocol ? "" : protocol.title} ${version?.label}`.trim();
    group += ` · ${index === at ? "" : "last in "}${where}`;
  }
  return element(
    "a",
    { class: "result", href: base + path },
    id === undefined ? "" : element("code", {}, `0x${id.toString(16).toUpperCase().padStart(2, "0")}`),
    element("b", {}, page.title),
    field || alias ? element("code", {}, field ? `.${field}` : (alias ?? "")) : "",
    element("small", {}, group),
  );
}
