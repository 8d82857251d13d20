// The form: a flat list of rows, nested by indentation.

import { element } from "../page.js";
import { setChildren } from "./dom.js";
import { FormRow } from "./row.js";

/** @import { Row, Send, View } from "./client.js" */

const tintCount = 5;

/**
 * The class that colours each row's bytes. Neighbours always differ.
 * @param {Row[]} rows
 */
export function tintsOf(rows) {
  let next = 0;
  return rows.map((row) => {
    if (row.unread) return "unread";
    return row.outer || row.own === row.start ? "" : `t${next++ % tintCount}`;
  });
}

export class Form {
  element = element("div", { class: "form", role: "group", "aria-label": "Fields", tabindex: "0" });

  /** @type {Map<string, FormRow>} */
  #rows = new Map();
  /**
   * What the pointer is on, and what the focus or the caret is: a row's path or a byte's offset.
   * @type {{hovered?: string | number, chosen?: string | number}}
   */
  #pointing = {};
  /** @type {FormRow | undefined} */
  #lit;
  #send;
  #light;

  /**
   * @param {Send} send
   * @param {(row: Row | undefined, chosen: boolean) => void} light
   */
  constructor(send, light) {
    this.#send = send;
    this.#light = light;
    const pathAt = (/** @type {Event} */ { target }) => /** @type {Element} */ (target).closest(".row")?.getAttribute("data-path") ?? undefined;
    this.element.addEventListener("pointermove", (event) => this.pointAt(pathAt(event), false));
    this.element.addEventListener("pointerleave", () => this.pointAt(undefined, false));
    this.element.addEventListener("focusin", (event) => this.pointAt(pathAt(event), true));
    this.element.addEventListener("click", (event) => this.pointAt(pathAt(event), true));
    // Opening the encoder and removing an element both bring other controls under the
    // pointer, and the second half of a double click must not reach those.
    let rowsMoved = true;
    this.element.addEventListener("click", (event) => {
      if (event.detail <= 1) {
        rowsMoved = /** @type {Element} */ (event.target).matches(".remove");
      } else if (rowsMoved) {
        event.preventDefault();
        event.stopPropagation();
      }
    }, { capture: true });
  }

  /** @param {View} view */
  draw({ rows = [], menus = [] }) {
    const focused = [...this.#rows.values()].find((row) => row.element.contains(document.activeElement));
    const tints = tintsOf(rows);
    const old = this.#rows;
    this.#rows = new Map(rows.map((row, i) => {
      const drawn = old.get(row.path) ?? new FormRow(row, this.#send);
      drawn.draw(row, tints[i], menus.find(({ name }) => name === row.choices)?.choices ?? []);
      return [row.path, drawn];
    }));
    setChildren(this.element, [...this.#rows.values()].map((row) => row.element));
    this.element.hidden = rows.length === 0;
    // A row that goes takes the focus with it, which then passes to its list, or else to the form.
    if (focused && !this.element.contains(document.activeElement)) {
      const list = focused.row.path.replace(/\[\d+\]$/, "");
      if (!this.select(list)) this.element.focus();
    }
    this.#relight(false);
  }

  /**
   * Focuses the first control of a row or of its parts, and says whether there was one. Its
   * text is selected, so that what is typed or pasted does not run on from the old value.
   * @param {string} path
   */
  select(path) {
    const isWithin = (/** @type {string} */ other) => other === path || other.startsWith(`${path}.`) || other.startsWith(`${path}[`);
    const rows = [...this.#rows.values()].filter(({ row }) => isWithin(row.path));
    const control = rows.map((row) => row.element.querySelector(".value :is(input, textarea, select, button)")).find(Boolean);
    if (control instanceof HTMLElement) control.focus();
    if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) control.select();
    return Boolean(control);
  }

  /**
   * @param {string | number | undefined} target A row's path, or a byte's offset.
   * @param {boolean} chosen By the focus or the caret, and not only the pointer.
   */
  pointAt(target, chosen) {
    if (!chosen && target === this.#pointing.hovered) return;
    this.#pointing = chosen ? { chosen: target } : { ...this.#pointing, hovered: target };
    this.#relight(chosen);
  }

  /** @param {boolean} chosen */
  #relight(chosen) {
    const target = this.#pointing.hovered ?? this.#pointing.chosen;
    const previous = this.#lit;
    if (typeof target === "number") this.#lit = [...this.#rows.values()].findLast(({ row }) => row.start <= target && target < row.end);
    else this.#lit = this.#rows.get(target ?? "");
    if (previous !== this.#lit) {
      previous?.element.classList.remove("lit");
      this.#lit?.element.classList.add("lit");
      if (typeof target === "number" && this.#lit) this.#bringIntoView(this.#lit.element);
    }
    this.#light(this.#lit?.row, chosen && typeof target === "string");
  }

  /**
   * Scrolls the form alone, so that the bytes stay under the pointer.
   * @param {HTMLElement} row
   */
  #bringIntoView({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.element;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) this.element.scrollTop = offsetTop - clientHeight / 3;
  }
}
