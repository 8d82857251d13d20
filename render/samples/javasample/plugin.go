package javasample

import (
	"fmt"

	"mcpdoc/model"
)

// pluginMessage writes the method that a plugin needs for a channel's packet,
// and returns the lines that call it.
func (r *record) pluginMessage(packet *model.Packet) string {
	g, channel := r.generator, quote(packet.State.Channel)
	if packet.To == model.Clientbound {
		g.open("public byte[] toBytes()")
		g.line("var bytes = new ByteArrayOutputStream();")
		g.open("try")
		g.line("write(new DataOutputStream(bytes));")
		g.reopen("catch (IOException e)")
		g.line("throw new UncheckedIOException(e);")
		g.close()
		g.line("return bytes.toByteArray();")
		g.close()
		return fmt.Sprintf(sendLines, channel, r.name, r.componentNames())
	}
	g.line("/** Returns null if the message is another packet of the channel. */")
	g.open("public static %s fromBytes(byte[] message) throws IOException", r.name)
	g.line("var in = new DataInputStream(new ByteArrayInputStream(message));")
	if idType := packet.State.IDType; idType != nil {
		g.line("if (%s != ID) return null;", uncast(fmt.Sprintf(g.primitive(idType).read, "in")))
	}
	g.line("return read(in);")
	g.close()
	return fmt.Sprintf(receiveLines, channel, r.name)
}

const sendLines = `// Once, in onEnable:
Bukkit.getMessenger().registerOutgoingPluginChannel(plugin, %[1]s);

// To send it:
player.sendPluginMessage(plugin, %[1]s, new %[2]s(%[3]s).toBytes());
`

const receiveLines = `// Once, in onEnable:
Bukkit.getMessenger().registerIncomingPluginChannel(plugin, %[1]s, (channel, player, message) -> {
    try {
        %[2]s packet = %[2]s.fromBytes(message);
        if (packet != null) plugin.getLogger().info(player.getName() + " sent " + packet);
    } catch (IOException e) {
        plugin.getLogger().warning(player.getName() + " sent a malformed message: " + e);
    }
});
`
