package javasample

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// messageMethods prints what a plugin needs, as its APIs take and give a byte[].
func (f *file) messageMethods(p *plan.Packet) {
	f.blank()
	f.open("public byte[] toBytes()")
	if f.api == Streams {
		f.line("var bytes = new ByteArrayOutputStream();")
		f.open("try")
		f.line("write(new DataOutputStream(bytes));")
		f.reopen("catch (IOException e)")
		f.line("throw new UncheckedIOException(e);")
		f.close()
		f.line("return bytes.toByteArray();")
	} else {
		f.line("var out = Unpooled.buffer();")
		f.line("write(out);")
		f.line("return ByteBufUtil.getBytes(out);")
	}
	f.close()

	f.blank()
	if p.IDType != nil {
		f.line("/** Returns null if the message is another packet of the channel. */")
	}
	f.open("public static ", p.Name, " fromBytes(byte[] message)", f.api.throws)
	f.line("var in = ", f.api.reader("message"), ";")
	if p.IDType != nil {
		f.line("if (", f.newHelperMethod().on("in").read(p.IDType), " != ID) return null;")
	}
	f.line("return read(in);")
	f.close()
}

// Plugin is the lines that send or receive a channel's packet in a server's plugin.
type Plugin struct {
	Where  string // a sentence that leads up to the code
	Code   string
	Caveat string // a sentence to follow it; may be empty
}

// Plugin returns the lines for a packet with the sample's layout, or nil if it
// is on no channel. They fit the sample of either API.
func (s *Sample) Plugin(packet *model.Packet) *Plugin {
	if packet.Channel == "" {
		return nil
	}
	lines := plugins[packet.During[0]][packet.To]
	lines.Code = strings.NewReplacer("$channel", quote(packet.Channel), "$Packet", s.Class, "$fields", s.arguments).Replace(lines.Code)
	return &lines
}

// ownVariables are those that the sending lines have around them.
var ownVariables = setOf("plugin player event logger response")

// placeholders names what the reader is to pass to the record.
func placeholders(p *plan.Packet) string {
	scope, list := p.Names.Inner(), make([]string, len(p.Variables))
	for i, v := range p.Variables {
		list[i] = v.Name
		if ownVariables[v.Name] {
			list[i] = scope.Take(v.Name + "Field")
		}
	}
	return join(list)
}

var plugins = map[string][2]Plugin{
	"play": {
		model.Clientbound: {
			Where: "In a Bukkit or Paper plugin, for a player who is in the world:",
			Code: `// Once, in onEnable:
Bukkit.getMessenger().registerOutgoingPluginChannel(plugin, $channel);

// To send it:
player.sendPluginMessage(plugin, $channel, new $Packet($fields).toBytes());
`,
			Caveat: "Bukkit silently drops the message until the client has registered the channel. That may be after PlayerJoinEvent, so wait for PlayerRegisterChannelEvent.",
		},
		model.Serverbound: {
			Where: "In a Bukkit or Paper plugin, from a player who is in the world:",
			Code: `// Once, in onEnable:
Bukkit.getMessenger().registerIncomingPluginChannel(plugin, $channel, (channel, player, message) -> {
    try {
        $Packet packet = $Packet.fromBytes(message);
        if (packet != null) plugin.getLogger().info(player.getName() + " sent " + packet);
    } catch (Exception e) {
        plugin.getLogger().warning(player.getName() + " sent a malformed message: " + e);
    }
});
`,
		},
	},
	"configuration": {
		model.Clientbound: {
			Where: "There is no Player yet during configuration, so Bukkit cannot send this. In a plugin for a recent Paper, use the connection:",
			Code: `// Once, in onEnable:
Bukkit.getMessenger().registerOutgoingPluginChannel(plugin, $channel);

// In a listener for AsyncPlayerConnectionConfigureEvent:
event.getConnection().sendPluginMessage(plugin, $channel, new $Packet($fields).toBytes());
`,
			Caveat: "Like Bukkit, Paper silently drops the message until the client has registered the channel.",
		},
		model.Serverbound: {
			Where: "There is no Player yet during configuration, so Bukkit cannot receive this. In a plugin for a recent Paper, listen to the connection:",
			Code: `// Once, in onEnable:
Bukkit.getMessenger().registerIncomingPluginChannel(plugin, $channel, new PluginMessageListener() {
    public void onPluginMessageReceived(String channel, org.bukkit.entity.Player player, byte[] message) {}

    public void onPluginMessageReceived(String channel, PlayerConnection connection, byte[] message) {
        if (!(connection instanceof PlayerConfigurationConnection)) return;
        try {
            $Packet packet = $Packet.fromBytes(message);
            if (packet != null) plugin.getLogger().info("A client sent " + packet);
        } catch (Exception e) {
            plugin.getLogger().warning("A client sent a malformed message: " + e);
        }
    }
});
`,
		},
	},
	"login": {
		model.Clientbound: {
			Where: "This travels in a Login Plugin Request, which Bukkit cannot send. In a Velocity plugin, which chooses the message ID for you:",
			Code: `// In a listener for PreLoginEvent:
((LoginPhaseConnection) event.getConnection()).sendLoginPluginMessage(
    MinecraftChannelIdentifier.from($channel),
    new $Packet($fields).toBytes(),
    response -> logger.info(response == null ? "The client does not know the channel" : "The client has answered"));
`,
		},
		model.Serverbound: {
			Where: "This travels in a Login Plugin Response, which answers the request with its message ID and which Bukkit cannot receive. In a Velocity plugin:",
			Code: `// In a listener for PreLoginEvent, with the bytes of the request:
((LoginPhaseConnection) event.getConnection()).sendLoginPluginMessage(MinecraftChannelIdentifier.from($channel), request, response -> {
    if (response == null) return; // the client does not know the channel
    try {
        logger.info("The client sent " + $Packet.fromBytes(response));
    } catch (Exception e) {
        logger.warn("The client sent a malformed message: " + e);
    }
});
`,
		},
	},
}
