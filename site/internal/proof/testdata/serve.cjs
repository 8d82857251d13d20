// Lets a Go test question a peer, over its standard input and output.
//
// The first line written lists the packets of every version. After that, each line
// read is a request, {version, packet, bodies}, and is answered with one line.
'use strict'

const { createHash } = require('node:crypto')
const { createInterface } = require('node:readline')

const data = 'minecraft-data/minecraft-data/data/'

/** Returns the types that a type names, directly or not, and the type itself. */
function reachedTypes (types, root) {
  const reached = new Set([root])
  for (const name of reached) {
    for (const [, word] of JSON.stringify(types[name] ?? name).matchAll(/"(\w+)"/g)) {
      if (Object.hasOwn(types, word)) reached.add(word)
    }
  }
  return Object.fromEntries([...reached].filter(name => name in types).map(name => [name, types[name]]))
}

/** A hash of a type and of all the types that it names. */
function layoutHash (types, root) {
  return createHash('sha256').update(JSON.stringify(reachedTypes(types, root))).digest('hex').slice(0, 16)
}

/**
 * Serves minecraft-data's releases of one edition from a protocol number on. listPackets turns a
 * protocol.json into a list of {state, to, id, name, layout, read}.
 */
function serve (edition, oldest, listPackets) {
  const versions = {}
  for (const [release, paths] of Object.entries(require(data + 'dataPaths.json')[edition])) {
    if (!/^[\d.]+$/.test(release) || !paths.protocol) continue
    const { version } = require(`${data}${paths.version}/version.json`)
    if (version >= oldest) versions[version] ??= listPackets(require(`${data}${paths.protocol}/protocol.json`))
  }
  console.log(JSON.stringify(versions))

  createInterface({ input: process.stdin }).on('line', line => {
    const { version, packet, bodies } = JSON.parse(line)
    const { read } = versions[version][packet]
    console.log(JSON.stringify(bodies.map(body => read(Buffer.from(body, 'base64')))))
  })
}

module.exports = { layoutHash, reachedTypes, serve }
