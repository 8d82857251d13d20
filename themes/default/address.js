// Keeps the address in step with a filter or a menu. Safari refuses more than a hundred
// changes in half a minute, so those that come quickly are merged, and nothing waits for them.

const pause = 400;

/** @type {URL | undefined} What the address is about to be. */
let waiting;
let timer = 0;

/** The address, with any change that still waits. */
export const address = () => new URL(waiting ?? location.href);

/**
 * Changes the current entry of the history.
 * @param {URL} url
 */
export function rewrite(url) {
  waiting = url;
  if (!timer) writeAndPause();
}

/**
 * @param {string} key
 * @param {string} value An empty one removes the key.
 */
export function remember(key, value) {
  const url = address();
  if (value) url.searchParams.set(key, value);
  else url.searchParams.delete(key);
  rewrite(url);
}

/**
 * Adds an entry to the history.
 * @param {URL} url
 */
export function advance(url) {
  flush();
  write("pushState", url);
}

export function flush() {
  if (waiting) write("replaceState", waiting);
}

function writeAndPause() {
  timer = waiting ? setTimeout(writeAndPause, pause) : 0;
  flush();
}

/** @type {(step: "pushState" | "replaceState", url: URL) => void} */
function write(step, url) {
  try {
    if (url.href !== location.href) history[step](null, "", url);
    waiting = undefined;
  } catch {
    // The browser has had too many, so this one waits for the next turn.
    waiting = url;
    timer ||= setTimeout(writeAndPause, pause);
  }
}

// The address is whole before the reader can copy it or leave.
for (const event of ["click", "focusout", "pagehide"]) addEventListener(event, flush, true);
addEventListener("popstate", () => (waiting = undefined));
