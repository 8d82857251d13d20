// Reads packets as node-minecraft-protocol does, and reports each primitive that it read.
//
// The first line written lists the packets of every version. After that, each line
// read is a request, {version, packet, bodies}, and is answered with one line.
'use strict'

const { createHash } = require('node:crypto')
const { createInterface } = require('node:readline')
const { tracingReader } = require('./trace.cjs')

const data = 'minecraft-data/minecraft-data/data/'
const states = { handshaking: 'handshake', status: 'status', login: 'login', configuration: 'configuration', play: 'play' }
const directions = { toClient: 'clientbound', toServer: 'serverbound' }

/** A hash of a type and of all the types that it names. */
function layoutHash (types, root) {
  const reached = new Set([root])
  const hash = createHash('sha256')
  for (const name of reached) {
    const json = JSON.stringify(types[name] ?? name)
    hash.update(json)
    for (const [, word] of json.matchAll(/"(\w+)"/g)) {
      if (Object.hasOwn(types, word)) reached.add(word)
    }
  }
  return hash.digest('hex').slice(0, 16)
}

function listPackets (protocol) {
  const packets = []
  for (const state of Object.keys(states).filter(name => name in protocol)) {
    for (const direction of Object.keys(directions)) {
      const types = { ...protocol[state][direction].types, ...protocol.types }
      const [ids, bodies] = types.packet[1].map(field => field.type[1])
      let reader
      for (const [id, name] of Object.entries(ids.mappings)) {
        const type = bodies.fields[name] ?? 'void'
        packets.push({
          state: states[state],
          to: directions[direction],
          id: Number(id),
          name,
          layout: layoutHash(types, type),
          read: body => (reader ??= tracingReader(protocol, [state, direction]))(type, body)
        })
      }
    }
  }
  return packets
}

const versions = {}
for (const [release, paths] of Object.entries(require(data + 'dataPaths.json').pc)) {
  if (/^[\d.]+$/.test(release) && paths.protocol) {
    const { version } = require(`${data}${paths.version}/version.json`)
    versions[version] ??= listPackets(require(`${data}${paths.protocol}/protocol.json`))
  }
}
console.log(JSON.stringify(versions))

createInterface({ input: process.stdin }).on('line', line => {
  const { version, packet, bodies } = JSON.parse(line)
  const { read } = versions[version][packet]
  console.log(JSON.stringify(bodies.map(body => read(Buffer.from(body, 'base64')))))
})
