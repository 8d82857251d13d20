import java.io.*;
import java.util.*;

/** For each line "class,ID length,hex", reads the packet, and prints what it writes and the values that it read. */
public class Main {
    static final HexFormat HEX = HexFormat.of();

    public static void main(String[] args) throws Exception {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            String[] parts = line.split(",", -1);
            try {
                var in = new DataInputStream(new ByteArrayInputStream(HEX.parseHex(parts[2])));
                in.skipNBytes(Integer.parseInt(parts[1]));
                Class<?> type = Class.forName(parts[0]);
                Object packet = type.getMethod("read", DataInputStream.class).invoke(null, in);
                var bytes = new ByteArrayOutputStream();
                type.getMethod("write", DataOutputStream.class).invoke(packet, new DataOutputStream(bytes));
                var values = new ArrayList<String>();
                collect(packet, values);
                values.removeIf(value -> value.isEmpty() || value.equals("0"));
                Collections.sort(values);
                System.out.println(HEX.formatHex(bytes.toByteArray()) + " " + String.join(" ", values));
            } catch (java.lang.reflect.InvocationTargetException e) {
                System.out.println(e.getCause());
            }
        }
    }

    static void collect(Object value, List<String> values) throws Exception {
        if (value instanceof Boolean b) values.add(b ? "1" : "0");
        else if (value instanceof Float f) collect(f.doubleValue(), values);
        else if (value instanceof Double d) values.add("" + Double.doubleToLongBits(d));
        else if (value instanceof Number || value instanceof UUID) values.add(value.toString());
        else if (value instanceof String s) collect(s.getBytes("UTF-8"), values);
        else if (value instanceof byte[] b) values.add(HEX.formatHex(b));
        else if (value instanceof double[] v) for (double d : v) collect(d, values);
        else if (value instanceof List<?> list) for (Object element : list) collect(element, values);
        else if (value instanceof Optional<?> o) collect(o.orElse(null), values);
        else if (value != null) {
            if (value.getClass().getInterfaces().length > 0) collect(value.getClass().getMethod("wireTag").invoke(value), values);
            for (var component : value.getClass().getRecordComponents()) collect(component.getAccessor().invoke(value), values);
        }
    }
}
