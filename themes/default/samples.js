// Loads the sample for Netty when the reader chooses it, and keeps the choice from
// page to page. The style sheet shows the chosen one.

import { store, stored } from "./page.js";

/** @typedef {{paragraphs: string[], versions: number[][]}} Samples */

const key = "mcpdoc sample";
const choices = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".sample-apis input"));
const netty = /** @type {HTMLElement | null} */ (document.querySelector('[data-api="netty"]'));
let requested = false;

async function loadNetty() {
  const code = netty?.querySelector("code");
  if (!netty || !code || requested) return;
  requested = true;
  code.textContent = "Loading…";
  try {
    const response = await fetch(netty.dataset.src ?? "");
    /** @type {Samples} */
    const { paragraphs, versions } = await response.json();
    code.innerHTML = versions[Number(netty.dataset.index)].map((n) => paragraphs[n]).join("");
  } catch {
    requested = false;
    code.textContent = "The sample could not be loaded. Choose it again to retry.";
  }
}

function showChosen() {
  if ([...choices].some((choice) => choice.checked && choice.value === "netty")) void loadNetty();
}

for (const choice of choices) choice.addEventListener("click", showChosen);
// After Back, the browser restores the choice by itself.
addEventListener("pageshow", showChosen);

for (const choice of choices) {
  if (choice.value === stored("localStorage", key)) choice.checked = true;
  choice.addEventListener("change", () => store("localStorage", key, choice.value));
}
showChosen();
