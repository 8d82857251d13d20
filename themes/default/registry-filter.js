// Filters the IDs of a registry. The matcher finds the entries, and the properties in the
// query then choose among the states of each. Hundreds of blocks share each shape, so
// those are looked for once in a shape, and never in 35,000 whole states.

import { entryItem, splitProperties, tagsOf } from "./entry-items.js";
import { entriesOf, listingIn } from "./ledger.js";
import { isExact, match, noSuchVersion } from "./match.js";
import { fold, readingsOf, wordsOf } from "./query.js";

/** @import { Entry, Ledger, Listing, Shape } from "./ledger.js" */
/** @import { Hit, Item, Page, Version } from "./match.js" */
/** @typedef {{entry: Entry, states: number[]}} Match The states are indexes. An entry whose states are not spelled has only the first. */

export class EntryFilter {
  #ledger;
  #listing;
  #tags;
  #versions;
  /** @type {Map<Listing, Item[]>} The page of each item has its entry. */
  #items = new Map();

  /**
   * @param {Ledger} ledger
   * @param {Listing} listing That of the page.
   * @param {string} registry Its name.
   * @param {Version[]} versions
   */
  constructor(ledger, listing, registry, versions) {
    this.#ledger = ledger;
    this.#listing = listing;
    this.#tags = tagsOf([registry, ledger.namespace]);
    this.#versions = versions;
  }

  /** Makes the entries of a listing ready for the matcher, so that no keystroke has to. */
  prepare(listing = this.#listing) {
    const known = this.#items.get(listing);
    if (known) return known;
    const properties = new Map(this.#ledger.shapes.map((shape) => [shape, propertiesOf(shape)]));
    const items = entriesOf(this.#ledger, listing).map((entry) => {
      const page = { title: entry.name, path: "", group: "", entry };
      const item = entryItem(page, this.#tags, properties.get(entry.shape));
      item.hasID = (id) => entry.first <= id && id <= entry.last;
      return item;
    });
    this.#items.set(listing, items);
    return items;
  }

  /**
   * @param {string} query
   * @returns {{matches: Match[], version?: Version, remark: string}} Those with that ID or of exactly that name
   *   come first, and the others by ID. If the query names a version, they are the entries of that one.
   */
  match(query) {
    const { rest, properties } = splitProperties(query);
    const versions = this.#versions;
    // Here a bare number is an ID, whatever version has it too.
    const stated = wordsOf(rest).filter((word) => word.version);
    const [{ at, unknown }] = readingsOf(stated, { versions });
    if (unknown) return { matches: [], remark: noSuchVersion({ title: "The protocol", versions }, unknown) };
    const listing = (at >= 0 && listingIn(this.#ledger, at)) || this.#listing;
    const name = stated.reduce((text, { typed }) => text.replace(typed, " "), rest);
    return { matches: this.#matchIn(listing, name, properties), version: versions[at], remark: "" };
  }

  /**
   * @param {Listing} listing
   * @param {string} name
   * @param {string[]} properties
   */
  #matchIn(listing, name, properties) {
    const statesWith = stateFinder(properties);
    const words = wordsOf(name).filter((word) => !word.filler && !this.#tags.has(word.text)).map((word) => word.text);
    if (!fold(name)) return entriesOf(this.#ledger, listing).map((entry) => ({ entry, states: statesWith(entry.shape, []) }));

    const onlyState = properties.length > 0 ? [] : [0];
    /** @param {Hit} hit */
    const matchOf = ({ page, id }) => {
      const { entry } = /** @type {Page & {entry: Entry}} */ (page);
      if (!entry.shape.states) return { entry, states: onlyState };
      if (id !== undefined) return { entry, states: [id - entry.first] };
      const folded = fold(entry.name);
      return { entry, states: statesWith(entry.shape, words.filter((word) => !folded.includes(word))) };
    };
    /** @type {Match[][]} */
    const [exact, others] = [[], []];
    for (const hit of match([{ items: this.prepare(listing), versions: [0] }], name).hits) {
      // The name of the registry describes all its entries, and is no reason to list them.
      if (hit.term || hit.id !== undefined) (isExact(hit) ? exact : others).push(matchOf(hit));
    }
    return exact.concat(others);
  }
}

/**
 * The distinct properties of a shape's states, such as "facingeast facingwest halftop".
 * @param {Shape} shape
 */
const propertiesOf = ({ states }) => [...new Set(states?.flatMap((state) => state.split(",")))].map(fold).join(" ");

/**
 * Returns a function that lists the states of a shape that have some properties, and remembers its answers.
 * It also takes further words, which count only if some state has them: the others were mistyped names.
 * @param {string[]} properties
 */
function stateFinder(properties) {
  /** @type {Map<Shape, Map<string, number[]>>} */
  const known = new Map();
  return (/** @type {Shape} */ shape, /** @type {string[]} */ words) => {
    const answers = known.get(shape) ?? new Map();
    known.set(shape, answers);
    const question = words.join(" ");
    if (!answers.has(question)) answers.set(question, statesOf(shape, properties, words));
    return /** @type {number[]} */ (answers.get(question));
  };
}

/** @type {(shape: Shape, properties: string[], words: string[]) => number[]} */
function statesOf(shape, properties, words) {
  const states = (shape.states ?? [""]).map((state) => state.toLowerCase());
  const wanted = [...properties, ...words.filter((word) => states.some((state) => state.includes(word)))];
  return [...states.keys()].filter((i) => wanted.every((part) => states[i].includes(part)));
}
