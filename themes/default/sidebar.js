// Lists a version's packets in the sidebar, and keeps the reader in that version.

import { filterRows } from "./filter.js";
import { base, chosenVersion, element, load, pageVersion, protocol } from "./page.js";

/**
 * @typedef {object} PacketList
 * @property {string} label
 * @property {{title: string, items: [id: string, title: string, path: string][]}[]} groups
 */

/** A list no longer than this is shown with every group open. */
const shortList = 80;

/** @param {Element} sidebar */
export async function fillSidebar(sidebar) {
  /** @param {string} version */
  const fetchList = async (version) => ({
    version,
    root: `${base}/${protocol}/${version}/`,
    list: /** @type {PacketList} */ (await load(`/${protocol}/${version}/packets.json`)),
  });
  // The version that was chosen may have left the site since.
  const { version, root, list } = await fetchList(chosenVersion(protocol) || pageVersion).catch(() => fetchList(pageVersion));
  const paths = list.groups.flatMap((group) => group.items.map(([, , path]) => path));
  follow(root, new Set(["", "types/", "registries/", "changes/", ...paths]));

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
  const scroller = sidebar.appendChild(element("div", { class: "packet-list" }, input, status, ...groups));
  filterRows(input, status, groups, version);
  keepPlace(scroller);
}

/**
 * Points links that were made for the latest version at the reader's own.
 * @param {string} root
 * @param {Set<string>} pages The paths that exist below it.
 */
function follow(root, pages) {
  const made = `${base}/${protocol}/${pageVersion}/`;
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a.follow"))) {
    const page = link.pathname.slice(made.length);
    if (link.pathname.startsWith(made) && pages.has(page)) link.pathname = root + page;
  }
}

/**
 * Shows the current packet, at the height at which it was clicked if it was.
 * @param {Element} list
 */
function keepPlace(list) {
  const current = list.querySelector("[aria-current]");
  const top = current?.getBoundingClientRect().top ?? 0;
  try {
    const clicked = Number(sessionStorage.getItem("mcpdoc sidebar"));
    sessionStorage.removeItem("mcpdoc sidebar");
    if (current && (clicked || top > innerHeight - 40)) list.scrollTop += top - (clicked || innerHeight / 2);
    list.addEventListener("click", ({ target }) => {
      const link = /** @type {Element} */ (target).closest("a");
      if (link) sessionStorage.setItem("mcpdoc sidebar", String(link.getBoundingClientRect().top));
    });
  } catch {
    // The browser forbids storage, so the list starts at its top.
  }
}
