// Looks things up in the ledger of a registry, which render/registries makes.

import { load } from "./page.js";

/**
 * @typedef {{count: number, states: string[] | null, default: number}} Shape
 * @typedef {{until: number, from: string, to: string, path: string, lacking?: string, entries: number[], ids: number[]}} Listing
 * @typedef {{namespace: string, entries: {name: string, key?: string, shape?: number}[], shapes: Shape[], listings: Listing[]}} Ledger
 * @typedef {{name: string, key: string, shape: Shape, first: number, last: number}} Entry An entry in one listing, and the IDs that it takes.
 */

/** @type {Map<string, Promise<Ledger>>} */
const ledgers = new Map();

/** @param {string} path That of the registry's history page. */
export function loadLedger(path) {
  const ledger = ledgers.get(path) ?? load(`${path}ledger.json`);
  ledgers.set(path, ledger);
  ledger.catch(() => ledgers.delete(path));
  return ledger;
}

/**
 * @param {Ledger} ledger
 * @param {Listing} listing
 * @returns {Entry[]} By ID.
 */
export function entriesOf(ledger, listing) {
  return listing.entries.map((number, i) => {
    const { name, key = name, shape = 0 } = ledger.entries[number];
    const first = listing.ids[i];
    return { name, key, shape: ledger.shapes[shape], first, last: first + ledger.shapes[shape].count - 1 };
  });
}

/** @type {(first: number, last: number) => string} */
export const idRange = (first, last) => (first === last ? String(first) : `${first}–${last}`);

/**
 * @param {Ledger} ledger
 * @param {number} version Its index.
 * @param {number} id
 */
export function nameOf(ledger, version, id) {
  const listing = ledger.listings.find(({ until }) => version <= until);
  const entry = listing && entriesOf(ledger, listing).find(({ first, last }) => first <= id && id <= last);
  return entry && entry.name + (entry.shape.states?.[id - entry.first] ?? "");
}
