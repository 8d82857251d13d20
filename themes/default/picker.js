// Fills the version picker, which a page holds only the nearest links of.

import { base, element, load, pageVersion, protocol } from "./page.js";
import { within } from "./versions.js";

/** @param {HTMLDetailsElement} picker */
export function enhancePicker(picker) {
  /** @type {Promise<void> | undefined} */
  let filling;
  const fill = () => {
    filling ??= listVersions(picker).catch(() => {
      filling = undefined; // The page's own links stay until a later try.
    });
  };
  for (const event of ["pointerenter", "focusin", "toggle"]) picker.addEventListener(event, fill);
  for (const event of ["pointerover", "focusin", "click"]) picker.parentElement?.addEventListener(event, keepPlace);
  document.addEventListener("click", (event) => {
    if (!event.composedPath().includes(picker)) picker.open = false;
  });
  picker.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !picker.contains(relatedTarget)) picker.open = false;
  });
  picker.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    picker.open = false;
    picker.querySelector("summary")?.focus();
  });
}

/**
 * Gives a link to this page in another version the reader's anchor and filter. The encoder's bytes stay behind.
 * @param {Event} event
 */
function keepPlace({ target }) {
  const link = /** @type {Element} */ (target).closest(".picker a:not(.absent), a.outdated");
  const page = location.pathname.slice(`${base}/${protocol}/${pageVersion}`.length);
  if (!(link instanceof HTMLAnchorElement) || link.pathname.slice(`${base}/${protocol}/`.length).replace(/^[^/]*/, "") !== page) return;
  link.search = location.search;
  link.hash = location.hash.includes("=") ? "" : location.hash;
}

/** @param {HTMLDetailsElement} picker */
async function listVersions(picker) {
  /** @type {import("./match.js").Version[]} */
  const versions = await load(`/${protocol}/versions.json`);
  const root = `${base}/${protocol}/`;
  const page = location.pathname.slice(`${root}${pageVersion}/`.length);
  const runs = JSON.parse(picker.dataset.in ?? `[[0, ${versions.length}]]`);
  const links = versions.map(({ key, number, label, names }, index) => {
    const link = within(runs, index)
      ? element("a", { href: `${root}${key}/${page}` })
      : element("a", { href: `${root}${page}?version=${key}`, class: "absent", title: `Not in ${label}` });
    link.append(label, names ? element("small", {}, String(number)) : "");
    if (key === pageVersion) link.ariaCurrent = "page";
    return link;
  });
  picker.querySelector("div")?.replaceChildren(...links.reverse());
}
