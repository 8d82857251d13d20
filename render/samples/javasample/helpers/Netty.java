import io.netty.buffer.*;

/** The members that differ from those of Streams in more than the names of classes and methods. */
final class Netty {
    private static byte[] readBytes(ByteBuf in, long count) {
        if (count < 0 || count > in.readableBytes()) throw new IllegalArgumentException("cannot read " + count + " bytes");
        byte[] bytes = new byte[(int) count];
        in.readBytes(bytes);
        return bytes;
    }

    // The top bit of an element's first byte says that another follows.
    private static boolean takeTopBit(ByteBuf in) {
        byte first = in.getByte(in.readerIndex());
        in.setByte(in.readerIndex(), first & 0x7F);
        return first < 0;
    }
}
