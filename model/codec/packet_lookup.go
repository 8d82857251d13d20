package codec

import "mcpdoc/model"

// knownPacket is what an ID stands for. A tree remembers the recent ones, as the
// search for a packet and the lock on its layout would take a third of the time
// that a small packet does.
type knownPacket struct {
	version  *model.Version
	envelope *op
	id       int64

	packet   *model.Packet // nil if the ID is unknown
	fields   *op           // nil until it is needed
	jsonLead string        // its JSON up to the fields; empty until one is written
}

// packetWithID looks among the packets that an op can hold. The result is valid
// until the next call.
func (t *tree) packetWithID(envelope *op, id int64) *knownPacket {
	known := &t.recent[uint64(id)%uint64(len(t.recent))]
	if known.id != id || known.envelope != envelope || known.version != t.version {
		p := t.version.Packet(envelope.actual.State, envelope.actual.To, int(id))
		*known = knownPacket{version: t.version, envelope: envelope, id: id, packet: p}
	}
	return known
}

func (d *decoder) fieldsOf(known *knownPacket) *op {
	if known.fields == nil {
		known.fields = d.codec.fieldsOf(known.packet)
	}
	return known.fields
}

// packet returns the packet of a node, or nil if its ID is unknown or unread.
func (t *tree) packet(n *node) *model.Packet {
	if n.op.code != codePacket || n.number < 0 {
		return nil
	}
	return t.packetWithID(n.op, n.number).packet
}

func (t *tree) scope(o *op) Scope { return Scope{t.version, o.actual.State, o.actual.To} }
