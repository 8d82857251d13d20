// Finds the entries of registries, by name or by ID. The main index has only the
// registries themselves, so their names are loaded beside it when a query could be one.

import { entryItem, splitProperties, tagsOf } from "./entry-items.js";
import { nameOf } from "./ledger.js";
import { isExact, match, matchWords } from "./match.js";
import { load } from "./page.js";
import { fold, readingsOf, wordsOf } from "./query.js";
import { readersVersion } from "./search-index.js";

/** @import { Ledger } from "./ledger.js" */
/** @import { Entry, Hit, Item, Protocol, Shelf } from "./match.js" */
/** @import { Reading, Word } from "./query.js" */
/** @import { Index } from "./search-index.js" */
/** @import { Runs } from "./versions.js" */

/** A shorter query matches too much to be worth the download. */
const shortestName = 3;

/** On the scale of the matcher's scores. An entry ranks below a packet that matches as well. */
const penalties = { wholeName: 28, partOfName: 42 };
const idScores = { registryNamed: 190, registryHinted: 120, noSuchEntry: 20 };

/** A keystroke does not wait for a download. It goes without the file, and the search asks again when that has come. */
const files = {
  /** @type {Map<string, any>} By path. One that could not be loaded is undefined: the rest of the search works without. */
  loaded: new Map(),
  /** @type {Map<string, Promise<unknown>>} */
  loading: new Map(),
};

/**
 * @template Data
 * @param {string} path
 * @param {(json: any) => Data} prepare
 * @returns {Data | undefined}
 */
function fileIfLoaded(path, prepare) {
  const { loaded, loading } = files;
  if (!loaded.has(path) && !loading.has(path)) {
    loading.set(path, load(path).then(prepare).catch(() => undefined).then((data) => {
      loaded.set(path, data);
      loading.delete(path);
    }));
  }
  return loaded.get(path);
}

/** @param {Protocol} protocol */
const registriesOf = ({ entries }) => entries.filter(({ group }) => group === "Registry");

/** @param {Index} index */
const withRegistries = ({ protocols }) => protocols.filter((protocol) => registriesOf(protocol).length > 0);

/** @type {(registry: string, entry: Record<string, string>) => string} */
const pathOf = (registry, entry) => `registries/${registry}/?${new URLSearchParams(entry)}`;

/** @param {Word} word */
const isID = ({ id }) => id !== undefined;

/**
 * @param {Index} index
 * @param {string} query
 * @returns {{hits: Hit[], later?: Promise<unknown>}} The hits are in no order. If there is a promise, ask again once it is kept.
 */
export function findEntries(index, query) {
  const words = wordsOf(splitProperties(query).rest.replace(/[\w.-]+:(?=\w)/, "")); // without a namespace
  const hits = withRegistries(index).flatMap((protocol) => {
    const readings = readingsOf(words, protocol).filter(({ unknown }) => !unknown);
    // A lone number is an ID, even if a version has that number too.
    const numbered = readings.find((reading) => reading.words.some(isID));
    const name = readings[0]?.words.map((word) => word.text).join("") ?? "";
    const mayBeName = name.length >= shortestName && !/^\d/.test(name);
    return [...(numbered ? byID(protocol, numbered) : []), ...(mayBeName ? asEntries(matchWords([shelfOf(protocol)], () => words).hits) : [])];
  });
  return { hits, later: files.loading.size > 0 ? Promise.all(files.loading.values()) : undefined };
}

/**
 * Reads a query that has found nothing as a line of a log, or as a name with a typing mistake.
 * @param {Index} index
 * @param {string} query
 */
export function guessEntries(index, query) {
  const loaded = withRegistries(index).filter((protocol) => files.loaded.has(namesPath(protocol)));
  return asEntries(match(loaded.map(shelfOf), splitProperties(query).rest).hits);
}

/** @param {Protocol} protocol */
const namesPath = ({ name }) => `/${name}/registries/names.json`;

/**
 * @param {Protocol} protocol
 * @returns {Shelf}
 */
function shelfOf(protocol) {
  /** @type {(registries: Record<string, Record<string, Runs>>) => Item[]} */
  const itemsOf = (registries) => Object.entries(registries).flatMap(([registry, entries]) => {
    const tags = tagsOf([registry, protocol.name]);
    return Object.entries(entries).map(([title, runs]) => entryItem({ title, path: pathOf(registry, { entry: title }), group: registry, in: runs }, tags));
  });
  return { protocol, items: fileIfLoaded(namesPath(protocol), itemsOf) ?? [], versions: [readersVersion(protocol)] };
}

/**
 * Leaves out the entries of which only the registry was named.
 * @param {Hit[]} hits
 */
const asEntries = (hits) => hits.filter(({ term }) => term).map((hit) => ({ ...hit, score: hit.score - (isExact(hit) ? penalties.wholeName : penalties.partOfName) }));

/**
 * Reads "block state 4321".
 * @param {Protocol} protocol
 * @param {Reading} reading
 * @returns {Hit[]}
 */
function byID(protocol, { words, at: named }) {
  const id = words.find(isID)?.id;
  // "state" may be a filler, but is also half of "block state".
  const naming = words.filter((word) => word.id !== id && (!word.filler || word.text === "state") && word.text !== "id" && word.text !== protocol.name);
  const rest = naming.map((word) => word.text).join("");
  if (id === undefined || !rest) return [];
  const at = named < 0 ? readersVersion(protocol) : named;
  return registriesOf(protocol).flatMap(({ title, path, names = [], in: runs }) => {
    const isNamed = [title, ...names].some((name) => fold(name) === rest);
    if (!isNamed && !title.split("_").includes(rest)) return [];
    const ledger = fileIfLoaded(`/${protocol.name}/${path}ledger.json`, (/** @type {Ledger} */ json) => json);
    const name = ledger && nameOf(ledger, at, id);
    /** @type {Entry} */
    const page = { title: name ?? `${title} ${id}`, path: pathOf(title, name ? { entry: name } : { q: String(id) }), group: title, in: runs };
    const hinted = name ? idScores.registryHinted - title.length : idScores.noSuchEntry;
    return [{ score: isNamed ? idScores.registryNamed : hinted, page, protocol, at }];
  });
}
