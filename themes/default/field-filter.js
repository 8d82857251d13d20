// The filter of a long table of fields or members.

import { countMatches, Filter } from "./filter.js";
import { all } from "./page.js";

/** @import { Row } from "./filter.js" */

const input = /** @type {HTMLInputElement} */ (document.querySelector(".list-filter:has(+ .fields) input"));
const status = /** @type {Element} */ (input.nextElementSibling);
const table = /** @type {HTMLTableElement} */ (input.parentElement?.nextElementSibling);

/**
 * @param {HTMLTableRowElement} element
 * @returns {Row}
 */
function rowOf(element) {
  const tag = Number(element.querySelector("th .tag")?.textContent ?? NaN);
  const types = all(element, ".kind a").map((link) => link.textContent ?? "");
  return { element, title: element.cells[0].lastChild?.textContent ?? "", id: Number.isNaN(tag) ? undefined : tag, names: types };
}

/** @param {Element} row Its first class is its depth, as in "d2". */
const depthOf = (row) => Number(row.classList[0].slice(1));

/** @type {Map<Row, Row[]>} The rows that each row is inside. The table is flat, so only their depths tell. */
const outer = new Map();
/** @type {Row[]} */
let lineage = [];
for (const element of table.tBodies[0].rows) {
  const [row, around] = [rowOf(element), lineage.slice(0, depthOf(element))];
  outer.set(row, around);
  lineage = [...around, row];
}

// A match is shown with what it holds, and with what it is inside.
const filter = new Filter(input, (found) => {
  const leading = new Set([...outer].flatMap(([row, around]) => (found.rows.has(row) ? [row, ...around] : [])));
  for (const [row, around] of outer) row.element.hidden = !leading.has(row) && !around.some((other) => found.rows.has(other));
  status.textContent = countMatches(input.value, found);
});
filter.rows = [...outer.keys()];
if (input.value) filter.apply();

addEventListener("hashchange", async () => {
  const target = document.querySelector("tr[hidden]:target");
  if (!target) return;
  input.value = "";
  await filter.apply();
  target.scrollIntoView();
});
