// One entry of a registry, with its number in every version.

import { entriesOf, idRange } from "./ledger.js";
import { base, element } from "./page.js";

/** @import { Entry, Ledger, Listing } from "./ledger.js" */

/**
 * @param {Entry} entry
 * @param {string} state Its properties in brackets, or "" for the entry as a whole.
 * @returns {{ids: string, name: string, remark: string}}
 */
function place({ name, shape, first, last }, state) {
  const index = state ? (shape.states?.indexOf(state) ?? -1) : -1;
  if (index >= 0) return { ids: String(first + index), name: name + state, remark: "" };
  const remark = state ? "with other properties" : shape.default >= 0 ? `default ${first + shape.default}` : "";
  return { ids: idRange(first, last), name, remark };
}

/**
 * @param {Ledger} ledger
 * @param {Listing} current
 * @param {string} text A name as the rows spell it, in any version.
 * @param {string} version The reader's.
 * @param {Map<string | null, Element>} descriptions By name.
 * @returns {HTMLElement | undefined} Nothing if no version has the name.
 */
export function entryCard(ledger, current, text, version, descriptions) {
  const [, typed, state] = /^([^[]*)(.*)$/s.exec(text) ?? ["", "", ""];
  const listings = ledger.listings.map((listing) => ({ listing, entries: entriesOf(ledger, listing) })).reverse();
  const own = listings.find(({ listing }) => listing === current)?.entries ?? [];
  /** @param {Entry} entry */
  const isMeant = ({ name, shape }) => (name === typed || `${ledger.namespace}:${name}` === typed) && (!state || shape.states?.includes(state));
  const meant = own.find(isMeant) ?? listings.flatMap(({ entries }) => entries).find(isMeant);
  if (!meant) return undefined;

  /** @type {{from: string, to: string, href: string, ids: string, remark: string, isCurrent: boolean}[]} Newest first. */
  const runs = [];
  let follows = false;
  for (const { listing, entries } of listings) {
    const entry = entries.find(({ key }) => key === meant.key);
    const { ids, name, remark } = entry ? place(entry, state) : { ids: "", name: "", remark: listing.lacking ?? "" };
    const said = [entry && entry.name !== meant.name ? `as ${entry.name}` : "", remark].filter(Boolean).join(", ");
    const newer = runs.at(-1);
    if (follows && newer?.ids === ids && newer.remark === said) {
      Object.assign(newer, { from: listing.from, isCurrent: newer.isCurrent || listing === current });
    } else if (ids || said) {
      const href = base + listing.path + (name && `?${new URLSearchParams({ entry: name })}`);
      runs.push({ from: listing.from, to: listing.to, href, ids, remark: said, isCurrent: listing === current });
    }
    follows = Boolean(ids || said);
  }

  const here = runs.find(({ isCurrent }) => isCurrent);
  const rows = runs.map(({ from, to, href, ids, remark, isCurrent }) => element("tr", isCurrent ? { "aria-current": "true" } : {},
    element("th", { scope: "row" }, element("a", { href }, from === to ? from : `${from}–${to}`)),
    element("td", {}, element("code", {}, ids), element("small", {}, remark))));
  return element("form", { method: "dialog" },
    element("header", {}, element("h2", { id: "entry-name", tabindex: "-1", autofocus: "" }, meant.name, drawProperties(state)), element("button", {}, "Close")),
    element("p", {}, ...(here ? [element("b", {}, here.ids), ` in ${version}`, here.remark && `, ${here.remark}`] : [`It is not in ${version}.`])),
    descriptions.get(meant.name)?.cloneNode(true) ?? "",
    element("table", {},
      element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Versions"), element("th", { scope: "col" }, "ID"))),
      element("tbody", {}, ...rows)));
}

/**
 * Lets a line break before each property, and so not inside one.
 * @param {string} state Its properties in brackets, or "".
 */
export function drawProperties(state) {
  return element("span", {}, ...state.split(/(?<=,)/).flatMap((part) => [element("wbr", {}), part]));
}
