// Changes to the page that touch it only where it differs, so that focus,
// carets and open menus survive a redraw.

import { element } from "../page.js";

/**
 * @param {Element} parent
 * @param {(Element | false | undefined)[]} wanted
 */
export function setChildren(parent, wanted) {
  const children = wanted.filter((child) => child instanceof Element);
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {Element} target
 * @param {string} name
 * @param {string | false | undefined} value Anything but a string removes the attribute.
 */
export function setAttribute(target, name, value) {
  if (typeof value !== "string") target.removeAttribute(name);
  else if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/**
 * Makes an element hold a span for each piece, with the spans that it has.
 * @param {Element} parent
 * @param {{text: string, class?: string, offset?: number}[]} pieces
 */
export function setSpans(parent, pieces) {
  const spans = [...parent.children];
  for (const spare of spans.splice(pieces.length)) spare.remove();
  pieces.forEach((piece, i) => {
    const span = spans[i] ?? parent.appendChild(element("span", {}));
    setAttribute(span, "class", piece.class);
    setAttribute(span, "data-offset", piece.offset?.toString());
    setText(span, piece.text);
  });
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
export function button(text, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", action);
  return made;
}

/** @param {import("./client.js").Choice[]} choices */
export const options = (choices) => choices.map(({ value, label }) => element("option", { value }, label));

/** The attributes of a box for text that is no prose. */
export const verbatim = { spellcheck: "false", autocomplete: "off", autocapitalize: "off", autocorrect: "off" };
