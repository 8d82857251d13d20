package codec

import (
	"fmt"
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// A state may keep small fields in spare bits of the integer that holds a packet's
// ID. The node of that integer has all of it, and the packet's node only the ID.
// JSON has the fields in an object of their own, unless all are 0.
const headerKey = "header"

// AppendHeader appends the bytes that stand in front of a packet's body, with the
// fields of another header.
func AppendHeader(dst []byte, p *model.Packet, header int64) []byte {
	if p.State.IDType == nil {
		return dst
	}
	id := numberOf(p.State.IDType)
	return id.append(dst, int64(p.ID)|header&p.State.HeaderMask())
}

// IDReader finds the IDs of a state's packets, without decoding them.
type IDReader struct {
	num  number // has no bits if there are no IDs
	mask int64
}

// IDsOf returns the reader for a state.
func IDsOf(state *model.State) IDReader {
	if state.IDType == nil {
		return IDReader{}
	}
	return IDReader{numberOf(state.IDType), state.HeaderMask()}
}

// Read returns the ID with which a packet starts, if it has a whole one.
func (r *IDReader) Read(packet []byte) (id int, ok bool) {
	var header int64
	switch size := int(r.num.bits / 8); {
	case r.num.variable:
		header, size, _ = r.num.readVariable(packet)
		ok = size > 0
	case size <= len(packet):
		header, ok = r.num.readFixed(packet[:size]), true
	}
	return int(header &^ r.mask), ok && r.num.fits(header)
}

// describeHeader spells the fields of a known packet's header that are not 0, each
// after a comma.
func describeHeader(packet Value) (text string) {
	if packet.Packet() == nil {
		return ""
	}
	header := packet.Child("id").Int()
	for _, f := range packet.Packet().State.Header {
		if f.In(header) != 0 {
			text += fmt.Sprintf(", %s %d", f.Name, f.In(header))
		}
	}
	return text
}

// appendHeader appends the members of a packet's object that its header gives.
func (t *tree) appendHeader(dst []byte, state *model.State, at int32, withRaw bool) []byte {
	dst = t.appendJSON(append(dst, `"id":`...), at, withRaw)
	header := t.nodes[at].number
	if header&t.nodes[at].op.headerMask == 0 {
		return dst
	}
	dst = append(dst, `,"`+headerKey+`":{`...)
	for _, f := range state.Header {
		dst = append(jsontree.AppendString(dst, f.Name), ':')
		dst = append(strconv.AppendInt(dst, f.In(header), 10), ',')
	}
	dst[len(dst)-1] = '}'
	return dst
}

// header builds the integer in front of a packet's body, from the packet's object.
func (b *builder) header(at int32, p *model.Packet, object *packetObject) {
	header := int64(p.ID) | b.headerFields(at, p.State, object.header)
	idOp, id := b.nodes[at].op.elem, object.id
	if b.filler != nil || id.Get(rawKey).Kind() == jsontree.Missing || !b.raw(idOp, id) {
		b.finish(b.push(idOp), header)
	} else if b.nodes[at+1].number != header {
		b.refuse(at, "cannot use "+rawKey+`: it is not the bytes of this "`+headerKey+`"; to change that, give "id" alone`)
	}
}

func (b *builder) headerFields(at int32, state *model.State, given jsontree.Value) (bits int64) {
	if given.Kind() == jsontree.Missing {
		return 0
	}
	b.expect(at, given, jsontree.Object, `an object as "`+headerKey+`"`)
	var names, seen []string
	for _, f := range state.Header {
		names = append(names, f.Name)
	}
	for name, value := range given.Members() {
		i := slices.Index(names, name)
		switch {
		case i < 0:
			b.refuse(at, "the header has no field "+quote(name)+"; "+choices(names))
		case slices.Contains(seen, name):
			b.refuse(at, "the key "+quote(name)+" is given twice")
		}
		seen = append(seen, name)
		f := state.Header[i]
		n, isInteger := anyID.read(value)
		if largest := f.In(-1); !isInteger || n < 0 || n > largest {
			b.refuse(at, fmt.Sprintf("expected an integer from 0 to %d as %s, found %s", largest, quote(name), describe(value)))
		}
		bits |= n << f.Shift
	}
	return bits
}
