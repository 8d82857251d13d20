// What the other modules need to know of the page that they run on.

/** The path under which the site is hosted, with no final slash. */
export const base = document.documentElement.dataset.base ?? "";

const links = document.querySelector(".protocol-links");

/** The name of the protocol that the page belongs to, or "". */
export const protocol = links?.getAttribute("data-protocol") ?? "";

/** The key, usually the number, of the page's version or, if it has none, of the latest. */
export const pageVersion = links?.getAttribute("data-version") ?? "";

export const hasVersion = document.querySelector(".picker") !== null;

/**
 * The version of a protocol that the reader last looked at, or "".
 * @param {string} name
 */
export function chosenVersion(name) {
  if (hasVersion && name === protocol) return pageVersion;
  try {
    return localStorage.getItem(`mcpdoc ${base}/${name}`) ?? "";
  } catch {
    return ""; // The browser forbids storage, so no choice is kept.
  }
}

export function rememberVersion() {
  try {
    if (hasVersion) localStorage.setItem(`mcpdoc ${base}/${protocol}`, pageVersion);
  } catch {
    // As above.
  }
}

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
