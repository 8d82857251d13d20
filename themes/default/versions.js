// Versions, as readers name them and as the site's data lists them.

/** @typedef {[first: number, last: number][]} Runs Indexes of versions. */

/** @type {(runs: Runs, index: number) => boolean} */
export const within = (runs, index) => runs.some(([first, last]) => first <= index && index <= last);

/**
 * Finds a version as model.FindVersion does: by its key, a release name or "latest".
 * @param {{versions: {key: string, names?: string[]}[], listed?: boolean}} protocol
 * @param {string} text
 * @returns {number} Its index, or -1.
 */
export function findVersion({ versions, listed = true }, text) {
  /** @param {string} name */
  const plain = (name) => name.trim().toLowerCase().replaceAll(" ", "-");
  const typed = plain(text);
  if (typed === "latest") return versions.length - 1;
  const release = typed.replace(/^(v|mc)(?=\d)/, "").replace(/-r\d\.\d(-snapshot)?$/, "");
  for (const wanted of [typed, release, release.replace(/^(\d+\.\d+)\.0$/, "$1")]) {
    const keyed = versions.findIndex(({ key }) => key === wanted);
    const found = keyed >= 0 ? keyed : versions.findLastIndex(({ names }) => names?.some((name) => plain(name) === wanted));
    if (found >= 0) return found;
  }
  // A protocol that lists no versions has every number, and a page only where one changed something.
  return !listed && /^\d+$/.test(release) ? versions.findLastIndex(({ key }) => Number(key) <= Number(release)) : -1;
}
