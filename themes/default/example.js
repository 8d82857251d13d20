// Links the bytes of the worked example with its rows, and turns it into the
// encoder when the reader touches it or the address holds a packet.

import { linkedPacket } from "./page.js";

const example = document.querySelector(".example");

if (example instanceof HTMLElement) {
  const button = /** @type {HTMLButtonElement} */ (example.querySelector("button"));
  const chips = [...example.querySelectorAll(".strip code")];
  const rows = [.../** @type {NodeListOf<HTMLElement>} */ (example.querySelectorAll("tbody tr"))].filter((row) => row.querySelector("code"));
  const untouched = new AbortController();
  const { signal } = untouched;

  /** @param {Event} event */
  const rowAt = (event) => {
    const target = /** @type {Element} */ (event.target);
    return target.closest("tr") ?? rows[chips.findIndex((chip) => chip.contains(target))];
  };

  /** @param {Element | undefined} lit */
  const light = (lit) => rows.forEach((row, i) => [row, chips[i]].forEach((part) => part?.classList.toggle("lit", row === lit)));

  /** @param {string | undefined} focus The path of the field to edit, or "" for the first. */
  const start = async (focus) => {
    if (example.ariaBusy) return;
    example.ariaBusy = "true";
    button.textContent = "Loading…";
    try {
      const { replaceExample } = await import("./encoder/page.js");
      await replaceExample(example, focus);
      untouched.abort();
    } catch (error) {
      button.textContent = "Try again";
      /** @type {Element} */ (button.previousElementSibling).textContent = `Cannot load the encoder: ${/** @type {Error} */ (error).message}`;
    }
    example.ariaBusy = null;
  };

  const followLink = () => linkedPacket() && start(undefined);

  example.addEventListener("pointerover", (event) => light(rowAt(event)), { signal });
  example.addEventListener("pointerleave", () => light(undefined), { signal });
  example.addEventListener("click", (event) => {
    // A reader who is selecting the bytes wants them to stay.
    if (event.target === button || getSelection()?.isCollapsed) start(rowAt(event)?.dataset.path ?? "");
  }, { signal });
  addEventListener("hashchange", followLink, { signal });
  followLink();
}
