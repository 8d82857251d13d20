// The picker of two versions, kept in step with ?from= and ?to=.

import { address, advance, flush, rewrite } from "./address.js";
import { all, element, turnToVersion } from "./page.js";
import { findVersion } from "./versions.js";

/**
 * @typedef {object} Version
 * @property {number} index Its place, oldest first.
 * @property {string} key Its number, or the name of a revision.
 * @property {string[]} names
 * @property {string} label
 */

/** @typedef {{ from: Version, to: Version }} Range */

export class RangePicker {
  #form;
  #from;
  #to;
  #show;
  /** @type {string | undefined} The ends that are on show. */
  #shown;
  /** Whether the reader is still in the list that made the current entry of the history. */
  #stepping = false;

  /**
   * @param {(range: Range | undefined, problem: string) => void} show Called with no range
   *   when the address selects none, or with a problem when it names an unknown version.
   */
  constructor(show) {
    this.#form = /** @type {HTMLFormElement} */ (document.querySelector("form.range"));
    this.#from = /** @type {HTMLSelectElement} */ (this.#control("from"));
    this.#to = /** @type {HTMLSelectElement} */ (this.#control("to"));
    this.#show = show;
    this.#form.autocomplete = "off"; // the address says what the lists hold
    /** @type {Version[]} */
    this.versions = [...this.#from.options].reverse().map((option, index) => ({
      index,
      key: option.value,
      names: option.dataset.names?.split("\n") ?? [],
      label: option.text,
    }));

    // Each arrow key changes a list, and Back should undo them all at once.
    this.#form.addEventListener("change", () => {
      this.select(this.selected, this.#stepping);
      this.#stepping = true;
    });
    for (const event of ["focusout", "pointerdown"]) this.#form.addEventListener(event, () => (this.#stepping = false));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.select(this.selected);
    });
    this.#control("swap").addEventListener("click", () => this.select({ from: this.selected.to, to: this.selected.from }));
    this.#control("copy").addEventListener("click", () => this.#copy());
    addEventListener("popstate", () => {
      this.#stepping = false;
      this.read();
    });
  }

  /** @returns {Range} What the two lists hold. */
  get selected() {
    const last = this.versions.length - 1;
    return { from: this.versions[last - this.#from.selectedIndex], to: this.versions[last - this.#to.selectedIndex] };
  }

  /**
   * @param {Range} range
   * @param {boolean} replace Whether it takes the place of the current entry of the history.
   */
  select(range, replace = false) {
    const url = new URL(searchFor(range), location.href);
    if (url.search !== address().search) (replace ? rewrite : advance)(url);
    this.read();
  }

  /** Shows what the address selects. With one end given, the other is the version before it, or the latest. */
  read() {
    const [fromText, toText] = ends();
    if (this.#shown === ends().join("&")) return;
    this.#shown = ends().join("&");
    const to = this.find(toText || "latest");
    const from = fromText ? this.find(fromText) : this.versions[Math.max((to?.index ?? 0) - 1, 0)];
    const range = from && to && (fromText || toText) ? { from, to } : undefined;
    this.#form.reset();
    if (fromText && from) this.#from.value = from.key;
    if (toText && to) this.#to.value = to.key;
    if (range) [this.#from.value, this.#to.value] = [range.from.key, range.to.key];
    this.offerLink(Boolean(range));
    this.#show(range, from && to ? "" : `${this.lacks((from ? toText : fromText) ?? "")} Pick one from the lists.`);
  }

  /** @param {string} version */
  lacks(version) {
    return `${this.#form.dataset.protocol} has no version “${version}”.`;
  }

  /** @param {boolean} compared Whether a comparison is on show. */
  offerLink(compared) {
    this.#control("compare").hidden = compared;
    this.#control("copy").hidden = !compared;
    this.#say("");
  }

  /**
   * Tells a reader who picked a version that lacks the page's subject why they are on its history.
   * @param {(version: Version) => boolean} has
   */
  explainAbsence(has) {
    const wanted = this.find(address().searchParams.get("version") ?? "");
    if (!wanted) return;
    turnToVersion(wanted.key);
    if (has(wanted)) return;
    const [before, after] = [this.versions.slice(0, wanted.index).findLast(has), this.versions.slice(wanted.index).find(has)];
    const ends = [before && `It was last in ${before.label}.`, after && `It ${before ? "returns" : "comes"} in ${after.label}.`].filter(Boolean);
    document.querySelector("h1")?.after(element("p", { class: "notice absence" }, element("strong", {}, `Not in ${wanted.label}.`), ` ${ends.join(" ")}`));
  }

  /**
   * @param {string} text
   * @returns {Version | undefined}
   */
  find(text) {
    return this.versions[findVersion({ versions: this.versions, listed: "listed" in this.#form.dataset }, text)];
  }

  async #copy() {
    const url = new URL(searchFor(this.selected) + address().hash, location.href);
    rewrite(url);
    flush();
    this.#shown = ends().join("&");
    try {
      await navigator.clipboard.writeText(url.href);
      this.#say("Copied");
    } catch {
      this.#say("The browser would not copy it. The link is in the address bar.");
    }
  }

  /** @param {string} text */
  #say(text) {
    /** @type {HTMLOutputElement} */ (this.#form.querySelector("output")).value = text;
  }

  /** @param {string} name */
  #control(name) {
    return /** @type {HTMLElement} */ (this.#form.elements.namedItem(name));
  }
}

const ends = () => ["from", "to"].map((end) => address().searchParams.get(end)?.trim());

/**
 * The page's query with other ends.
 * @param {Range} range
 */
export function searchFor({ from, to }) {
  const others = [...address().searchParams].filter(([key]) => key !== "from" && key !== "to");
  return `?${new URLSearchParams([["from", from.key], ["to", to.key], ...others])}`;
}

/** @param {Range} range */
export function queryOf({ from, to }) {
  return `?from=${from.key}&to=${to.key}`;
}

/** @param {Range} range */
export const isBackwards = ({ from, to }) => to.index < from.index;

/** @type {(range: Range, step: number) => boolean} A step has the index of the version that it leads to. */
export const takesStep = ({ from, to }, step) => Math.min(from.index, to.index) < step && step <= Math.max(from.index, to.index);

/** @type {(notes: ParentNode, range: Range) => void} Has notes say so, if the range undoes their steps. */
export function markUndone(notes, range) {
  for (const mark of all(notes, ".undone")) mark.hidden = !isBackwards(range);
}

/** @type {(place: HTMLElement, text: string) => void} An empty text hides its place. */
export function showVerdict(place, text) {
  place.textContent = text;
  place.hidden = !text;
}
