// Reads packets as bedrock-protocol does, and reports each primitive that it read.
'use strict'

const { Compiler } = require('protodef')
const nbt = require('prismarine-nbt')
const bedrockTypes = require('bedrock-protocol/src/datatypes/compiler-minecraft')
const { layoutHash, reachedTypes, serve } = require('../../proof/testdata/serve.cjs')
const { tracingReader } = require('../../proof/testdata/trace.cjs')

const oldestVersion = 589

// The primitives that are Bedrock Edition's own, with their encodings as the Go side names them.
const primitives = { uuid: 'UUID', byterot: 'integer', nbt: 'VarNBT', lnbt: 'LittleNBT', nbtLoop: 'VarNBTBody' }

// prismarine-nbt reads the elements of int and long arrays as fixed-size numbers. They are varints like all others.
const varintNbt = new Compiler.ProtoDefCompiler()
varintNbt.addTypesToCompile({
  intArray: ['array', { countType: 'zigzag32', type: 'zigzag32' }],
  longArray: ['array', { countType: 'zigzag32', type: 'zigzag64' }]
})
nbt.addTypesToCompiler('littleVarint', varintNbt)
const mendedNbt = varintNbt.compileProtoDefSync()

/** bedrock-protocol leaves the bytes of a UUID in wire order, so its text has each half backwards. */
function readUuid (buffer, offset) {
  const { value, size } = bedrockTypes.Read.uuid[1](buffer, offset)
  const hex = Buffer.from(value.replaceAll('-', ''), 'hex').swap64().toString('hex')
  return { value: hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'), size }
}

/** Compiles the reader of one packet, from the same parts as createDeserializer. All of a version would take far longer. */
function compileReader (types, packet) {
  const compiler = new Compiler.ProtoDefCompiler()
  compiler.addTypesToCompile(reachedTypes(types, packet))
  compiler.addTypes(bedrockTypes)
  compiler.readCompiler.addNativeType('nbt', (buffer, offset) => mendedNbt.read(buffer, offset, 'nbt'))
  compiler.readCompiler.addNativeType('uuid', readUuid)
  return tracingReader(compiler.readCompiler, primitives)
}

function listPackets ({ types }) {
  const [ids, bodies] = types.mcpe_packet[1].map(field => field.type[1])
  return Object.entries(ids.mappings).map(([id, name]) => {
    const type = bodies.fields[name]
    let reader
    return {
      state: 'game',
      id: Number(id),
      name,
      layout: layoutHash(types, type),
      read: body => (reader ??= compileReader(types, type))(type, body)
    }
  })
}

serve('bedrock', oldestVersion, listPackets)
