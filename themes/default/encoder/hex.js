// The bytes: a plain text box, over a copy of its text in which each byte has
// the colour of its field. The box holds one page of a long packet, but selecting
// all in it stands for all the pages.

import { counted, grouped } from "../numbers.js";
import { element } from "../page.js";
import { button, setAttribute, setSpans, setText, verbatim } from "./dom.js";
import { tintsOf } from "./form.js";

/** @import { Request, Row, Send, View } from "./client.js" */

/** PageSize in model/editor. */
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
  /** The selection was made with the pointer, so it means the bytes on show even if it covers the box. */
  #dragged = false;
  #send;
  #point;

  /**
   * @param {Send} send
   * @param {(offset: number | undefined, chosen: boolean) => void} point Chosen means by the caret, and not only the pointer.
   * @param {() => void} copyAll Copies the bytes of all pages.
   */
  constructor(send, point, copyAll) {
    this.#send = send;
    this.#point = point;
    const turn = (/** @type {number} */ pages) => () => send({ op: "turn", at: (this.#view?.from ?? 0) + pages * pageSize });
    this.#pager.append(button("‹", turn(-1), { "aria-label": "Earlier bytes" }), button("›", turn(1), { "aria-label": "Later bytes" }));
    const dump = element("div", { class: "dump" }, this.#offsets, element("div", { class: "digits" }, this.#mirror, this.#input), this.#letters);
    this.element.append(dump, element("div", { class: "footer" }, this.#size, this.#pager, this.#pointed));
    this.#paint();

    this.#input.addEventListener("input", () => this.#typed());
    this.#input.addEventListener("paste", (event) => this.#pasted(event));
    this.#watchSelection(copyAll);
    this.#input.addEventListener("blur", () => this.#tidy());
    this.#input.addEventListener("keyup", () => this.#followCaret());
    this.#input.addEventListener("click", () => this.#choose(this.#caretOffset()));
    this.#letters.addEventListener("click", (event) => this.#choose(this.#offsetUnder(event)));
    dump.addEventListener("pointermove", (event) => point(this.#offsetUnder(event), false));
    dump.addEventListener("pointerleave", () => point(undefined, false));
  }

  /** @param {() => void} copyAll */
  #watchSelection(copyAll) {
    const input = this.#input;
    input.addEventListener("mousedown", ({ button: which }) => (this.#dragged ||= which === 0));
    input.addEventListener("mouseup", () => (this.#dragged &&= this.#coversBox()));
    input.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (!this.#coversBox() || (key === "a" && (ctrlKey || metaKey))) this.#dragged = false;
    });
    document.addEventListener("selectionchange", () => this.#drawSize());
    input.addEventListener("beforeinput", () => (this.#whole ||= this.#selectsAllPages()));
    for (const action of ["copy", "cut"]) {
      input.addEventListener(action, (event) => {
        if (!this.#selectsAllPages() || this.#view?.refusedBox) return;
        event.preventDefault();
        copyAll();
        if (action === "cut") this.replaceAll("");
      });
    }
  }

  #coversBox() {
    const { selectionStart, selectionEnd, value } = this.#input;
    return selectionEnd - selectionStart === value.length;
  }

  #selectsAllPages() {
    return !this.#pager.hidden && !this.#dragged && this.#input.value !== "" && this.#coversBox();
  }

  /** Selects all the bytes, so that a paste replaces them. */
  select() {
    this.#dragged = false;
    this.#input.focus();
    this.#input.select();
  }

  /**
   * @param {View} view
   * @param {Request} request What it answers.
   */
  draw(view, { op }) {
    this.#view = view;
    const refused = view.refusedBox === "$bytes";
    const typing = op === "type" || op === "typeAll";
    // The reader's own spelling stays until they leave the box, or until it is mended.
    if (!refused && !typing && op !== "reveal" && !(op === "commit" && document.activeElement === this.#input)) {
      if (this.#input.value !== view.hex) this.#input.value = view.hex;
      this.#whole = false;
    }
    setAttribute(this.#input, "aria-invalid", refused && "true");
    this.#drawMargins(view);
    this.#paint();
    if (typing && !refused) this.#followCaret();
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
    setText(this.#pointed, placed ? `${row.path.startsWith("$") ? row.label : row.path}: ${counted(size, "byte")} at offset ${row.start}` : "");
    if (chosen && placed && this.#view && (row.end <= this.#view.from || row.start >= this.#view.to)) this.#send({ op: "turn", at: row.start });
  }

  #typed() {
    const text = this.#input.value;
    if (text.length > longestText) return this.replaceAll(text);
    this.#paint();
    this.#send({ op: this.#whole ? "typeAll" : "type", text });
  }

  /**
   * Plain digits go where the caret is. Anything else is a packet of its own.
   * @param {ClipboardEvent} event
   */
  #pasted(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text === "" || text.length <= longestText && plainHex.test(text) && !this.#coversBox()) return;
    event.preventDefault();
    this.replaceAll(text);
  }

  /** @param {string} text It stays in the box if it is refused, so that the reader can mend it. */
  replaceAll(text) {
    this.#whole = true;
    this.#input.value = text.length <= longestText ? text : "";
    this.#paint();
    this.#send({ op: "paste", text });
  }

  /** Once the reader has left the box, it holds one page again, however many bytes were typed. */
  #tidy() {
    if (this.#view && document.hasFocus()) this.#send({ op: "turn", at: this.#view.from });
  }

  /** @param {View} view */
  #drawMargins({ from, to, size, refusedBox }) {
    const digits = Math.max(4, size.toString(16).length);
    // One for every eight bytes. Where sixteen fit in a line, the style sheet hides every other.
    const offsets = Array.from({ length: Math.max(1, Math.ceil((to - from) / 8)) }, (_, i) => (from + 8 * i).toString(16).padStart(digits, "0"));
    setSpans(this.#offsets, offsets.map((text) => ({ text })));
    this.#pager.hidden = from === 0 && to === size;
    setAttribute(this.#pager.children[0], "aria-disabled", (from === 0 || refusedBox === "$bytes") && "true");
    setAttribute(this.#pager.children[1], "aria-disabled", (to === size || refusedBox === "$bytes") && "true");
    this.#drawSize();
  }

  #drawSize() {
    if (!this.#view) return;
    const { from, to, size } = this.#view;
    if (this.#pager.hidden) setText(this.#size, counted(size, "byte"));
    else if (this.#selectsAllPages()) setText(this.#size, `All ${counted(size, "byte")} selected`);
    else setText(this.#size, `${grouped(from)}–${grouped(to - 1)} of ${counted(size, "byte")}`);
  }

  /** Copies the text and the letters, with an element around each run of bytes. */
  #paint() {
    const text = this.#input.value;
    const starts = plainHex.test(text) ? Array.from(text.matchAll(/\S\S/g), ({ index }) => index) : [];
    const { from = 0, printable = "" } = this.#view ?? {};
    const digits = [];
    const letters = [];
    let copied = 0;
    for (const { first, end, looks } of this.#view ? stretchesOf(this.#view, this.#lit) : []) {
      letters.push({ text: printable.slice(first, end), class: looks });
      if (first >= starts.length) continue;
      const stop = starts[Math.min(end, starts.length) - 1] + 2;
      digits.push({ text: text.slice(copied, starts[first]) }, { text: text.slice(starts[first], stop), class: looks, offset: from + first });
      copied = stop;
    }
    this.#starts = starts;
    setSpans(this.#mirror, [...digits, { text: `${text.slice(copied)}\n` }]);
    setSpans(this.#letters, letters);
  }

  /**
   * The byte of the letter under the pointer, or the first byte of the digits there.
   * @param {MouseEvent} event
   */
  #offsetUnder({ target, clientX, clientY }) {
    if (!this.#view || !this.#letters.contains(/** @type {Node} */ (target))) {
      const offset = document.elementsFromPoint(clientX, clientY).find((under) => under.hasAttribute("data-offset"))?.getAttribute("data-offset");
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

/**
 * Splits the bytes on show wherever their row or their looks change. A span for
 * each byte would take most of a frame to draw.
 * @param {View} view
 * @param {Row | undefined} lit
 */
function stretchesOf({ rows = [], from, to }, lit) {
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
