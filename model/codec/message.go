package codec

import (
	"errors"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// Message is one packet, as both values and bytes. Decode, SetJSON, SetFields
// and Fill each replace its content and reuse its memory, so a stream of
// packets needs next to no allocation. It is not safe for concurrent use.
//
// Every error that they return is an [*Error].
type Message struct {
	decoder decoder
	builder builder
	wire    []byte
	err     *Error
	roots   []*op
	parser  jsontree.Parser
	encoded []byte
}

// NewMessage returns an empty message.
func (c *Codec) NewMessage() *Message {
	m := &Message{decoder: decoder{codec: c}}
	m.decoder.reader = &m.decoder
	return m
}

// AllowLongTexts has the message read on past a text that is longer than its type allows.
func (m *Message) AllowLongTexts() { m.decoder.anyLength = true }

// root returns the op for any packet of a scope.
func (m *Message) root(s Scope) *op {
	for _, o := range m.roots {
		if o.actual.State == s.State && o.actual.To == s.To {
			return o
		}
	}
	t := &model.Type{Builtin: "Packet", Kind: model.KindPacket, State: s.State, To: s.To}
	o := &op{declared: t, actual: t}
	o.setPacket()
	m.roots = append(m.roots, o)
	return o
}

// Decode reads a packet's ID and body. The message refers to data, which must
// not change while it is in use. After an error it holds all that was read.
func (m *Message) Decode(s Scope, data []byte) error {
	d := &m.decoder
	d.reset(s.Version, data)
	m.wire, m.err = data, nil
	if len(data) > MaxSize {
		return m.refuse(&Error{Offset: MaxSize, Reason: tooLarge})
	}
	failed := attempt(func() {
		d.value(m.root(s))
		d.expectEnd(0, "the last field")
	})
	if failed == nil {
		return nil
	}
	m.err = &Error{Path: d.pathTo(failed.node), Offset: failed.offset, Reason: failed.reason}
	if failed.node == 1 && s.State.IDType != nil {
		m.err.Reason = "cannot read the packet ID: " + failed.reason
	}
	d.salvage(failed)
	return m.err
}

// SetJSON encodes an object such as {"packet":"Ping","id":1,"fields":{"time":5}},
// which needs only one of "packet" and "id". After an error the message is empty.
func (m *Message) SetJSON(s Scope, text string) error {
	object, err := m.ParseJSON(text)
	if err != nil {
		return err
	}
	return m.SetObject(s, object, nil)
}

// ParseJSON is the first half of SetJSON, for a caller that reads the object too.
// The result is valid until the message is given another text.
func (m *Message) ParseJSON(text string) (jsontree.Value, error) {
	v, err := m.parser.Parse(text)
	if syntax, ok := errors.AsType[*jsontree.Error](err); ok {
		return v, m.refuse(&Error{Offset: syntax.Offset, InJSON: true, Reason: "invalid JSON: " + syntax.Error()})
	}
	return v, nil
}

// SetObject is the second half. It passes over some other keys.
func (m *Message) SetObject(s Scope, object jsontree.Value, otherKeys []string) error {
	if err := m.assembleObject(s, object, otherKeys); err != nil {
		return m.refuse(err)
	}
	return m.readBack(s)
}

// Encode is SetObject for a caller that wants only the bytes, and leaves the message
// empty. The bytes are valid until it is next used.
//
// Values that stand alone are read as they were written, whatever is around them. So
// a packet of only those is not read back, unless it is past a limit on the whole.
func (m *Message) Encode(s Scope, object jsontree.Value, otherKeys []string) ([]byte, error) {
	if err := m.assembleObject(s, object, otherKeys); err != nil {
		return nil, m.refuse(err)
	}
	size := len(m.encoded)
	if m.builder.entangled || size > MaxSize || len(m.decoder.nodes) > valueBudget(size) {
		if err := m.readBack(s); err != nil {
			return nil, err
		}
	}
	m.empty()
	return m.encoded, nil
}

func (m *Message) assembleObject(s Scope, object jsontree.Value, otherKeys []string) *Error {
	return m.assemble(s.Version, object, nil, func(b *builder) {
		b.otherKeys = otherKeys
		b.value(m.root(s), object)
	})
}

// SetFields encodes a packet from the JSON object of its fields.
func (m *Message) SetFields(p *model.Packet, fields string) error { return m.Fill(p, fields, nil) }

// Fill is SetFields for fields that are still being edited. It takes what is
// missing from the filler, corrects counts, and drops fields that are not on
// the wire and raw bytes that no longer match. A null list element is missing.
func (m *Message) Fill(p *model.Packet, fields string, filler Filler) error {
	v, err := m.ParseJSON(fields)
	if err != nil {
		return err
	}
	return m.build(ScopeOf(p), v, filler, func(b *builder) {
		at := b.push(m.root(ScopeOf(p)))
		b.finish(at, b.packetContent(at, p, &packetObject{fields: v}))
	})
}

func (m *Message) build(s Scope, v jsontree.Value, filler Filler, walk func(*builder)) error {
	if err := m.assemble(s.Version, v, filler, walk); err != nil {
		return m.refuse(err)
	}
	return m.readBack(s)
}

// readBack decodes the bytes that were assembled, which gives the values their spans
// and proves that they can be read.
func (m *Message) readBack(s Scope) error {
	if m.Decode(s, m.encoded) != nil {
		return m.refuse(&Error{Path: m.err.Path, InJSON: true, Reason: m.err.Reason})
	}
	return nil
}

// assemble turns JSON into values, and those into m.encoded.
func (m *Message) assemble(version *model.Version, v jsontree.Value, filler Filler, walk func(*builder)) *Error {
	b := &m.builder
	*b = builder{}
	b.decoder, b.filler = &m.decoder, filler
	b.reset(version, nil)
	b.own()
	b.budget = valueBudget(v.Size() + maxFilled)
	failed := attempt(func() {
		walk(b)
		b.settleTail()
		b.checkGuesses()
		m.encoded = b.encode(m.encoded[:0], 0, int32(len(b.nodes)))
	})
	if failed != nil {
		return &Error{Path: b.pathTo(failed.node), Offset: b.offsetOf(failed), InJSON: true, Reason: failed.reason}
	}
	return nil
}

func (m *Message) empty() { m.decoder.nodes, m.wire, m.err = m.decoder.nodes[:0], nil, nil }

func (m *Message) refuse(err *Error) error {
	m.empty()
	m.err = err
	return err
}

// Root returns the packet as a value.
func (m *Message) Root() Value {
	if len(m.decoder.nodes) == 0 {
		return Value{}
	}
	return Value{tree: &m.decoder.tree}
}

// Packet returns the packet's definition, or nil if its ID is unknown.
func (m *Message) Packet() *model.Packet { return m.Root().Packet() }

// Fields returns the packet's body, which is a struct.
func (m *Message) Fields() Value { return m.Root().Child("fields") }

// Bytes returns the packet's ID and body. They must not be changed.
func (m *Message) Bytes() []byte { return m.wire }

// Body returns the bytes after the ID.
func (m *Message) Body() []byte {
	_, end := m.Root().Child("id").Span()
	return m.wire[end:]
}

// AppendFields appends the JSON object that [Message.SetFields] reads.
func (m *Message) AppendFields(dst []byte) []byte { return m.Fields().AppendJSON(dst) }

// AppendJSON appends the object that [Message.SetJSON] reads. After an error,
// that starts with the members of [Error.AppendJSON].
func (m *Message) AppendJSON(dst []byte) []byte {
	if m.err == nil {
		return m.Root().AppendJSON(dst)
	}
	dst = m.err.AppendJSON(dst)
	if m.Root().Len() == 0 {
		return dst
	}
	dst[len(dst)-1] = ','
	return append(m.decoder.appendEnvelope(dst, 0, true), '}')
}
