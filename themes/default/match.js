// How typed text is compared with names and IDs, in search and in filters alike.

/**
 * Drops case, spaces and punctuation.
 * @param {string} text
 */
export const fold = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/**
 * Reads a packet ID: 24, 0x18, or hex with a letter in it, such as 1a.
 * @param {string} text
 * @returns {number} NaN if it is none.
 */
export function readID(text) {
  if (/^(\d+|0x[\da-f]+)$/i.test(text)) return Number(text);
  return /^\d[a-f]$/i.test(text) ? parseInt(text, 16) : NaN;
}

/**
 * @param {[number, number][]} runs The first and last version index of each run.
 * @param {number} index
 */
export const within = (runs, index) => runs.some(([first, last]) => first <= index && index <= last);

/**
 * Hides the rows, marked by data-names, that do not match what is typed, and
 * the groups that are left empty. Enter opens a sole match.
 * @param {HTMLInputElement} input
 * @param {Element} status
 * @param {HTMLElement[]} groups
 */
export function filterRows(input, status, groups) {
  const lists = groups.map((group) => ({
    group,
    rows: [.../** @type {NodeListOf<HTMLElement>} */ (group.querySelectorAll("[data-names]"))],
  }));
  /** @type {HTMLElement[]} */
  let shown = [];
  const apply = () => {
    const text = input.value.trim();
    const id = readID(text);
    const words = text.split(/\s+/).map(fold);
    /** @param {HTMLElement} row */
    const matches = ({ dataset }) =>
      Number.isNaN(id) || !dataset.id
        ? (dataset.names ?? "").split(",").some((name) => words.every((word) => fold(name).includes(word)))
        : Number(dataset.id) === id;
    for (const { group, rows } of lists) {
      for (const row of rows) row.hidden = !matches(row);
      group.hidden = rows.every((row) => row.hidden);
      if (group instanceof HTMLDetailsElement) group.open = text !== "" || "open" in group.dataset;
    }
    shown = lists.flatMap(({ rows }) => rows.filter((row) => !row.hidden));
    status.textContent = text && `${shown.length || "No"} ${shown.length === 1 ? "match" : "matches"}`;
  };
  input.addEventListener("input", apply);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && shown.length === 1) shown[0]?.querySelector("a")?.click();
  });
  if (input.value) apply();
}
