// Reads packets as node-minecraft-protocol does, and reports each primitive that it read.
'use strict'

const { Compiler, types: builtIn } = require('protodef')
const nbt = require('prismarine-nbt')
const minecraftTypes = require('minecraft-protocol/src/datatypes/compiler-minecraft')
const { layoutHash, serve } = require('../../proof/testdata/serve.cjs')
const { tracingReader } = require('../../proof/testdata/trace.cjs')

const states = { handshaking: 'handshake', status: 'status', login: 'login', configuration: 'configuration', play: 'play' }
const directions = { toClient: 'clientbound', toServer: 'serverbound' }

// The primitives that are Java Edition's own, with their encodings as the Go side names them.
const primitives = {
  varlong: 'VLong',
  UUID: 'UUID',
  lpVec3: 'LpVec3',
  nbt: 'NamedNBT',
  optionalNbt: 'NamedNBT',
  anonymousNbt: 'NBT',
  anonOptionalNbt: 'NBT',
  compressedNbt: 'GzipNBT'
}

/** Compiles the reader of one state and direction, from the same parts as createDeserializer. */
function compileReader (protocol, path) {
  const compiler = new Compiler.ProtoDefCompiler()
  compiler.addTypes(minecraftTypes)
  compiler.addProtocol(protocol, path)
  nbt.addTypesToCompiler('big', compiler)
  // node-minecraft-protocol reads a varlong into 32 bits, which would hide the rest.
  compiler.readCompiler.addNativeType('varlong', builtIn.varint64[0])
  return tracingReader(compiler.readCompiler, primitives)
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
          read: body => (reader ??= compileReader(protocol, [state, direction]))(type, body)
        })
      }
    }
  }
  return packets
}

serve('pc', 0, listPackets)
