package connection

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Layer says how much of what surrounds a packet's fields some bytes have.
type Layer string

// The layers. A channel's packet is framed inside its plugin message.
const (
	LayerBody   Layer = "body"
	LayerPacket Layer = "packet"
	LayerPlugin Layer = "plugin"
	LayerFramed Layer = "framed"
	LayerBatch  Layer = "batch"
)

// Wrapping is a layer with its settings. Its zero value is the bare packet.
type Wrapping struct {
	BodyOf     *model.Packet  // set if the bytes lack this packet's ID
	Java       *model.Version // of the plugin message, if there is one
	MessageID  int64          // of a plugin message in the login state
	Framed     bool
	Compressed bool // the frame has a second length
	Threshold  int  // if it has
	Batch      Batch
	Index      int // of the packet in its batch
	// WideID is set if an ID of one byte, from 0x80 on, is written as a VarInt.
	// node-minecraft-protocol does that to the legacy ping before it logs it.
	WideID bool
}

// Framing returns the wrapping of a frame, whose threshold may be [NoCompression].
func Framing(threshold int) Wrapping {
	return Wrapping{Framed: true, Compressed: threshold >= 0, Threshold: max(0, threshold)}
}

// IsBatch reports whether the packet is in a batch.
func (w Wrapping) IsBatch() bool { return w.Batch != Batch{} }

// framing returns that which a state must have for the wrapping, if it needs one.
func (w Wrapping) framing() (model.Framing, bool) {
	if w.IsBatch() {
		return model.Batches, true
	}
	return model.Frames, w.Framed
}

// Layer returns the outermost layer.
func (w Wrapping) Layer() Layer {
	switch {
	case w.Framed:
		return LayerFramed
	case w.IsBatch():
		return LayerBatch
	case w.Java != nil:
		return LayerPlugin
	case w.BodyOf != nil:
		return LayerBody
	}
	return LayerPacket
}

// String spells what is around the packet, and is empty for a bare one:
// "in a plugin message of 1.20.1, framed".
func (w Wrapping) String() string {
	var frame string
	switch {
	case w.BodyOf != nil:
		return "without its ID"
	case w.IsBatch():
		return w.Batch.String()
	case w.WideID:
		return "with its ID as a VarInt"
	case w.Compressed:
		frame = "framed with compression on"
	case w.Framed:
		frame = "framed"
	}
	if w.Java == nil {
		return frame
	}
	message := "in a plugin message of " + w.Java.Label()
	if frame == "" {
		return message
	}
	return message + ", " + frame
}

// Content is a packet's ID and body, and their place in the bytes around them.
type Content struct {
	// Found is set if there is a packet, or a part of one.
	Found  bool
	Packet []byte
	// Compressed is set if Packet was inflated, so that its offsets have no place.
	Compressed bool
	// TooLarge is set if nothing is found only because it would inflate past the limit.
	TooLarge bool
	// Head is what stands in front of the packet, and Tail what follows it in its batch.
	Head, Tail []Part
	// Batch is all the packets of its batch.
	Batch [][]byte
	// Rest is the whole frames that follow that of the packet.
	Rest []byte
	// MessageID is that of a plugin message in the login state.
	MessageID int64

	shift   int  // turns an offset in the packet into one in the bytes around it
	missing int  // how many more bytes the frame says that the packet has
	marked  bool // its batch names its compression
}

// Part is a piece of a wrapping, such as a frame's length.
type Part struct {
	Label, Text string
	Start, End  int
}

// Locate turns a span of the packet into one of the bytes around it.
func (c Content) Locate(start, end int) (int, int) {
	if c.Compressed {
		return 0, 0
	}
	return max(0, start+c.shift), max(0, end+c.shift)
}

// peel takes a part of the wrapping off the front.
func (c *Content) peel(size int, label, text string) {
	start, end := c.Locate(0, size)
	c.Head = append(slices.Clip(c.Head), Part{label, text, start, end})
	c.Packet, c.shift = c.Packet[size:], c.shift+size
}

// Wrapper puts packets into their layers, and takes them out. It is not safe for
// concurrent use.
type Wrapper struct {
	compressor codec.Compressor
	carrier    func() (*model.Protocol, error)
	message    *codec.Message
}

// NewWrapper returns a wrapper. The carrier gives Java Edition, whose plugin
// messages carry channels; it is called only when bytes may be one.
func NewWrapper(c *codec.Codec, compressor codec.Compressor, carrier func() (*model.Protocol, error)) *Wrapper {
	return &Wrapper{compressor, carrier, c.NewMessage()}
}

func (p *Wrapper) framer(w Wrapping) Framer {
	if w.Compressed {
		return Framer{p.compressor, w.Threshold}
	}
	return Framer{p.compressor, NoCompression}
}

// Wrap returns a packet of a scope in a wrapping.
func (p *Wrapper) Wrap(w Wrapping, scope codec.Scope, packet []byte) ([]byte, error) {
	if w.BodyOf != nil {
		body, found := bytes.CutPrefix(packet, codec.AppendID(nil, w.BodyOf))
		if !found {
			return nil, fmt.Errorf("the bytes do not start with the plain ID of %s, so its body alone would lose a part of them", w.BodyOf.Title)
		}
		return slices.Clone(body), nil
	}
	if w.IsBatch() {
		return p.Batcher(w.Batch, scope).Append(nil, packet)
	}
	if w.WideID && len(packet) > 0 && packet[0] >= 0x80 {
		return slices.Insert(slices.Clone(packet), 1, 0x01), nil
	}
	if w.Java != nil {
		message, err := p.plug(w, scope, packet)
		if err != nil {
			return nil, err
		}
		packet = message
	}
	if w.Framed {
		return p.framer(w).Append(nil, packet)
	}
	return slices.Clone(packet), nil
}

// Unwrap finds the packet in some bytes. If a frame is at fault, the content is
// what the frame has of its packet.
func (p *Wrapper) Unwrap(w Wrapping, scope codec.Scope, data []byte) (Content, error) {
	if w.IsBatch() {
		return p.Batcher(w.Batch, scope).Open(data, w.Index)
	}
	c, fault := p.unframe(w, data)
	if !c.Found || w.Java == nil {
		return c, fault
	}
	inner, err := p.unplug(w.Java, scope, c)
	return inner, cmp.Or(fault, err)
}

func (p *Wrapper) unframe(w Wrapping, data []byte) (Content, error) {
	switch {
	case w.Framed:
		return p.framer(w).open(data)
	case w.BodyOf != nil:
		id := codec.AppendID(nil, w.BodyOf)
		return Content{Found: true, Packet: slices.Concat(id, data), shift: -len(id)}, nil
	case w.WideID && mayHaveWideID(data):
		return Content{Found: true, Packet: slices.Concat(data[:1], data[2:]), shift: 1}, nil
	}
	return Content{Found: true, Packet: data}, nil
}

func mayHaveWideID(data []byte) bool { return len(data) >= 2 && data[0] >= 0x80 && data[1] == 0x01 }

// Shift returns an error of the packet with its offset in the bytes around it.
// One in an inflated packet has no such offset, and becomes plain text.
func (c Content) Shift(err error) error {
	fault, fromCodec := errors.AsType[*codec.Error](err)
	switch {
	case !fromCodec:
		return err
	case c.Compressed:
		return errors.New("in the inflated packet, " + err.Error())
	}
	shifted := *fault
	shifted.Offset, _ = c.Locate(fault.Offset, 0)
	return &shifted
}
