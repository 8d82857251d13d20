// Usage: client.cjs NAME PORT. Prints what that client learns from a server on loopback.
const { Rcon } = require("rcon-client");
const util = require("minecraft-server-util");
// An import does not look in NODE_PATH.
const craftping = () => import(require("node:url").pathToFileURL(require.resolve("craftping")));

const host = "127.0.0.1";
const port = Number(process.argv[3]);
const options = { enableSRV: false, sessionID: 0x01020304, timeout: 60_000 };
const status = ({ motd, players, ...rest }) => ({ ...rest, motd: motd.clean ?? motd, ...players });

const clients = {
  async rconClient(password = "pässword") {
    const rcon = await Rcon.connect({ host, port, password, timeout: options.timeout });
    const output = await rcon.send("say é😀");
    await rcon.end();
    return output;
  },
  wrongPassword: () => clients.rconClient("wrong").catch((error) => error.message),
  async rconUtil() {
    const rcon = new util.RCON();
    await rcon.connect(host, port, options);
    await rcon.login("password", options);
    const output = await rcon.execute("list");
    rcon.close();
    return output;
  },
  queryBasic: () => util.queryBasic(host, port, options).then(status),
  queryFull: () => util.queryFull(host, port, options).then(status),
  pingAlone: () => util.statusFE(host, port, options).then(status),
  pingWithMarker: () => util.statusLegacy(host, port, options).then(status),
  async pingWithHost() {
    const { JavaPingClient } = await craftping();
    const answer = await new JavaPingClient().pingLegacyPost14(host, port, { hostname: "é.test", port: 25566, protocolVersion: 78 });
    return JSON.parse(answer.getMotd());
  },
  async queryInUTF8() {
    const { QueryClient } = await craftping();
    const answer = await new QueryClient().queryFull(host, port, AbortSignal.timeout(options.timeout));
    return [answer.getMotd(), answer.getPlayers()];
  },
};

clients[process.argv[2]]().then((result) => process.stdout.write(JSON.stringify(result), () => process.exit()));
