// Has prismarine-chunk read and write chunk columns. Standard input is a list of
// columns as JSON. One without data is first made from its sections. Each comes
// back with its data and a digest of every section's block states.

const { createHash } = require("node:crypto");
const { readFileSync } = require("node:fs");
const chunkOf = require("prismarine-chunk");
const { Vec3 } = require("vec3");

/**
 * @typedef {{
 *   release: string, mask: number, sky: boolean, full: boolean, minY: number, height: number,
 *   data?: string, sections?: number[][], digests?: string[],
 * }} Column
 */

/** @type {Map<string, any>} */
const classes = new Map();

/** @param {Column} column */
function empty({ release, minY, height, sky }) {
  if (!classes.has(release)) classes.set(release, chunkOf(release));
  const chunk = new (classes.get(release))({ minY, worldHeight: height });
  chunk.skyLightSent = sky;
  // Before 1.13 it takes 12 bits from the last ID. The game also counts states that have none, and has 13.
  chunk.maxBitsPerBlock = Math.max(chunk.maxBitsPerBlock, 13);
  return chunk;
}

/**
 * @param {Column} column
 * @param {number} index Of a block, from the bottom of the column.
 */
const position = ({ minY }, index) => new Vec3(index & 15, minY + (index >> 8), (index >> 4) & 15);

/** @param {Column} column */
function write(column) {
  const chunk = empty(column);
  column.sections?.flat().forEach((state, index) => chunk.setBlockStateId(position(column, index), state));
  if (!column.sky) for (const section of chunk.sections) if (section) section.skyLight = null;
  return chunk.dump(column.mask, column.sky).toString("base64");
}

/** @param {Column} column */
function digests(column) {
  const chunk = empty(column);
  const mask = column.release.startsWith("1.17") ? [[0, column.mask]] : column.mask;
  chunk.load(Buffer.from(column.data ?? "", "base64"), mask, column.sky, column.full);
  return Array.from({ length: column.height / 16 }, (_, section) => {
    const states = Buffer.alloc(4 * 4096);
    for (let i = 0; i < 4096; i++) states.writeUInt32BE(chunk.getBlockStateId(position(column, 4096 * section + i)) ?? 0, 4 * i);
    return createHash("sha256").update(states).digest("hex");
  });
}

/** @type {Column[]} */
const columns = JSON.parse(readFileSync(0, "utf8"));
for (const column of columns) {
  column.data ??= write(column);
  column.digests = digests(column);
}
process.stdout.write(JSON.stringify(columns.map(({ data, digests }) => ({ data, digests }))));
