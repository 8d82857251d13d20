import java.util.*;

// As much of the APIs of Bukkit, Paper and Velocity as the plugin lines use. It
// prints what they send and log, and has each listener hear Demo.messages.

class Bukkit {
    static Bukkit getMessenger() { return new Bukkit(); }

    void registerOutgoingPluginChannel(Plugin plugin, String channel) {}

    void registerIncomingPluginChannel(Plugin plugin, String channel, PluginMessageListener listener) {
        for (byte[] message : Demo.messages) {
            listener.onPluginMessageReceived(channel, new org.bukkit.entity.Player(), message);
            listener.onPluginMessageReceived(channel, new PlayerConfigurationConnection(), message);
        }
    }
}

interface PluginMessageListener {
    void onPluginMessageReceived(String channel, org.bukkit.entity.Player player, byte[] message);

    default void onPluginMessageReceived(String channel, PlayerConnection connection, byte[] message) {}
}

class Plugin {
    Logger getLogger() { return new Logger(); }
}

class Logger {
    void info(String text) { System.out.println(text); }

    void warning(String text) { info(text.replaceAll(":.*", "")); }

    void warn(String text) { warning(text); }
}

class Recipient {
    void sendPluginMessage(Plugin source, String channel, byte[] message) {
        System.out.println(channel + " " + HexFormat.of().formatHex(message));
    }
}

interface PlayerConnection {}

class PlayerConfigurationConnection extends Recipient implements PlayerConnection {}

record MinecraftChannelIdentifier(String name) {
    static MinecraftChannelIdentifier from(String name) { return new MinecraftChannelIdentifier(name); }
}

class LoginPhaseConnection {
    void sendLoginPluginMessage(MinecraftChannelIdentifier channel, byte[] message, java.util.function.Consumer<byte[]> answered) {
        new Recipient().sendPluginMessage(null, channel.name(), message);
        answered.accept(Demo.messages[0]);
    }
}

record Event<T>(T getConnection) {}
