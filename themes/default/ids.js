// The filter of the ID table. The address holds it, so it can be shared.

import { fold, readID } from "./match.js";
import { load, protocol } from "./page.js";
import { findVersion } from "./query.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".id-filter"));
const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
const table = /** @type {HTMLTableElement} */ (document.querySelector(".id-table table"));
const [text, version, decimal] = /** @type {[HTMLInputElement, HTMLSelectElement, HTMLInputElement]} */ ([...form.elements]);

const rows = [.../** @type {NodeListOf<HTMLTableRowElement>} */ (table.querySelectorAll("tr[id]"))].map((row) => ({
  row,
  names: (row.dataset.names ?? "").split(",").map(fold),
  cells: [...row.cells].map((cell) => ({ cell, hex: cell.textContent ?? "", id: Number(cell.textContent || NaN) })),
}));

/** @param {number} id */
const spell = (id) => `0x${id.toString(16).toUpperCase().padStart(2, "0")}`;

let inDecimal = false;

function apply() {
  const words = text.value.split(/\s+/).map(fold);
  const id = readID(text.value.trim());
  const column = version.selectedIndex; // 0 is the names' column, and stands for all versions
  let count = 0;
  for (const { row, names, cells } of rows) {
    let hit = false;
    cells.forEach(({ cell, hex, id: own }, i) => {
      const matches = own === id && (!column || i === column);
      hit ||= matches;
      cell.classList.toggle("hit", matches);
      cell.classList.toggle("chosen", column > 0 && i === column);
      if (inDecimal !== decimal.checked && own >= 0) cell.textContent = decimal.checked ? String(own) : hex;
    });
    const named = names.some((name) => words.every((word) => name.includes(word)));
    row.hidden = !(Number.isNaN(id) ? named && cells[column].hex : hit);
    if (!row.hidden) count++;
  }
  inDecimal = decimal.checked;
  for (const body of table.tBodies) body.hidden = !body.querySelector("tr[id]:not([hidden])");
  const withID = Number.isNaN(id) ? "" : ` with the ID ${spell(id)} (${id})`;
  output.value = `${count} ${count === 1 ? "packet" : "packets"}${withID}`;
}

function showVersion() {
  const heads = [...table.rows[0].cells];
  heads.forEach((head, i) => head.classList.toggle("chosen", i > 0 && i === version.selectedIndex));
  const scroller = /** @type {HTMLElement} */ (table.parentElement);
  const middle = (scroller.clientWidth + heads[0].offsetWidth) / 2;
  const chosen = heads[version.selectedIndex];
  scroller.scrollLeft = chosen.offsetLeft + chosen.offsetWidth / 2 - middle;
}

/**
 * The menu knows only keys, so a release name takes the list of versions.
 * @param {string} name
 */
async function keyOf(name) {
  if (/^\d*$/.test(name)) return name;
  const versions = await load(`/${protocol}/versions.json`).catch(() => []);
  return String(versions[findVersion({ versions }, name.toLowerCase().replaceAll(" ", "-"))]?.key);
}

// The address holds the filter, and what the browser would restore could only differ from it.
form.autocomplete = "off";
const query = new URLSearchParams(location.search);
text.value = query.get("q") ?? "";
const wanted = query.get("version")?.trim() ?? "";
version.value = await keyOf(wanted);
const unknown = version.selectedIndex < 0;
if (unknown) version.value = "";
decimal.checked = query.has("decimal");
apply();
showVersion();
if (unknown) output.value += ` in all versions, as there is no version “${wanted}”`;

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const entries = /** @type {[string, string][]} */ ([...new FormData(form)]);
  const search = new URLSearchParams(entries.filter(([, value]) => value)).toString();
  history.replaceState(null, "", search ? `?${search}` : location.pathname);
  apply();
  if (target === version) showVersion();
});
