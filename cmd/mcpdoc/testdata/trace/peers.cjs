// Plays connections between node-minecraft-protocol's client and server on loopback.
//
// The argument is a JSON list of {version, host, encrypted}. The script prints the servers' ports,
// waits for a line on its input, and prints what each side said in each connection.
'use strict';
const { once } = require('node:events');

// No session server is asked: the one player is let in.
require('yggdrasil').server = () => ({
  hasJoined: (name, _id, _secret, _key, done) => done(null, { id: '0'.repeat(31) + '1', name }),
});
const mc = require('minecraft-protocol');
const minecraftData = require('minecraft-data');

let record;

const { write, setEncryption } = mc.Client.prototype;
mc.Client.prototype.write = function (name, params) {
  const hex = this.serializer.createPacketBuffer({ name, params }).toString('hex');
  const state = this.state === 'handshaking' ? 'handshake' : this.state;
  record[this.isServer ? 'client' : 'server'].packets.push({ state, hex });
  write.call(this, name, params);
};
mc.Client.prototype.setEncryption = function (secret) {
  record.secret = secret.toString('hex');
  setEncryption.call(this, secret);
};

async function keepAlive(peer, keepAliveId) {
  peer.write('keep_alive', { keepAliveId });
  await once(peer, 'keep_alive');
}

function join(peer, data) {
  const old = { entityId: 1, gameMode: 0, dimension: 0, difficulty: 1, maxPlayers: 20, levelType: 'default', reducedDebugInfo: false };
  peer.write('login', data.loginPacket ?? old);
}

function spawnZombie(peer, data) {
  const still = { x: 0, y: 0, z: 0 };
  peer.write('bundle_delimiter', {});
  peer.write('spawn_entity', {
    entityId: 77, objectUUID: '00000000-0000-0000-0000-000000000002', type: data.entitiesByName.zombie.id, ...still,
    pitch: 0, yaw: 0, headPitch: 0, objectData: 0, velocity: still,
  });
  peer.write('entity_metadata', { entityId: 77, metadata: [{ key: 9, type: 'float', value: 20 }] });
  peer.write('bundle_delimiter', {});
}

async function configureAgain(peer, data) {
  // The state must change before the library reads the next packet, so not after an await.
  peer.once('configuration_acknowledged', () => peer.state = 'configuration');
  peer.once('finish_configuration', () => peer.state = 'play');
  peer.write('start_configuration', {});
  await once(peer, 'configuration_acknowledged');
  peer.write('finish_configuration', {});
  await once(peer, 'finish_configuration');
  join(peer, data);
}

async function play(server, { version, host }) {
  const data = minecraftData(version);
  const port = server.socketServer.address().port;
  const client = mc.createClient({ host, port, version, username: 'Alex', auth: 'offline' });
  const [peer] = await once(server, 'playerJoin');
  join(peer, data);
  await keepAlive(peer, 1);
  // Too large for one segment, however well it is compressed.
  peer.write('custom_payload', { channel: 'test:noise', data: require('node:crypto').randomBytes(data.version.version < 47 ? 30000 : 150000) });
  client.write('custom_payload', { channel: 'test:zeros', data: Buffer.alloc(1000) });
  if (data.version.version >= 762) spawnZombie(peer, data);
  await keepAlive(peer, 2);
  if (data.version.version >= 764) await configureAgain(peer, data);
  await keepAlive(peer, 3);
  const closed = once(peer.socket, 'close');
  client.end();
  await closed;
}

async function main() {
  const sessions = JSON.parse(process.argv[2]);
  const servers = await Promise.all(sessions.map(async ({ version, host, encrypted }) => {
    const server = mc.createServer({ host, port: 0, version, 'online-mode': encrypted, keepAlive: false });
    await once(server, 'listening');
    server.socketServer.prependListener('connection', socket => {
      const own = record;
      const send = socket.write;
      socket.on('data', bytes => own.server.bytes += bytes.toString('hex'));
      socket.write = (bytes, ...rest) => {
        own.client.bytes += bytes.toString('hex');
        return send.call(socket, bytes, ...rest);
      };
    });
    return server;
  }));
  console.log(JSON.stringify(servers.map(server => server.socketServer.address().port)));
  await once(process.stdin, 'data');

  const records = [];
  for (const [i, session] of sessions.entries()) {
    const number = minecraftData(session.version).version.version;
    record = { number, client: { packets: [], bytes: '' }, server: { packets: [], bytes: '' } };
    records.push(record);
    await play(servers[i], session);
  }
  process.stdout.write(JSON.stringify(records), () => process.exit(0));
}

main();
