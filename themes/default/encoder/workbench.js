// The workbench: the encoder with no packet of its own, and a list of what the
// bytes could be.

import { element } from "../page.js";
import { Client } from "./client.js";
import { Editor } from "./editor.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".example"));
const scope = /** @type {HTMLFormElement} */ (document.querySelector("form.scope"));
const heading = element("h2", { class: "label" });
const list = element("ul", {});
const candidates = element("section", { class: "candidates", hidden: "" }, heading, list);

/** The candidates on show, as JSON. */
let drawn = "";

const editor = new Editor(root, new Client(), (view) => {
  for (const key of /** @type {const} */ (["version", "state", "receiver"])) {
    const select = scope.elements.namedItem(key);
    if (select instanceof HTMLSelectElement) select.value = view[key];
  }
  drawCandidates(view.candidates ?? []);
});
editor.mount(candidates);

/** @param {import("./client.js").Candidate[]} found */
function drawCandidates(found) {
  // Leaving a box redraws the view, and a button that is replaced then loses its click.
  if (JSON.stringify(found) === drawn) return;
  drawn = JSON.stringify(found);
  const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
  candidates.hidden = found.length === 0;
  if (found[0]?.failed) heading.textContent = "No packet fits. The nearest:";
  else if (found.length === 1) heading.textContent = "One packet fits";
  else heading.textContent = `${found.length} readings fit${found.some(({ current }) => current) ? "" : ". Pick one"}`;
  list.replaceChildren(...found.map((candidate, at) => {
    const button = element("button", { type: "button", "aria-pressed": String(candidate.current ?? false) },
      element("strong", {}, candidate.title), " ",
      element("span", {}, `${candidate.place} · ${candidate.versions}`), " ",
      element("span", { class: candidate.failed ? "summary failed" : "summary" }, candidate.summary));
    button.addEventListener("click", () => editor.send({ op: "pick", at }));
    return element("li", {}, button);
  }));
  list.children[focused]?.querySelector("button")?.focus({ preventScroll: true });
}

scope.addEventListener("change", () => editor.send({ op: "filter", ...Object.fromEntries(new FormData(scope)) }));
editor.wake();

const connection = document.querySelector("form.connection");
if (connection instanceof HTMLFormElement) offerCaptures(connection);

/**
 * Reads a capture or a stream when the reader gives one. Only then is the code for that loaded.
 * @param {HTMLFormElement} form
 */
function offerCaptures(form) {
  const box = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** @type {Promise<import("./capture.js").CaptureList> | undefined} */
  let list;
  /** @type {Blob[]} */
  let given = [];
  /** @param {Blob[]} files */
  async function read(files) {
    given = files;
    list ??= import("./capture.js").then(({ CaptureList }) => new CaptureList(form, (packet) => editor.send({ op: "captured", ...packet })));
    (await list).read({ schema: root.dataset.schema, channels: root.dataset.channels, secret: box("secret").value, files });
  }
  box("capture").addEventListener("change", () => {
    read([...box("capture").files ?? []]);
    box("capture").value = ""; // so that the same file can be chosen again, once it has grown
  });
  box("secret").addEventListener("change", () => given.length > 0 && read(given));
  box("stream").addEventListener("click", () => read([new Blob([box("toServer").value]), new Blob([box("toClient").value])]));
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    read([file]);
  });
}
