// The search dialog.

import { element } from "./page.js";

const maxResults = 20;
const hint = "Try a name, a field, an ID or a line of a log. Add a version to search that one, or two to compare them.";

const input = element("input", {
  role: "combobox",
  "aria-label": "Search",
  "aria-controls": "search-results",
  "aria-expanded": "false",
  "aria-autocomplete": "list",
  placeholder: "Search packets, types, registries and guides",
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: "false",
});
const list = element("div", { id: "search-results", role: "listbox", "aria-label": "Results", hidden: "" });
const status = element("p", { role: "status" }, hint);
const warning = element("p", { role: "alert" });
const dialog = element("dialog", { class: "search", "aria-label": "Search" }, input, warning, list, status);

/** @type {((query: string) => {count: number, links: HTMLAnchorElement[], remark: string, later?: Promise<unknown>}) | undefined} */
let lookUp;
/** @type {Promise<void> | undefined} Kept once the index has loaded, or has failed to. */
let loading;
/** @type {Promise<void> | undefined} Kept once the results have the entries of registries too, if they lack them. */
let completing;
/** @type {HTMLAnchorElement[]} */
let results = [];
let selected = 0;

/** Opens at once, so that nothing typed is lost while the index loads. */
export function open() {
  if (!dialog.isConnected) document.body.append(dialog);
  if (!dialog.open) dialog.showModal();
  input.select();
  loading ??= prepare().then(show, () => {
    loading = undefined;
    status.textContent = "The search index could not be loaded. Close the search and open it to try again.";
  });
}

async function prepare() {
  const [{ find, loadIndex, resultLink }, { findEntries, guessEntries }] = await Promise.all([import("./search-index.js"), import("./registry-search.js")]);
  const index = await loadIndex();
  lookUp = (query) => {
    const { hits: entries, later } = findEntries(index, query);
    const { hits: found, remark } = find(index, query, undefined, entries);
    const hits = found.length > 0 ? found : find(index, query, undefined, guessEntries(index, query)).hits;
    return { count: hits.length, links: hits.slice(0, maxResults).map(resultLink), remark, later };
  };
}

function show() {
  if (!lookUp) return;
  const { count, links, remark, later } = lookUp(input.value);
  warning.textContent = remark;
  completing = later?.then(show);
  results = links;
  results.forEach((link, i) => {
    Object.assign(link, { id: `search-result-${i}`, role: "option", tabIndex: -1 });
    link.addEventListener("pointermove", () => select(i));
  });
  list.replaceChildren(...results);
  list.hidden = count === 0;
  input.ariaExpanded = String(count > 0);
  if (input.value.trim() === "") status.textContent = hint;
  else if (count === 0) status.textContent = `Nothing matches. ${hint}`;
  else status.textContent = `${count} ${count === 1 ? "result" : "results"} · ↑ ↓ to choose · Enter to open`;
  select(0);
  list.scrollTop = 0;
}

/** @param {number} index */
function select(index) {
  selected = index;
  results.forEach((link, i) => (link.ariaSelected = String(i === index)));
  const link = results[index];
  if (link) input.setAttribute("aria-activedescendant", link.id);
  else input.removeAttribute("aria-activedescendant");
}

input.addEventListener("input", show);
input.addEventListener("keydown", async (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter") {
    await loading;
    await completing;
    results[selected]?.click();
  } else if ((event.key === "ArrowDown" || event.key === "ArrowUp") && results.length > 0) {
    event.preventDefault();
    select((selected + results.length + (event.key === "ArrowDown" ? 1 : -1)) % results.length);
    results[selected]?.scrollIntoView({ block: "nearest" });
  }
});
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || /** @type {Element} */ (target).closest("a")) dialog.close();
});
