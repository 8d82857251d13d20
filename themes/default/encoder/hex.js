// The bytes: a plain text box, over a copy of its text in which each byte has
// the colour of its field.

import { element } from "../page.js";
import { button, setAttribute, setText, verbatim } from "./dom.js";
import { tintsOf } from "./form.js";

/** @import { Request, Row, Send, View } from "./client.js" */

/** PageSize in cmd/mcpdoc-wasm/editor. */
const pageSize = 256;

/** Longer text is a whole packet, and would be slow to lay out. */
const longestText = 16384;

/** Text in which the page can tell where each byte stands. */
const plainHex = /^[\s0-9a-f]*$/i;

export class Hex {
  element = element("div", { class: "hex" });
  #input = element("textarea", { "aria-label": "Bytes, in hex", placeholder: "Type or paste bytes", ...verbatim });
  #mirror = element("div", { class: "mirror", "aria-hidden": "true" });
  #offsets = element("div", { class: "offsets", "aria-hidden": "true" });
  #letters = element("div", { class: "letters", "aria-hidden": "true" });
  #size = element("span", {});
  #pointed = element("span", { class: "pointed" });
  #pager = element("span", { class: "pager", hidden: "" });

  /** @type {View | undefined} */
  #view;
  /** @type {Row | undefined} */
  #lit;
  /** @type {HTMLElement[]} One for each byte in the mirror. */
  #cells = [];
  /** @type {number[]} Where the digits of each start in the text. */
  #starts = [];
  /** @type {string[]} */
  #classes = [];
  /** The text stands for all the bytes, and not only for those that were on show. */
  #whole = false;
  #send;
  #point;

