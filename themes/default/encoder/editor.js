// The encoder: sends what the reader does to the Go editor, draws its answers,
// and keeps the bytes and the form pointing at each other.

import { base, element, protocol } from "../page.js";
import { Address } from "./address.js";
import { setAttribute, setChildren, setText } from "./dom.js";
import { Form } from "./form.js";
import { Hex } from "./hex.js";
import { Toolbar } from "./toolbar.js";

/** @import { Answer, Client, Request, View } from "./client.js" */

/** Requests from the form. In bytes that fail, they replace what could not be read. */
const formEdits = ["set", "present", "add", "remove"];

/** Half a byte is no mistake while the reader is still typing, so its refusal waits this long, in milliseconds. */
const complaintDelay = 700;

export class Editor {
  #root;
  #drawn;
  #client;
  #address = new Address();
  /** @type {Hex} */
  #hex;
  /** @type {Form} */
  #form;
  /** @type {Toolbar} */
  #toolbar;
  #status = element("p", { class: "status", role: "status" });
  #unlinked = element("p", { class: "status" });
  #caption = element("p", { class: "caption" });
  #title = element("a", {});
  #place = element("span", {});
  #complaintTimer = 0;
  /** @type {View | undefined} The last that was answered, drawn or not. */
  #view;

  /**
   * @param {HTMLElement} root Its data attributes say which protocol and packet to open.
   * @param {Client} client
   * @param {(view: View) => void} drawn Called with each view that is drawn.
   */
  constructor(root, client, drawn = () => {}) {
    this.#client = client;
    this.#root = root;
    this.#drawn = drawn;
    const send = this.send.bind(this);
    this.#hex = new Hex(send, (offset, chosen) => this.#form.pointAt(offset, chosen), () => this.#toolbar.copy("hex"));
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
    this.#view = answer.view;
    if (!this.#client.behind) this.#draw(request, answer);
  }

  /** Starts unless it is running, and reports a failure on the page. */
  wake() {
    if (!this.#client.running) this.start().catch((error) => setText(this.#status, `Cannot load the encoder: ${error.message}`));
  }

  /**
   * Takes the place of what the root holds.
   * @param {Element[]} extras What stands between the bytes and the form.
   */
  mount(...extras) {
    const bytes = element("div", { class: "bytes" }, this.#hex.element, this.#status, this.#unlinked);
    const reading = element("div", {}, ...extras, this.#caption, this.#form.element);
    this.#root.replaceChildren(this.#toolbar.element, element("div", { class: "panes" }, bytes, reading));
    this.#root.classList.add("editor");
    this.#root.addEventListener("focusout", ({ target }) => isTextBox(target) && this.send({ op: "commit" }));
    this.#root.addEventListener("keydown", (event) => this.#keyPressed(event));
    document.addEventListener("paste", (event) => {
      const focused = document.activeElement;
      if (this.#root.contains(focused) && !isTextBox(focused)) this.paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    this.#address.watch(() => (this.#client.running ? this.send(this.#opening()) : this.wake()));
  }

  /**
   * Selects the text of a field or, if there is none of that path, all the bytes.
   * @param {string} path
   */
  select(path) {
    if (!this.#form.select(path)) this.#hex.select();
  }

  /** @param {string} text A whole packet. */
  paste(text) {
    if (text !== "") this.#hex.replaceAll(text);
  }

  /** @param {Request} request */
  async send(request) {
    this.wake();
    const answer = await this.#client.ask(request);
    if (!answer.view && !answer.refusal) return; // a later request took its place
    if (answer.view) this.#updateAddress(request, answer.view);
    clearTimeout(this.#complaintTimer);
    if (answer.view && this.#client.behind && (!answer.refusal || answer.view.refusedBox)) return;
    const draw = () => this.#draw(request, answer);
    if (answer.refusal && (request.op === "type" || request.op === "typeAll")) this.#complaintTimer = setTimeout(draw, complaintDelay);
    else draw();
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) this.send({ op: "commit" });
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    event.preventDefault(); // the browser would undo only the text of one box
    this.send({ op: key === "y" || event.shiftKey ? "redo" : "undo" });
  }

  #opening() {
    return { op: "open", ...this.#root.dataset, protocol, fragment: this.#address.fragment };
  }

  #reset() {
    this.#address.push("");
    this.send(this.#opening());
  }

  /**
   * @param {Request} request
   * @param {View} view
   */
  #updateAddress({ op }, view) {
    const before = this.#view;
    this.#view = view;
    if (op === "open" || view.link === before?.link) return;
    const fragment = view.link && `#${view.link}`;
    const discardsBytes = op === "paste" || (formEdits.includes(op) && before?.problem && !view.problem);
    if (discardsBytes) this.#address.push(fragment);
    else this.#address.replace(fragment);
  }

  /**
   * @param {Request} request
   * @param {Answer} answer
   */
  #draw(request, { view, refusal }) {
    const message = refusal || view?.refusal || view?.problem || "";
    const startsWithField = /^\S+(:| at offset) /.test(message); // whose name must keep its case
    setText(this.#status, startsWithField ? message : message.charAt(0).toUpperCase() + message.slice(1));
    if (!view) return;
    setText(this.#unlinked, view.unlinked && `The address leaves this packet out: ${view.unlinked}.`);
    this.#toolbar.draw(view, request);
    this.#hex.draw(view, request);
    this.#form.draw(view);
    setAttribute(this.#title, "href", base + view.page);
    setText(this.#title, view.title);
    setText(this.#place, view.place);
    setChildren(this.#caption, view.page ? [this.#title, this.#place] : []);
    this.#drawn(view);
  }

  /** @param {string} format */
  async #text(format) {
    this.wake();
    const { text = "", refusal } = await this.#client.ask({ op: "copy", format });
    if (refusal) throw new Error(refusal);
    return format === "link" ? new URL(`#${text}`, location.href).href : text;
  }
}

/** @param {EventTarget | null} target */
const isTextBox = (target) => target instanceof Element && target.matches("textarea:not([readonly]), input:not([type])");
