// Links the bytes of the worked example with its rows, and turns it into the
// encoder when the reader touches it or the address holds a packet. The encoder
// is loaded as the example nears the screen, so that it is there by then.

import { all, linkedPacket } from "./page.js";

const example = document.querySelector(".example");

if (example instanceof HTMLElement) {
  const button = /** @type {HTMLButtonElement} */ (example.querySelector("button"));
  const chips = all(example, ".strip code");
  const rows = all(example, "tbody tr").filter((row) => row.querySelector("code"));
  const untouched = new AbortController();
  const { signal } = untouched;

  /** @param {Event} event */
  const rowAt = (event) => {
    const target = /** @type {Element} */ (event.target);
    return target.closest("tr") ?? rows[chips.findIndex((chip) => chip.contains(target))];
  };

  /** @param {Element | undefined} lit */
  const light = (lit) => rows.forEach((row, i) => [row, chips[i]].forEach((part) => part?.classList.toggle("lit", row === lit)));

  /** @type {Promise<import("./encoder/editor.js").Editor> | undefined} */
  let prepared;
  const prepare = () => {
    // The first needs the second, and would ask for it only a round trip later.
    prepared ??= Promise.all([import("./encoder/page.js"), import("./encoder/client.js")]).then(([page]) => page.prepare(example));
    prepared.catch(() => (prepared = undefined)); // a click tries again, and shows the reason
    return prepared;
  };

  /** What the reader pasted while the encoder was loading. */
  let pasted = "";

  /** Returns the encoder once it is in place, unless it failed or was already on its way. */
  const open = async () => {
    if (example.ariaBusy) return undefined;
    example.ariaBusy = "true";
    button.textContent = "Loading…";
    try {
      const editor = await prepare();
      untouched.abort();
      editor.mount();
      editor.paste(pasted);
      return editor;
    } catch (error) {
      button.textContent = "Try again";
      /** @type {Element} */ (button.previousElementSibling).textContent = `Cannot load the encoder: ${/** @type {Error} */ (error).message}`;
      return undefined;
    } finally {
      example.ariaBusy = null;
    }
  };

  example.addEventListener("pointerover", (event) => light(rowAt(event)), { signal });
  example.addEventListener("pointerleave", () => light(undefined), { signal });
  example.addEventListener("click", async (event) => {
    // A reader who is selecting the bytes wants them to stay.
    if (event.target !== button && !getSelection()?.isCollapsed) return;
    const path = rowAt(event)?.dataset.path ?? "";
    (await open())?.select(path);
  }, { signal });
  document.addEventListener("paste", ({ clipboardData }) => {
    if (example.ariaBusy && document.activeElement === button) pasted = clipboardData?.getData("text/plain") ?? "";
  }, { signal });

  const followLink = async () => {
    if (linkedPacket() && await open()) example.closest("section")?.scrollIntoView();
  };
  addEventListener("hashchange", followLink, { signal });
  // After a reload or Back, the browser keeps the reader's place.
  const wasOpen = history.state?.packet !== undefined;
  if (wasOpen) open();
  else followLink();

  const nearing = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    nearing.disconnect();
    prepare();
  }, { rootMargin: "200px" });
  nearing.observe(example);
}
