// Loads the search index that render/search makes, and looks things up in it.

import { idOf, itemOf, match, matchWords, noSuchVersion, runsOf } from "./match.js";
import { base, cached, chosenVersion, element, load, protocol as pageProtocol } from "./page.js";
import { readingsOf, spellID, splitRange, wordsOf } from "./query.js";
import { findVersion, within } from "./versions.js";

/** @import { Hit, Item, Page, Protocol, Shelf } from "./match.js" */
/** @import { Reading, Word } from "./query.js" */
/** @typedef {{protocols: Protocol[], items: Map<Protocol | undefined, Item[]>}} Index The items are in the order of the protocols, and then come the pages. */

const download = cached(load);

/** @type {() => Promise<{protocols: Protocol[], pages: Page[]}>} The index as it is published, for the search and the filters. */
export const loadEntries = () => download("/search.json");

/** On the scale of the matcher's scores. */
const weights = { page: -2, heading: -12, otherProtocol: -25, history: 30 };
const shortcutScores = { certain: 200, rangeOrIDs: 140, versionOrID: 90 };

/** @returns {Promise<Index>} */
export async function loadIndex() {
  const { protocols, pages } = await loadEntries();
  /** @type {Index["items"]} */
  const items = new Map();
  for (const protocol of protocols) {
    // Of packets that match as well, the one in the largest state is the likeliest. Types come after them.
    const sizes = new Map();
    for (const { group, path } of protocol.entries) if (path.includes("bound/")) sizes.set(group, (sizes.get(group) ?? 0) + 1);
    items.set(protocol, protocol.entries.map((entry) => itemOf(entry, protocol, (sizes.get(entry.group) ?? 0) / protocol.entries.length / 100)));
  }
  items.set(undefined, pages.map((page) => itemOf(page, undefined, page.path.includes("#") ? weights.heading : weights.page)));
  return { protocols, items };
}

/**
 * @param {Index} index
 * @param {string} query
 * @param {string} home The name of the protocol that the reader is in.
 * @param {Hit[]} others Hits from elsewhere, to rank with those of the index.
 * @returns {{hits: Hit[], remark: string}} The best first. The remark is on a version that is not known.
 */
export function find({ protocols, items }, query, home = pageProtocol, others = []) {
  const shelves = [...items].map(([protocol, items]) => ({ protocol, items, versions: [protocol ? readersVersion(protocol) : 0] }));
  const words = wordsOf(query);
  const { hits, readings } = match(shelves, query);
  const named = protocols.find(({ name }) => words.some(({ typed }) => typed.toLowerCase() === name));
  const meant = named ?? protocols.find(({ name }) => name === home);

  /** @type {(protocol: Protocol) => Reading | undefined} The likeliest. */
  const readingIn = (protocol) => readings.get(shelves[protocols.indexOf(protocol)])?.[0];
  const expected = meant ? [meant] : protocols;
  const unknown = expected.length > 0 && expected.every((protocol) => readingIn(protocol)?.unknown) && readingIn(expected[0])?.unknown;

  // A version that only another protocol has is as good as that protocol's name.
  const namesForeignVersion = !named && expected.every((protocol) => readingIn(protocol)?.unknown || (!meant && protocol.secondary));
  const implied = protocols.filter((protocol) => namesForeignVersion && readingIn(protocol)?.at !== -1);

  const ranked = [...hits, ...shelves.flatMap((shelf) => shortcuts(shelf, words)), ...others].map((hit) => {
    const owner = hit.protocol ?? protocols.find(({ name }) => hit.page.path.startsWith(`/${name}/`));
    // A protocol's overview is found by its name from anywhere.
    const away = owner && owner !== meant && !implied.includes(owner) && hit.page.path !== `/${owner.name}/`;
    // On the pages of a secondary protocol the reader is unlikely to mean any other, and elsewhere a secondary one.
    const unlikely = Boolean(away && owner.name !== home && (owner.secondary || meant?.secondary));
    return { hit, unlikely, score: hit.score + (away && meant ? weights.otherProtocol : 0) };
  });
  ranked.sort((a, b) => Number(a.unlikely) - Number(b.unlikely) || b.score - a.score);
  return { hits: ranked.map(({ hit }) => hit), remark: unknown ? noSuchVersion(expected[0], unknown) : "" };
}

