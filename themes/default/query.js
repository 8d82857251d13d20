// Cuts what was typed into words, and works out what each may stand for.
//
// A word has no one meaning: "login" is a state and a packet, "47" an ID and a
// version, and "server to client" a direction and the start of a name. So a word
// only lists its possible meanings, and match.js tries them on each candidate.

import { findVersion } from "./versions.js";

/**
 * @typedef {object} Word
 * @property {string} text Folded.
 * @property {string} typed
 * @property {string} [to] "clientbound" or "serverbound", if it may be a direction.
 * @property {number} [id]
 * @property {string} [version] Set if it can be nothing but a version.
 * @property {boolean} [filler] It may mean nothing, as "packet" and "in" do.
 *
 * @typedef {object} Reading One way to take the words, for one protocol.
 * @property {Word[]} words Without the version.
 * @property {number} at The index of the version that they name, or -1.
 * @property {string} [unknown] A version that they name and the protocol lacks.
 *
 * @typedef {Parameters<typeof findVersion>[0]} Versioned
 */

/** Text beyond this many characters is ignored. */
export const longestQuery = 1000;

/**
 * Drops case, spaces and punctuation.
 * @param {string} text
 */
export const fold = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/**
 * Reads an ID: 24, -1, 0x18, or hex with a letter in it, such as 1a.
 * @param {string} text
 */
export function readID(text) {
  if (/^(-?\d+|0x[\da-f]+)$/i.test(text)) return Number(text);
  return /^\d[a-f]$/i.test(text) ? parseInt(text, 16) : undefined;
}

/** @param {number} id */
export const spellID = (id) => `0x${id.toString(16).toUpperCase().padStart(2, "0")}`;

/**
 * The wordings of one direction. model.FindDirection takes the same, but for "received" and "sends".
 * @type {(from: string, to: string) => string}
 */
function direction(from, to) {
  const gap = "[\\s_-]*";
  const the = `${gap}(?:the${gap})?`;
  return [
    `(?:${from}|${from[0]})\\s*(?:→|[-=]*>|2)\\s*(?:${to}|${to[0]})`,
    `(?:${to}|${to[0]})\\s*(?:←|<-+)\\s*(?:${from}|${from[0]})`,
    `(?:(?:from${the})?${from}${gap}|sent${gap})?to${the}${to}`,
    `(?:sent${gap})?(?:from|by)${the}${from}`,
    `received${gap}(?:by|at|on)${the}${to}`,
    `${from}${gap}sends|${to}${gap}receives`,
    `${to}${gap}bound`,
    `(?<=packettype\\.\\w{4,13}\\.)${from}`, // ProtocolLib names the sender
  ].join("|");
}

const letter = "[\\p{L}\\p{N}_$]";
const wordPattern = new RegExp(`(?:${[
  `(?<clientbound>${direction("server", "client")})`,
  `(?<serverbound>${direction("client", "server")})`,
  "(?<release>(?:v|mc)?\\d+(?:\\.\\d+)+[a-z]?(?:-r\\d\\.\\d(?:-snapshot)?|[ -]?(?:pre|pre-release|rc|snapshot)[ -]?\\d+)?|\\d\\dw\\d\\d[a-z])",
  "(?:protocol[ _-]?(?:version)?|version|pvn)[\\s\"':=#]*(?<number>\\d+)(?!\\.\\d)",
  "(?<![^\\s=:])-\\d+",
  `${letter}+`,
].join("|")})(?!${letter})`, "giu");

const fillers = new Set(["packet", "packettype", "minecraft", "mc", "protocol", "version", "the", "in", "on", "of", "for", "or", "during"]);
/** These are fillers only before another word: "entity id" and "block state" are names. */
export const labels = new Set(["id", "packetid", "state", "phase", "direction", "channel"]);
/** What follows one of these is an ID, even if a version has that number. */
export const introducesID = new Set(["packet", "id", "packetid"]);

/**
 * @param {string} query
 * @returns {Word[]}
 */
