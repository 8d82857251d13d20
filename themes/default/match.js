// The one matcher behind the search and every filter. It says how well a query fits
// each of some items, and knows nothing of the page.
//
// A word of the query either describes an item (its ID, state, direction or protocol)
// or has to be a part of one of its names. If no item fits in that way, the query is
// read as a line of a log, and then as a name with a typing mistake.

import { gistOf } from "./log-line.js";
import { fold, readingsOf, wordsOf } from "./query.js";
import { within } from "./versions.js";

/** @import { Reading, Word } from "./query.js" */
/** @import { Runs } from "./versions.js" */

/**
 * These four are as render/search writes them.
 * @typedef {{key: string, number: number, label: string, names?: string[]}} Version
 * @typedef {{title: string, path: string, group: string, names?: string[]}} Page
 * @typedef {Page & {in: Runs, namesIn?: Record<string, Runs>, ids?: [index: number, id: number][], channels?: string[], fields?: Record<string, Runs>}} Entry
 * @typedef {{name: string, title: string, listed: boolean, secondary?: boolean, versions: Version[], entries: Entry[]}} Protocol
 *
 * @typedef {object} Term One name by which an item is found.
 * @property {string} folded
 * @property {number} weight
 * @property {string} [alias]
 * @property {Runs} [in] Set for an alias that holds in only some of the item's versions.
 * @property {string} [field]
 * @property {string} [affixes] What a class name shares with all the others, as "Clientbound…Packet".
 *
 * @typedef {object} Item A page or a row, made ready for matching.
 * @property {Page & Partial<Entry>} page
 * @property {Term[]} terms
 * @property {Set<string>} tags The words that describe it.
 * @property {string} context Where it is. Any part of this may stand beside a name.
 * @property {string} text All its terms and its context, to pass over it quickly.
 * @property {string} [state]
 * @property {string} [to] Set for a packet.
 * @property {(id: number, at: number) => boolean} [hasID] In the version with that index.
 *
 * @typedef {object} Shelf The items of one protocol, or those of none.
 * @property {Item[]} items
 * @property {Protocol} [protocol]
 * @property {number[]} versions Those in which an ID is looked up, unless the query names one.
 *
 * @typedef {object} Hit
 * @property {number} score
 * @property {Item["page"]} page
 * @property {Protocol} [protocol] Set when the page is an Entry.
 * @property {number} at The index of the version that was meant.
 * @property {Term} [term]
 * @property {number} [id] Set if it was found by its ID.
 */

const scores = { id: 150, exact: 100, start: 70, inside: 60, allWords: 50, typo: 50, withContext: 40, described: 10 };
const penalties = { alias: 5, spareWords: 6, absent: 20, unknownVersion: 40, field: 45 };
/** What a part of a name keeps of its score, if other words of the query describe the item. */
const shareOfPart = 0.9;
/** For each word of a log that a protocol can explain. It outweighs the reader's being in another. */
const logWordBonus = 30;
/** A query of more words can only be a line of a log. */
const mostWords = 16;

const classAffixes = /^(?:client|server)bound|^packet(?:play|login|status|handshaking)(?:in|out)|(?:s2c|c2s)?packet$/g;

/**
 * @param {Item["page"]} page
 * @param {Protocol} [protocol]
 * @param {number} weight What it gains or loses against other items that match as well.
 * @returns {Item}
 */
export function itemOf(page, protocol, weight = 0) {
  const title = fold(page.title);
  /** @type {Term[]} */
  const terms = [{ folded: title, weight }];
  const namesIn = new Map(Object.entries(page.namesIn ?? {}));
  for (const alias of page.names ?? []) {
    const folded = fold(alias);
    terms.push({ folded, weight: weight - penalties.alias, alias, in: namesIn.get(alias), affixes: folded.match(classAffixes)?.join(" ") });
  }
  for (const field of Object.keys(page.fields ?? {})) {
    terms.push({ folded: fold(field.slice(field.lastIndexOf(".") + 1)), weight: weight - penalties.field, field });
  }
  const folders = protocol ? page.path.split("/").slice(0, -2).map(fold) : [];
  const to = folders.find((folder) => folder === "clientbound" || folder === "serverbound");
  const place = protocol ? [protocol.name, protocol.title, page.group, ...(page.channels ?? [])].join(" ") : "";
  const tags = new Set([...folders, ...wordsOf(place).map((word) => word.text)]);
  const context = fold(page.group + (protocol?.title ?? ""));
  const text = [context, ...terms.map((term) => term.folded)].join(" ");
  const state = to && folders.find((folder) => folder !== to);
  return { page, terms, tags, context, text, to, state, hasID: page.ids && ((id, at) => idOf(page, at) === id) };
}

/** @param {Hit} hit Whether it was found by its ID or by a whole name, and not by a part of one. */
export const isExact = ({ score }) => score > scores.start;

/** @type {(page: Item["page"], at: number) => number | undefined} */
export const idOf = ({ ids, in: runs = [] }, at) => (ids && within(runs, at) ? ids.findLast(([from]) => from <= at)?.[1] : undefined);

