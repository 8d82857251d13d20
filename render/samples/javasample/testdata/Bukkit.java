/** As much of Bukkit's API as the plugin lines use. It prints what they send, and keeps their listener. */
public class Bukkit {
    public interface Listener {
        void onPluginMessageReceived(String channel, Player player, byte[] message);
    }

    public static Listener listener;

    public static class Plugin {
        public java.util.logging.Logger getLogger() { return java.util.logging.Logger.getGlobal(); }
    }

    public static class Player {
        public String getName() { return "player"; }

        public void sendPluginMessage(Plugin source, String channel, byte[] message) {
            System.out.println(channel + " " + java.util.HexFormat.of().formatHex(message));
        }
    }

    public static Bukkit getMessenger() { return new Bukkit(); }

    public void registerOutgoingPluginChannel(Plugin plugin, String channel) {}

    public void registerIncomingPluginChannel(Plugin plugin, String channel, Listener added) { listener = added; }
}
