// Chooses the form of a batch, and which of its packets is on show.

import { element } from "../page.js";
import { options } from "./dom.js";

/** @import { Send, View } from "./client.js" */

/** @type {(name: string, labels: Record<string, string>) => HTMLSelectElement} */
const menu = (name, labels) => element("select", { name }, ...options(Object.entries(labels).map(([value, label]) => ({ value, label }))));

export class BatchSettings {
  #packet = menu("packet", {});
  #compression = menu("compression", { deflate: "Deflate", snappy: "Snappy", none: "None", off: "Not yet agreed" });
  #transport = menu("transport", { raknet: "RakNet", nethernet: "NetherNet" });
  #packetLabel = element("label", {}, "Packet ", this.#packet);
  #formLabels = [element("label", {}, "Compression ", this.#compression), element("label", {}, "Transport ", this.#transport)];

  /** @param {Send} send */
  constructor(send) {
    for (const select of [this.#packet, this.#compression, this.#transport]) {
      select.addEventListener("change", () =>
        send({ op: "batch", compression: this.#compression.value, transport: this.#transport.value, packet: this.#packet.value }));
    }
  }

  /**
   * @param {View["batch"]} batch
   * @returns {HTMLElement[]} The controls to show.
   */
  draw(batch) {
    if (!batch) return [];
    const packets = batch.packets ?? [];
    this.#packet.replaceChildren(...options(packets));
    this.#packet.value = batch.packet;
    this.#compression.value = batch.compression;
    this.#transport.value = batch.transport;
    return packets.length > 1 ? [this.#packetLabel, ...this.#formLabels] : this.#formLabels;
  }
}
