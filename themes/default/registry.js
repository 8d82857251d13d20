// A registry's page in one version: filters its IDs, and opens an entry.

import { entriesOf, idRange, loadLedger } from "./ledger.js";
import { element } from "./page.js";
import { entryCard } from "./registry-entry.js";

/** @typedef {{first: number, last: number, name: string, lower: string, isDefault: boolean, entry: import("./ledger.js").Entry}} Row */

/** Only this many more rows are drawn at a time, so that a keystroke costs the same in any registry. */
const batch = 30;

const section = /** @type {HTMLElement} */ (document.getElementById("entries"));
const input = /** @type {HTMLInputElement} */ (section.querySelector("input"));
const status = /** @type {HTMLElement} */ (section.querySelector("[role=status]"));
const body = /** @type {HTMLElement} */ (section.querySelector("tbody"));
const more = /** @type {HTMLElement} */ (section.querySelector("button"));
const dialog = section.appendChild(element("dialog", { class: "entry-card", "aria-labelledby": "entry-name" }));
const made = /** @type {HTMLTemplateElement} */ (document.getElementById("descriptions")).content.children;
const descriptions = new Map([...made].map((description) => [description.getAttribute("data-name"), description]));

const ledger = await loadLedger(section.dataset.path ?? "").catch((error) => {
  status.textContent = "The entries could not be loaded, so only the first are listed. Reload the page to try again.";
  throw error;
});
const listing = ledger.listings[Number(section.dataset.listing)];

/** @type {Row[]} */
const rows = entriesOf(ledger, listing).flatMap((entry) => {
  const { first, last, shape } = entry;
  if (!shape.states) return [{ first, last, name: entry.name, lower: entry.name.toLowerCase(), isDefault: false, entry }];
  return shape.states.map((state, i) => {
    const name = entry.name + state;
    return { first: first + i, last: first + i, name, lower: name.toLowerCase(), isDefault: i === shape.default, entry };
  });
});
let matches = rows;

/**
 * Keeps the rows that hold every word. The one with that ID, or those of exactly that name, come first.
 * @param {string} text
 */
function matching(text) {
  const typed = text.trim().toLowerCase();
  const words = typed.replace(`${ledger.namespace}:`, "").split(/[\s,[\]]+/).filter(Boolean);
  if (words.length === 0) return rows;
  const id = /^(-?\d+|0x[\da-f]+)$/.test(typed) ? Number(typed) : NaN;
  const name = words.filter((word) => !word.includes("=")).join("_");
  /** @type {Row[][]} */
  const [exact, others] = [[], []];
  for (const row of rows) {
    if (row.first <= id && id <= row.last) exact.push(row);
    else if (!Number.isNaN(id) && row.entry.shape.count > 1) continue; // a number among the properties is not what was meant
    else if (words.every((word) => row.lower.includes(word))) (row.entry.name === name ? exact : others).push(row);
  }
  return exact.concat(others);
}

/** @param {Row} row */
function drawRow({ first, last, name, isDefault, entry }) {
  const link = element("a", { href: `?${new URLSearchParams({ entry: name })}` }, entry.name, element("span", {}, name.slice(entry.name.length)));
  const description = first === entry.first && descriptions.get(entry.name)?.cloneNode(true);
  return element("tr", {}, element("td", {}, idRange(first, last)), element("td", {}, link, isDefault ? element("small", {}, "default") : "", description || ""));
}

const nearEnd = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && drawMore(), { rootMargin: "200px" });

/** @param {number} count */
function drawMore(count = batch) {
  const drawn = body.childElementCount;
  body.append(...matches.slice(drawn, drawn + count).map(drawRow));
  more.hidden = body.childElementCount === matches.length;
  // Watching it afresh reports it again if it is still in sight, as in a tall window.
  nearEnd.unobserve(more);
  nearEnd.observe(more);
}

/** @param {number} count How many rows to draw. */
function filter(count = batch) {
  matches = matching(input.value);
  status.textContent = matches === rows ? "" : `${matches.length || "No"} ${matches.length === 1 ? "match" : "matches"}`;
  body.replaceChildren();
  drawMore(count);
}

/**
 * The address holds the filter and the open entry, so that both can be shared, and outlast Back.
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(key, value);
  else address.searchParams.delete(key);
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** @param {string} name */
function open(name) {
  const card = entryCard(ledger, listing, name, section.dataset.version ?? "", descriptions);
  if (!card) {
    input.value = name;
    remember("entry", "");
    return filter();
  }
  dialog.replaceChildren(card);
  dialog.showModal();
  remember("entry", name);
}

let rememberTimer = 0;
input.addEventListener("input", () => {
  filter();
  // Browsers limit how often the address may change.
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(() => remember("q", input.value), 200);
});
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && matches.length > 0) open(matches[0].name);
});
body.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("td > a");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(new URLSearchParams(link.search).get("entry") ?? "");
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", () => remember("entry", ""));
more.addEventListener("click", () => drawMore());

const asked = new URLSearchParams(location.search);
input.value ||= asked.get("q") ?? "";
filter(body.childElementCount); // as many as the page came with, so that it keeps its place
const linked = asked.get("entry");
if (linked) open(linked);
