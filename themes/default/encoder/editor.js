// The encoder: sends what the reader does to the Go editor, draws its answers,
// and keeps the bytes and the form pointing at each other.

import { base, element } from "../page.js";
import { Client } from "./client.js";
import { setChildren, setText } from "./dom.js";
import { Form } from "./form.js";
import { Hex } from "./hex.js";
import { Toolbar } from "./toolbar.js";

/** @import { Answer, Request, View } from "./client.js" */

/** Requests that change neither the bytes nor how they are read. */
const looking = ["open", "turn", "reveal", "fold", "scroll"];

/** Rewriting the address is slow and rationed, so it waits for a pause. In milliseconds. */
const addressDelay = 150;

/** Half a byte is no mistake while the reader is still typing. */
const complaintDelay = 700;

export class Editor {
  #root;
  #drawn;
  #client = new Client();
  /** @type {Hex} */
  #hex;
  /** @type {Form} */
  #form;
  #toolbar;
  #status = element("p", { class: "status", role: "status" });
  #unlinked = element("p", { class: "status" });
  #caption = element("p", { class: "caption" });
  #addressTimer = 0;
  #complaintTimer = 0;

  /**
   * @param {HTMLElement} root Its data attributes say which protocol and packet to open.
   * @param {(view: View) => void} drawn
   */
  constructor(root, drawn = () => {}) {
    this.#root = root;
    this.#drawn = drawn;
    const send = this.send.bind(this);
    this.#hex = new Hex(send, (offset, chosen) => this.#form.pointAt(offset, chosen));
    this.#form = new Form(send, (row, chosen) => this.#hex.light(row, chosen));
    this.#toolbar = new Toolbar(send, (format) => this.#text(format), root.dataset.packet ? () => this.#reset() : undefined);
  }

  /** Loads the codec and the packet, and throws if it cannot. */
  async start() {
    const request = this.#opening();
    const answer = await this.#client.ask(request);
    if (!answer.view) {
      this.#client.stop("");
      throw new Error(answer.refusal);
    }
    if (!this.#client.behind) this.#draw(request, answer);
  }

  /** Starts unless it is running, and reports a failure on the page. */
  wake() {
    if (!this.#client.running) this.start().catch((error) => setText(this.#status, `Cannot load the encoder: ${error.message}`));
  }

  /** @param {Element[]} extras What stands between the bytes and the form. */
  mount(...extras) {
    const bytes = element("div", { class: "bytes" }, this.#hex.element, this.#status, this.#unlinked);
    const reading = element("div", {}, ...extras, this.#caption, this.#form.element);
    this.#root.replaceChildren(this.#toolbar.element, element("div", { class: "panes" }, bytes, reading));
    this.#root.classList.add("editor");
    addEventListener("hashchange", () => {
      if (!/[#&]hex=/.test(location.hash)) return;
      if (this.#client.running) this.send(this.#opening());
      else this.wake();
    });
  }

  /** @param {string} path */
  focus(path) {
    if (!this.#form.focus(path)) this.#hex.focus();
  }

  /** @param {Request} request */
  async send(request) {
    this.wake();
    const answer = await this.#client.ask(request);
    clearTimeout(this.#complaintTimer);
    if (answer.refusal && request.op === "type") {
      if (!this.#client.behind) this.#draw(request, { view: answer.view }); // it may have what earlier keys did
      this.#complaintTimer = setTimeout(() => this.#draw(request, answer), complaintDelay);
    } else if (answer.refusal || answer.view && !this.#client.behind) {
      this.#draw(request, answer);
    }
    if (answer.view && !answer.refusal && !looking.includes(request.op)) {
      clearTimeout(this.#addressTimer);
      this.#addressTimer = setTimeout(() => this.#updateAddress(), addressDelay);
    }
  }

  #opening() {
    return { op: "open", ...this.#root.dataset, fragment: location.hash };
  }

  /**
   * @param {Request} request
   * @param {Answer} answer
   */
  #draw(request, { view, refusal }) {
    const message = refusal || view?.problem || "";
    setText(this.#status, message.charAt(0).toUpperCase() + message.slice(1));
    if (!view) return;
    this.#toolbar.draw(view, refusal !== undefined);
    this.#hex.draw(view, request, refusal !== undefined);
    this.#form.draw(view);
    setChildren(this.#caption, view.page ? [element("a", { href: base + view.page }, view.title), element("span", {}, view.place)] : []);
    this.#drawn(view);
  }

  /** @param {string} format */
  async #text(format) {
    this.wake();
    const { text = "", refusal } = await this.#client.ask({ op: "copy", format });
    if (refusal) throw new Error(refusal);
    return format === "link" ? new URL(`#${text}`, location.href).href : text;
  }

  async #updateAddress() {
    try {
      history.replaceState(history.state, "", await this.#text("link"));
      setText(this.#unlinked, "");
    } catch (error) {
      this.#clearAddress();
      setText(this.#unlinked, `The address leaves this packet out: ${/** @type {Error} */ (error).message}.`);
    }
  }

  #clearAddress() {
    history.replaceState(history.state, "", location.pathname + location.search);
  }

  #reset() {
    clearTimeout(this.#addressTimer);
    this.#clearAddress();
    setText(this.#unlinked, "");
    this.send(this.#opening());
  }
}
