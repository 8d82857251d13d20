// Loads the search index that render/search.go makes, and looks things up in it.

import { fold, readID, within } from "./match.js";
import { base, chosenVersion, element, load, protocol as pageProtocol } from "./page.js";
import { findVersion, gistOf, introducesID, splitRange, splitVersion, wordsOf } from "./query.js";

/**
 * @typedef {[number, number][]} Runs
 * @typedef {{key: string, number: number, label: string, names?: string[]}} Version
 * @typedef {{title: string, path: string, group: string, names?: string[]}} Page
 * @typedef {Page & {in: Runs, ids?: [index: number, id: number][], fields?: Record<string, Runs>}} Entry
 * @typedef {{name: string, title: string, listed: boolean, secondary?: boolean, versions: Version[], entries: Entry[]}} Protocol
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
 * @typedef {{score: number, term: Term, at: number, named?: boolean}} Hit `at` is the index of the reader's version.
 *   It is `named` if the query names its protocol.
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

/** Words that come with an ID when it is copied from a log. */
const filler = new Set([...introducesID, "in", "on", "or", "protocol"]);

/**
 * @param {Index} index
 * @param {string} query
 * @param {string} home The name of the protocol that the reader is in.
 * @returns {Hit[]} The best first.
 */
export function find(index, query, home = pageProtocol) {
  const words = wordsOf(query);
  let hits = [...rank(index, words, scorer), ...index.protocols.flatMap((protocol) => shortcuts(index, protocol, words))];
  if (hits.length === 0) hits = rank(index, words, typoScorer);
  if (hits.length === 0) hits = rank(index, gist(index, words), scorer);
  return bestFirst(index, hits, home);
}

/**
 * Orders hits by their scores, with those that the reader is unlikely to mean after the rest.
 * @param {Index} index
 * @param {Hit[]} hits
 * @param {string} home
 */
export function bestFirst(index, hits, home = pageProtocol) {
  hits.sort((a, b) => b.score - a.score);
  const foreign = new Set(hits.filter((hit) => isForeign(index.protocols, home, hit)));
  return [...hits.filter((hit) => !foreign.has(hit)), ...foreign];
}

/**
 * @param {Index} index
 * @param {string[]} words
 */
function gist({ protocols, terms }, words) {
  const folders = new Set(protocols.flatMap(({ entries }) => entries.flatMap(({ path }) => path.split("/").slice(0, -2))));
  return gistOf(
    words,
    (folded) => terms.some((term) => term.protocol && !term.field && term.folded === folded),
    (word) => folders.has(word) || (word.includes(".") && protocols.some((protocol) => findVersion(protocol, word) >= 0)),
  );
}

/** @param {Protocol} protocol */
function readersVersion(protocol) {
  const at = findVersion(protocol, chosenVersion(protocol.name));
  return at < 0 ? protocol.versions.length - 1 : at;
}

/**
 * Whether a hit belongs to a protocol that the reader is unlikely to mean: on the pages of
 * a secondary protocol that is any other, and elsewhere it is a secondary one. A protocol's
 * overview is found by its name from anywhere.
 * @param {Protocol[]} protocols
 * @param {string} home
 * @param {Hit} hit
 */
function isForeign(protocols, home, { term, named }) {
  const owner = term.protocol ?? protocols.find(({ name }) => term.page.path.startsWith(`/${name}/`));
  if (named || !owner || owner.name === home || term.page.path === `/${owner.name}/`) return false;
  return protocols.some(({ name, secondary }) => secondary && (name === owner.name || name === home));
}

/** @param {Protocol | undefined} protocol */
const distance = (protocol) => (protocol && pageProtocol && protocol.name !== pageProtocol ? 25 : 0);

/**
 * @param {Index} index
 * @param {string[]} typed
 * @param {typeof scorer} scorerFor
 */
function rank({ protocols, terms }, typed, scorerFor) {
  const searches = new Map([undefined, ...protocols].map((protocol) => {
    const { at, words } = protocol ? splitVersion(protocol, typed) : { at: -1, words: typed };
    return [protocol, { at: at < 0 && protocol ? readersVersion(protocol) : at, bonus: (at < 0 ? 0 : 30) - distance(protocol), score: scorerFor(words) }];
  }));
  /** @type {Map<Page, Hit>} */
  const best = new Map();
  for (const term of terms) {
    const search = searches.get(term.protocol);
    let score = search?.score(term, search.at);
    if (!search || !score) continue;
    if (term.protocol && !within(runsOf(term), search.at)) score -= 30;
    score += search.bonus + term.weight - Math.min(term.folded.length, 50) / 100;
    if (score > (best.get(term.page)?.score ?? -Infinity)) best.set(term.page, { score, term, at: search.at });
  }
  return [...best.values()];
}

/**
 * The pages that the index has no entry for: a version, its changes, a comparison and a history.
 * @param {Index} index
 * @param {Protocol} protocol
 * @param {string[]} query
 * @returns {Hit[]}
 */
function shortcuts({ terms }, protocol, query) {
  const { name, title, versions } = protocol;
  // A query may start with its protocol, as "bedrock 766" does.
  const named = query[0] === name;
  const typed = named ? query.slice(1) : query;
  /** @type {(score: number, title: string, path: string, group: string) => Hit} */
  const hit = (score, title, path, group) =>
    ({ score: score - distance(protocol), term: { folded: "", context: "", weight: 0, page: { title, path: `/${name}/${path}`, group } }, at: 0, named });
  /** @type {(words: string[], suffix: string, query: string) => Hit[]} */
  const histories = (words, suffix, query) =>
    rank({ protocols: [protocol], terms: terms.filter((term) => term.protocol === protocol && !term.field) }, words, scorer)
      .map(({ score, term: { page } }) => hit(score + 30, `${page.title} ${suffix}`, page.path + query, `${page.group} · ${title}`));

  const range = splitRange(protocol, typed);
  if (range) {
    const [from, to] = [versions[range.from], versions[range.to]];
    const [label, query] = [`${from.label} → ${to.label}`, `?from=${from.key}&to=${to.key}`];
    if (range.words.length > 0) return histories(range.words, label, query);
    return [hit(range.certain ? 200 : 140, `Compare ${label}`, `compare/${query}`, title)];
  }
  if (typed.includes("history")) return histories(typed.filter((word) => word !== "history"), "history", "");
  const whole = versions[findVersion(protocol, typed.join("-"))];
  if (whole) return [hit(!named && /^\d+$/.test(typed[0]) ? 90 : 200, `${title} ${whole.label}`, `${whole.key}/`, "Version")];
  const { at, words } = splitVersion(protocol, typed);
  if (!/^changes( in)?$/.test(words.join(" "))) return [];
  const { label, key } = versions[at < 0 ? readersVersion(protocol) : at];
  return [hit(200, `Changes in ${label}`, `${key}/changes/`, title)];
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
    path = `/${protocol.name}/${version?.key}/${path}${field ? `#field-${field}` : ""}`;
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
