import io.netty.buffer.*;
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** For each line "class,API,ID length,hex", reads the packet, and prints what it writes and the values that it read. */
public class Main {
    static final HexFormat HEX = HexFormat.of();

    public static void main(String[] args) throws Exception {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        var report = new PrintWriter(System.out);
        for (String line; (line = lines.readLine()) != null; ) {
            String[] parts = line.split(",", -1);
            Class<?> type = Class.forName(parts[0]);
            byte[] body = HEX.parseHex(parts[3].substring(2 * Integer.parseInt(parts[2])));
            try {
                report.println(parts[1].equals("netty") ? onNetty(type, body) : onStreams(type, body));
            } catch (InvocationTargetException e) {
                report.println("refused: " + e.getCause());
            }
        }
        report.flush();
    }

    static String onStreams(Class<?> type, byte[] body) throws Exception {
        var in = new DataInputStream(new ByteArrayInputStream(body));
        Object packet = type.getMethod("read", DataInputStream.class).invoke(null, in);
        var bytes = new ByteArrayOutputStream();
        type.getMethod("write", DataOutputStream.class).invoke(packet, new DataOutputStream(bytes));
        return describe(packet, bytes.toByteArray(), in.available());
    }

    static String onNetty(Class<?> type, byte[] body) throws Exception {
        // As in a pipeline, the buffer has been read from before, and is not the sample's to change.
        ByteBuf in = Unpooled.buffer().writeByte(0).writeBytes(body).asReadOnly().skipBytes(1), out = Unpooled.buffer();
        Object packet = type.getMethod("read", ByteBuf.class).invoke(null, in);
        type.getMethod("write", ByteBuf.class).invoke(packet, out);
        return describe(packet, ByteBufUtil.getBytes(out), in.readableBytes());
    }

    static String describe(Object packet, byte[] written, int left) throws Exception {
        if (left > 0) return "refused: bytes are left";
        var values = new ArrayList<String>();
        collect(packet, values);
        return HEX.formatHex(written) + " " + String.join(" ", values);
    }

    static void collect(Object value, List<String> values) throws Exception {
        if (value == null) return;
        if (value instanceof Boolean b) values.add(b ? "1" : "0");
        else if (value instanceof Float f) collect(f.doubleValue(), values);
        else if (value instanceof Double d) values.add("" + Double.doubleToLongBits(d));
        else if (value instanceof Number || value instanceof UUID) values.add(value.toString());
        else if (value instanceof String s) collect(s.getBytes("UTF-8"), values);
        else if (value instanceof byte[] b) values.add(HEX.formatHex(b));
        else if (value instanceof double[] v) for (double d : v) collect(d, values);
        else if (value instanceof BitSet set) set.stream().forEach(bit -> values.add("bit" + bit));
        else if (value instanceof List<?> list) for (Object element : list) collect(element, values);
        else if (value instanceof Optional<?> o) collect(o.orElse(null), values);
        else if (value.getClass().getSimpleName().equals("Nbt")) collectTag(get(value, "tag"), values);
        else {
            var components = List.of(value.getClass().getRecordComponents());
            if (value.getClass().getInterfaces().length > 0) {
                boolean catchAll = Arrays.stream(value.getClass().getMethods()).anyMatch(m -> m.getName().equals("read") && m.getParameterCount() == 2);
                if (catchAll) components = components.subList(1, components.size());
                else collect(get(value, "wireTag"), values);
            }
            for (var component : components) collect(component.getAccessor().invoke(value), values);
        }
    }

    // The codec holds arrays as bytes on the wire, so only writing them back tests those.
    static void collectTag(Object tag, List<String> values) throws Exception {
        if (tag instanceof Map<?, ?> map) for (Object entry : map.values()) collectTag(entry, values);
        else if (tag instanceof Record) for (Object element : (List<?>) get(tag, "tags")) collectTag(element, values);
        else if (tag != null && !tag.getClass().isArray()) collect(tag, values);
    }

    static Object get(Object from, String method) throws Exception { return from.getClass().getMethod(method).invoke(from); }
}
