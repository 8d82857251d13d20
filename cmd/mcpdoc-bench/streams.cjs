// The peers of trace, and of decode on chunks.
//
//   node streams.cjs trace RELEASE     turns what a server sent into lines of JSON
//   node streams.cjs chunks RELEASE    turns each chunk's line of hex into the sum of its block states
const { createInterface } = require("node:readline");
const { createDecompressor } = require("minecraft-protocol/src/transforms/compression");
const { createSplitter } = require("minecraft-protocol/src/transforms/framing");
const { createDeserializer } = require("minecraft-protocol/src/transforms/serializer");

// These are much quicker than a replacer, and than bytes as an array of numbers.
BigInt.prototype.toJSON = function () { return this.toString(); };
Buffer.prototype.toJSON = function () { return this.toString("hex"); };

const [mode, version] = process.argv.slice(2);
const { proto, mainType } = createDeserializer({ state: "play", isServer: false, version });

function trace() {
  let pending = "";
  function flush() {
    process.stdout.write(pending);
    pending = "";
  }
  const packets = createDecompressor().on("data", (packet) => {
    if (pending === "") setImmediate(flush);
    pending += JSON.stringify(proto.parsePacketBuffer(mainType, packet).data) + "\n";
  });
  let framesOfLogin = 2; // Set Compression and Login Success
  process.stdin.pipe(createSplitter()).on("data", (frame) => {
    if (framesOfLogin > 0) framesOfLogin--;
    else packets.write(frame);
  });
}

function chunks() {
  const Column = require("prismarine-chunk")(version);
  const minY = -64, worldHeight = 384;
  createInterface({ input: process.stdin }).on("line", (hex) => {
    const column = new Column({ minY, worldHeight });
    column.load(proto.parsePacketBuffer(mainType, Buffer.from(hex, "hex")).data.params.chunkData);
    let sum = 0;
    const at = { x: 0, y: 0, z: 0 };
    for (at.y = minY; at.y < minY + worldHeight; at.y++) {
      for (at.z = 0; at.z < 16; at.z++) {
        for (at.x = 0; at.x < 16; at.x++) sum += column.getBlockStateId(at);
      }
    }
    console.log(sum);
  });
}

({ trace, chunks })[mode]();
