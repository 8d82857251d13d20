// The list under a box for the name of a registry's entry. Go finds what is in it.

import { element } from "../page.js";
import { setAttribute } from "./dom.js";

/** @import { Choice } from "./client.js" */

/** Between the box and the list, in pixels. */
const gap = 3;

let listsMade = 0;

export class Completions {
  element = element("ul", { id: `encoder-completions-${++listsMade}`, class: "completions", role: "listbox", "aria-label": "Names", popover: "manual" });
  #box;
  /** @type {Choice[]} */
  #choices = [];
  /** The index of the choice that Enter takes, or -1. */
  #active = -1;

  /** @param {HTMLInputElement} box */
  constructor(box) {
    this.#box = box;
    box.role = "combobox";
    box.ariaAutoComplete = "list";
    box.ariaExpanded = "false";
    box.setAttribute("aria-controls", this.element.id);
    box.addEventListener("keydown", (event) => this.#keyPressed(event));
    box.addEventListener("blur", () => this.show([]));
    this.element.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  }

  /** @param {Choice[]} choices */
  show(choices) {
    this.#choices = document.activeElement === this.#box ? choices : [];
    this.element.replaceChildren(...this.#choices.map(({ value, label }, i) => {
      const option = element("li", { id: `${this.element.id}-${i}`, role: "option" }, value, element("small", {}, label));
      option.addEventListener("click", () => this.#take(value));
      return option;
    }));
    const open = this.#choices.length > 0;
    this.#box.ariaExpanded = String(open);
    if (this.element.isConnected) this.element.togglePopover(open);
    if (open) this.#place();
    this.#activate(-1);
  }

  /** Puts the list under the box, or over it if only there it fits. The oldest supported browsers lack CSS anchors. */
  #place() {
    const { left, top, bottom, width } = this.#box.getBoundingClientRect();
    const { style } = this.element;
    style.minWidth = `${width}px`;
    style.left = `${scrollX + left}px`;
    const height = this.element.offsetHeight;
    const over = bottom + gap + height > innerHeight && top >= gap + height;
    style.top = `${scrollY + (over ? top - gap - height : bottom + gap)}px`;
  }

  /** @param {number} index */
  #activate(index) {
    this.#active = index;
    [...this.element.children].forEach((option, i) => setAttribute(option, "aria-selected", i === index && "true"));
    setAttribute(this.#box, "aria-activedescendant", this.element.children[index]?.id);
  }

  /** @param {string} value */
  #take(value) {
    this.#box.value = value;
    this.#box.dispatchEvent(new Event("input"));
    this.show([]);
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    const count = this.#choices.length;
    if (count === 0) return;
    if (event.key === "Escape") this.show([]);
    if ((event.key === "Enter" || event.key === "Tab") && this.#active >= 0) this.#take(this.#choices[this.#active].value);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    this.#activate(event.key === "ArrowDown" ? (this.#active + 1) % count : (Math.max(this.#active, 0) + count - 1) % count);
  }
}
