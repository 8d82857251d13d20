// Fills the version picker, which a page holds only the nearest links of.

import { within } from "./match.js";
import { base, element, load, pageVersion, protocol } from "./page.js";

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

/** @param {HTMLDetailsElement} picker */
async function listVersions(picker) {
  /** @type {import("./index.js").Version[]} */
  const versions = await load(`/${protocol}/versions.json`);
  const root = `${base}/${protocol}/`;
  const page = location.pathname.slice(`${root}${pageVersion}/`.length);
  const runs = JSON.parse(picker.dataset.in ?? `[[0, ${versions.length}]]`);
  const links = versions.map(({ key, number, label, names }, index) => {
    const link = within(runs, index)
      ? element("a", { href: `${root}${key}/${page}` })
      : element("a", { href: root + page, class: "absent", title: "Not in this version" });
    link.append(label, names ? element("small", {}, String(number)) : "");
    if (key === pageVersion) link.ariaCurrent = "page";
    return link;
  });
  picker.querySelector("div")?.replaceChildren(...links.reverse());
}
