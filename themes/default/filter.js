// What all filters share. The matcher is loaded when the reader turns to one.

import { all, base, pageVersion, protocol } from "./page.js";

/**
 * @typedef {import("./match-rows.js").Listed & {element: HTMLElement}} Row
 * @typedef {import("./match-rows.js").Found<Row>} Found
 */

export class Filter {
  /** @type {Row[]} Give it a new list, and never change the old one. */
  rows = [];
  /** The keys of the versions in which an ID is looked up. */
  versions = [pageVersion];
  #input;
  #show;

  /**
   * @param {HTMLInputElement} input
   * @param {(found: Found) => void} show
   */
  constructor(input, show) {
    this.#input = input;
    this.#show = show;
    input.addEventListener("focus", () => this.#matcher().catch(console.warn), { once: true });
    input.addEventListener("input", () => this.apply());
  }

  #matcher = () => import("./match-rows.js").then(({ matcherOf }) => matcherOf(this.rows));

  /** @returns {Promise<Found>} What is then on show. */
  async apply() {
    const rows = this.rows;
    const match = this.#input.value.trim() && (await this.#matcher());
    if (rows !== this.rows) return this.apply();
    const query = this.#input.value.trim(); // the reader may have typed on
    const found = match && query ? match(query, this.versions) : { rows: new Set(rows), remark: "" };
    this.#show(found);
    return found;
  }
}

/**
 * The path that a link leads to below a version or, for a history, below the protocol.
 * @param {string} href
 */
export function pathBelow(href, version = "") {
  const root = `${base}/${protocol}/${version && `${version}/`}`;
  return href.startsWith(root) ? href.slice(root.length) : undefined;
}

/** @param {number} count */
export const spellMatches = (count) => `${count || "No"} ${count === 1 ? "match" : "matches"}`;

/**
 * @param {string} query
 * @param {Found} found
 */
export function countMatches(query, { rows, id, version, remark }) {
  if (!query.trim()) return "";
  const where = id !== undefined && version ? `, by the ID in ${version.label}` : "";
  return `${spellMatches(rows.size)}${where}${remark && `. ${remark}`}`;
}

/**
 * Hides the rows of links that do not match, and the groups that are left empty. Enter opens the best match.
 * @param {HTMLInputElement} input
 * @param {Element} status
 * @param {HTMLElement[]} groups
 */
export function filterRows(input, status, groups, version = pageVersion) {
  /** @type {(element: HTMLElement) => Row} */
  const rowOf = (element) => {
    const [link, { id, names }] = [element.querySelector("a"), element.dataset];
    const title = [...(link?.childNodes ?? [])].filter((node) => node instanceof Text).map((node) => node.data).join("");
    return { element, title, path: pathBelow(link?.pathname ?? "", version), id: id ? Number(id) : undefined, names: names?.split(",") };
  };
  const lists = groups.map((group) => all(group, ":is(tbody > tr, li):not(td *)").map(rowOf));
  const filter = new Filter(input, (found) => {
    groups.forEach((group, i) => {
      for (const row of lists[i]) row.element.hidden = !found.rows.has(row);
      group.hidden = lists[i].every((row) => row.element.hidden);
      if (group instanceof HTMLDetailsElement) group.open = input.value.trim() !== "" || "open" in group.dataset;
    });
    status.textContent = countMatches(input.value, found);
  });
  filter.rows = lists.flat();
  filter.versions = [version];
  input.addEventListener("keydown", async ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing || !input.value.trim()) return;
    const [best] = (await filter.apply()).rows;
    best?.element.querySelector("a")?.click();
  });
  if (input.value) filter.apply();
}
