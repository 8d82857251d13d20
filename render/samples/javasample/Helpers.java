import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** The methods from which each sample copies those that it needs. */
final class Helpers {
    // Not writeUTF, whose length is a short; and the length counts bytes, not characters.
    private static void writeString(DataOutputStream out, String value) throws IOException {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        writeVarInt(out, bytes.length);
        out.write(bytes);
    }

    private static String readString(DataInputStream in) throws IOException {
        return new String(readBytes(in, readVarInt(in)), StandardCharsets.UTF_8);
    }

    private static void writeUUID(DataOutputStream out, UUID value) throws IOException {
        out.writeLong(value.getMostSignificantBits());
        out.writeLong(value.getLeastSignificantBits());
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

    private static void writeVarInt(DataOutputStream out, int value) throws IOException {
        for (; (value & ~0x7F) != 0; value >>>= 7) out.writeByte(value | 0x80);
        out.writeByte(value);
    }

    private static int readVarInt(DataInputStream in) throws IOException {
        for (int value = 0, shift = 0; shift < 35; shift += 7) {
            byte b = in.readByte();
            value |= (b & 0x7F) << shift;
            if (b >= 0) return value;
        }
        throw new IOException("a VarInt is too long");
    }

    private static void writeVarLong(DataOutputStream out, long value) throws IOException {
        for (; (value & ~0x7FL) != 0; value >>>= 7) out.writeByte((int) value | 0x80);
        out.writeByte((int) value);
    }

    private static long readVarLong(DataInputStream in) throws IOException {
        for (long value = 0, shift = 0; shift < 70; shift += 7) {
            byte b = in.readByte();
            value |= (b & 0x7FL) << shift;
            if (b >= 0) return value;
        }
        throw new IOException("a VarLong is too long");
    }

    private static byte[] readBytes(DataInputStream in, long count) throws IOException {
        byte[] bytes = in.readNBytes(Math.max((int) count, 0));
        if (bytes.length != count) throw new EOFException("cannot read " + count + " bytes");
        return bytes;
    }

    private static void checkCount(int actual, long expected) throws IOException {
        if (actual != expected) throw new IOException("the length is " + actual + ", not " + expected);
    }
}
