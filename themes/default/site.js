// Adds to every page what needs a script. Each page can be read without it.

import { filterRows } from "./filter.js";
import { all, base, element, protocol, rememberVersion } from "./page.js";
import { enhancePicker } from "./picker.js";
import { open as openSearch } from "./search.js";
import { fillSidebar } from "./sidebar.js";

document.querySelector(".search-button")?.addEventListener("click", openSearch);
document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select, [contenteditable]");
  const modified = event.ctrlKey || event.metaKey;
  if (modified ? event.key.toLowerCase() === "k" && !event.altKey : event.key === "/" && !typing) {
    event.preventDefault();
    openSearch();
  }
});

// Not once only: a page that Back restores does not run its scripts again.
addEventListener("pageshow", rememberVersion);
rememberVersion();

for (const link of /** @type {HTMLAnchorElement[]} */ (all(document, ".masthead nav a, .protocol-links li a"))) {
  const isSection = link.closest(".masthead") && link.pathname !== `${base}/`;
  const here = isSection ? location.pathname.startsWith(link.pathname) : location.pathname === link.pathname;
  if (here && link.origin === location.origin) link.ariaCurrent = isSection ? "true" : "page";
}

for (const block of navigator.clipboard ? document.querySelectorAll(".code") : []) {
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    const text = block.querySelector("pre")?.textContent ?? "";
    button.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "Cannot copy");
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  block.append(button);
}

const picker = document.querySelector(".picker");
if (picker instanceof HTMLDetailsElement) enhancePicker(picker);

const filter = document.querySelector(".list-filter input");
if (document.querySelector(".list-filter + .fields")) import("./field-filter.js");
else if (filter instanceof HTMLInputElement && filter.nextElementSibling) {
  filterRows(filter, filter.nextElementSibling, all(document, "[data-group]"));
}

const sidebar = document.querySelector(".sidebar");
if (sidebar && protocol) {
  // If the list cannot be loaded, the sidebar still has the page's own links.
  const fill = () => fillSidebar(sidebar).catch(console.warn);
  addEventListener("versionchange", fill);
  fill();
}
