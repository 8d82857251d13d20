// A registry's page in one version: filters its IDs, and opens an entry.

import { remember } from "./address.js";
import { spellMatches } from "./filter.js";
import { idRange, loadLedger } from "./ledger.js";
import { byID, element, load, protocol } from "./page.js";
import { drawProperties, entryCard } from "./registry-entry.js";
import { EntryFilter } from "./registry-filter.js";

/** @import { Entry } from "./ledger.js" */
/** @import { Match } from "./registry-filter.js" */

/** Only this many more rows are drawn at a time, so that a keystroke costs the same in any registry. */
const batch = 30;

const section = byID("entries");
const input = /** @type {HTMLInputElement} */ (section.querySelector("input"));
const status = /** @type {HTMLElement} */ (section.querySelector("[role=status]"));
const body = /** @type {HTMLElement} */ (section.querySelector("tbody"));
const more = /** @type {HTMLElement} */ (section.querySelector("button"));
const dialog = section.appendChild(element("dialog", { class: "entry-card", "aria-labelledby": "entry-name" }));
const made = /** @type {HTMLTemplateElement} */ (byID("descriptions")).content.children;
const descriptions = new Map([...made].map((description) => [description.getAttribute("data-name"), description]));

const path = section.dataset.path ?? "";
const [ledger, versions] = await Promise.all([loadLedger(path), load(`/${protocol}/versions.json`)]).catch((error) => {
  status.textContent = "The entries could not be loaded, so only the first are listed. Reload the page to try again.";
  throw error;
});
const listing = ledger.listings[Number(section.dataset.listing)];
const entryFilter = new EntryFilter(ledger, listing, path.split("/").at(-2) ?? "", versions);

/** The rows that match and are not drawn yet. */
let undrawn = rowsOf([]);
let undrawnCount = 0;

/** @param {Match[]} matches */
function* rowsOf(matches) {
  for (const { entry, states } of matches) for (const state of states) yield drawRow(entry, state);
}

/**
 * @param {Entry} entry
 * @param {number} state Its index.
 */
function drawRow({ name, first, last, shape }, state) {
  const properties = shape.states?.[state] ?? "";
  const link = element("a", { href: `?${new URLSearchParams({ entry: name + properties })}` }, name, drawProperties(properties));
  const mark = shape.states && state === shape.default ? element("small", {}, "default") : "";
  const description = state === 0 && descriptions.get(name)?.cloneNode(true);
  const id = shape.states ? String(first + state) : idRange(first, last);
  return element("tr", {}, element("td", {}, id), element("td", {}, link, mark, description || ""));
}

const nearEnd = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && drawMore(), { rootMargin: "200px" });

/** @param {number} count */
function drawMore(count = batch) {
  const rows = Array.from({ length: Math.min(count, undrawnCount) }, () => undrawn.next().value ?? "");
  body.append(...rows);
  undrawnCount -= rows.length;
  more.hidden = undrawnCount === 0;
  // Watching it afresh reports it again if it is still in sight, as in a tall window.
  nearEnd.unobserve(more);
  nearEnd.observe(more);
}

/** @param {number} count How many rows to draw. */
function filter(count = batch) {
  const { matches, version, remark } = entryFilter.match(input.value);
  undrawn = rowsOf(matches);
  undrawnCount = matches.reduce((sum, { states }) => sum + states.length, 0);
  status.textContent = input.value.trim() && `${spellMatches(undrawnCount)}${version ? ` in ${version.label}` : ""}${remark && `. ${remark}`}`;
  body.replaceChildren();
  drawMore(count);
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

input.addEventListener("focus", () => entryFilter.prepare(), { once: true });
input.addEventListener("input", () => {
  filter();
  remember("q", input.value);
});
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter") body.querySelector("a")?.click();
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
