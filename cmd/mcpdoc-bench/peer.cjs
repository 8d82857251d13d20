// The peers of decode, encode and trace: the compiled codecs of
// node-minecraft-protocol and of bedrock-protocol, and prismarine-chunk.
//
//   node peer.cjs decode EDITION RELEASE    turns lines of hex into lines of JSON
//   node peer.cjs encode EDITION RELEASE    turns those back
//   node peer.cjs screen EDITION RELEASE    keeps the lines of hex that survive both
//   node peer.cjs trace java RELEASE        turns what a server sent into lines of JSON
//   node peer.cjs chunks java RELEASE       turns each chunk's line of hex into the sum of its block states
//
// Each job loads only the modules that it needs, as that is part of its time.
const { createInterface } = require("node:readline");

// These are much quicker than a replacer, and than bytes as an array of numbers.
BigInt.prototype.toJSON = function () { return this.toString(); };
Buffer.prototype.toJSON = function () { return this.toString("hex"); };

const editions = {
  java: (version) => require("minecraft-protocol/src/transforms/serializer").createDeserializer({ state: "play", isServer: false, version }),
  bedrock: (version) => require("bedrock-protocol/src/transforms/serializer").createDeserializer(version),
};

const [job, edition, release] = process.argv.slice(2);
const { proto, mainType } = editions[edition](release);

const parse = (packet) => proto.parsePacketBuffer(mainType, packet).data;
const decode = (hex) => JSON.stringify(parse(Buffer.from(hex, "hex"))) + "\n";
const encode = (json) => proto.createPacketBuffer(mainType, JSON.parse(json)).toString("hex") + "\n";

// Reviving bytes and 64-bit numbers would slow the peer, so packets that need that are left out.
function screen(hex) {
  try {
    return encode(decode(hex)) === hex + "\n" ? hex + "\n" : "";
  } catch {
    return "";
  }
}

let pending = "";
function flush() {
  process.stdout.write(pending);
  pending = "";
}

function print(text) {
  if (pending === "") setImmediate(flush);
  pending += text;
}

const answerLines = (answer) => createInterface({ input: process.stdin }).on("line", (line) => print(answer(line)));

function trace() {
  const { createDecompressor } = require("minecraft-protocol/src/transforms/compression");
  const { createSplitter } = require("minecraft-protocol/src/transforms/framing");
  const packets = createDecompressor().on("data", (packet) => print(JSON.stringify(parse(packet)) + "\n"));
  let framesOfLogin = 2; // Set Compression and Login Success
  process.stdin.pipe(createSplitter()).on("data", (frame) => {
    if (framesOfLogin > 0) framesOfLogin--;
    else packets.write(frame);
  });
}

function chunks() {
  const Column = require("prismarine-chunk")(release);
  const minY = -64, worldHeight = 384;
  answerLines((hex) => {
    const column = new Column({ minY, worldHeight });
    column.load(parse(Buffer.from(hex, "hex")).params.chunkData);
    let sum = 0;
    const at = { x: 0, y: 0, z: 0 };
    for (at.y = minY; at.y < minY + worldHeight; at.y++) {
      for (at.z = 0; at.z < 16; at.z++) {
        for (at.x = 0; at.x < 16; at.x++) sum += column.getBlockStateId(at);
      }
    }
    return sum + "\n";
  });
}

const jobs = {
  decode: () => answerLines(decode),
  encode: () => answerLines(encode),
  screen: () => answerLines(screen),
  trace,
  chunks,
};
jobs[job]();