export function wordsOf(query) {
  const text = query.slice(0, longestQuery).replace(/(0x[\da-f]+)\s*\((?:or )?(\d+)\)/gi, (both, hex, decimal) => (Number(hex) === Number(decimal) ? hex : both));
  /** @type {Word[]} */
  const words = [...text.matchAll(wordPattern)].map(({ 0: typed, groups = {} }) => {
    const to = ["clientbound", "serverbound"].find((name) => groups[name]);
    // Without its arrow, "S→C" would be a part of many names.
    const text = to && /[→←<>]/.test(typed) ? to : fold(typed);
    return { typed, text, to, id: readID(typed), version: groups.release ?? groups.number };
  }).filter((word) => word.text);
  const last = words.findLastIndex((word) => !word.version);
  return words.map((word, i) => ({ ...word, filler: fillers.has(word.text) || (labels.has(word.text) && i < last) }));
}

/**
 * The version that a word may name. A bare number must be one that has a page.
 * @param {Versioned} protocol
 * @param {Word} word
 */
export const versionOf = (protocol, { version, typed }) => findVersion(version ? protocol : { versions: protocol.versions }, version ?? typed);

/**
 * Takes the version out of the words, in each way that is possible.
 * @param {Word[]} words
 * @param {Versioned} protocol
 * @returns {Reading[]} The likeliest first.
 */
export function readingsOf(words, protocol) {
  const long = withLongRelease(words, protocol);
  if (long) return [long];
  const stated = words.filter((word) => word.version);
  const unknown = stated.find((word) => versionOf(protocol, word) < 0)?.version;
  if (unknown) return [{ words: words.filter((word) => !word.version), at: -1, unknown }];
  if (stated.length > 0) {
    const at = versionOf(protocol, stated[0]);
    const rest = words.filter((word) => !word.version || versionOf(protocol, word) !== at);
    // In "1.20.1 (763)" the number only repeats the release. In "5 1.7.10" it is all there is to look for.
    const repeat = rest.findLast((word) => versionOf(protocol, word) === at);
    return repeat ? [{ words: rest, at }, { words: rest.filter((word) => word !== repeat), at }] : [{ words: rest, at }];
  }
  const readings = words.flatMap((word, i) => {
    const at = words.length > 1 && !introducesID.has(words[i - 1]?.text) ? versionOf(protocol, word) : -1;
    return at < 0 ? [] : [{ words: words.toSpliced(i, 1), at }];
  });
  return [...readings.reverse(), { words, at: -1 }];
}

/**
 * Finds a release whose name has several words, such as "1.0 beta".
 * @param {Word[]} words
 * @param {Versioned} protocol
 * @returns {Reading | undefined}
 */
function withLongRelease(words, protocol) {
  for (const name of protocol.versions.flatMap(({ names = [] }) => names.filter((name) => /[ _+-]/.test(name))).reverse()) {
    const own = wordsOf(name);
    const start = words.findIndex((_, i) => own.every(({ text }, j) => words[i + j]?.text === text));
    if (start >= 0 && own.length > 0) return { words: words.toSpliced(start, own.length), at: findVersion(protocol, name) };
  }
  return undefined;
}

const aroundRange = new Set(["from", "to", "vs", "and", "between", "compare", "diff", "changes", "port"]);

/**
 * Takes two versions out of a query such as "slot 1.20.4 to 1.21.5".
 * @param {Word[]} words
 * @param {Versioned} protocol
 * @returns {{from: number, to: number, words: Word[], certain: boolean} | undefined} It is uncertain if one may be an ID.
 */
export function splitRange(words, protocol) {
  const ends = words.filter((word) => versionOf(protocol, word) >= 0);
  const [from, to] = ends.map((word) => versionOf(protocol, word));
  if (ends.length !== 2 || from === to) return undefined;
  const rest = words.filter((word) => !ends.includes(word) && !aroundRange.has(word.text));
  return { from, to, words: rest, certain: ends.every((word) => word.id === undefined) || rest.length + 2 < words.length };
}
