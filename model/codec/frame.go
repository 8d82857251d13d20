package codec

import (
	"errors"

	"mcpdoc/model"
)

// Format is a wrapping of deflated data.
type Format uint8

// The formats.
const (
	Zlib Format = iota // of compressed frames
	Gzip               // of GzipNBT
)

// Compressor deflates and inflates for the codec. Package deflate has the one
// for native programs.
type Compressor interface {
	Deflate(format Format, plain []byte) ([]byte, error)
	// Inflate may stop, without an error, once it has limit bytes.
	Inflate(format Format, packed []byte, limit int) ([]byte, error)
}

type noCompressor struct{}

var errNoCompressor = errors.New("compression is not available here")

func (noCompressor) Deflate(Format, []byte) ([]byte, error)      { return nil, errNoCompressor }
func (noCompressor) Inflate(Format, []byte, int) ([]byte, error) { return nil, errNoCompressor }

// NoCompression is the threshold of a connection whose frames have only a length.
const NoCompression = -1

// FrameKey is the member of a packet's JSON object that holds its frame, in
// hex, when framing the packet again might give other bytes.
const FrameKey = "$frame"

// Frame appends a packet with its length in front. With a threshold, the frame
// also says how long the packet is if that is at least the threshold, and holds
// it compressed; otherwise it says 0.
func (c *Codec) Frame(dst, packet []byte, threshold int) ([]byte, error) {
	if len(packet) > MaxSize {
		return dst, &Error{Offset: MaxSize, Reason: tooLarge}
	}
	var head []byte
	if threshold >= 0 && len(packet) >= max(threshold, 1) {
		head = varInt.append(head, int64(len(packet)))
		var err error
		if packet, err = c.compressor.Deflate(Zlib, packet); err != nil {
			return dst, &Error{Reason: "cannot compress the packet: " + err.Error()}
		}
	} else if threshold >= 0 {
		head = []byte{0}
	}
	dst = varInt.append(dst, int64(len(head)+len(packet)))
	return append(append(dst, head...), packet...), nil
}

// Unframe returns the packet in exactly one frame. The offset of an error is
// within the frame.
func (c *Codec) Unframe(frame []byte, threshold int) ([]byte, error) {
	length, start, err := frameLength(frame, 0, "the frame's length")
	switch left := len(frame) - start; {
	case err != nil:
		return nil, err
	case length > left:
		return nil, &Error{Reason: "the frame is cut short: " + shortage(int64(length), left)}
	case length < left:
		return nil, &Error{Offset: start + length, Reason: model.Plural(left-length, "byte") + " left over after the frame"}
	case threshold < 0:
		return frame[start:], nil
	}
	size, dataStart, err := frameLength(frame, start, "the inflated length")
	switch {
	case err != nil:
		return nil, err
	case size == 0:
		return frame[dataStart:], nil
	case size > MaxSize:
		return nil, &Error{Offset: start, Reason: "the frame claims to inflate to " + model.Plural(size, "byte") + ", past the limit of 8 MiB"}
	case size < threshold:
		return nil, &Error{Offset: start, Reason: "a packet of " + model.Plural(size, "byte") + " is compressed, but the threshold is " + itoa(threshold)}
	}
	packet, err := c.compressor.Inflate(Zlib, frame[dataStart:], size+1)
	switch {
	case err != nil:
		return nil, &Error{Offset: dataStart, Reason: "cannot inflate the packet: " + err.Error()}
	case len(packet) > size:
		return nil, &Error{Offset: dataStart, Reason: "the packet inflates past the " + model.Plural(size, "byte") + " that the frame claims"}
	case len(packet) < size:
		return nil, &Error{Offset: dataStart, Reason: "the packet inflates to " + model.Plural(len(packet), "byte") + ", but the frame claims " + itoa(size)}
	}
	return packet, nil
}

func frameLength(frame []byte, offset int, what string) (length, end int, err error) {
	v, size, _ := varInt.readVariable(frame[offset:])
	if size == 0 {
		return 0, 0, &Error{Offset: offset, Reason: "cannot read " + what + ": " + varInt.unended(len(frame)-offset)}
	}
	if v < 0 {
		return 0, 0, &Error{Offset: offset, Reason: what + " is negative: " + itoa(v)}
	}
	return int(v), offset + size, nil
}
