package connection

import (
	"encoding/binary"
	"fmt"
	"iter"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// NoCompression is the threshold of a connection whose frames have only a length.
const NoCompression = -1

// The game reads no more than three bytes of a frame's length.
const (
	longestLength = 3
	// MaxFrame is the most bytes that may follow a frame's length.
	MaxFrame = 1<<(7*longestLength) - 1
)

// Framer writes and reads the frames of Java Edition. Its errors are of type
// [*codec.Error], with offsets from the start of the frame.
//
// A frame is a length and a packet. Once compression is on, a second length
// stands between them: that of the packet if it is compressed, and otherwise 0.
type Framer struct {
	Compressor codec.Compressor
	// Threshold is the size from which packets are compressed, or NoCompression.
	Threshold int
}

func faultAt(offset int, format string, args ...any) *codec.Error {
	return &codec.Error{Offset: offset, Reason: fmt.Sprintf(format, args...)}
}

func countBytes(n int) string { return model.Plural(n, "byte") }

// Append appends the frame of a packet.
func (f Framer) Append(dst, packet []byte) ([]byte, error) {
	if len(packet) > codec.MaxSize {
		return dst, faultAt(codec.MaxSize, "the packet is larger than the limit of 8 MiB")
	}
	var head []byte
	switch {
	case f.Threshold < 0:
	case len(packet) < max(f.Threshold, 1):
		head = []byte{0}
	default:
		packed, err := f.Compressor.Deflate(codec.Zlib, packet)
		if err != nil {
			return dst, faultAt(0, "cannot compress the packet: %v", err)
		}
		head, packet = binary.AppendUvarint(nil, uint64(len(packet))), packed
	}
	length := len(head) + len(packet)
	if length > MaxFrame {
		return dst, faultAt(0, "a frame holds at most %d bytes, as its length has only three, but this one would hold %d", MaxFrame, length)
	}
	return append(append(binary.AppendUvarint(dst, uint64(length)), head...), packet...), nil
}

// FrameSize returns the size that the frame at the start of data claims, with
// its length. That is 0 if data ends inside the length.
func FrameSize(data []byte) (int, error) {
	length, end := readLength(data, longestLength)
	if end == 0 && len(data) >= longestLength {
		return 0, faultAt(0, "cannot read the frame's length: it takes at most 3 bytes, but this one goes on")
	}
	return end + length, nil
}

// readLength reads a varint of a few bytes. Its end is 0 if it has none.
func readLength(data []byte, longest int) (length, end int) {
	value, end := binary.Uvarint(data[:min(len(data), longest)])
	return int(int32(value)), end
}

// Unframe returns the packet in exactly one frame. With an error, it returns as
// much of the packet as there is.
func (f Framer) Unframe(frame []byte) ([]byte, error) {
	// Most frames are whole and not compressed, and need no account of their parts.
	switch length, start := readLength(frame, longestLength); {
	case length == 0 || start+length != len(frame):
	case f.Threshold < 0:
		return frame[start:], nil
	case frame[start] == 0:
		return frame[start+1:], nil
	}
	c, err := f.open(frame)
	if err == nil && len(c.Rest) > 0 {
		err = leftOver(frame, len(c.Rest))
	}
	if !c.Found {
		return nil, err
	}
	return c.Packet, err
}

func leftOver(data []byte, extra int) error {
	return faultAt(len(data)-extra, "%s left over after the frame", countBytes(extra))
}

// open reads the first of one or more frames. With an error, it returns as much
// of the packet as there is.
func (f Framer) open(data []byte) (Content, error) {
	size, err := FrameSize(data)
	if err != nil {
		return Content{}, err
	}
	if size == 0 {
		return Content{}, faultAt(0, "cannot read the frame's length: %s needed, %d left", countBytes(len(data)+1), len(data))
	}
	length, start := readLength(data, longestLength)
	c := Content{Found: true, Packet: data[:min(size, len(data))], missing: max(0, size-len(data))}
	c.peel(start, "frame length", countBytes(length))

	var fault error
	switch rest := data[min(size, len(data)):]; {
	case c.missing > 0:
		fault = faultAt(0, "the frame is cut short: %s needed, %d left", countBytes(length), len(c.Packet))
	case AreFrames(rest):
		c.Rest = rest
	default:
		fault = leftOver(data, len(rest))
	}
	if f.Threshold >= 0 {
		if err := f.inflate(&c); fault == nil {
			fault = err
		}
	}
	return c, fault
}

// AreFrames reports whether data is nothing but whole frames with something in them.
func AreFrames(data []byte) bool {
	for len(data) > 0 {
		length, end := readLength(data, longestLength)
		if length == 0 || end+length > len(data) {
			return false
		}
		data = data[end+length:]
	}
	return true
}

// Frames yields each of a row of whole frames, such as [Content.Rest].
func Frames(row []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(row) > 0 {
			length, end := readLength(row, longestLength)
			if !yield(row[:end+length]) {
				return
			}
			row = row[end+length:]
		}
	}
}

// inflate takes the second length off the content of a frame, and any zlib.
func (f Framer) inflate(c *Content) error {
	start := c.shift
	size, end := readLength(c.Packet, binary.MaxVarintLen32)
	if end > 0 && size == 0 {
		c.peel(end, "inflated length", "0, as the packet is not compressed")
		return nil
	}
	c.Found = false
	switch {
	case end == 0:
		return faultAt(start, "cannot read the inflated length: it has no end")
	case size < 0:
		return faultAt(start, "the inflated length is negative: %d", size)
	case size > codec.MaxSize:
		c.TooLarge = c.missing == 0
		return faultAt(start, "the frame claims to inflate to %s, past the limit of 8 MiB", countBytes(size))
	case size < f.Threshold:
		return faultAt(start, "a packet of %s is compressed, but the threshold is %d", countBytes(size), f.Threshold)
	}
	packet, err := f.Compressor.Inflate(codec.Zlib, c.Packet[end:], size+1)
	c.peel(end, "inflated length", countBytes(size))
	c.peel(len(c.Packet), "zlib data", "the packet below, in "+countBytes(len(c.Packet)))
	c.Found, c.Packet, c.Compressed, c.missing = len(packet) > 0, packet, true, max(0, size-len(packet))
	switch {
	case err != nil:
		return faultAt(start+end, "cannot inflate the packet: %v", err)
	case len(packet) > size:
		return faultAt(start+end, "the packet inflates past the %s that the frame claims", countBytes(size))
	case len(packet) < size:
		return faultAt(start+end, "the packet inflates to %s, but the frame claims %d", countBytes(len(packet)), size)
	}
	return nil
}
