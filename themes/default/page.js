// What all other modules need: facts of the page that they run on, its storage, files of
// the site, and elements. It is one module because every page loads it.

/** The path under which the site is hosted, with no final slash. */
export const base = document.documentElement.dataset.base ?? "";

const links = document.querySelector(".protocol-links");

/** The name of the protocol that the page belongs to, or "". */
export const protocol = links?.getAttribute("data-protocol") ?? "";

/** The key, usually the number, of the page's version or, if it has none, of the latest. */
export const pageVersion = links?.getAttribute("data-version") ?? "";

/** The version that the page is showing, or "" if it is about all of them. */
let shownVersion = document.querySelector(".picker") ? pageVersion : "";

/**
 * The version of a protocol that the reader is looking at or last looked at, or "".
 * @param {string} name
 */
export const chosenVersion = (name) => (name === protocol && shownVersion) || (stored("localStorage", `mcpdoc ${base}/${name}`) ?? "");

export function rememberVersion() {
  if (shownVersion) store("localStorage", `mcpdoc ${base}/${protocol}`, shownVersion);
}

/**
 * Tells the sidebar and the search that a page about all versions has been turned to one.
 * @param {string} key
 */
export function turnToVersion(key) {
  if (key === shownVersion) return;
  shownVersion = key;
  rememberVersion();
  dispatchEvent(new Event("versionchange"));
}

/** @typedef {"localStorage" | "sessionStorage"} Area A browser may forbid either, and then nothing is kept. */

/** @type {(area: Area, key: string) => string | null} */
export function stored(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** @type {(area: Area, key: string, value: string | null) => void} With null, it forgets. */
export function store(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, value);
  } catch {
    // See Area.
  }
}

/** How the reader came to the page: "navigate", "reload" or "back_forward". */
export const arrival = () => /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type;

/**
 * @param {string} path A path of the site, without the base.
 * @returns {Promise<any>}
 */
export async function load(path) {
  const response = await fetch(base + path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

/**
 * Has a loader download each address once. One that failed is tried again at the next call.
 * @template Result
 * @param {(address: string) => Promise<Result>} loader
 * @returns {typeof loader}
 */
export function cached(loader) {
  /** @type {Map<string, Promise<Result>>} */
  const results = new Map();
  return (address) => {
    const result = results.get(address) ?? loader(address);
    results.set(address, result);
    result.catch(() => results.delete(address));
    return result;
  };
}

/** @param {string} id That of an element which the page is sure to have. */
export const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {<Found extends Element = HTMLElement>(parent: ParentNode, selector: string) => Found[]} */
export const all = (parent, selector) => /** @type {any[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * Makes an element. Strings among its children are text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} text A part of an address. It stays as it is if its escapes are broken. */
export function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The fragment that holds the encoder's packet, or "". While the address names an
 * anchor instead, the page's entry in the history keeps it.
 * @returns {string}
 */
export const linkedPacket = () => (/[#&]hex=/.test(location.hash) ? location.hash : history.state?.packet ?? "");
