// Reads what was typed into the search: its words, its versions, and what matters in a line of a log.

import { fold, readID } from "./match.js";

/** @typedef {{versions: {number: number, names?: string[]}[]}} Versioned */

const directions = new Map([["s2c", "clientbound"], ["c2s", "serverbound"]]);

/** @param {string} query */
export const wordsOf = (query) =>
  query.toLowerCase().replaceAll("minecraft:", "").split(/[\s,()/→]+|->/).filter(Boolean).map((word) => directions.get(word) ?? word);

/**
 * Finds a version by its number, a release name or "latest".
 * @param {Versioned} protocol
 * @param {string} text In lower case, with hyphens for spaces.
 * @returns {number} Its index, or -1.
 */
export function findVersion({ versions }, text) {
  if (text === "latest") return versions.length - 1;
  const numbered = versions.findIndex((v) => String(v.number) === text);
  return numbered >= 0 ? numbered : versions.findLastIndex((v) => v.names?.some((name) => name.toLowerCase().replaceAll(" ", "-") === text));
}

/** @param {string} word */
const isNumber = (word) => /^\d+$/.test(word);

/**
 * Takes a version out of a query such as "0x18 1.20.1". A number alone is an ID.
 * @param {Versioned} protocol
 * @param {string[]} words
 * @returns {{at: number, words: string[]}} `at` is -1 if no version is named.
 */
export function splitVersion(protocol, words) {
  const found = words.map((word) => findVersion(protocol, word));
  let named = found.findLastIndex((at, i) => at >= 0 && !isNumber(words[i]));
  if (named < 0 && words.length > 1) named = found.findLastIndex((at, i) => at >= 0 && !introducesID.has(words[i - 1]));
  return { at: found[named] ?? -1, words: words.filter((_, i) => i !== named) };
}

const aroundRange = new Set(["from", "to", "vs", "and", "between", "compare", "diff", "changes", "port"]);

/**
 * Takes two versions out of a query such as "slot 1.20.4 to 1.21.5".
 * @param {Versioned} protocol
 * @param {string[]} words
 * @returns {{from: number, to: number, words: string[], certain: boolean} | undefined} It is uncertain if the first may be an ID.
 */
export function splitRange(protocol, words) {
  const ends = words.filter((word) => findVersion(protocol, word) >= 0);
  const [from, to] = ends.map((word) => findVersion(protocol, word));
  if (ends.length !== 2 || from === to) return undefined;
  const rest = words.filter((word) => !ends.includes(word) && !aroundRange.has(word));
  return { from, to, words: rest, certain: !ends.some(isNumber) || rest.length + 2 < words.length };
}

/** Words that come before an ID when it is copied from a log. */
export const introducesID = new Set(["packet", "id"]);

/**
 * Picks out of a line of a log the words that name a packet.
 * @param {string[]} words
 * @param {(folded: string) => boolean} isName
 * @param {(word: string) => boolean} narrows Whether it is a state, a direction or a release.
 * @returns {string[]} None if the line names no packet.
 */
export function gistOf(words, isName, narrows) {
  const plain = words.flatMap((word) => word.split(/[^\p{L}\p{N}_.-]+/u)).map((word) => word.replace(/\.+$/, "")).filter(Boolean);
  // Only a name from code counts, as "disconnect" may be a part of the sentence.
  const name = plain.map((word) => word.slice(word.lastIndexOf(".") + 1)).find((word) => /_|.packet$/.test(word) && isName(fold(word)));
  const after = plain.slice(plain.findIndex((word) => introducesID.has(word)) + 1 || plain.length).filter((word) => !narrows(word) && !introducesID.has(word));
  // Older servers write "Packet 0/24", with the state's number first.
  const counted = isNumber(after[0]) && isNumber(after[1]) ? after[1] : after[0];
  const subject = name ?? plain.find((word) => word.startsWith("0x")) ?? counted;
  return subject && (isName(fold(subject)) || !Number.isNaN(readID(subject))) ? [subject, ...plain.filter(narrows)] : [];
}
