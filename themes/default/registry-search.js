// Finds the entries of registries, by name or by ID. The main index has only the
// registries themselves, so their names are loaded beside it when a query could be one.

import { readersVersion } from "./index.js";
import { nameOf } from "./ledger.js";
import { load } from "./page.js";
import { fold, readingsOf, wordsOf } from "./query.js";
import { within } from "./versions.js";

/** @import { Index } from "./index.js" */
/** @import { Hit, Protocol } from "./match.js" */
/** @import { Word } from "./query.js" */
/** @import { Runs } from "./versions.js" */
/** @import { Ledger } from "./ledger.js" */
/** @typedef {{registry: string, name: string, folded: string, runs: Runs}} Name */

/** A shorter query matches too much to be worth the download. */
const shortestName = 3;

/** @type {Map<string, {ready?: any, promise: Promise<unknown>}>} The files that queries have needed, by path. */
const files = new Map();
/** @type {Promise<unknown>[]} Those that the current query lacks. */
let awaited = [];

/**
 * @template Data
 * @param {string} path
 * @param {(json: any) => Data} prepare
 * @returns {Data | undefined} Nothing until it has loaded, or if it cannot: the rest of the search works without.
 */
function file(path, prepare) {
  const known = files.get(path) ?? { promise: load(path).then(prepare).catch(() => null).then((ready) => files.set(path, { ready, promise: Promise.resolve() })) };
  files.set(path, known);
  if (!("ready" in known)) awaited.push(known.promise);
  return known.ready ?? undefined;
}

/** @param {Protocol} protocol */
const registriesOf = ({ entries }) => entries.filter(({ group }) => group === "Registry");

/** @type {(registries: Record<string, Record<string, Runs>>) => Name[]} */
const listNames = (registries) =>
  Object.entries(registries).flatMap(([registry, entries]) => Object.entries(entries).map(([name, runs]) => ({ registry, name, folded: fold(name), runs })));

/**
 * @param {Index} index
 * @param {string} query
 * @returns {{hits: Hit[], later?: Promise<unknown>}} The hits are in no order, with scores on the scale of the
 *   main index. If there is a promise, ask again once it is kept.
 */
export function findEntries({ protocols }, query) {
  const typed = wordsOf(query.replace(/\[[^\]]*=[^\]]*\]?/, " ").replace(/[\w.-]+:(?=\w)/, "")); // without properties and namespace
  awaited = [];
  const hits = protocols.filter((protocol) => registriesOf(protocol).length > 0).flatMap((protocol) => {
    const readings = readingsOf(typed, protocol).filter(({ unknown }) => !unknown);
    /** @param {number} at */
    const meant = (at) => (at < 0 ? readersVersion(protocol) : at);
    // A lone number is an ID, even if a version has that number too.
    const numbered = readings.find(({ words }) => words.some(isID));
    const [named] = readings;
    return [...(numbered ? byID(protocol, numbered.words, meant(numbered.at)) : []), ...(named ? byName(protocol, named.words, meant(named.at)) : [])];
  });
  return { hits, later: awaited.length > 0 ? Promise.all(awaited) : undefined };
}

/** @param {Word} word */
const isID = ({ id }) => id !== undefined;

/**
 * Reads "block state 4321".
 * @param {Protocol} protocol
 * @param {Word[]} words
 * @param {number} at
 */
function byID(protocol, words, at) {
  const id = words.find(isID)?.id;
  const rest = words.filter((word) => word.id !== id && word.text !== "id").map((word) => word.text).join("");
  if (id === undefined || !rest) return [];
  return registriesOf(protocol).flatMap(({ title, path, names = [], in: runs }) => {
    const whole = [title, ...names].some((name) => fold(name) === rest);
    if (!whole && !title.split("_").includes(rest)) return [];
    const ledger = file(`/${protocol.name}/${path}ledger.json`, (/** @type {Ledger} */ json) => json);
    const name = ledger && nameOf(ledger, at, id);
    const search = new URLSearchParams(name ? { entry: name } : { q: String(id) });
    const score = whole ? 190 : name ? 120 - title.length : 20;
    return [hit(protocol, score, name ?? `${title} ${id}`, title, `?${search}`, runs, at)];
  });
}

/**
 * Reads "diamond sword", with or without a word for its registry. An entry ranks below a packet that matches as well.
 * @param {Protocol} protocol
 * @param {Word[]} words
 * @param {number} at
 */
function byName(protocol, words, at) {
  const parts = words.map((word) => word.text);
  const whole = parts.join("");
  if (whole.length < shortestName || /^\d/.test(whole)) return [];
  return (file(`/${protocol.name}/registries/names.json`, listNames) ?? []).flatMap(({ registry, name, folded, runs }) => {
    if (!parts.some((part) => folded.includes(part))) return [];
    const context = registry.replaceAll("_", "");
    const exact = folded === whole || folded === parts.filter((part) => !context.includes(part)).join("");
    if (!exact && !parts.every((part) => folded.includes(part) || context.includes(part))) return [];
    const score = (exact ? 72 : folded.startsWith(whole) ? 28 : 14) - (within(runs, at) ? 0 : 12) - name.length / 100;
    return [hit(protocol, score, name, registry, `?${new URLSearchParams({ entry: name })}`, runs, at)];
  });
}

/**
 * Leads into the reader's version or, if that lacks the entry, the nearest that has it.
 * @type {(protocol: Protocol, score: number, title: string, registry: string, search: string, runs: Runs, at: number) => Hit}
 */
function hit(protocol, score, title, registry, search, runs, at) {
  const page = { title, path: `registries/${registry}/${search}`, group: registry, in: runs };
  return { score, page, protocol, at };
}
