// The controls of the form. Each shows a text, and reports the reader's.

import { element } from "../page.js";
import { Completions } from "./completions.js";
import { options, verbatim } from "./dom.js";

/** @import { Choice, Row } from "./client.js" */
/** @typedef {{element: HTMLElement, show: (text: string) => void, completions?: Completions}} Control */
/** @typedef {(text: string) => void} Edited */

/**
 * @param {Row["control"]} kind
 * @param {Choice[]} choices
 * @param {Edited} edited
 * @returns {Control}
 */
export function makeControl(kind, choices, edited) {
  switch (kind) {
    case "switch": return toggle(edited);
    case "choice": return menu(choices, edited);
    case "flags": return flags(choices, edited);
    case "name": return nameBox(element("input", verbatim), edited);
    case "lines": return textBox(element("textarea", { rows: "1", ...verbatim }), edited);
    default: return textBox(element("input", verbatim), edited);
  }
}

/**
 * While the reader is typing, the box keeps their spelling of the value.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {Edited} edited
 */
function textBox(box, edited) {
  /** The text of the last view. */
  let latest = "";
  /** The reader has typed since that view. */
  let unanswered = false;
  // A text box turns each carriage return into a line feed, so it is given a sign for them.
  let signed = false;
  const settle = () => {
    if (!unanswered && document.activeElement !== box && box.value !== latest) box.value = latest;
  };
  box.addEventListener("input", () => {
    unanswered = true;
    edited(signed ? box.value.replaceAll("␍", "\r") : box.value);
  });
  box.addEventListener("blur", settle);
  return {
    element: box,
    show(/** @type {string} */ value) {
      signed = !value.includes("␍") && (signed || value.includes("\r"));
      const text = signed ? value.replaceAll("\r", "␍") : value;
      if (!unanswered && text !== latest) box.value = text;
      latest = text;
      unanswered = false;
      settle();
    },
  };
}

/**
 * @param {HTMLInputElement} box
 * @param {Edited} edited
 */
const nameBox = (box, edited) => ({ ...textBox(box, edited), completions: new Completions(box) });

/** @param {Edited} edited */
function toggle(edited) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => edited(String(box.checked)));
  return { element: box, show: (/** @type {string} */ text) => void (box.checked = text === "true") };
}

/**
 * @param {Choice[]} choices
 * @param {Edited} edited
 */
function menu(choices, edited) {
  const select = element("select", {}, ...options(choices));
  select.addEventListener("change", () => edited(select.value));
  return {
    element: select,
    show(/** @type {string} */ value) {
      select.value = value;
      if (select.selectedIndex < 0) select.append(new Option(`unknown (${value})`, value, false, true));
    },
  };
}

/**
 * @param {Choice[]} choices
 * @param {Edited} edited
 */
function flags(choices, edited) {
  const box = (/** @type {string} */ value) => element("label", {}, element("input", { type: "checkbox", value }), value);
  const group = element("span", { class: "flags", role: "group" }, ...choices.map(({ value }) => box(value)));
  const boxes = () => [...group.querySelectorAll("input")];
  group.addEventListener("change", () => edited(boxes().filter(({ checked }) => checked).map(({ value }) => value).join()));
  return {
    element: group,
    show(/** @type {string} */ text) {
      const set = text.split(",").filter(Boolean);
      // Bits that have no name come as one number, and get a box too.
      group.append(...set.filter((name) => !boxes().some(({ value }) => value === name)).map(box));
      for (const input of boxes()) input.checked = set.includes(input.value);
    },
  };
}