/** @type {(page: Item["page"], term?: Term) => Runs | undefined} */
export const runsOf = (page, term) => (term?.field ? page.fields?.[term.field] : (term?.in ?? page.in));

/**
 * @param {Shelf[]} shelves
 * @param {string} query
 * @returns {{hits: Hit[], readings: Map<Shelf, Reading[]>}} The hits are in the order of the items.
 */
export function match(shelves, query) {
  const words = wordsOf(query);
  const direct = matchWords(shelves, () => words);
  if (direct.hits.length > 0) return direct;
  const gist = gistOf(query, shelves);
  if (gist) return matchWords(shelves, gist, (reading) => logWordBonus * (reading.words.length - 1));
  return matchWords(shelves, () => words, undefined, typoScorer);
}

/**
 * @param {Shelf[]} shelves
 * @param {(shelf: Shelf) => Word[]} wordsFor
 * @param {(reading: Reading) => number} bonus
 */
export function matchWords(shelves, wordsFor, bonus = () => 0, scorerFor = scorer) {
  /** @type {Map<Shelf, Reading[]>} */
  const readings = new Map();
  const hits = shelves.map((shelf) => {
    const { protocol, items } = shelf;
    const words = wordsFor(shelf);
    const own = protocol && words.length <= mostWords ? readingsOf(words, protocol) : [{ words, at: -1 }];
    readings.set(shelf, own);
    const scorers = (words.length <= mostWords ? own : []).map((reading) => {
      const versions = reading.at < 0 ? shelf.versions : [reading.at];
      return { fitOf: scorerFor(reading, versions), versions, extra: bonus(reading) - (reading.unknown ? penalties.unknownVersion : 0) };
    });
    /** @type {Hit[]} */
    const found = [];
    for (const item of items) {
      /** @type {Hit | undefined} */
      let best;
      for (const { fitOf, versions, extra } of scorers) {
        const fit = fitOf(item);
        if (!fit || (best && best.score >= fit.score + extra)) continue;
        best = { score: fit.score + extra, page: item.page, protocol, at: fit.at ?? versions[0], term: fit.term, id: fit.id };
      }
      if (best) found.push(best);
    }
    return found;
  });
  return { hits: /** @type {Hit[]} */ ([]).concat(...hits), readings };
}

/** @typedef {(item: Item) => {score: number, term?: Term, id?: number, at?: number} | undefined} Scorer */

/**
 * @param {Reading} reading
 * @param {number[]} versions
 * @returns {Scorer}
 */
function scorer({ words, at: named, unknown }, versions) {
  const onlyFillers = named < 0 && words.every((word) => word.filler);
  if (onlyFillers && words.length === 0) return () => undefined;

  /** @type {(word: Word, item: Item) => number | undefined} An ID means nothing in a version that is not known. */
  const versionWithID = ({ id }, { hasID }) => (id === undefined || unknown || !hasID ? undefined : versions.find((at) => hasID(id, at)));

  /** @type {(word: Word, item: Item) => boolean} */
  function describes(word, item) {
    if (word.filler && !onlyFillers) return true;
    if (word.to) return word.to === item.to;
    return word.id === undefined ? item.tags.has(word.text) : versionWithID(word, item) !== undefined;
  }

  /** @type {Record<number, Leftover>} By a bit for each word that is left. Most items of a long list leave the same ones. */
  const leftovers = {};

  return (item) => {
    let left = 0;
    /** @type {Word | undefined} */
    let idWord;
    for (let i = 0; i < words.length; i++) {
      if (!describes(words[i], item)) {
        if (!item.text.includes(words[i].text)) return undefined;
        left |= 1 << i;
      } else if (words[i].id !== undefined) {
        idWord ??= words[i];
      }
    }
    const { parts, fit } = (leftovers[left] ??= leftoverOf(words, left));

    const weight = item.terms[0].weight;
    const idScore = idWord ? scoreBesideID(item, parts) : 0;
    if (idWord && idScore) return { score: idScore + weight + (named < 0 ? 0 : 1), id: idWord.id, at: versionWithID(idWord, item) };
    return bestTerm(item, fit, versions) ?? (parts.length === 0 ? { score: scores.described + weight } : undefined);
  };
}

/**
 * Scores an item that has the ID in a query, or gives 0 if the other words are neither in its names nor in its context.
 * @param {Item} item
 * @param {string[]} parts
 */
function scoreBesideID({ terms, context }, parts) {
  const unnamed = parts.filter((part) => !terms.some((term) => !term.field && holds(term, part)));
  if (!unnamed.every((part) => context.includes(part))) return 0;
  // Words that fit only as scraps of both a name and the context may be another item's whole name.
  const pieced = unnamed.length > 0 && unnamed.length < parts.length;
  return (pieced ? scores.start : scores.id) - (parts.length > 0 ? penalties.spareWords : 0);
}

