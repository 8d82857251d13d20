package connection

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/golang/snappy"

	"mcpdoc/model/codec"
)

// Compression says how the packets of a batch are packed.
type Compression string

// The compressions. All but CompressionOff have a marker, in the versions that
// mark their batches.
const (
	Deflate        Compression = "deflate"
	Snappy         Compression = "snappy"
	Uncompressed   Compression = "none" // as a batch below the threshold is
	CompressionOff Compression = "off"  // as batches are until the two sides agree on one
)

// Compressions lists them, the usual one first.
var Compressions = []Compression{Deflate, Snappy, Uncompressed, CompressionOff}

var markers = map[Compression]byte{Deflate: 0x00, Snappy: 0x01, Uncompressed: 0xFF}

const (
	// gamePacket is the ID under which RakNet carries a batch.
	gamePacket = 0xFE
	// MaxBatch is the most bytes that the packets of a batch may have, with their lengths.
	MaxBatch = 2 * codec.MaxSize
)

var errLargeBatch = errors.New("the batch is larger than the limit of 16 MiB")

// Batch is the form of a batch of Bedrock Edition. Its zero value means no batch.
//
//	[0xFE] [marker] compressed(length, packet, length, packet, ...)
type Batch struct {
	Compression Compression
	NetherNet   bool // which carries a batch without the 0xFE
}

// String spells the form: "in a batch with snappy".
func (b Batch) String() string {
	text := "in a batch with " + string(b.Compression)
	switch b.Compression {
	case Uncompressed:
		text = "in an uncompressed batch"
	case CompressionOff:
		text = "in a batch with compression off"
	case Deflate, Snappy:
	}
	if b.NetherNet {
		return text + " for NetherNet"
	}
	return text
}

// batches lists every form, the likelier of two that read alike first.
func batches() (all []Batch) {
	for _, netherNet := range []bool{false, true} {
		for _, compression := range Compressions {
			all = append(all, Batch{compression, netherNet})
		}
	}
	return all
}

// Batcher writes and reads the batches of one form.
type Batcher struct {
	Compressor codec.Compressor
	Batch
	// Marked is set in the versions whose batches name their compression.
	Marked bool
}

// Batcher returns that for a form of batch in a scope.
func (p *Wrapper) Batcher(b Batch, scope codec.Scope) Batcher {
	return Batcher{p.compressor, b, scope.State.MarksBatches(scope.Version)}
}

func (b Batcher) hasMarker() bool { return b.Marked && b.Compression != CompressionOff }

// Append appends the batch of some packets.
func (b Batcher) Append(dst []byte, packets ...[]byte) ([]byte, error) {
	var plain []byte
	for _, packet := range packets {
		plain = append(binary.AppendUvarint(plain, uint64(len(packet))), packet...)
	}
	if len(plain) > MaxBatch {
		return dst, faultAt(0, "%v", errLargeBatch)
	}
	packed, err := b.compress(plain)
	if err != nil {
		return dst, faultAt(0, "cannot compress the batch: %v", err)
	}
	if !b.NetherNet {
		dst = append(dst, gamePacket)
	}
	if b.hasMarker() {
		dst = append(dst, markers[b.Compression])
	}
	return append(dst, packed...), nil
}

func (b Batcher) compress(plain []byte) ([]byte, error) {
	switch b.Compression {
	case Deflate:
		return b.Compressor.Deflate(codec.RawDeflate, plain)
	case Snappy:
		return snappy.Encode(nil, plain), nil
	case Uncompressed, CompressionOff:
	}
	return plain, nil
}

// decompress may return a part of the packets with an error.
func (b Batcher) decompress(packed []byte) ([]byte, error) {
	if b.Compression == Snappy {
		const bestRatio = 22 // as three bytes copy at most 64
		size, err := snappy.DecodedLen(packed)
		switch {
		case err != nil || size > bestRatio*len(packed):
			return nil, snappy.ErrCorrupt
		case size > MaxBatch:
			return nil, errLargeBatch
		}
		return snappy.Decode(nil, packed)
	}
	plain, err := b.Compressor.Inflate(codec.RawDeflate, packed, MaxBatch+1)
	if len(plain) > MaxBatch {
		return nil, errLargeBatch
	}
	return plain, err
}

