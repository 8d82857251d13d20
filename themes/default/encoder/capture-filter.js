// Says which kinds of packet in a capture pass what the reader has typed. That is any
// wording that the search takes, and three signs of its own: "|" starts another choice,
// "-" excludes a word, and "#2" is a connection.

import { matcherOf } from "../match-rows.js";

/** @import { Kind } from "./client.js" */

/**
 * @param {Kind[]} kinds
 * @returns {Promise<(text: string) => {passing: number[], remark: string}>} Those that pass are given by number.
 */
export async function filterOf(kinds) {
  /** @type {Map<string, Map<string, Kind>>} By version and path. Connections of one version share their rows. */
  const rows = new Map();
  const rowOf = kinds.map((kind) => {
    const inVersion = rows.get(kind.version) ?? new Map();
    if (!inVersion.has(kind.path)) rows.set(kind.version, inVersion.set(kind.path, kind));
    return /** @type {Kind} */ (inVersion.get(kind.path));
  });
  const matchers = await Promise.all([...rows].map(async ([version, byPath]) => ({ version, match: await matcherOf([...byPath.values()]) })));

  return (text) => {
    let remark = "";
    /** @type {(query: string, literally?: boolean) => (number: number) => boolean} */
    const test = (query, literally) => {
      if (isConnection(query)) return (number) => `#${kinds[number].connection}` === query;
      const found = matchers.map(({ version, match }) => match(query, [version], literally));
      remark ||= found[0]?.remark ?? "";
      const matching = new Set(found.flatMap(({ rows }) => [...rows]));
      return (number) => matching.has(rowOf[number]);
    };
    const choices = text.split("|").filter((choice) => choice.trim()).map((choice) => {
      const { wanted, excluded } = partsOf(choice);
      // A guess at a typing mistake must not hide packets.
      return { all: wanted.map((query) => test(query)), none: excluded.map((query) => test(query, true)) };
    });
    /** @param {number} number */
    const passes = (number) => choices.some(({ all, none }) => all.every((holds) => holds(number)) && !none.some((holds) => holds(number)));
    return { passing: [...kinds.keys()].filter(passes), remark };
  };
}

/** @param {string} word */
const isConnection = (word) => /^#\d+$/.test(word);

/** @param {string} word A sign alone is the start of one that is still being typed. */
const isExcluded = (word) => /^-[#\w:$.]*$/.test(word);

/**
 * Splits a choice into queries that a packet must all match, and those that it must not.
 * @param {string} choice
 */
function partsOf(choice) {
  const words = choice.split(/\s+/).filter((word) => word !== "#");
  const query = words.filter((word) => !isConnection(word) && !isExcluded(word)).join(" ").trim();
  return {
    wanted: [query, ...words.filter(isConnection)].filter(Boolean),
    excluded: words.filter(isExcluded).map((word) => word.slice(1)).filter(Boolean),
  };
}
