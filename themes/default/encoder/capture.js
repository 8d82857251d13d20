// The workbench's list of the packets in a capture. Go holds the packets, and
// only the rows in view exist in the page.

import { counted } from "../numbers.js";
import { base, element } from "../page.js";
import { filterOf } from "./capture-filter.js";
import { Client } from "./client.js";
import { button, setAttribute, setChildren, setText, verbatim } from "./dom.js";

/** @import { List, ListRow, Picked } from "./client.js" */

/** In pixels. */
const rowHeight = 26;

/** Rows drawn above and below those in view, so that scrolling shows no blank. */
const spareRows = 30;

const directions = { "": "", client: "S → C", server: "C → S" };

export class CaptureList {
  #client = new Client("capture");
  #open;
  #status = element("p", { class: "status", role: "status" });
  #filter = element("input", { ...verbatim, type: "search", "aria-label": "Filter the packets", placeholder: "Filter: chunk | entity -move | 0x27 to the server | #2" });
  #onlyFailed = element("input", { type: "checkbox" });
  #bar = element("div", { class: "bar" }, this.#filter, element("label", {}, this.#onlyFailed, " Only failures"));
  #rows = element("ol", {});
  #scroller = element("div", { class: "packets" }, this.#rows);
  /** The whole text of the chosen row, where the encoder does not show it. */
  #detail = element("p", { class: "detail" });
  #root = element("section", { class: "capture", "aria-label": "The packets of the capture" });
  /** @type {Map<number, HTMLElement>} The rows that are drawn, by entry. */
  #drawn = new Map();
  #chosen = -1;
  /** @type {ReturnType<typeof filterOf> | undefined} For the kinds of packet in the capture. */
  #kindFilter;
  /** What the filter has to say about the text in it. */
  #remark = "";
  /** Counts the captures, so that a late answer about an earlier one is dropped. */
  #readings = 0;

  /**
   * @param {Element} above What the list goes after.
   * @param {(packet: Picked) => void} open Shows a packet in the encoder.
   */
  constructor(above, open) {
    this.#open = open;
    this.#root.style.setProperty("--row-height", `${rowHeight}px`);
    above.after(this.#root);
    this.#bar.addEventListener("input", () => this.#narrow());
    this.#scroller.addEventListener("scroll", () => this.#refresh({ op: "list" }), { passive: true });
    this.#scroller.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  /** @param {{schema?: string, channels?: string, secret: string, files: Blob[]}} source */
  async read(source) {
    const reading = ++this.#readings;
    this.#client.stop(""); // which ends any reading, and frees the last capture's memory
    setChildren(this.#root, [this.#status]);
    this.#say("Reading…", false);
    const { refusal, kinds = [] } = await this.#client.ask({ op: "read", ...source });
    if (reading !== this.#readings) return;
    if (refusal) return this.#say(`Cannot list the packets: ${refusal}.`, true);
    this.#kindFilter = filterOf(kinds);
    this.#drawn.clear();
    this.#chosen = -1;
    this.#rows.replaceChildren();
    setText(this.#detail, "");
    setChildren(this.#root, [this.#bar, this.#scroller, this.#detail, this.#status]);
    await this.#narrow();
    this.#root.scrollIntoView(); // which brings the encoder below it into view
  }

  /**
   * @param {string} text
   * @param {boolean} failed
   */
  #say(text, failed) {
    setText(this.#status, text);
    this.#status.classList.toggle("failed", failed);
  }

  async #narrow() {
    const reading = this.#readings;
    const filter = this.#filter.value.trim() ? await this.#kindFilter : undefined;
    if (reading !== this.#readings) return;
    const text = this.#filter.value.trim(); // the reader may have typed on
    const { passing = null, remark = "" } = (text && filter?.(text)) || {};
    this.#remark = remark;
    this.#scroller.scrollTop = 0;
    await this.#refresh({ op: "narrow", kinds: passing, onlyFailed: this.#onlyFailed.checked });
  }

  /** @param {import("./client.js").Request} request Its answer has the rows in view. */
  async #refresh(request) {
    const first = Math.floor(this.#scroller.scrollTop / rowHeight) - spareRows;
    const count = Math.ceil(innerHeight / rowHeight) + 2 * spareRows;
    const { list } = await this.#client.ask({ ...request, first, count });
    if (list) this.#draw(list);
  }

  /** @param {List} list */
  #draw(list) {
    this.#rows.style.height = `${list.length * rowHeight}px`;
    this.#drawn = new Map(list.rows.map((row, i) => {
      const item = this.#drawn.get(row.entry) ?? this.#makeRow(row);
      item.style.top = `${(list.first + i) * rowHeight}px`;
      setAttribute(item, "aria-posinset", String(list.first + i + 1));
      setAttribute(item, "aria-setsize", String(list.length));
      return [row.entry, item];
    }));
    setChildren(this.#rows, [...this.#drawn.values()]);
    const filtered = this.#filter.value.trim() !== "" || this.#onlyFailed.checked;
    const summary = `${counted(list.packets, "packet")} in ${counted(list.connections, "connection")}, ${counted(list.failed, "failure")}.`;
    const parts = [summary, filtered && `${counted(list.length, "row")} shown.`, this.#remark, list.problem && `Not all was read: ${list.problem}.`];
    this.#say(parts.filter(Boolean).join(" "), list.problem !== "");
  }

  /** @param {ListRow} row */
  #makeRow(row) {
    const cell = (/** @type {string} */ name, /** @type {string} */ text) => element("span", { class: name }, text);
    const chooser = button("", () => this.#choose(row), { "aria-pressed": String(row.entry === this.#chosen) });
    chooser.append(cell("time", row.time), cell("number", `#${row.connection}`));
    if (row.receiver) {
      chooser.append(cell("direction", directions[row.receiver]), cell("state", row.state), cell("id", row.id), cell(row.bundled ? "title bundled" : "title", row.title));
    }
    chooser.append(cell("text", row.failed ? `✗ ${row.text}` : row.text));
    const item = element("li", { class: row.failed ? "failed" : "" }, chooser);
    // In another tab, as leaving this one would drop the capture.
    if (row.page) item.append(element("a", { href: base + row.page, target: "_blank", "aria-label": `The page of ${row.title}` }, "page"));
    return item;
  }

  /** @param {ListRow} row */
  async #choose(row) {
    this.#chosen = row.entry;
    for (const [entry, item] of this.#drawn) item.firstElementChild?.setAttribute("aria-pressed", String(entry === row.entry));
    setText(this.#detail, row.failed || !row.receiver ? row.text : "");
    const { picked } = await this.#client.ask({ op: "pick", entry: row.entry });
    if (picked && row.entry === this.#chosen) this.#open(picked);
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    const item = event.target instanceof Element ? event.target.closest("li") : null;
    const neighbours = new Map([["ArrowUp", item?.previousElementSibling], ["ArrowDown", item?.nextElementSibling]]);
    const chooser = neighbours.get(event.key)?.querySelector("button");
    if (!chooser) return;
    event.preventDefault();
    chooser.focus();
    chooser.click();
  }
}
