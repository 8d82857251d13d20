// Chooses the layer on show, copies, and undoes.

import { element } from "../page.js";
import { BatchSettings } from "./batch.js";
import { button, options, setAttribute, setChildren, verbatim } from "./dom.js";

/** @import { Request, Send, View } from "./client.js" */

const layerNames = { packet: "Packet", body: "Body", plugin: "Plugin message", framed: "Framed", batch: "Batch" };
/** @type {Record<string, string>} */
const formatNames = { hex: "Hex", json: "JSON", java: "Java", go: "Go", link: "Link" };

export class Toolbar {
  element = element("div", { class: "toolbar" });
  #layers = element("div", { class: "segments", role: "radiogroup", "aria-label": "Bytes to show" });
  #java = element("select", { name: "java" });
  #threshold = element("input", { name: "threshold", inputmode: "numeric", placeholder: "off", size: "5", ...verbatim });
  #javaLabel = element("label", {}, "Java Edition ", this.#java);
  #thresholdLabel = element("label", {}, "Compression threshold ", this.#threshold);
  #settings = element("div", { class: "settings" });
  #notice = element("span", { role: "status" });
  #byHand = element("textarea", { class: "by-hand", readonly: "", hidden: "", "aria-label": "Text to copy" });
  #noticeTimer = 0;
  /** The last threshold that was accepted. It is kept while another layer is on show. */
  #goodThreshold = "";
  /** @type {BatchSettings | undefined} Made when a batch is first on show. */
  #batch;
  #send;
  #undo;
  #redo;
  #text;

  /**
   * @param {Send} send
   * @param {(format: string) => Promise<string>} text
   * @param {(() => void) | undefined} reset
   */
  constructor(send, text, reset) {
    this.#text = text;
    this.#send = send;
    const wrap = () => {
      const layer = /** @type {HTMLInputElement} */ (this.#layers.querySelector(":checked")).value;
      send({ op: "wrap", layer, threshold: this.#goodThreshold, java: this.#java.value });
    };
    this.#layers.addEventListener("change", wrap);
    this.#java.addEventListener("change", wrap);
    this.#threshold.addEventListener("input", () => send({ op: "threshold", text: this.#threshold.value }));
    this.#byHand.addEventListener("blur", () => (this.#byHand.hidden = true));

    const copies = Object.entries(formatNames).map(([format, name]) => button(name, () => this.copy(format), { name: format }));
    const actions = element("div", { class: "copies" }, this.#notice, element("div", { class: "segments", role: "group", "aria-label": "Copy as" }, ...copies));
    this.#notice.textContent = "Copy";
    this.#undo = button("Undo", () => send({ op: "undo" }), { name: "undo" });
    this.#redo = button("Redo", () => send({ op: "redo" }), { name: "redo" });
    const steps = element("div", { class: "segments" }, this.#undo, this.#redo);
    if (reset) steps.append(button("Reset", reset, { name: "reset" }));
    actions.append(steps);
    this.element.append(element("div", { class: "bar" }, this.#layers, actions), this.#settings, this.#byHand);
  }

  /**
   * @param {View} view
   * @param {Request} request What it answers.
   */
  draw(view, { op }) {
    setAttribute(this.#undo, "aria-disabled", !view.canUndo && "true");
    setAttribute(this.#redo, "aria-disabled", !view.canRedo && "true");
    if (!this.#layers.firstChild && view.layers.length > 1) {
      this.#layers.append(...Object.entries(layerNames).filter(([value]) => view.layers.includes(value)).map(([value, name]) =>
        element("label", {}, element("input", { type: "radio", name: "layer", value }), name)));
    }
    for (const radio of this.#layers.querySelectorAll("input")) radio.checked = radio.value === view.layer;
    if (!this.#java.firstChild) this.#java.append(...options(view.javaVersions ?? []));
    if (view.java) this.#java.value = view.java;
    const framed = view.layer === "framed";
    const refused = view.refusedBox === "$threshold";
    if (framed) this.#goodThreshold = view.threshold;
    if (!refused && op !== "threshold") this.#threshold.value = this.#goodThreshold;
    setAttribute(this.#threshold, "aria-invalid", refused && "true");
    if (view.batch) this.#batch ??= new BatchSettings(this.#send);
    setChildren(this.#settings, [view.java !== "" && this.#javaLabel, framed && this.#thresholdLabel, ...this.#batch?.draw(view.batch) ?? []]);
  }

  /** @param {string} format A key of formatNames. */
  async copy(format) {
    const text = this.#text(format);
    try {
      // Safari takes a write only while the click lasts, so it gets the promise.
      const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
      blob.catch(() => {}); // reported below
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      await text;
      this.#say(`Copied ${formatNames[format]}`);
    } catch {
      await text.then((value) => this.#offer(value), (error) => this.#say(`Cannot copy: ${error.message}`));
    }
  }

  /**
   * Shows text for the reader to copy, where a page may not use the clipboard.
   * @param {string} text
   */
  #offer(text) {
    this.#byHand.value = text;
    this.#byHand.hidden = false;
    this.#byHand.focus();
    this.#byHand.select();
    this.#say("Copy it from the box");
  }

  /** @param {string} text */
  #say(text) {
    this.#notice.textContent = text;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (this.#notice.textContent = "Copy"), 4000);
  }
}
