// One row of the form.

import { element } from "../page.js";
import { makeControl } from "./controls.js";
import { button, setAttribute, setChildren, setText } from "./dom.js";
import { LayerMap } from "./layer.js";

/** @import { Choice, Request, Row, Send } from "./client.js" */

/** listPage in model/editor. */
const listPage = 32;
/** The style sheet indents rows down to this depth. */
const deepest = 8;

let rowsMade = 0;

export class FormRow {
  #id = `encoder-row-${++rowsMade}`;
  #bytes = element("code", {});
  #label = element("label", {});
  #name = element("span", { class: "name" });
  #value = element("span", { class: "value" });
  #type = element("span", { class: "type" });

  /** @type {Map<string, Element>} Buttons and notes by name, each made when it is first needed. */
  #parts = new Map();
  /** @type {{kind: string} & import("./controls.js").Control | undefined} */
  #control;
  /** @type {LayerMap | undefined} */
  #map;
  /** All that was last drawn, as one string. A row whose looks are the same is not drawn again. */
  #looks = "";
  #send;

  /**
   * @param {Row} row
   * @param {Send} send
   */
  constructor(row, send) {
    this.row = row;
    this.#send = (/** @type {Request} */ request) => {
      this.#looks = ""; // if the request is refused, the control must be set back
      send(request);
    };
    this.element = element("div", { "data-path": row.path }, element("span", { class: "own" }, this.#bytes), this.#name, this.#value, this.#type);
  }

  /**
   * @param {Row} row
   * @param {string} tint
   * @param {Choice[]} choices
   */
  draw(row, tint, choices) {
    this.row = row;
    // A keystroke moves the offsets of many rows, and changes the looks of few.
    const looks = JSON.stringify({ ...row, start: 0, payload: 0, own: 0, end: 0, tint });
    if (looks === this.#looks) return;
    this.#looks = looks;

    const lit = this.element.classList.contains("lit");
    setAttribute(this.element, "class", `row ${tint}${row.outer ? " outer" : ""}${lit ? " lit" : ""}`);
    setAttribute(this.#name, "data-depth", String(Math.min(row.depth, deepest)));
    setText(this.#bytes, row.hex);
    setText(this.#label, row.label);
    setText(this.#type, row.type);
    setAttribute(this.#type, "title", row.type);
    setChildren(this.#name, [row.foldable && this.#fold(), this.#label]);
    setChildren(this.#value, [
      row.optional && this.#presence(),
      this.#drawControl(choices),
      row.control === "name" && this.#control?.completions?.element,
      row.last - row.first < row.length && this.#pager(),
      row.addable && this.#action("add", "Add", `Add to ${row.path}`),
      row.note !== "" && this.#text("note", row.note),
      row.removable && this.#action("remove", "×", `Remove ${row.path}`),
      row.error !== "" && this.#text("error", row.error, { id: `${this.#id}-error`, role: "alert" }),
    ]);
  }

  /** @param {Choice[]} choices */
  #drawControl(choices) {
    const { control, path, text, error } = this.row;
    setAttribute(this.#label, "for", control !== "" && control !== "flags" && this.#id);
    if (this.row.layer) {
      this.#map ??= new LayerMap(path, this.#send);
      this.#map.draw(this.row.layer);
      return this.#map.element;
    }
    if (control === "") return this.#text("text", text);
    const kind = `${control} ${this.row.choices}`;
    if (this.#control?.kind !== kind) {
      this.#control = { kind, ...makeControl(control, choices, (value) => this.#send({ op: "set", path, text: value })) };
      this.#control.element.id = this.#id;
      this.#control.element.ariaLabel = path;
    }
    this.#control.show(text);
    this.#control.completions?.show(this.row.completions ?? []);
    setAttribute(this.#control.element, "aria-invalid", error !== "" && control !== "flags" && "true");
    setAttribute(this.#control.element, "aria-describedby", error !== "" && `${this.#id}-error`);
    return this.#control.element;
  }

  /**
   * @template {Element} Part
   * @param {string} name
   * @param {() => Part} make
   */
  #part(name, make) {
    if (!this.#parts.has(name)) this.#parts.set(name, make());
    return /** @type {Part} */ (this.#parts.get(name));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {Record<string, string>} attributes
   */
  #text(name, text, attributes = {}) {
    const span = this.#part(name, () => element("span", { class: name, ...attributes }));
    setText(span, text);
    return span;
  }

  /**
   * @param {string} op
   * @param {string} text
   * @param {string} label
   */
  #action(op, text, label) {
    return this.#part(op, () => button(text, () => this.#send({ op, path: this.row.path }), { class: op, "aria-label": label }));
  }

  #fold() {
    const { path, open } = this.row;
    const fold = this.#part("fold", () => button("", () => this.#send({ op: "fold", path, on: !this.row.open }), { class: "fold", "aria-label": `Parts of ${path}` }));
    setAttribute(fold, "aria-expanded", String(open ?? false));
    return fold;
  }

  #presence() {
    const { path, present } = this.row;
    const box = this.#part("present", () => {
      const made = element("input", { type: "checkbox", class: "present", title: "Present", "aria-label": `${path} is present` });
      made.addEventListener("change", () => this.#send({ op: "present", path, on: made.checked }));
      return made;
    });
    box.checked = present ?? false;
    return box;
  }

  #pager() {
    const { path, first, last, length } = this.row;
    const scroll = (/** @type {number} */ by) => () => this.#send({ op: "scroll", path, at: this.row.first + by });
    const pager = this.#part("pager", () => element("span", { class: "pager" },
      button("‹", scroll(-listPage), { "aria-label": `Earlier parts of ${path}` }),
      element("span", {}),
      button("›", scroll(listPage), { "aria-label": `Later parts of ${path}` })));
    setAttribute(pager.children[0], "aria-disabled", first === 0 && "true");
    setText(pager.children[1], `${first}–${last - 1}`);
    setAttribute(pager.children[2], "aria-disabled", last === length && "true");
    return pager;
  }
}
