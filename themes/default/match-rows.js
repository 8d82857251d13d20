// Matches the rows of a list as the search would match them. A row of a packet or a
// type takes its names and IDs from the search index, so no page has to carry them.

import { loadEntries } from "./search-index.js";
import { itemOf, match, matchWords, noSuchVersion } from "./match.js";
import { protocol as pageProtocol } from "./page.js";
import { wordsOf } from "./query.js";
import { findVersion } from "./versions.js";

/** @import { Entry, Item, Protocol } from "./match.js" */

/**
 * @typedef {object} Listed What is known of a row.
 * @property {string} title
 * @property {string} [path] Below its version, if it may be in the search index.
 * @property {number} [id]
 * @property {string[]} [names] What else it is found by.
 */

/**
 * @template Row
 * @typedef {object} Found
 * @property {Set<Row>} rows The best first.
 * @property {number} [id] The ID that they were found by.
 * @property {import("./match.js").Version} [version] The one that the query names.
 * @property {string} remark
 */

/** @type {WeakMap<Listed, Item>} */
const items = new WeakMap();

/**
 * @template {Listed} Row
 * @param {Row[]} rows
 * @returns {Promise<(query: string, versions: string[], literally?: boolean) => Found<Row>>} A query that is taken
 *   literally is never read as a line of a log, or as a typing mistake.
 */
export async function matcherOf(rows) {
  // Without the index, a row is still found by what it shows.
  const index = rows.some((row) => row.path) ? await loadEntries().catch(() => undefined) : undefined;
  const protocol = index?.protocols.find(({ name }) => name === pageProtocol.split("@")[0]);
  const entries = new Map(protocol?.entries.map((entry) => [entry.path, entry]));
  const shelved = rows.map((row) => {
    const item = items.get(row) ?? rowItem(row, entries.get(row.path ?? ""), protocol);
    if (protocol) items.set(row, item);
    return item;
  });
  const rowOf = new Map(shelved.map((item, i) => [item.page, rows[i]]));

  return (query, keys, literally) => {
    const shelf = { protocol, items: shelved, versions: protocol ? keys.map((key) => findVersion(protocol, key)) : [0] };
    const { hits, readings } = literally ? matchWords([shelf], () => wordsOf(query)) : match([shelf], query);
    hits.sort((a, b) => b.score - a.score);
    const [{ at, unknown }] = readings.get(shelf) ?? [{ at: -1 }];
    const named = at === hits[0]?.at ? protocol?.versions[at] : undefined;
    return {
      rows: new Set(hits.flatMap(({ page }) => rowOf.get(page) ?? [])),
      id: hits[0]?.id,
      version: named,
      remark: protocol && unknown ? noSuchVersion(protocol, unknown) : "",
    };
  };
}

/**
 * @param {Listed} row
 * @param {Entry | undefined} entry
 * @param {Protocol | undefined} protocol
 */
function rowItem({ title, path = "", names = [], id }, entry, protocol) {
  /** @type {Entry} */
  const shown = { title, path, group: "", in: [[0, Infinity]], ids: id === undefined ? undefined : [[0, id]] };
  const page = entry ?? shown;
  return itemOf({ ...page, names: [...(page.names ?? []), ...names], fields: undefined }, protocol);
}
