// A static host answers every unknown path with one page. This works out what
// was meant, and goes there if that is certain.

import { find, loadIndex, resultLink } from "./search-index.js";
import { base, element, unescaped } from "./page.js";
import { fold } from "./query.js";
import { findVersion, within } from "./versions.js";

const index = await loadIndex();
const segments = unescaped(location.pathname.slice(base.length)).toLowerCase().replaceAll(" ", "-").split("/").filter((s) => s && s !== "index.html");
const [name, versionText = "", ...rest] = segments;
const protocol = index.protocols.find((p) => p.name === name);

/** @param {(Node | string)[]} parts */
const explain = (...parts) => document.getElementById("reason")?.replaceChildren(...parts);

/** @param {string} path A page that the index says exists. */
function go(path) {
  if (base + path !== location.pathname) location.replace(base + path + location.search + location.hash);
}

/** @param {string} query */
function suggest(query) {
  const links = find(index, query, protocol?.name).hits.slice(0, 8).map(resultLink);
  document.getElementById("suggestions")?.append(...links.map((link) => element("li", {}, link)));
}

/**
 * Finds the one packet or type that a path names, under any of its names, and
 * with or without its state and direction.
 * @param {import("./match.js").Protocol} protocol
 * @param {string[]} path
 */
function entryAt({ entries }, path) {
  const exact = entries.find((entry) => entry.path === `${path.join("/")}/`);
  const wanted = fold(path.at(-1) ?? "");
  const named = entries.filter((entry) => {
    const own = entry.path.split("/");
    const names = [own.at(-2) ?? "", entry.title, ...(entry.names ?? [])];
    return path.slice(0, -1).every((folder) => own.includes(folder)) && names.some((other) => fold(other) === wanted);
  });
  return exact ?? (named.length === 1 ? named[0] : undefined);
}

/**
 * What every version has beside the pages that are in the index.
 * @param {import("./match.js").Protocol} protocol
 */
const pagesOfVersion = ({ entries }) => ["", "types/", "changes/", "protocol.json", ...(entries.some(({ group }) => group === "Registry") ? ["registries/"] : [])];

/** @param {import("./match.js").Protocol} protocol */
function lookIn(protocol) {
  const root = `/${protocol.name}/`;
  const at = findVersion(protocol, versionText);
  const version = protocol.versions[at];
  const unknownVersion = !version && /^\d/.test(versionText);
  const path = version || unknownVersion ? rest : segments.slice(1);
  const entry = entryAt(protocol, path);
  const history = entry ? element("a", { href: base + root + entry.path }, "See its history.") : "";

  if (unknownVersion) {
    explain(`${protocol.title} has no version ${versionText}. `, element("a", { href: `${base}${root}#all-versions` }, "See all versions."));
  } else if (!version && (entry || path.length === 0)) {
    return go(root + (entry?.path ?? ""));
  } else if (version && entry && within(entry.in, at)) {
    return go(`${root}${version.key}/${entry.path}`);
  } else if (version && entry) {
    explain(`${entry.title} does not exist in ${version.label}. `, history);
  } else if (version) {
    const page = pagesOfVersion(protocol).find((own) => own.replace(/\/$/, "") === path.join("/"));
    if (page !== undefined) return go(`${root}${version.key}/${page}`);
    // A state or a direction is a part of the version's list.
    if (protocol.entries.some((e) => e.path.startsWith(`${path.join("/")}/`))) return go(`${root}${version.key}/`);
    explain("There is no page at this address. ", element("a", { href: `${base}${root}${version.key}/` }, `See the packets of ${version.label}.`));
  }
  suggest(`${path.at(-1)?.replaceAll("-", " ") ?? ""} ${version?.key ?? ""}`);
}

if (protocol) lookIn(protocol);
else suggest(segments.at(-1)?.replaceAll("-", " ") ?? "");
