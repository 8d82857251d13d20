// Prints what node-minecraft-protocol signs for the examples of the guide to
// signing chat: a public key, and a signature for each era.
const crypto = require('node:crypto')
const { EventEmitter } = require('node:events')
const addChat = require('minecraft-protocol/src/client/chat')

const keys = crypto.generateKeyPairSync('rsa', { modulusLength: 2048 })
const older = Buffer.from('a1a1a1a1', 'hex')
const newer = Buffer.from('b2b2b2b2', 'hex')

/** @param {string} version */
function sign(version) {
  const client = /** @type {any} */ (new EventEmitter())
  client.version = version
  client.uuid = '069a79f4-44e9-4726-a5be-fca90e38aaf5'
  client.profileKeys = { private: keys.privateKey }
  addChat(client, {})
  client._session = { uuid: '00112233-4455-4677-8899-aabbccddeeff', index: 3 }
  client._lastChatSignature = newer
  client._lastSeenMessages = [{ sender: '853c80ef-3c37-49fd-aa49-938b674adae6', signature: older }]
  return client.signMessage('héllo', 1700000000123n, 0x0102030405060708n, undefined, [older, newer]).toString('base64')
}

console.log(JSON.stringify({
  key: keys.publicKey.export({ type: 'pkcs1', format: 'der' }).toString('base64'),
  signatures: Object.fromEntries(['1.19', '1.19.2', '1.19.3', '1.21.4'].map((version) => [version, sign(version)])),
}))
