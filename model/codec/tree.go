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
	origin    int      // where the data starts in the packet that carries this one
	numbers   []uint32 // memory for packed values
	printer   nbt.Printer
	reader    *decoder // opens readings
	recent    [256]knownPacket

	namer
}

// node is one value.
type node struct {
	op *op
	// number is the number that stands on the wire for the value, or in front of
	// it: so a list has its count, and a packet its ID. A float has its bits.
	number  int64
	content span    // of a value that is a run of bytes, without what marks their end
	member  *member // of an enum or a Body; nil for an unknown tag

	start, end int32
	next       int32 // the node after all that this one contains; 0 until it is complete
	quirk      quirk
	state      state
	named      bool // an NBT tag that starts with its type and name
	isMask     bool // a long mask whose bits have been counted since it last changed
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

// span is a range of the tree's data.
type span struct{ start, end int32 }

func spanOf(start, end int) span { return span{int32(start), int32(end)} }

func (t *tree) spanned(s span) []byte { return t.data[s.start:s.end:s.end] }

func (t *tree) payload(n *node) []byte { return t.spanned(n.content) }

// hold gives a node its content. An assignment would not do, as reading the
// content can move the nodes.
func (t *tree) hold(at int32, content span) {
	n := &t.nodes[at]
	n.content, n.isMask = content, false
}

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

// tagged returns the member that has the tag of an enum's node, or nil.
func (t *tree) tagged(n *node) *member {
	if n.op.textual {
		return n.op.enum.byText[string(t.text(n))]
	}
	return n.op.enum.withTag(n.number)
}

// pathTo spells the way from the fields of the packet to a node.
func (t *tree) pathTo(target int32) string { return t.pathFrom(0, target) }

func (t *tree) pathFrom(root, target int32) string {
	var path []byte
	for parent := root; parent < target && t.nodes[parent].op.code != codeNBT; {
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
		path = append(append(path, n.member.Name...), '.')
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
