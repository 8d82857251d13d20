// One layer of packed values, such as the blocks of a section, as a map with its legend.

import { element } from "../page.js";
import { button, setAttribute, setChildren, setText } from "./dom.js";

/** @import { Layer, Send, Swatch } from "./client.js" */

/** Steps of this many degrees keep the hues of neighbouring IDs far apart. */
const goldenAngle = 137.508;

/**
 * @param {Layer} layer
 * @param {Swatch} swatch
 */
function colorOf({ shaded }, { value }) {
  if (shaded) return `hsl(48 ${value * 6}% ${14 + value * 4.5}%)`;
  return value === 0 ? "transparent" : `hsl(${(value * goldenAngle) % 360} 55% ${45 + (value % 3) * 10}%)`;
}

export class LayerMap {
  #slider = element("input", { type: "range", min: "0", "aria-label": "Layer" });
  #title = element("span", {});
  #grid = element("div", { class: "cells", role: "group" });
  #pointed = element("div", { class: "pointed-cell", "aria-hidden": "true" });
  #legend = element("ul", { class: "swatches" });
  element = element("div", { class: "layer" },
    element("div", { class: "level" }, this.#slider, this.#title), this.#grid, this.#legend, this.#pointed);

  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** @type {Element | undefined} The cell that was last pointed at or focused. */
  #described;
  #width = 1;
  #path;
  #send;

  /**
   * @param {string} path
   * @param {Send} send
   */
  constructor(path, send) {
    this.#path = path;
    this.#send = send;
    this.#slider.addEventListener("input", () => send({ op: "scroll", path, at: this.#slider.valueAsNumber }));
    this.#grid.addEventListener("keydown", (event) => this.#move(event));
    for (const type of ["pointerover", "focusin"]) {
      this.#grid.addEventListener(type, ({ target }) => this.#describe(/** @type {Element} */ (target)));
    }
  }

  /** @param {Layer} layer */
  draw(layer) {
    const { index, count, title, width, cells, legend, isGrid } = layer;
    this.#width = width;
    this.#slider.max = String(count - 1);
    if (document.activeElement !== this.#slider) this.#slider.value = String(index);
    this.#slider.ariaValueText = title;
    setAttribute(/** @type {Element} */ (this.#slider.parentElement), "hidden", count === 1 && "");
    setText(this.#title, title);
    this.#grid.ariaLabel = `Map of ${title}`;
    this.#grid.style.setProperty("--width", String(width));

    this.#cells = cells.map((kind, at) => {
      const cell = this.#cells[at] ?? button("", () => this.#send({ op: "paint", path: this.#path, at }), { tabindex: at === 0 ? "0" : "-1" });
      const place = isGrid ? `x ${at % width}, z ${Math.floor(at / width)}` : String(at);
      cell.style.backgroundColor = colorOf(layer, legend[kind]);
      cell.ariaLabel = `${place}: ${legend[kind].name}`;
      return cell;
    });
    setChildren(this.#grid, this.#cells);
    this.#describe(this.#described);

    const focused = [...this.#legend.children].findIndex((item) => item.contains(document.activeElement));
    this.#legend.replaceChildren(...legend.map((swatch) => this.#swatch(layer, swatch)));
    this.#legend.children[focused]?.querySelector("button")?.focus();
  }

  /**
   * @param {Layer} layer
   * @param {Swatch} swatch
   */
  #swatch(layer, swatch) {
    const pick = button(swatch.name, () => this.#send({ op: "brush", path: this.#path, text: swatch.name }), { title: "Paint with this" });
    pick.style.setProperty("--swatch", colorOf(layer, swatch));
    return element("li", {}, pick, element("span", {}, String(swatch.count)));
  }

  /** @param {Element | undefined} cell */
  #describe(cell) {
    this.#described = cell;
    setText(this.#pointed, cell === this.#grid ? "" : cell?.ariaLabel ?? "");
  }

  /**
   * The map is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  #move(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.#width, ArrowDown: this.#width }[event.key];
    const from = this.#cells.findIndex((cell) => cell === event.target);
    if (step === undefined) return;
    event.preventDefault();
    const to = this.#cells[from + step];
    if (!to) return;
    for (const cell of this.#cells) cell.tabIndex = cell === to ? 0 : -1;
    to.focus();
  }
}
