// The filter of a long table of fields or members.

import { countMatches, Filter } from "./filter.js";

const input = /** @type {HTMLInputElement} */ (document.querySelector(".list-filter:has(+ .fields) input"));
const status = /** @type {Element} */ (input.nextElementSibling);
const table = /** @type {HTMLTableElement} */ (input.parentElement?.nextElementSibling);

/** @type {import("./filter.js").Row[]} */
const open = [];
/** The table is flat, so the depth of each row tells which rows it is inside. */
const outer = new Map([...table.tBodies[0].rows].map((element) => {
  const tag = Number(element.querySelector("th .tag")?.textContent ?? NaN);
  const types = [...element.querySelectorAll(".kind a")].map((link) => link.textContent ?? "");
  const row = { element, title: element.cells[0].lastChild?.textContent ?? "", id: Number.isNaN(tag) ? undefined : tag, names: types };
  open.length = Math.min(open.length, Number(element.classList[0].slice(1)));
  const around = [...open];
  open.push(row);
  return [row, around];
}));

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
