package codec

import (
	"fmt"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// A bit set can be wider than any integer, so its node holds the span of its
// bytes. In JSON, a bit without a name is the number of its position.

const (
	bitsPerByte    = 7
	longestBitSet  = (model.MaxBits + bitsPerByte - 1) / bitsPerByte
	anotherFollows = 0x80
)

var bitPosition = number{bits: 16, max: longestBitSet*bitsPerByte - 1}

func (d *decoder) bitSet(at int32) span {
	start := d.pos
	for more := true; more; more = d.data[d.pos-1]&anotherFollows != 0 {
		if d.pos-start == longestBitSet {
			d.fail(at, fmt.Sprintf("a bit set takes at most %d bytes, but this one goes on", longestBitSet))
		}
		if d.pos == d.end {
			d.fail(at, shortage(int64(d.pos-start+1), d.pos-start))
		}
		d.pos++
	}
	if d.pos-start > 1 && d.data[d.pos-1] == 0 {
		d.nodes[at].quirk = quirkPadded
	}
	return spanOf(start, d.pos)
}

func (b *builder) bitSet(at int32, o *op, v jsontree.Value) span {
	b.expect(at, v, jsontree.Array, "an array of the flags that are set")
	start := len(b.data)
	b.data = append(b.data, 0)
	for item := range v.Items() {
		var position int64
		if m := o.enum.named(item); m != nil {
			position = m.Value
		} else {
			position = b.unnamed(at, o, item)
		}
		index := start + int(position/bitsPerByte)
		for len(b.data) <= index {
			b.data[len(b.data)-1] |= anotherFollows
			b.data = append(b.data, 0)
		}
		b.data[index] |= 1 << (position % bitsPerByte)
	}
	return spanOf(start, len(b.data))
}

func hasBit(set []byte, position int64) bool {
	index := position / bitsPerByte
	return index < int64(len(set)) && set[index]>>(position%bitsPerByte)&1 != 0
}

// eachBit visits the bits that are set, lowest first. One without a name has no member.
func (t *tree) eachBit(n *node, visit func(position int64, m *member)) {
	set := t.payload(n)
	for position := range int64(len(set) * bitsPerByte) {
		if hasBit(set, position) {
			visit(position, n.op.enum.withTag(position))
		}
	}
}

func (t *tree) appendBitSet(dst []byte, n *node) []byte {
	dst = append(dst, '[')
	first := len(dst)
	t.eachBit(n, func(position int64, m *member) {
		if len(dst) > first {
			dst = append(dst, ',')
		}
		if m != nil {
			dst = append(dst, m.jsonName...)
		} else {
			dst = strconv.AppendInt(dst, position, 10)
		}
	})
	return append(dst, ']')
}

func (t *tree) bitNames(n *node) (names []string) {
	t.eachBit(n, func(position int64, m *member) {
		if m != nil {
			names = append(names, m.Name)
		} else {
			names = append(names, fmt.Sprint("bit ", position))
		}
	})
	return names
}
