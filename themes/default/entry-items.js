// Makes the entries of a registry ready for the matcher, both for its own page and for the search.

import { fold, longestQuery, wordsOf } from "./query.js";

/** @import { Item, Term } from "./match.js" */

/**
 * The words that describe every entry of a registry, as "block state", or the "Items" of Items.STONE.
 * @param {string[]} names Those of the registry, and its namespace.
 */
export const tagsOf = (names) => new Set(names.flatMap((name) => [name, ...name.split(/[_/]/)].map(fold)).flatMap((word) => [word, `${word}s`]));

/**
 * @param {Item["page"]} page Its title is the entry's name.
 * @param {Set<string>} tags
 * @param {string} properties All that its states have, folded. They count as a packet's fields do.
 * @returns {Item}
 */
export function entryItem(page, tags, properties = "") {
  const folded = fold(page.title);
  /** @type {Term[]} */
  const terms = [{ folded, weight: 0 }];
  if (properties) terms.push({ folded: properties, weight: 0, field: "properties" });
  return { page, terms, tags, context: properties, text: properties ? `${folded} ${properties}` : folded, hasID: undefined };
}

/**
 * Takes the properties of a state out of a query: all that is in brackets after a name, and any other "facing=east".
 * @param {string} query
 * @returns {{rest: string, properties: string[]}} Those are in lower case, and may be only begun.
 */
export function splitProperties(query) {
  /** @type {string[]} */
  const properties = [];
  const rest = query.slice(0, longestQuery).replace(/(?<=[\w}])\[([^\]]*)\]?|\w+ *= *[\w.-]*/g, (whole, bracketed) => {
    const [word, ...others] = wordsOf(whole);
    const namesSomethingElse = !bracketed && ((word?.version && others.length === 0) || /^id\b/i.test(whole)); // as "protocol=763" does
    if (namesSomethingElse) return whole;
    properties.push(...(bracketed ?? whole).toLowerCase().replace(/ *= */g, "=").split(/[\s,"']+/).filter(Boolean));
    return " ";
  });
  return { rest, properties };
}