/**
 * @typedef {object} Leftover The words that do not describe an item, and so must be parts of a name.
 * @property {string[]} parts
 * @property {(term: Term, item: Item) => number} fit 0 where they are not.
 */

/**
 * @param {Word[]} words
 * @param {number} left A bit for each of them that is left.
 * @returns {Leftover}
 */
function leftoverOf(words, left) {
  const rest = words.filter((_, i) => left & (1 << i));
  const parts = rest.map((word) => word.text);
  const [name, whole] = [parts.join(""), words.map((word) => word.text).join("")];
  const spans = spansOf(words, rest);
  // A number is an ID, and no part of "Vec3".
  const onlyNumbers = rest.length > 0 && rest.every((word) => word.id !== undefined);
  /** @type {Leftover["fit"]} Of names that fit alike, the longer whole one wins, and the shorter that has only a part. */
  const fit = (term, item) => {
    const span = spans.get(term.folded);
    if (span) return scores.exact + term.folded.length / 100 - (span.spare ? penalties.spareWords : 0);
    if (onlyNumbers) return 0;
    const context = term.field ? item.terms[0].folded : item.context;
    const score = partScore(term, whole) || partScore(term, name) * shareOfPart || wordScore(term, parts, context);
    return score && score - Math.min(term.folded.length, 50) / 100;
  };
  return { parts, fit };
}

/**
 * Every run of words that may be a whole name. It is `spare` if more than a direction is left beside it.
 * @param {Word[]} words
 * @param {Word[]} needed Those that a run must have.
 */
function spansOf(words, needed) {
  /** @type {Map<string, {spare: boolean}>} */
  const spans = new Map();
  for (let first = 0; first < words.length; first++) {
    for (let end = first + 1; end <= words.length; end++) {
      const span = words.slice(first, end);
      if (!needed.every((word) => span.includes(word))) continue;
      spans.set(span.map((word) => word.text).join(""), { spare: words.some((word) => !span.includes(word) && !word.to) });
    }
  }
  return spans;
}

/**
 * Whether a part of a name is in a term. The affixes do not count, or "pack" would find every class.
 * @type {(term: Term, part: string) => boolean}
 */
const holds = ({ folded, affixes }, part) => folded.includes(part) && !affixes?.includes(part);

/** @type {(term: Term, part: string) => number} */
const partScore = (term, part) => (!part || !holds(term, part) ? 0 : term.folded.startsWith(part) ? scores.start : scores.inside);

/** @type {(term: Term, parts: string[], context: string) => number} */
function wordScore(term, parts, context) {
  const lacking = parts.filter((part) => !holds(term, part));
  if (lacking.length === parts.length) return 0;
  if (lacking.length === 0) return scores.allWords;
  return lacking.every((part) => context.includes(part)) ? scores.withContext : 0;
}

/**
 * @param {Item} item
 * @param {Leftover["fit"]} fit
 * @param {number[]} versions
 */
function bestTerm(item, fit, versions) {
  /** @type {{score: number, term: Term} | undefined} */
  let best;
  for (const term of item.terms) {
    const fits = fit(term, item);
    if (!fits) continue;
    const runs = runsOf(item.page, term);
    const absent = runs && !versions.some((at) => within(runs, at));
    const score = fits + term.weight - (absent ? penalties.absent : 0);
    if (score > (best?.score ?? -Infinity)) best = { score, term };
  }
  return best;
}

/**
 * Allows one letter too many, too few or wrong, or two that are swapped.
 * @type {typeof scorer}
 */
function typoScorer({ words }, versions) {
  const to = words.find((word) => word.to)?.to;
  const whole = words.filter((word) => !word.to).map((word) => word.text).join("");
  if (!/^[a-z]{4,60}$/.test(whole)) return () => undefined;
  const pattern = new RegExp([...whole].map((_, i) => {
    const [before, after] = [whole.slice(0, i), whole.slice(i + 1)];
    return `${before}(?:.?|.${whole[i]})${after}|${before}${after.slice(0, 1)}${whole[i]}${after.slice(1)}`;
  }).join("|"));
  /** @param {Term} term */
  const fit = ({ folded, affixes }) => (pattern.test(folded) && !pattern.test(affixes ?? "") ? scores.typo - folded.length / 100 : 0);
  // One mistake leaves whole either what is before the middle letter, or what is after it.
  const middle = whole.length >> 1;
  const [start, end] = [whole.slice(0, middle), whole.slice(middle + 1)];
  return (item) => ((!to || to === item.to) && (item.text.includes(start) || item.text.includes(end)) ? bestTerm(item, fit, versions) : undefined);
}

/**
 * @param {Pick<Protocol, "title" | "versions">} protocol
 * @param {string} version
 */
export function noSuchVersion({ title, versions }, version) {
  const [oldest, newest] = [versions[0], versions[versions.length - 1]];
  return `${title} has no version ${version}. The oldest is ${oldest.names?.[0] ?? oldest.label}, and the newest ${newest.names?.at(-1) ?? newest.label}.`;
}
