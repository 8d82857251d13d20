package codec

import (
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec/nbt"
)

// tree holds values in wire order, each followed by those that it contains. It
// grows only as values are read, and is reused from packet to packet.
type tree struct {
	version *model.Version
	nodes   []node
	// data holds the bytes that nodes refer to: those of the packet, then any
	// that were inflated. The chain bits in it are cleared.
	data      []byte
	chainBits []int32 // where they were, in order
	wireSize  int
	printer   nbt.Printer

	namer
}

type node struct {
	op *op
	// n is an integer, the bits of a float, a tag, a count, the index of a
	// Body's member, or a span of data.
	n          int64
	start, end int32
	next       int32 // the node after all that this one contains; 0 until it is complete
	quirk      quirk
	state      state
	caught     bool // an enum whose member is the catch-all
	named      bool // an NBT tag that starts with its type and name
}

// quirk is why a value would not encode to the bytes that it came from.
type quirk uint8

const (
	quirkNone quirk = iota
	quirkPadded
	quirkBool
	quirkNaN
	quirkText
	quirkPadding
	quirkGzip
	quirkVector
	quirkLikeName
	quirkLikeAbsent
	quirkInside
)

var quirkNotes = [...]string{
	quirkPadded:     "not the shortest form",
	quirkBool:       "true, but not written as 1",
	quirkNaN:        "not the usual NaN",
	quirkText:       "the text is not well formed",
	quirkPadding:    "the padding is not all zeros",
	quirkGzip:       "gzipped",
	quirkVector:     "not how the game packs this velocity",
	quirkLikeName:   "an unknown tag that is spelt like a member",
	quirkLikeAbsent: "present, but empty",
	quirkInside:     "",
}

type state uint8

const (
	stateComplete state = iota
	statePartial        // decoding failed inside it
	stateOpen           // a count that was given, and may yet be corrected
	stateOmitted        // a count that was left out, and is yet to be derived
)

func span(start, end int) int64 { return int64(start)<<32 | int64(end) }

func spanBounds(span int64) (start, end int) { return int(span >> 32), int(uint32(span)) }

func (t *tree) spanned(span int64) []byte {
	start, end := spanBounds(span)
	return t.data[start:end:end]
}

func (t *tree) payload(n *node) []byte { return t.spanned(n.n) }

// text returns a string or a string tag as UTF-8.
func (t *tree) text(n *node) []byte {
	if n.op.encoding == model.UTF8 && n.quirk == quirkNone {
		return t.payload(n)
	}
	return decoded(n.op.encoding, t.payload(n))
}

// appendRaw appends the bytes that a value came from.
func (t *tree) appendRaw(dst []byte, n *node) []byte {
	shift := len(dst) - int(n.start)
	dst = append(dst, t.data[n.start:n.end]...)
	// A chain bit on the first byte belongs to the list around the value.
	i, _ := slices.BinarySearch(t.chainBits, n.start+1)
	for ; i < len(t.chainBits) && t.chainBits[i] < n.end; i++ {
		dst[shift+int(t.chainBits[i])] |= 0x80
	}
	return dst
}

// after returns the index that follows a node and all that it contains so far.
func (t *tree) after(at int32) int32 {
	if next := t.nodes[at].next; next != 0 {
		return next
	}
	return int32(len(t.nodes))
}

// child returns the field of a node that has a name, or 0.
func (t *tree) child(parent int32, name string) int32 {
	for at, end := parent+1, t.after(parent); at < end; at = t.after(at) {
		if t.nodes[at].op.name == name {
			return at
		}
	}
	return 0
}

// member returns the member of an enum or a Body, or nil.
func (t *tree) member(n *node) *member {
	switch o := n.op; {
	case o.code == codeBody && n.n >= 0:
		return o.enum.members[n.n]
	case o.code != codeEnum:
		return nil
	case n.caught:
		return o.enum.catchAll
	case o.textual:
		return o.enum.byText[string(t.text(n))]
	default:
		return o.enum.withTag(n.n)
	}
}

func (t *tree) scope(o *op) Scope { return Scope{t.version, o.actual.State, o.actual.To} }

// packet returns the packet of a node, or nil if its ID is unknown or unread.
func (t *tree) packet(n *node) *model.Packet {
	if n.op.code != codePacket || n.n < 0 {
		return nil
	}
	return t.version.Packet(n.op.actual.State, n.op.actual.To, int(n.n))
}

// pathTo spells the way from the fields of the packet to a node.
func (t *tree) pathTo(target int32) string {
	var path []byte
	for parent := int32(0); parent < target && t.nodes[parent].op.code != codeNBT; {
		at, index := parent+1, 0
		for ; t.after(at) <= target; index++ {
			at = t.after(at)
		}
		path, parent = t.appendStep(path, parent, at, index), at
	}
	return string(path)
}

// appendStep extends the path of a node to that of its child.
func (t *tree) appendStep(path []byte, parent, child int32, index int) []byte {
	n := &t.nodes[parent]
	switch {
	case n.op.transparent() || parent == 0 && n.op.code == codePacket:
		return path
	case n.op.code == codeList || n.op.code == codeSeparated:
		return append(strconv.AppendInt(append(path, '['), int64(index), 10), ']')
	case len(path) > 0:
		path = append(path, '.')
	}
	if n.op.code == codeEnum {
		path = append(append(path, t.member(n).Name...), '.')
	}
	return append(path, t.nodes[child].op.name...)
}

// inheritQuirk gives an optional or sized value the raw bytes that JSON could
// not otherwise tell from those of its content.
func (t *tree) inheritQuirk(at int32) {
	n, inner := &t.nodes[at], &t.nodes[at+1]
	switch {
	case n.quirk != quirkNone:
	case inner.quirk != quirkNone:
		n.quirk = quirkInside
	case n.op.code == codeOptional && t.isNull(at+1):
		n.quirk = quirkLikeAbsent
	}
}

func (t *tree) isNull(at int32) bool {
	for t.nodes[at].op.code == codeSized {
		at++
	}
	n := &t.nodes[at]
	return (n.op.code == codeOptional || n.op.code == codeNBT) && n.next == at+1
}
