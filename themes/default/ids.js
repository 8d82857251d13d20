// The filter of the ID table. The address holds it, so it can be shared.

import { remember } from "./address.js";
import { Filter, pathBelow } from "./filter.js";
import { counted } from "./numbers.js";
import { all, base, load, protocol, turnToVersion } from "./page.js";
import { spellID } from "./query.js";
import { findVersion } from "./versions.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".id-filter"));
const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
const table = /** @type {HTMLTableElement} */ (document.querySelector(".id-table table"));
const [text, version, decimal] = /** @type {[HTMLInputElement, HTMLSelectElement, HTMLInputElement]} */ ([...form.elements]);

/** The key of each column's version. The names' column has "", and stands for all versions. */
const keys = [...version.options].map((option) => option.value);

const rows = /** @type {HTMLTableRowElement[]} */ (all(table, "tr[id]")).map((element) => {
  const link = /** @type {HTMLAnchorElement} */ (element.querySelector("a"));
  const cells = [...element.cells].map((cell) => ({ cell, text: cell.textContent ?? "", id: Number(cell.textContent || NaN) }));
  return { element, title: link.text, path: pathBelow(link.pathname), link, cells };
});

/** @type {(path: string | undefined, column: number) => string} The packet's page in a version or, for all of them, its history. */
const pageIn = (path, column) => `${base}/${protocol}/${column ? `${keys[column]}/` : ""}${path}`;

let shownColumn = 0;
let inDecimal = false;
/** Said until the reader changes the form. */
let addressFault = "";

const filter = new Filter(text, ({ rows: found, id, version: named, remark }) => {
  const column = named ? keys.indexOf(named.key) : version.selectedIndex;
  for (const row of rows) {
    row.element.hidden = !found.has(row) || !row.cells[column].text;
    row.link.href = pageIn(row.path, column);
    row.cells.forEach(({ cell, text, id: own }, i) => {
      cell.classList.toggle("hit", own === id && (!column || i === column));
      cell.classList.toggle("chosen", column > 0 && i === column);
      if (inDecimal !== decimal.checked && own >= 0) cell.textContent = decimal.checked ? String(own) : text;
    });
  }
  inDecimal = decimal.checked;
  for (const body of table.tBodies) body.hidden = !body.querySelector("tr[id]:not([hidden])");
  if (column !== shownColumn) showColumn(column);
  const count = rows.filter(({ element }) => !element.hidden).length;
  const withID = id === undefined ? "" : ` with the ID ${spellID(id)} (${id})`;
  output.value = `${counted(count, "packet")}${withID}${named ? ` in ${named.label}` : addressFault}${remark && `. ${remark}`}`;
});
filter.rows = rows;

function apply() {
  if (version.value) turnToVersion(version.value);
  filter.versions = version.value ? [version.value] : keys.slice(1);
  filter.apply();
}

/** @param {number} column */
function showColumn(column) {
  shownColumn = column;
  const heads = [...table.rows[0].cells];
  heads.forEach((head, i) => head.classList.toggle("chosen", i > 0 && i === column));
  const scroller = /** @type {HTMLElement} */ (table.parentElement);
  const middle = (scroller.clientWidth + heads[0].offsetWidth) / 2;
  scroller.scrollLeft = heads[column].offsetLeft + heads[column].offsetWidth / 2 - middle;
}

/**
 * The menu knows only keys, so a release name takes the list of versions.
 * @param {string} name
 */
async function keyOf(name) {
  if (keys.includes(name)) return name;
  const versions = await load(`/${protocol}/versions.json`).catch(() => []);
  return versions[findVersion({ versions }, name)]?.key;
}

// The address holds the filter, and what the browser would restore could only differ from it.
form.autocomplete = "off";
const query = new URLSearchParams(location.search);
text.value = query.get("q") ?? "";
decimal.checked = query.has("decimal");
const wanted = query.get("version")?.trim() ?? "";
const key = await keyOf(wanted);
version.value = key ?? "";
if (key === undefined) addressFault = ` in all versions, as there is no version “${wanted}”`;
apply();

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  addressFault = "";
  const values = new FormData(form);
  for (const { name } of [text, version, decimal]) remember(name, String(values.get(name) ?? ""));
  if (target !== text) apply();
});

// A link in each of some ten thousand cells would double the page, so a cell gets its own when it is pointed at.
table.addEventListener("pointerover", ({ target }) => {
  if (!(target instanceof HTMLTableCellElement) || !target.textContent || target.matches("th, :has(a)")) return;
  const link = document.createElement("a");
  link.href = pageIn(rows.find(({ element }) => element === target.parentElement)?.path, target.cellIndex);
  link.append(...target.childNodes);
  target.append(link);
});
// A finger lands on the cell before it has its link.
table.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLTableCellElement) target.querySelector("a")?.click();
});