// Open returns the packet at an index of a batch, or else its last. With an error,
// it returns as much of the packets as there is.
func (b Batcher) Open(data []byte, index int) (Content, error) {
	const encrypted = "; one from after the handshake is encrypted"
	c := Content{Packet: data, marked: b.hasMarker()}
	if !b.NetherNet {
		if len(data) == 0 || data[0] != gamePacket {
			return Content{}, faultAt(0, "a batch starts with 0xFE, except over NetherNet")
		}
		c.peel(1, "batch", "0xFE")
	}
	if c.marked {
		if len(c.Packet) == 0 || c.Packet[0] != markers[b.Compression] {
			return Content{}, faultAt(c.shift, "the batch lacks the marker 0x%02X of %s%s", markers[b.Compression], b.Compression, encrypted)
		}
		c.peel(1, "compression", string(b.Compression))
	}
	var fault error
	if b.Compression == Deflate || b.Compression == Snappy {
		plain, err := b.decompress(c.Packet)
		if errors.Is(err, errLargeBatch) {
			return Content{TooLarge: true}, faultAt(c.shift, "%v", err)
		}
		if err != nil {
			fault = faultAt(c.shift, "cannot decompress the batch: %s%s", strings.TrimPrefix(err.Error(), "snappy: "), encrypted)
		}
		c.peel(len(c.Packet), string(b.Compression)+" data", countBytes(len(plain))+", in "+countBytes(len(c.Packet)))
		c.Packet, c.Compressed = plain, true
	}
	err := c.unbatch(index)
	return c, cmp.Or(fault, err)
}

// unbatch cuts the content of a batch into its packets, and keeps one of them.
func (c *Content) unbatch(index int) (fault error) {
	plain := c.Packet
	var starts []int // of each packet's length
	for at := 0; at < len(plain) && fault == nil; {
		length, size := readLength(plain[at:], binary.MaxVarintLen32)
		offset, _ := c.Locate(at, 0)
		if size <= 0 || length <= 0 {
			fault = faultAt(offset, "packet %d of the batch has no valid length", len(starts)+1)
			break
		}
		left := len(plain) - at - size
		if length > left {
			fault = faultAt(offset, "packet %d of the batch is cut short: %s needed, %d left", len(starts)+1, countBytes(length), left)
		}
		end := at + size + min(length, left)
		starts, c.Batch = append(starts, at), append(c.Batch, plain[at+size:end])
		at = end
	}
	if len(starts) == 0 {
		c.Packet = nil
		return cmp.Or[error](fault, faultAt(0, "the batch is empty"))
	}

	index = min(index, len(starts)-1)
	if start := starts[index]; start > 0 {
		c.peel(start, "earlier packets", countBytes(start))
	}
	length, size := readLength(c.Packet, binary.MaxVarintLen32)
	c.peel(size, "packet length", countBytes(length))
	c.Found, c.Packet, c.missing = true, c.Batch[index], length-len(c.Batch[index])
	if later := len(starts) - 1 - index; later > 0 {
		start, end := c.Locate(len(c.Packet), len(plain)-starts[index]-size)
		c.Tail = []Part{{"later packets", fmt.Sprint(later), start, end}}
	}
	return fault
}

// Rewrap is Wrap for a packet that takes the place of one that was unwrapped. The
// other packets of its batch or its row of frames stay.
func (p *Wrapper) Rewrap(w Wrapping, scope codec.Scope, old Content, packet []byte) ([]byte, error) {
	if !w.IsBatch() || len(old.Batch) == 0 {
		wire, err := p.Wrap(w, scope, packet)
		return append(wire, old.Rest...), err
	}
	packets := slices.Clone(old.Batch)
	packets[min(w.Index, len(packets)-1)] = packet
	return p.Batcher(w.Batch, scope).Append(nil, packets...)
}

// Unbatch returns the form and the packets of a sound batch of any form, or no packets.
func (p *Wrapper) Unbatch(scope codec.Scope, data []byte) (Batch, [][]byte) {
	for _, form := range batches() {
		if c, err := p.Batcher(form, scope).Open(data, 0); err == nil {
			return form, c.Batch
		}
	}
	return Batch{}, nil
}