  /**
   * @param {Send} send
   * @param {(offset: number | undefined, chosen: boolean) => void} point Chosen means by the caret, and not only the pointer.
   */
  constructor(send, point) {
    this.#send = send;
    this.#point = point;
    const turn = (/** @type {number} */ pages) => () => send({ op: "turn", at: (this.#view?.from ?? 0) + pages * pageSize });
    this.#pager.append(button("‹", turn(-1), { "aria-label": "Earlier bytes" }), button("›", turn(1), { "aria-label": "Later bytes" }));
    const dump = element("div", { class: "dump" }, this.#offsets, element("div", { class: "digits" }, this.#mirror, this.#input), this.#letters);
    this.element.append(dump, element("div", { class: "footer" }, this.#size, this.#pager, this.#pointed));
    this.#mirrorText();

    this.#input.addEventListener("input", () => this.#typed());
    this.#input.addEventListener("paste", (event) => this.#pasted(event));
    this.#input.addEventListener("blur", () => this.#tidy());
    this.#input.addEventListener("keyup", () => this.#followCaret());
    this.#input.addEventListener("click", () => this.#choose(this.#caretOffset()));
    this.#letters.addEventListener("click", (event) => this.#choose(this.#offsetUnder(event)));
    dump.addEventListener("pointermove", (event) => point(this.#offsetUnder(event), false));
    dump.addEventListener("pointerleave", () => point(undefined, false));
  }

  focus() {
    this.#input.focus();
  }

  /**
   * @param {View} view
   * @param {Request} request What it answers.
   * @param {boolean} refused
   */
  draw(view, request, refused) {
    this.#view = view;
    const fromBox = request.op === "type" || request.op === "paste";
    const keepsText = request.op === "type" || request.op === "reveal" || fromBox && refused;
    if (!keepsText && this.#input.value !== view.hex) this.#input.value = view.hex;
    if (!keepsText) this.#whole = false;
    setAttribute(this.#input, "aria-invalid", fromBox && refused && "true");
    this.#mirrorText();
    this.#drawMargins(view);
    this.#classes = classesOf(view);
    this.#paint();
    if (request.op === "type" && !refused) this.#followCaret();
  }

  /**
   * @param {Row | undefined} row
   * @param {boolean} chosen It has the focus, so its bytes are brought on show.
   */
  light(row, chosen) {
    this.#lit = row;
    this.#paint();
    const placed = row !== undefined && row.end > row.start;
    const size = placed ? row.end - row.start : 0;
    setText(this.#pointed, placed ? `${row.path.startsWith("$") ? row.label : row.path}: ${counted(size)} at offset ${row.start}` : "");
    if (chosen && placed && this.#view && (row.end <= this.#view.from || row.start >= this.#view.to)) this.#send({ op: "turn", at: row.start });
  }

  #typed() {
    const text = this.#input.value;
    if (text.length > longestText) return this.#replaceAll(text);
    this.#mirrorText();
    this.#paint();
    this.#send({ op: this.#whole ? "paste" : "type", text });
  }

  /**
   * Plain digits go where the caret is. Anything else is a packet of its own.
   * @param {ClipboardEvent} event
   */
  #pasted(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const { selectionStart, selectionEnd, value } = this.#input;
    if (text === "" || text.length <= longestText && plainHex.test(text) && selectionEnd - selectionStart < value.length) return;
    event.preventDefault();
    this.#replaceAll(text);
  }

  /** @param {string} text It stays in the box if it is refused, so that the reader can mend it. */
  #replaceAll(text) {
    this.#whole = true;
    this.#input.value = text.length <= longestText ? text : "";
    this.#mirrorText();
    this.#send({ op: "paste", text });
  }

  #tidy() {
    const view = this.#view;
    const untidy = view && (this.#input.value !== view.hex || view.to - view.from > pageSize);
    if (untidy && !this.#input.ariaInvalid && document.hasFocus()) this.#send({ op: "turn", at: view.from });
  }

  /** Copies the text, with an element around each pair of digits. */
  #mirrorText() {
    const text = this.#input.value;
    const starts = plainHex.test(text) ? Array.from(text.matchAll(/\S\S/g), ({ index }) => index) : [];
    if (this.#mirror.textContent === `${text}\n`) return;
    const sameShape = starts.length > 0 && this.#mirror.textContent?.replace(/\S/g, "x") === `${text.replace(/\S/g, "x")}\n`;
    if (sameShape && starts.length === this.#cells.length && starts.length * 2 === text.replace(/\s/g, "").length) {
      this.#cells.forEach((cell, i) => setText(cell, text.slice(starts[i], starts[i] + 2)));
      return;
    }
    this.#starts = starts;
    this.#cells = starts.map((start) => element("span", {}, text.slice(start, start + 2)));
    const ends = [0, ...starts.map((start) => start + 2)];
    this.#mirror.replaceChildren(...this.#cells.flatMap((cell, i) => [text.slice(ends[i], starts[i]), cell]), `${text.slice(ends.at(-1))}\n`);
  }

  /** @param {View} view */
  #drawMargins({ from, to, size, printable }) {
    const digits = Math.max(4, size.toString(16).length);
    // One for every eight bytes. Where sixteen fit in a line, the style sheet hides every other.
    fill(this.#offsets, Array.from({ length: Math.max(1, Math.ceil((to - from) / 8)) }, (_, i) => (from + 8 * i).toString(16).padStart(digits, "0")));
    fill(this.#letters, [...printable]);
    this.#pager.hidden = from === 0 && to === size;
    setText(this.#size, this.#pager.hidden ? counted(size) : `${from.toLocaleString("en")}–${(to - 1).toLocaleString("en")} of ${counted(size)}`);
    setAttribute(this.#pager.children[0], "aria-disabled", from === 0 && "true");
    setAttribute(this.#pager.children[1], "aria-disabled", to === size && "true");
  }

  #paint() {
    const { start = 0, end = 0 } = this.#lit ?? {};
    const from = this.#view?.from ?? 0;
    for (const cells of [this.#cells, [...this.#letters.children]]) {
      cells.forEach((cell, i) => setAttribute(cell, "class", (this.#classes[i] ?? "") + (start <= from + i && from + i < end ? " lit" : "")));
    }
  }

  /** @param {MouseEvent} event */
  #offsetUnder({ clientX, clientY }) {
    const cell = document.elementsFromPoint(clientX, clientY).find(({ parentNode }) => parentNode === this.#mirror || parentNode === this.#letters);
    return cell && (this.#view?.from ?? 0) + [...(cell.parentElement?.children ?? [])].indexOf(cell);
  }

  #caretOffset() {
    const index = this.#starts.findLastIndex((start) => start <= this.#input.selectionStart);
    return index < 0 || this.#input.ariaInvalid ? undefined : (this.#view?.from ?? 0) + index;
  }

  #followCaret() {
    if (document.activeElement === this.#input) this.#point(this.#caretOffset(), true);
  }

  /** @param {number | undefined} offset */
  #choose(offset) {
    this.#point(offset, true);
    if (offset !== undefined) this.#send({ op: "reveal", at: offset });
  }
}

/** @param {number} size */
const counted = (size) => `${size.toLocaleString("en")} ${size === 1 ? "byte" : "bytes"}`;

/**
 * @param {Element} parent
 * @param {string[]} texts
 */
function fill(parent, texts) {
  while (parent.children.length > texts.length) parent.lastElementChild?.remove();
  const spans = [...parent.children];
  texts.forEach((text, i) => setText(spans[i] ?? parent.appendChild(document.createElement("span")), text));
}

/**
 * The classes of each byte on show: its field's tint, and its place in the field.
 * @param {View} view
 */
function classesOf({ rows, from, to }) {
  const classes = Array.from({ length: to - from }, () => "");
  const tints = tintsOf(rows);
  rows.forEach((row, index) => {
    for (let offset = Math.max(row.start, from); offset < Math.min(row.own, to); offset++) {
      classes[offset - from] = `known ${tints[index]}${offset === row.start ? " first" : ""}${offset === row.own - 1 ? " last" : ""}${offset < row.payload ? " prefix" : ""}`;
    }
  });
  return classes;
}