/** @param {Protocol} protocol */
export function readersVersion(protocol) {
  const at = findVersion(protocol, chosenVersion(protocol.name));
  return at < 0 ? protocol.versions.length - 1 : at;
}

/**
 * The pages that the index has no entry for: a version, its changes, a comparison and a history.
 * @param {Shelf} shelf
 * @param {Word[]} query
 * @returns {Hit[]}
 */
function shortcuts(shelf, query) {
  const { protocol } = shelf;
  if (!protocol) return [];
  const { name, title, versions } = protocol;
  // A query may start with its protocol, as "bedrock 766" does.
  const named = query[0]?.typed.toLowerCase() === name;
  const words = named ? query.slice(1) : query;
  /** @type {(score: number, title: string, path: string, group: string) => Hit} */
  const hit = (score, title, path, group) => ({ score, page: { title, path: `/${name}/${path}`, group }, at: 0 });
  /** @type {(words: Word[], suffix: string, query: string) => Hit[]} */
  const histories = (words, suffix, query) =>
    matchWords([shelf], () => words).hits.filter(({ term }) => term && !term.field)
      .map(({ score, page }) => hit(score + weights.history, `${page.title} ${suffix}`, page.path + query, `${page.group} · ${title}`));

  const range = splitRange(words, protocol);
  if (range) {
    const [from, to] = [versions[range.from], versions[range.to]];
    const [label, query] = [`${from.label} → ${to.label}`, `?from=${from.key}&to=${to.key}`];
    if (range.words.length > 0) return histories(range.words, label, query);
    return [hit(range.certain ? shortcutScores.certain : shortcutScores.rangeOrIDs, `Compare ${label}`, `compare/${query}`, title)];
  }
  if (words.some(({ text }) => text === "history")) return histories(words.filter(({ text }) => text !== "history"), "history", "");
  const whole = versions[findVersion({ versions }, words.map((word) => word.version ?? word.typed).join("-"))];
  if (whole) return [hit(!named && words[0].id !== undefined ? shortcutScores.versionOrID : shortcutScores.certain, `${title} ${whole.label}`, `${whole.key}/`, "Version")];
  if (!words.some(({ text }) => text === "changes")) return [];
  const [{ at, words: rest, unknown }] = readingsOf(words, protocol);
  if (unknown || rest.filter((word) => !word.filler).length > 1) return [];
  const { label, key } = versions[at < 0 ? shelf.versions[0] : at];
  return [hit(shortcutScores.certain, `Changes in ${label}`, `${key}/changes/`, title)];
}

/**
 * Draws a hit as a link into the version that was meant or, if that lacks it, the nearest that has it.
 * @param {Hit} hit
 */
export function resultLink({ page, protocol, term, at }) {
  const { alias, field } = term ?? {};
  let { path, group } = page;
  let id;
  if (protocol) {
    const runs = runsOf(page, term) ?? [];
    const next = runs.find(([first]) => first > at)?.[0];
    const index = within(runs, at) ? at : (next ?? runs.at(-1)?.[1] ?? at);
    const version = protocol.versions[index];
    path = `/${protocol.name}/${version.key}/${path}${field ? `#field-${field}` : ""}`;
    id = idOf(page, index);
    const when = index > at ? `since ${version.names?.[0] ?? version.label}` : `${index < at ? "last in " : ""}${version.label}`;
    group = [group, protocol.name !== pageProtocol && protocol.title, when].filter(Boolean).join(" · ");
  }
  return element(
    "a",
    { class: "result", href: base + path },
    id === undefined ? "" : element("code", {}, spellID(id)),
    element("b", {}, page.title),
    field || alias ? element("code", {}, field ? `.${field}` : (alias ?? "")) : "",
    element("small", {}, group),
  );
}
