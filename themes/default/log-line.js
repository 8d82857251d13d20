// Picks out of a line of a log, or a sentence, the few words that name a packet.

import { fold, introducesID, labels, longestQuery, versionOf, wordsOf } from "./query.js";

/** @import { Word } from "./query.js" */
/** @import { Shelf } from "./match.js" */

/** Before 1.20.2 the game writes "Packet 0/24", with the number of the state first. */
const numberedStates = new Map([["-1", "handshake"], ["0", "play"], ["1", "status"], ["2", "login"]]);

/** What the game and the proxies call some states. */
const stateAliases = new Map([["handshaking", "handshake"], ["config", "configuration"], ["game", "play"]]);

/**
 * @param {string} line
 * @param {Shelf[]} shelves
 * @returns {((shelf: Shelf) => Word[]) | undefined} The words for each shelf, or nothing if the line names no packet.
 */
export function gistOf(line, shelves) {
  const text = spelledOut(line.slice(0, longestQuery));
  const words = wordsOf(text);
  const items = shelves.flatMap((shelf) => shelf.items);
  const packets = items.filter((item) => item.to);
  /** @type {(name: string, among: typeof items) => typeof items} */
  const called = (name, among) => among.filter((item) => item.text.includes(name) && item.terms.some((term) => !term.field && term.folded === name));

  const names = namesFromCode(text);
  const spellings = [...names, ...names.map((name) => name.replace(/^packet|packet$/, "")).filter(Boolean)];
  // A name says more than an ID, which some logs give in hex with no "0x".
  const packetName = spellings.find((name) => called(name, packets).length > 0);
  const id = packetName ? undefined : idIn(words, new Set(packets.map((item) => item.state)));
  const name = packetName ?? spellings.find((name) => called(name, items).length > 0);
  const subject = id ?? (name ? { text: name, typed: name } : undefined);
  if (!subject) return undefined;

  const versions = versionsIn(words, shelves);
  // "serverbound" says more about the packet than the "from the server" of the sentence around it.
  const direction = words.find((word) => word.to && !/^(from|by) /i.test(word.typed)) ?? words.find((word) => word.to);
  return ({ items, protocol }) => {
    // The sentence may name a state or a direction by chance. A name shows that up; an ID cannot.
    const candidates = id ? items : called(subject.text, items);
    /** @param {Word} word */
    const stateOf = ({ text }) => [text, stateAliases.get(text)].find((name) => name && candidates.some((item) => item.state === name));
    const states = words.filter(stateOf);
    const state = states.find((word) => labels.has(words[words.indexOf(word) - 1]?.text)) ?? states[0];
    const to = id || candidates.some((item) => item.to === direction?.to) ? direction : undefined;
    const version = versions.find((word) => protocol && versionOf(protocol, word) >= 0) ?? versions[0];
    // In "0x24 9999" the one word that is left can only be a version.
    const left = words.filter((word) => !word.filler && !word.to && word !== id && word !== state);
    const number = id && left.length === 1 && /^\d+$/.test(left[0].typed) ? { ...left[0], version: left[0].typed } : undefined;
    return [subject, state && { ...state, text: stateOf(state) ?? "" }, to, protocol && (version ?? number)].filter((word) => word !== undefined);
  };
}

/**
 * Puts into words what "Packet 0/24" and "WrapperPlayServerKeepAlive" say of their state and sender.
 * @param {string} text
 */
const spelledOut = (text) => text
  .replace(/packet (-?\d)\/(?=\d)/gi, (_, state) => `packet ${numberedStates.get(state) ?? ""} `)
  .replace(/\bWrapper([A-Z][a-z]+)(Server|Client)([A-Z]\w*)/g, "state $1 from $2 $3Packet");

/**
 * Only what is spelled as in code counts as a name, as "disconnect" may be a part of the sentence.
 * @param {string} text
 * @returns {string[]} Folded, and each before its parts.
 */
function namesFromCode(text) {
  const found = text.matchAll(/name"?[:=] ?["'](?<quoted>\w+)|(?<namespace>[\w-]+):(?<path>[a-z][\w/]*)|(?<word>[\w$]+(?:(?<=Packet)\.[A-Z]\w*)?)/g);
  return [...found].flatMap(({ 0: whole, groups: { quoted, namespace, path, word } = {} }) => {
    if (namespace) return labels.has(fold(namespace)) ? [] : [whole, path];
    if (quoted) return [quoted];
    return /[_$]|.packet|packet./i.test(word) ? [word, ...word.split(/[$.]/).reverse().filter((part) => /packet|_/i.test(part))] : [];
  }).map(fold).filter(Boolean);
}

/**
 * @param {Word[]} words
 * @param {Set<string | undefined>} states
 */
function idIn(words, states) {
  const plain = words.filter((word) => !word.to && !states.has(word.text));
  const introduced = plain.filter((word, i) => word.id !== undefined && introducesID.has(plain[i - 1]?.text));
  return [...introduced, ...words].find((word) => word.id !== undefined && word.text.startsWith("0x")) ?? introduced[0];
}

/**
 * A line also holds addresses and the versions of libraries, which start unlike any release.
 * @param {Word[]} words
 * @param {Shelf[]} shelves
 */
function versionsIn(words, shelves) {
  const numbers = words.filter(({ version }) => /^\d+$/.test(version ?? ""));
  if (numbers.length > 0) return numbers;
  const majors = new Set(shelves.flatMap(({ protocol }) => protocol?.versions.flatMap(({ names = [] }) => names.map((name) => parseInt(name))) ?? []));
  return words.filter(({ version }) => version && (/^(v|mc|\d\dw)/i.test(version) || majors.has(parseInt(version))));
}
