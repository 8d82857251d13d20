// The encoder: sends what the reader does to the Go editor, draws its answers,
// and keeps the bytes and the form pointing at each other.

import { base, element, linkedPacket } from "../page.js";
import { Client } from "./client.js";
import { setChildren, setText } from "./dom.js";
import { Form } from "./form.js";
import { Hex } from "./hex.js";
import { Toolbar } from "./toolbar.js";

/** @import { Answer, Request, View } from "./client.js" */

/** Requests that change neither the bytes nor how they are read. */
const looking = ["open", "turn", "reveal", "fold", "scroll"];

/** Requests that change nothing but which rows are on show. */
const browsing = ["reveal", "fold", "scroll"];

/** Requests from the form, which fill in whatever could not be read. */
const editing = ["set", "present", "add", "remove"];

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
  /** The fragment of the packet on show, or "" while that is the example. */
  #fragment = "";
  /** @type {Answer} */
  #shown = {};
  /** The next address gets its own entry in the history, so that Back brings back the bytes that it replaces. */
  #replacing = false;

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
    addEventListener("hashchange", () => this.#followAddress());
  }

  #followAddress() {
    if (location.hash && !linkedPacket()) history.replaceState({ packet: this.#fragment }, "");
    if (linkedPacket() === this.#fragment) return;
    clearTimeout(this.#addressTimer);
    if (this.#client.running) this.send(this.#opening());
    else this.wake();
  }

  /** @param {string} path */
  focus(path) {
    if (!this.#form.focus(path)) this.#hex.focus();
  }

  /** @param {Request} request */
  async send(request) {
    this.wake();
    const discards = this.#fragment !== "" && (request.op === "paste" || editing.includes(request.op) && Boolean(this.#shown.view?.problem));
    const answer = await this.#client.ask(request);
    clearTimeout(this.#complaintTimer);
    if (answer.refusal && request.op === "type") {
      if (!this.#client.behind) this.#draw({ op: "type" }, { view: answer.view }); // it may have what earlier keys did
      this.#complaintTimer = setTimeout(() => this.#draw(request, answer), complaintDelay);
    } else if (answer.refusal || answer.view && !this.#client.behind) {
      this.#draw(request, answer);
    }
    if (answer.view && !answer.refusal && !looking.includes(request.op)) {
      this.#replacing ||= discards && (request.op === "paste" ? !request.mending : !answer.view.problem);
      clearTimeout(this.#addressTimer);
      this.#addressTimer = setTimeout(() => this.#updateAddress(), addressDelay);
    }
  }

  #opening() {
    this.#fragment = linkedPacket();
    return { op: "open", ...this.#root.dataset, fragment: this.#fragment };
  }

  /**
   * @param {Request} request
   * @param {Answer} answer
   */
  #draw(request, { view, refusal }) {
    // Bytes that were refused stay in their box while the reader looks around the form.
    if (view && browsing.includes(request.op) && this.#shown.refusal) return this.#form.draw(view);
    this.#shown = { view: view ?? this.#shown.view, refusal };
    const message = refusal || view?.problem || "";
    const startsWithField = /^\S+ at offset /.test(message);
    setText(this.#status, startsWithField ? message : message.charAt(0).toUpperCase() + message.slice(1));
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
      this.#setAddress(new URL(await this.#text("link")).hash);
    } catch (error) {
      this.#setAddress("");
      setText(this.#unlinked, `The address leaves this packet out: ${/** @type {Error} */ (error).message}.`);
    }
  }

  /** @param {string} fragment */
  #setAddress(fragment) {
    const step = this.#replacing && fragment !== this.#fragment ? "pushState" : "replaceState";
    history[step](null, "", location.pathname + location.search + fragment);
    [this.#fragment, this.#replacing] = [fragment, false];
    setText(this.#unlinked, "");
  }

  #reset() {
    clearTimeout(this.#addressTimer);
    this.#replacing = true;
    this.#setAddress("");
    this.send(this.#opening());
  }
}
