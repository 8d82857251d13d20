// The peers of decode and encode: the compiled codecs of
// node-minecraft-protocol and of bedrock-protocol.
//
//   node codec.cjs decode EDITION RELEASE        turns lines of hex into lines of JSON
//   node codec.cjs encode EDITION RELEASE        turns those back
//   node codec.cjs screen EDITION RELEASE        keeps the lines of hex that survive both
const { createInterface } = require("node:readline");

// These are much quicker than a replacer, and than bytes as an array of numbers.
BigInt.prototype.toJSON = function () { return this.toString(); };
Buffer.prototype.toJSON = function () { return this.toString("hex"); };

const editions = {
  java: (version) => require("minecraft-protocol/src/transforms/serializer").createDeserializer({ state: "play", isServer: false, version }),
  bedrock: (version) => require("bedrock-protocol/src/transforms/serializer").createDeserializer(version),
};

const [mode, edition, release] = process.argv.slice(2);
const { proto, mainType } = editions[edition](release);

const decode = (hex) => JSON.stringify(proto.parsePacketBuffer(mainType, Buffer.from(hex, "hex")).data) + "\n";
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

const answer = { decode, encode, screen }[mode];
createInterface({ input: process.stdin }).on("line", (line) => {
  if (pending === "") setImmediate(flush);
  pending += answer(line);
});
