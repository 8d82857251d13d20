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
  /** @type {number[]} Where the digits of each byte start in the text. */
  #starts = [];
  /** The text stands for all the bytes, and not only for those that were on show. */
  #whole = false;
  /** The last text that was read as bytes. Any other is still to be mended, and is not tidied away. */
  #accepted = "";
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
    this.#paint();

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
    if (!keepsText) [this.#whole, this.#accepted] = [false, view.hex];
    if (request.op === "type" && !refused && typeof request.text === "string") this.#accepted = request.text;
    setAttribute(this.#input, "aria-invalid", fromBox && refused && "true");
    this.#drawMargins(view);
    this.#paint();
    if (request.op === "type" && !refused) this.#followCaret();
  }

  /**
   * @param {Row | undefined} row
   * @param {boolean} chosen It has the focus, so its bytes are brought on show.
   */
  light(row, chosen) {
    const moved = row?.start !== this.#lit?.start || row?.end !== this.#lit?.end;
    this.#lit = row;
    if (moved) this.#paint();
    const placed = row !== undefined && row.end > row.start;
    const size = placed ? row.end - row.start : 0;
    setText(this.#pointed, placed ? `${row.path.startsWith("$") ? row.label : row.path}: ${counted(size)} at offset ${row.start}` : "");
    if (chosen && placed && this.#view && (row.end <= this.#view.from || row.start >= this.#view.to)) this.#send({ op: "turn", at: row.start });
  }

  #typed() {
    const text = this.#input.value;
    if (text.length > longestText) return this.#replaceAll(text);
    this.#paint();
    this.#send({ op: this.#whole ? "paste" : "type", text, mending: true });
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
    this.#paint();
    this.#send({ op: "paste", text });
  }

  #tidy() {
    const view = this.#view;
    const untidy = view && (this.#input.value !== view.hex || view.to - view.from > pageSize);
    if (untidy && this.#input.value === this.#accepted && document.hasFocus()) this.#send({ op: "turn", at: view.from });
  }

  /** @param {View} view */
  #drawMargins({ from, to, size }) {
    const digits = Math.max(4, size.toString(16).length);
    // One for every eight bytes. Where sixteen fit in a line, the style sheet hides every other.
    const offsets = Array.from({ length: Math.max(1, Math.ceil((to - from) / 8)) }, (_, i) => (from + 8 * i).toString(16).padStart(digits, "0"));
    if (this.#offsets.textContent !== offsets.join("")) this.#offsets.replaceChildren(...offsets.map((offset) => element("span", {}, offset)));
    this.#pager.hidden = from === 0 && to === size;
    setText(this.#size, this.#pager.hidden ? counted(size) : `${from.toLocaleString("en")}–${(to - 1).toLocaleString("en")} of ${counted(size)}`);
    setAttribute(this.#pager.children[0], "aria-disabled", from === 0 && "true");
    setAttribute(this.#pager.children[1], "aria-disabled", to === size && "true");
  }

  /** Copies the text and the letters, with an element around each run of bytes. */
  #paint() {
    const text = this.#input.value;
    const starts = plainHex.test(text) ? Array.from(text.matchAll(/\S\S/g), ({ index }) => index) : [];
    const { from = 0, printable = "" } = this.#view ?? {};
    const digits = [];
    const letters = [];
    let copied = 0;
    for (const { first, end, looks } of this.#view ? runsOf(this.#view, this.#lit) : []) {
      letters.push(element("span", { class: looks }, printable.slice(first, end)));
      if (first >= starts.length) continue;
      const stop = starts[Math.min(end, starts.length) - 1] + 2;
      digits.push(text.slice(copied, starts[first]), element("span", { class: looks, "data-offset": String(from + first) }, text.slice(starts[first], stop)));
      copied = stop;
    }
    this.#starts = starts;
    this.#mirror.replaceChildren(...digits, `${text.slice(copied)}\n`);
    this.#letters.replaceChildren(...letters);
  }

  /**
   * The byte of the letter under the pointer, or the first byte of the digits there.
   * @param {MouseEvent} event
   */
  #offsetUnder({ target, clientX, clientY }) {
    if (!this.#view || !this.#letters.contains(/** @type {Node} */ (target))) {
      const offset = document.elementsFromPoint(clientX, clientY).find(({ parentNode }) => parentNode === this.#mirror)?.getAttribute("data-offset");
      return offset ? Number(offset) : undefined;
    }
    const { left, top, width } = this.#letters.getBoundingClientRect();
    const style = getComputedStyle(this.#letters);
    const columns = Number(style.getPropertyValue("--columns"));
    const line = Math.max(0, Math.floor((clientY - top) / parseFloat(style.lineHeight)));
    const offset = this.#view.from + line * columns + Math.max(0, Math.floor((clientX - left) / width * columns));
    return offset < this.#view.to ? offset : undefined;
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
 * Splits the bytes on show wherever their row or their looks change. A span for
 * each byte would take most of a frame to draw.
 * @param {View} view
 * @param {Row | undefined} lit
 */
function runsOf({ rows = [], from, to }, lit) {
  const owners = Array.from({ length: to - from }, () => -1);
  rows.forEach(({ start, own }, index) => owners.fill(index, Math.max(start - from, 0), Math.max(own - from, 0)));
  const tints = tintsOf(rows);
  /** @type {{first: number, end: number, owner: number, looks: string}[]} */
  const runs = [];
  owners.forEach((owner, i) => {
    const offset = from + i;
    const tint = owner < 0 ? "" : `known ${tints[owner]}${offset < rows[owner].payload ? " prefix" : ""}`;
    const looks = lit && lit.start <= offset && offset < lit.end ? `${tint} lit` : tint;
    const last = runs.at(-1);
    if (last?.owner === owner && last.looks === looks) last.end++;
    else runs.push({ first: i, end: i + 1, owner, looks });
  });
  return runs;
}
