// Sends requests to a Go program, which runs in a web worker, and returns its answers.

/**
 * The types of model/editor/view.go.
 * @typedef {{value: string, label: string}} Choice
 * @typedef {{value: number, name: string, count: number}} Swatch
 * @typedef {{index: number, count: number, title: string, width: number, cells: number[], legend: Swatch[], isGrid: boolean, shaded: boolean}} Layer
 * @typedef {{
 *   path: string, label: string, type: string, depth: number,
 *   control: "" | "line" | "name" | "lines" | "switch" | "choice" | "flags", text: string, choices: string, note: string, error: string,
 *   completions?: Choice[], layer?: Layer, start: number, payload: number, own: number, end: number, hex: string,
 *   outer?: true, unread?: true, optional?: true, present?: true, foldable?: true, open?: true, addable?: true, removable?: true,
 *   first: number, last: number, length: number,
 * }} Row
 * @typedef {{title: string, place: string, versions: string, summary: string, failed?: true, current?: true}} Candidate
 * @typedef {{
 *   size: number, from: number, to: number, hex: string, printable: string, problem: string,
 *   link: string, unlinked: string, canUndo: boolean, canRedo: boolean, refusedBox: "" | "$bytes" | "$threshold", refusal: string,
 *   layers: string[], layer: string, threshold: string, java: string, javaVersions?: Choice[],
 *   batch?: {compression: string, transport: string, packet: string, packets?: Choice[]},
 *   title: string, place: string, page: string, rows?: Row[], menus?: {name: string, choices?: Choice[]}[],
 *   version: string, state: string, receiver: string, candidates?: Candidate[],
 * }} View
 */

/**
 * The types of model/listing.
 * @typedef {{
 *   entry: number, connection: number, time: string, receiver: "" | "client" | "server", state: string,
 *   id: string, title: string, page: string, text: string, failed: boolean, bundled: boolean,
 * }} ListRow
 * @typedef {{connections: number, packets: number, failed: number, problem: string, length: number, first: number, rows: ListRow[]}} List
 * @typedef {{connection: number, version: string, title: string, path: string}} Kind
 * @typedef {{link: string, hex: string, tables: string[] | null}} Picked
 */

/**
 * @typedef {{op: string} & Record<string, unknown>} Request
 * @typedef {{view?: View, list?: List, kinds?: Kind[], picked?: Picked, text?: string, refusal?: string}} Answer
 * @typedef {(request: Request) => void} Send
 */

/** Requests that carry a box's whole text or an absolute place, so that of several that wait only the newest matters. */
const replaceable = ["set", "type", "typeAll", "threshold", "turn", "list", "narrow", "captured"];

export class Client {
  /** @type {Worker | undefined} */
  #worker;

  /**
   * The requests that have no answer yet. The worker is given one at a time: the first.
   * @type {{request: Request, resolve: (answer: Answer) => void}[]}
   */
  #queue = [];

  #program;

  /** Whether the worker has yet to give its first answer. Till then it holds nothing of the reader's. */
  #starting = false;

  /** @param {"codec" | "capture"} program */
  constructor(program = "codec") {
    this.#program = program;
    // Chromium freezes a page that is left, to have it ready for Back. The tab can crash if
    // a worker is then in two downloads, as one is at its start, so it ends and starts anew.
    addEventListener("pagehide", () => this.#starting && this.#endWorker());
    addEventListener("pageshow", () => !this.#worker && this.#queue.length > 0 && this.#post());
  }

  /** Whether a newer view is on its way, so that the last one is not worth drawing. */
  get behind() {
    return this.#queue.some(({ request }) => request.op !== "copy");
  }

  get running() {
    return this.#worker !== undefined;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Answer>} An empty answer if a later request took its place.
   */
  ask(request) {
    const last = this.#queue.length > 1 ? this.#queue.at(-1)?.request : undefined;
    if (replaceable.includes(request.op) && last?.op === request.op && last.path === request.path) this.#queue.pop()?.resolve({});
    return new Promise((resolve) => {
      this.#queue.push({ request, resolve });
      if (this.#queue.length === 1) this.#post();
    });
  }

  /** @param {string} refusal The answer to all that is still waiting. */
  stop(refusal) {
    this.#endWorker();
    for (const { resolve } of this.#queue.splice(0)) resolve({ refusal });
  }

  /**
   * Has the worker load its program, as the first request would.
   * @param {unknown} schema The address of a file to download beside it.
   */
  warmUp(schema) {
    this.#starting = true;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: this.#program });
    this.#worker.onerror = (event) => this.stop(event.message ?? "its script did not load");
    this.#worker.onmessage = ({ data }) => {
      this.#starting = false;
      if (data.failure) return this.stop(data.failure);
      this.#queue.shift()?.resolve(JSON.parse(data));
      if (this.#queue.length > 0) this.#post();
    };
    if (schema) this.#worker.postMessage({ prefetch: schema });
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #post() {
    const [{ request }] = this.#queue;
    if (!this.#worker) this.warmUp(request.schema);
    this.#worker?.postMessage(request);
  }
}
