package codec

import (
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// FrameKey is the member of a packet's JSON object that holds its frame, in
// hex, when framing the packet again might give other bytes.
const FrameKey = "$frame"

// MoreKey is true in the JSON object of a packet that the next shares a batch with.
const MoreKey = "$more"

// packetObject holds the members of a packet's JSON object.
type packetObject struct{ packet, id, header, fields, frame, more jsontree.Value }

// envelope builds a packet from its object.
func (b *builder) envelope(at int32, o *op, v jsontree.Value) int64 {
	b.expect(at, v, jsontree.Object, `an object with "packet" and "fields"`)
	var object packetObject
	hasHeader := len(o.actual.State.Header) > 0
	for key, value := range v.Members() {
		var member *jsontree.Value
		switch {
		case key == "packet":
			member = &object.packet
		case key == "id":
			member = &object.id
		case key == "fields":
			member = &object.fields
		case key == headerKey && hasHeader:
			member = &object.header
		case key == FrameKey && at == 0:
			member = &object.frame
		case key == MoreKey && at == 0:
			member = &object.more
		case at == 0 && slices.Contains(b.otherKeys, key):
			continue
		case key == "error":
			b.refuse(at, "this is a packet that failed to decode: "+quote(value.Text()))
		case hasHeader:
			b.refuse(at, "unknown key "+quote(key)+"; "+choices([]string{"packet", "id", "fields", headerKey}))
		default:
			b.refuse(at, "unknown key "+quote(key)+"; "+choices([]string{"packet", "id", "fields"}))
		}
		if member.Kind() != jsontree.Missing {
			b.refuse(at, "the key "+quote(key)+" is given twice")
		}
		*member = value
	}
	return b.packetContent(at, b.packetOf(at, o, object.packet, object.id), &object)
}

var anyID = widthNumber(64, true)

// packetOf finds the packet that a name and an ID agree on. One may be missing.
func (b *builder) packetOf(at int32, o *op, name, id jsontree.Value) (p *model.Packet) {
	s := b.scope(o)
	if n, isInteger := anyID.read(id); isInteger && name.Kind() == jsontree.String {
		if p := b.packetWithID(o, n).packet; p != nil && p.Name == name.Text() {
			return p // as decode writes them, which spares the search by name
		}
	}
	if name.Kind() != jsontree.Missing || id.Kind() == jsontree.Missing {
		b.expect(at, name, jsontree.String, `the name of a packet as "packet"`)
		p = b.codec.find(s, name.Text())
		if p == nil {
			b.refuse(at, s.lacks(quote(name.Text())))
		}
	}
	if id.Kind() == jsontree.Missing || p != nil && b.filler != nil {
		return p
	}
	b.offset = id.Offset()
	if id.Get(rawKey).Kind() != jsontree.Missing {
		id = id.Get("value")
	}
	n, ok := anyID.read(id)
	switch {
	case !ok:
		b.refuse(at, `expected an integer as "id", found `+describe(id))
	case p == nil:
		p = s.Version.Packet(s.State, s.To, int(n))
		if p == nil {
			b.refuse(at, s.lacksID(n))
		}
	case int64(p.ID) != n:
		b.refuse(at, fmt.Sprintf("the ID of %s in version %s is %d, not %d", p.Name, s.Version.Key(), p.ID, n))
	}
	return p
}

func (b *builder) packetContent(at int32, p *model.Packet, object *packetObject) int64 {
	if p.State.IDType != nil {
		b.header(at, p, object)
	}
	b.value(b.fieldsOf(b.packetWithID(b.nodes[at].op, int64(p.ID))), object.fields)
	return int64(p.ID)
}
