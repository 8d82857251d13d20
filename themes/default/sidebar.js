// Lists a version's packets in the sidebar, and keeps the reader in that version.

import { filterRows, pathBelow } from "./filter.js";
import { all, base, chosenVersion, element, load, pageVersion, protocol, store, stored } from "./page.js";

/**
 * @typedef {object} PacketList
 * @property {string} label
 * @property {{title: string, items: [id: string, title: string, path: string][]}[]} groups
 */

/** A list no longer than this is shown with every group open. */
const shortList = 80;

/** The links that were made for the latest version, with the page that each leads to below it. */
const followers = /** @type {HTMLAnchorElement[]} */ (all(document, "a.follow")).flatMap((link) => {
  const page = pathBelow(link.pathname, pageVersion);
  return page === undefined ? [] : [{ link, page }];
});

/** @param {Element} sidebar */
export async function fillSidebar(sidebar) {
  /** @type {(version: string) => Promise<{version: string, list: PacketList}>} */
  const fetchList = async (version) => ({ version, list: await load(`/${protocol}/${version}/packets.json`) });
  const wanted = chosenVersion(protocol);
  // The version that was chosen may have left the site since.
  const { version, list } = await fetchList(wanted || pageVersion).catch(() => fetchList(pageVersion));
  if (wanted !== chosenVersion(protocol)) return; // a later call has the newer choice
  const root = `${base}/${protocol}/${version}/`;
  const paths = list.groups.flatMap((group) => group.items.map(([, , path]) => path));
  const pages = new Set(["", "types/", "registries/", "changes/", ...paths]);
  for (const { link, page } of followers) link.pathname = `${base}/${protocol}/${pages.has(page) ? version : pageVersion}/${page}`;

  const groups = list.groups.map(({ title, items }) => {
    const rows = items.map(([id, name, path]) => {
      const link = element("a", { href: root + path }, id && element("code", {}, id), name);
      if ([root + path, `${base}/${protocol}/${path}`].includes(location.pathname)) link.ariaCurrent = "page";
      return element("li", { "data-id": id }, link);
    });
    const group = element("details", {}, element("summary", {}, title), element("ul", {}, ...rows));
    group.open = paths.length <= shortList || group.querySelector("[aria-current]") !== null;
    group.toggleAttribute("data-open", group.open);
    return group;
  });
  const label = `Filter ${list.label}`;
  const input = element("input", { type: "search", placeholder: label, "aria-label": label, autocomplete: "off" });
  const status = element("div", { role: "status", class: "muted" });
  sidebar.querySelector(".packet-list")?.remove();
  const scroller = sidebar.appendChild(element("div", { class: "packet-list" }, input, status, ...groups));
  filterRows(input, status, groups, version);
  keepPlace(scroller);
}

/**
 * Shows the current packet, at the height at which it was clicked if it was.
 * @param {Element} list
 */
function keepPlace(list) {
  const key = "mcpdoc sidebar";
  const current = list.querySelector("[aria-current]");
  const top = current?.getBoundingClientRect().top ?? 0;
  const clicked = Number(stored("sessionStorage", key));
  store("sessionStorage", key, null);
  if (current && (clicked || top > innerHeight - 40)) list.scrollTop += top - (clicked || innerHeight / 2);
  list.addEventListener("click", ({ target }) => {
    const link = /** @type {Element} */ (target).closest("a");
    if (link) store("sessionStorage", key, String(link.getBoundingClientRect().top));
  });
}
