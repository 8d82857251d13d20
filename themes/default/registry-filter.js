// Filters the IDs of a registry. Hundreds of blocks share each shape, so a word is
// looked for in the names and in the shapes, and never in 35,000 whole states.

/** @import { Entry, Shape } from "./ledger.js" */
/** @typedef {{entry: Entry, states: number[]}} Match The states are indexes. An entry whose states are not spelled has only the first. */

/**
 * Keeps the IDs whose name and properties hold every word. The one of that number,
 * or those of exactly that name, come first.
 * @param {Entry[]} entries
 * @param {string} text
 * @param {string} namespace
 * @returns {Match[]}
 */
export function matching(entries, text, namespace) {
  const typed = text.trim().toLowerCase();
  const words = typed.replace(`${namespace}:`, "").split(/[\s,[\]]+/).filter(Boolean);
  const id = /^(-?\d+|0x[\da-f]+)$/.test(typed) ? Number(typed) : NaN;
  const wholeName = words.filter((word) => !word.includes("=")).join("_");
  const statesWith = stateFinder();
  /** @type {Match[][]} */
  const [exact, others] = [[], []];
  for (const entry of entries) {
    const name = entry.name.toLowerCase();
    const lacking = words.filter((word) => !name.includes(word));
    if (entry.first <= id && id <= entry.last) {
      exact.push({ entry, states: [entry.shape.states ? id - entry.first : 0] });
    } else if (Number.isNaN(id) || lacking.length === 0) { // a number among the properties is not what was meant
      (name === wholeName ? exact : others).push({ entry, states: statesWith(entry.shape, lacking) });
    }
  }
  return exact.concat(others);
}

/** Returns a function that lists the states of a shape that hold some words, and remembers its answers. */
function stateFinder() {
  /** @type {Map<Shape, Map<string, number[]>>} */
  const known = new Map();
  return (/** @type {Shape} */ shape, /** @type {string[]} */ words) => {
    const answers = known.get(shape) ?? new Map();
    known.set(shape, answers);
    const question = words.join(" ");
    if (!answers.has(question)) {
      const states = shape.states ?? [""];
      answers.set(question, [...states.keys()].filter((i) => words.every((word) => states[i].toLowerCase().includes(word))));
    }
    return /** @type {number[]} */ (answers.get(question));
  };
}
