// Keeps the encoder's packet in the page's address, so that a copy of the address
// shares it and a reload brings it back.

import { arrival, linkedPacket, store, stored } from "../page.js";

/** Safari allows 100 changes of the address in 30 seconds, so a change waits for a pause this long, in milliseconds. */
const pause = 350;

/** Where a change that is still waiting outlasts a reload. */
const storageKey = `mcpdoc encoder ${location.pathname}`;

export class Address {
  /** The fragment of the packet on show, or "" while that is the page's example. */
  fragment = linkedPacket();
  /** Not 0 while the address lags behind the fragment. */
  #timer = 0;

  constructor() {
    const waiting = stored("sessionStorage", storageKey);
    store("sessionStorage", storageKey, null);
    if (arrival() === "reload" && waiting !== null) this.#write("replaceState", waiting);
  }

  /**
   * Marks the page's entry in the history as having the encoder open, and follows the reader's moves from it.
   * @param {() => void} moved Called when the address has come to hold another packet.
   */
  watch(moved) {
    const follow = () => {
      this.#cancel();
      const atAnchor = location.hash !== "" && !linkedPacket();
      const fragment = atAnchor ? this.fragment : linkedPacket();
      history.replaceState({ packet: fragment }, "");
      if (fragment === this.fragment) return;
      this.fragment = fragment;
      moved();
    };
    follow();
    addEventListener("hashchange", follow);
    // The reader may be on the way to the address bar.
    addEventListener("blur", () => this.#flush());
    addEventListener("pagehide", () => this.#timer && store("sessionStorage", storageKey, this.fragment));
  }

  /** @param {string} fragment */
  replace(fragment) {
    if (fragment === this.fragment) return;
    this.fragment = fragment;
    this.#cancel();
    this.#timer = setTimeout(() => this.#flush(), pause);
  }

  /**
   * Gives a packet its own entry in the history, so that Back returns to the one before.
   * @param {string} fragment
   */
  push(fragment) {
    if (fragment === this.fragment) return;
    this.#flush();
    this.#write(this.fragment ? "pushState" : "replaceState", fragment);
  }

  #flush() {
    if (this.#timer) this.#write("replaceState", this.fragment);
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /**
   * @param {"pushState" | "replaceState"} step
   * @param {string} fragment
   */
  #write(step, fragment) {
    this.#cancel();
    this.fragment = fragment;
    history[step]({ packet: fragment }, "", location.pathname + location.search + fragment);
  }
}
