// Looks things up in the ledger of a registry, which render/registries makes.

import { cached, load } from "./page.js";

/**
 * @typedef {{count: number, states: string[] | null, default: number}} Shape
 * @typedef {{until: number, from: string, to: string, path: string, lacking?: string, entries: number[], ids: number[]}} Listing
 * @typedef {{namespace: string, entries: {name: string, key?: string, shape?: number}[], shapes: Shape[], listings: Listing[]}} Ledger
 * @typedef {{name: string, key: string, shape: Shape, first: number, last: number}} Entry An entry in one listing, and the IDs that it takes.
 */

/** @type {(path: string) => Promise<Ledger>} The path is that of the registry's history page. */
export const loadLedger = cached((path) => load(`${path}ledger.json`));

/** @type {(ledger: Ledger, version: number) => Listing | undefined} The version is an index. */
export const listingIn = (ledger, version) => ledger.listings.find(({ until }) => version <= until);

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
  const listing = listingIn(ledger, version);
  const entry = listing && entriesOf(ledger, listing).find(({ first, last }) => first <= id && id <= last);
  return entry && entry.name + (entry.shape.states?.[id - entry.first] ?? "");
}
