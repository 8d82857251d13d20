// Compiles a ProtoDef reader with a probe around every primitive. The probes watch and change nothing.
'use strict'

const { types: builtIn } = require('protodef')

// ProtoDef's own primitives, with their encodings as the Go side names them.
const common = {
  bool: 'Bool',
  i8: 'integer',
  u8: 'integer',
  varint: 'VInt',
  varint64: 'VLong',
  varint128: 'VarBits',
  zigzag32: 'ZigZag32',
  zigzag64: 'ZigZag64',
  restBuffer: 'bytes'
}
for (const [types, encoding] of [['i16 u16 i32 u32 i64 u64', 'integer'], ['f32 f64', 'float']]) {
  for (const type of types.split(' ')) {
    common[type] = encoding
    common['l' + type] = 'little-endian ' + encoding
  }
}

// A misread count could otherwise make millions of leaves.
const maxLeaves = 100000

let leaves = []
let field = ''
let insidePrimitive = false

/** Records a leaf. Its place and size are in bits. */
function record (at, size, type, encoding, value, name = field) {
  // The loops that end on a marker look at a byte before they read it.
  if (leaves.at(-1)?.at === at && leaves.at(-1).size > 0) leaves.pop()
  if (leaves.length > maxLeaves) throw new Error('too many values')
  leaves.push({ at, size, type, encoding, name, value })
}

function spell (type, encoding, value) {
  if (type === 'restBuffer') return ''
  if (type === 'varlong') return String(BigInt.asIntN(64, value))
  if (type === 'byterot') return String(value * 256 / 360)
  if (type === 'lpVec3') return [value.x, value.y, value.z].join(' ')
  if (type === 'nbtLoop') return JSON.stringify(value.flatMap(tag => [tag.name, ...nbtLeaves(tag, encoding)]))
  if (encoding.includes('NBT')) return value ? JSON.stringify(nbtLeaves(value, encoding)) : '[]'
  return Object.is(value, -0) ? '-0' : String(value)
}

/** Flattens NBT to its keys and scalars, in order. An array is the hex of its elements on the wire. */
function nbtLeaves ({ type, value }, encoding) {
  const array = bits => [value.map(n => elementBytes(BigInt(String(n)), bits, encoding).toString('hex')).join('')]
  switch (type) {
    case 'end': return []
    case 'compound': return Object.entries(value).flatMap(([key, tag]) => [key, ...nbtLeaves(tag, encoding)])
    case 'list': return value.value.flatMap(item => nbtLeaves({ type: value.type, value: item }, encoding))
    case 'byteArray': return array(8)
    case 'intArray': return array(32)
    case 'longArray': return array(64)
    default: return [String(value)]
  }
}

function elementBytes (n, bits, encoding) {
  if (encoding.startsWith('VarNBT') && bits > 8) {
    const [, write] = builtIn.zigzag64
    const room = Buffer.alloc(10)
    return room.subarray(0, write(n, room, 0))
  }
  const bigEndian = Buffer.from(BigInt.asUintN(bits, n).toString(16).padStart(bits / 4, '0'), 'hex')
  return encoding === 'LittleNBT' ? bigEndian.reverse() : bigEndian
}

function probePrimitive (type, encoding, read) {
  return (buffer, offset) => {
    if (insidePrimitive) return read(buffer, offset)
    insidePrimitive = true
    const result = read(buffer, offset)
    insidePrimitive = false
    record(offset * 8, result.size * 8, type, encoding, spell(type, encoding, result.value))
    return result
  }
}

// What to note once a type that takes options has been read.
const observers = {
  pstring (options, offset, { value, size }) {
    const start = options.countType ? leaves.at(-1).at + leaves.at(-1).size : offset * 8
    record(start, (offset + size) * 8 - start, 'string', 'text', value)
  },
  buffer (options, offset, { value, size }) {
    record((offset + size - value.length) * 8, value.length * 8, 'buffer', 'bytes', '')
  },
  bitfield (parts, offset, { value }) {
    let at = offset * 8
    for (const { name, size, signed } of parts) {
      record(at, size, signed ? 'ibits' : 'ubits', 'integer', String(value[name]), name)
      at += size
    }
  },
  mapper ({ mappings }) {
    const decimal = key => isNaN(key) ? key : Number(key)
    nameValues(mappings, () => Object.entries(mappings).map(([key, name]) => [decimal(key), name]))
  },
  bitflags ({ flags, shift }) {
    nameValues(flags, () => Object.entries(flags).map(([key, value]) =>
      Array.isArray(flags) ? [1n << BigInt(key), value] : [shift ? 2 ** value : value, key]))
  }
}

// Tables of names are long, so a leaf has only a number for its table, which is sent once.
const tableNumbers = new Map()
let newTables = {}

function nameValues (table, entries) {
  if (!tableNumbers.has(table)) {
    tableNumbers.set(table, tableNumbers.size + 1)
    newTables[tableNumbers.size] = Object.fromEntries(entries())
  }
  leaves.at(-1).table = tableNumbers.get(table)
}

function probeField (name, read) {
  return (buffer, offset) => {
    const outer = field
    field = name
    const result = read(buffer, offset)
    field = outer
    return result
  }
}

function withProbes (fields) {
  return fields.flatMap(f => {
    if (!f.anon) return { name: f.name, type: ['probedField', f] }
    return f.type[0] === 'container' ? withProbes(f.type[1]) : f
  })
}

/**
 * Returns a function that reads a body as one of a read compiler's types. `primitives` gives the
 * encodings of those that ProtoDef itself lacks.
 */
function tracingReader (compiler, primitives) {
  // Generated code can reach only `native`, so the probes are handed to it there.
  const probes = compiler.native.probes = []
  const probed = (code, probe) => `native.probes[${probes.push(probe) - 1}](${code})`
  const makers = compiler.parameterizableTypes
  for (const [type, observe] of Object.entries(observers)) {
    const make = makers[type]
    makers[type] = (_, options) => probed(make(compiler, options), read => (buffer, offset) => {
      const result = read(buffer, offset)
      if (!insidePrimitive) observe(options, offset, result)
      return result
    })
  }
  const makeContainer = makers.container
  makers.probedField = (_, { name, type }) =>
    probed(compiler.wrapCode('return ' + compiler.callType(type)), read => probeField(name, read))
  makers.container = (_, fields) => makeContainer(compiler, withProbes(fields))

  const readers = compiler.compile(compiler.generate())
  for (const [type, encoding] of Object.entries({ ...common, ...primitives })) {
    readers[type] = probePrimitive(type, encoding, readers[type])
  }

  return (type, body) => {
    leaves = []
    field = ''
    insidePrimitive = false
    newTables = {}
    try {
      const { size } = readers[type](body, 0)
      return { leaves, newTables, size }
    } catch (error) {
      return { leaves, newTables, error: error.message || error.name }
    }
  }
}

module.exports = { tracingReader }
