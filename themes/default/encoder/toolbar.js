// Chooses the layer on show, and copies.

import { element } from "../page.js";
import { button, options, setChildren, verbatim } from "./dom.js";

/** @import { Send, View } from "./client.js" */

const layerNames = { packet: "Packet", body: "Body", plugin: "Plugin message", framed: "Framed" };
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
  /** Something that was typed is not in the bytes. */
  #incomplete = false;
  #text;

  /**
   * @param {Send} send
   * @param {(format: string) => Promise<string>} text
   * @param {(() => void) | undefined} reset
   */
  constructor(send, text, reset) {
    this.#text = text;
    const wrap = () => {
      const layer = /** @type {HTMLInputElement} */ (this.#layers.querySelector(":checked")).value;
      send({ op: "wrap", layer, threshold: this.#threshold.value.trim(), java: this.#java.value });
    };
    this.#layers.addEventListener("change", wrap);
    this.#java.addEventListener("change", wrap);
    this.#threshold.addEventListener("input", wrap);
    this.#byHand.addEventListener("blur", () => (this.#byHand.hidden = true));

    const copies = Object.entries(formatNames).map(([format, name]) => button(name, () => this.#copy(format, name), { name: format }));
    const actions = element("div", { class: "copies" }, this.#notice, element("div", { class: "segments", role: "group", "aria-label": "Copy as" }, ...copies));
    this.#notice.textContent = "Copy";
    if (reset) actions.append(button("Reset", reset, { name: "reset" }));
    this.element.append(element("div", { class: "bar" }, this.#layers, actions), this.#settings, this.#byHand);
  }

  /**
   * @param {View} view
   * @param {boolean} refused
   */
  draw(view, refused) {
    this.#incomplete = refused || (view.rows ?? []).some(({ error, unread }) => error && !unread);
    if (!this.#layers.firstChild && view.layers.length > 1) {
      this.#layers.append(...Object.entries(layerNames).filter(([value]) => view.layers.includes(value)).map(([value, name]) =>
        element("label", {}, element("input", { type: "radio", name: "layer", value }), name)));
    }
    for (const radio of this.#layers.querySelectorAll("input")) radio.checked = radio.value === view.layer;
    if (!this.#java.firstChild) this.#java.append(...options(view.javaVersions ?? []));
    if (view.java) this.#java.value = view.java;
    const framed = view.layer === "framed";
    if (framed && !refused && document.activeElement !== this.#threshold) this.#threshold.value = view.threshold;
    setChildren(this.#settings, [view.java !== "" && this.#javaLabel, framed && this.#thresholdLabel]);
  }

  /**
   * @param {string} format
   * @param {string} name
   */
  async #copy(format, name) {
    const text = this.#text(format);
    try {
      // Safari takes a write only while the click lasts, so it gets the promise.
      const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
      blob.catch(() => {}); // reported below
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      this.#say(`Copied ${name}${this.#incomplete ? ", without the refused text" : ""}`);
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
    this.#noticeTimer = setTimeout(() => (this.#notice.textContent = "Copy"), 2500);
  }
}
