import java.io.*;
import java.util.*;
import java.util.regex.Pattern;
import java.util.zip.*;

/** The members from which each sample copies those that it needs. */
final class Streams {
    private static byte[] readBytes(DataInputStream in, long count) throws IOException {
        byte[] bytes = in.readNBytes(Math.max((int) count, 0));
        if (bytes.length != count) throw new EOFException("cannot read " + count + " bytes");
        return bytes;
    }

    private static int checkedCount(long count) throws IOException {
        if (count < 0 || count > Integer.MAX_VALUE) throw new IOException("the length is " + count);
        return (int) count;
    }

    private static void checkCount(int actual, long expected) throws IOException {
        if (actual != expected) throw new IOException("the length is " + actual + ", not " + expected);
    }

    private static void checkEnd(DataInputStream in) throws IOException {
        if (in.available() > 0) throw new IOException(in.available() + " bytes are left over");
    }

    // The mark is one code unit, and counts only where a unit starts.
    private static void writeUntil(DataOutputStream out, byte[] bytes, byte[] mark) throws IOException {
        if (lengthBefore(bytes, mark) < bytes.length) throw new IOException("the value holds its end mark");
        out.write(bytes);
        out.write(mark);
    }

    private static byte[] readUntil(DataInputStream in, byte[] mark) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (byte[] unit; !Arrays.equals(unit = readBytes(in, mark.length), mark); ) bytes.writeBytes(unit);
        return bytes.toByteArray();
    }

    private static void writePadded(DataOutputStream out, byte[] bytes, int units, int unitSize) throws IOException {
        if (bytes.length > units * unitSize) throw new IOException("the length is over " + units);
        if (lengthBefore(bytes, new byte[unitSize]) < bytes.length) throw new IOException("the value holds a zero");
        out.write(Arrays.copyOf(bytes, units * unitSize));
    }

    private static byte[] readPadded(DataInputStream in, int units, int unitSize) throws IOException {
        byte[] bytes = readBytes(in, units * unitSize);
        return Arrays.copyOf(bytes, lengthBefore(bytes, new byte[unitSize]));
    }

    private static int lengthBefore(byte[] bytes, byte[] mark) {
        int at = 0;
        while (at < bytes.length && !Arrays.equals(bytes, at, at + mark.length, mark, 0, mark.length)) at += mark.length;
        return at;
    }

    private static void writeUnlessEnd(DataOutputStream out, byte[] element, int end) throws IOException {
        if (element.length == 0 || (element[0] & 0xFF) == end) throw new IOException("an element would end the list");
        out.write(element);
    }

    // The top bit of an element's first byte says that another follows.
    private static void writeChained(DataOutputStream out, byte[] element, boolean more) throws IOException {
        if (element.length == 0 || element[0] < 0) throw new IOException("an element has no bit to spare");
        if (more) element[0] |= (byte) 0x80;
        out.write(element);
    }

    private static DataInputStream putBack(int first, DataInputStream in) throws IOException {
        var stream = new PushbackInputStream(in);
        stream.unread(first);
        return new DataInputStream(stream);
    }

    private static String joinParts(List<String> parts, String separator) throws IOException {
        String text = String.join(separator, parts);
        if (!splitParts(text, separator).equals(parts)) throw new IOException("the list would be read as another");
        return text;
    }

    private static List<String> splitParts(String text, String separator) {
        return text.isEmpty() ? List.of() : List.of(text.split(Pattern.quote(separator), -1));
    }

    // As in writeUTF: a zero takes two bytes, and each half of a surrogate pair three.
    private static byte[] toModifiedUTF8(String text) {
        var bytes = new ByteArrayOutputStream();
        for (char c : text.toCharArray()) {
            int more = c >= 0x800 ? 2 : c >= 0x80 || c == 0 ? 1 : 0;
            bytes.write(more == 0 ? c : (more == 1 ? 0xC0 : 0xE0) | c >> 6 * more);
            while (more-- > 0) bytes.write(0x80 | c >> 6 * more & 0x3F);
        }
        return bytes.toByteArray();
    }

    private static String fromModifiedUTF8(byte[] bytes) throws IOException {
        var text = new StringBuilder();
        for (int at = 0; at < bytes.length; ) {
            int c = bytes[at++] & 0xFF;
            int more = c >> 4 == 0xE ? 2 : c >> 5 == 6 ? 1 : 0;
            if (c >= 0x80 && more == 0 || at + more > bytes.length) throw new IOException("the text is malformed");
            if (more > 0) c &= 0x1F;
            while (more-- > 0) c = c << 6 | bytes[at++] & 0x3F;
            text.append((char) c);
        }
        return text.toString();
    }

    private static void writeBitSet(DataOutputStream out, BitSet set) throws IOException {
        for (int at = 0; at == 0 || at < set.length(); at += 7) {
            int bits = at + 7 < set.length() ? 0x80 : 0;
            for (int i = 0; i < 7; i++) if (set.get(at + i)) bits |= 1 << i;
            out.writeByte(bits);
        }
    }

    private static BitSet readBitSet(DataInputStream in) throws IOException {
        var set = new BitSet();
        for (int at = 0, bits = 0x80; bits >= 0x80; at += 7) {
            bits = in.readUnsignedByte();
            for (int i = 0; i < 7; i++) set.set(at + i, (bits >> i & 1) != 0);
        }
        return set;
    }

    // Three 15-bit fractions of a shared scale. The scale's two lowest bits go with them.
    private static void writeLpVec3(DataOutputStream out, double[] v) throws IOException {
        double largest = Math.max(Math.abs(v[0]), Math.max(Math.abs(v[1]), Math.abs(v[2])));
        if (!(largest < 0x1p34)) throw new IOException("the vector is out of range");
        if (largest < 1.0 / 32766) {
            out.writeByte(0);
            return;
        }
        long scale = (long) Math.ceil(largest);
        long bits = scale > 3 ? scale & 3 | 4 : scale;
        for (int i = 0; i < 3; i++) bits |= Math.round((v[i] / scale * 0.5 + 0.5) * 32766) << 3 + 15 * i;
        out.writeByte((int) bits);
        out.writeByte((int) (bits >> 8));
        out.writeInt((int) (bits >> 16));
        if (scale > 3) writeVarInt(out, (int) (scale >> 2));
    }

    private static double[] readLpVec3(DataInputStream in) throws IOException {
        double[] v = new double[3];
        long bits = in.readUnsignedByte();
        if (bits == 0) return v;
        bits |= in.readUnsignedByte() << 8 | Integer.toUnsignedLong(in.readInt()) << 16;
        long scale = bits & 3;
        if ((bits & 4) != 0) scale |= Integer.toUnsignedLong(readVarInt(in)) << 2;
        for (int i = 0; i < 3; i++) v[i] = (Math.min(bits >> 3 + 15 * i & 0x7FFF, 32766) * 2.0 / 32766 - 1) * scale;
        return v;
    }

    // A tag is a Byte, Short, Integer, Long, Float, Double, byte[], String, NbtList,
    // Map<String, ?>, int[] or long[]. At the root, null stands for none.
    public record Nbt(String name, Object tag) {
        public Nbt(Object tag) { this("", tag); }
    }

    public record NbtList(int type, List<?> tags) {
        public NbtList(List<?> tags) { this(tags.isEmpty() ? 0 : typeOfTag(tags.get(0)), tags); }
    }

    private static int typeOfTag(Object tag) {
        if (tag == null) return 0;
        var types = List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class,
            byte[].class, String.class, NbtList.class, Map.class, int[].class, long[].class);
        for (int i = 0; i < types.size(); i++) if (types.get(i).isInstance(tag)) return i + 1;
        throw new IllegalArgumentException("NBT cannot hold a " + tag.getClass());
    }

    private static byte[] toGzip(byte[] plain) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new GZIPOutputStream(bytes)) {
            zip.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    // It stops at 8 MiB, as a few bytes can inflate to very many.
    private static byte[] fromGzip(byte[] bytes) throws IOException {
        try (var zip = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return zip.readNBytes(8 << 20);
        } catch (IOException e) {
            throw new IOException("cannot inflate the NBT", e);
        }
    }

    private static int compareUnsignedToSigned(long unsigned, long signed) {
        return unsigned < 0 ? 1 : Long.compare(unsigned, signed);
    }

    private static long clampUnsigned(long unsigned) {
        return unsigned < 0 ? Long.MAX_VALUE : unsigned;
    }

    private static boolean isAnyOf(long value, long... set) {
        return Arrays.stream(set).anyMatch(member -> member == value);
    }

    private static long safeSum(long a, long b) {
        return unlessOverflow(a + b, (double) a + b);
    }

    private static long safeDifference(long a, long b) {
        return unlessOverflow(a - b, (double) a - b);
    }

    private static long safeProduct(long a, long b) {
        return unlessOverflow(a * b, (double) a * b);
    }

    private static long safeQuotient(long a, long b) {
        return b == 0 ? 0 : unlessOverflow(a / b, (double) a / b);
    }

    // Casting a double stops at the ends of the range, where a long would wrap around.
    private static long unlessOverflow(long exact, double rough) {
        return Math.abs(rough) < 0x1p63 ? exact : (long) rough;
    }
}
