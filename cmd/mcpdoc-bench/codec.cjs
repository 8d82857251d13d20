// The peer of the codec: node-minecraft-protocol's compiled serializers.
//
//   node codec.cjs screen CAPTURES                  says which captures it can round-trip
//   node codec.cjs measure CAPTURES ROUNDS MILLIS   times them, as codec.go does
//   node codec.cjs decode RELEASE                   turns lines of hex into lines of JSON
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { createDeserializer } = require("minecraft-protocol/src/transforms/serializer");

const compile = (version) => createDeserializer({ state: "play", isServer: false, version }).proto;

function report(file, study) {
  const results = JSON.parse(readFileSync(file, "utf8")).map(({ Release, Packets }) =>
    study(compile(Release), Packets.map((text) => Buffer.from(text, "base64"))));
  process.stdout.write(JSON.stringify(results));
}

function roundTrips(proto, bytes) {
  try {
    return proto.createPacketBuffer("packet", proto.parsePacketBuffer("packet", bytes).data).equals(bytes);
  } catch {
    return false;
  }
}

function screen(file) {
  report(file, (proto, packets) => packets.map((bytes) => roundTrips(proto, bytes)));
}

function measure(file, rounds, millis) {
  const bestPass = (items, work) => {
    let best = Infinity;
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      let passes = 0;
      for (; passes === 0 || performance.now() - start < millis; passes++) {
        for (const item of items) work(item);
      }
      best = Math.min(best, (performance.now() - start) / passes / 1000);
    }
    return best;
  };
  report(file, (proto, packets) => {
    const values = packets.map((bytes) => proto.parsePacketBuffer("packet", bytes).data);
    return {
      Decode: bestPass(packets, (bytes) => proto.parsePacketBuffer("packet", bytes)),
      Encode: bestPass(values, (value) => proto.createPacketBuffer("packet", value)),
    };
  });
}

function decode(release) {
  // These are much quicker than a replacer, and than bytes as an array of numbers.
  BigInt.prototype.toJSON = function () { return this.toString(); };
  Buffer.prototype.toJSON = function () { return this.toString("hex"); };
  const proto = compile(release);
  let pending = "";
  const flush = () => {
    process.stdout.write(pending);
    pending = "";
  };
  createInterface({ input: process.stdin }).on("line", (line) => {
    if (pending === "") setImmediate(flush);
    pending += JSON.stringify(proto.parsePacketBuffer("packet", Buffer.from(line, "hex")).data) + "\n";
  });
}

const [mode, subject, ...numbers] = process.argv.slice(2);
({ screen, measure, decode })[mode](subject, ...numbers.map(Number));
