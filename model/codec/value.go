package codec

import (
	"iter"
	"slices"

	"mcpdoc/model"
)

// Kind says which methods of a [Value] apply.
type Kind uint8

// The kinds of value. The tags inside NBT are integers, floats, strings, lists,
// structs, and bytes for its three arrays.
const (
	KindNone     Kind = iota // the zero Value
	KindInt                  // Int
	KindFloat                // Float
	KindBool                 // Bool
	KindUUID                 // Bytes, Text
	KindString               // Text
	KindBytes                // Bytes
	KindNBT                  // Text is SNBT; the one child, if any, is the root tag
	KindVector               // the children x, y and z
	KindFlags                // Int
	KindEnum                 // Member, and the tag as Int or Text; the children are its body
	KindBits                 // the children are its fields
	KindStruct               // the children are the fields on the wire; a Body also has its Member
	KindList                 // the children are its elements
	KindOptional             // one child or none
	KindSized                // one child
	KindPacket               // Packet; the children are "id", if it has one, and "fields"
)

var kinds = [...]Kind{
	codeInt: KindInt, codeFloat: KindFloat, codeBool: KindBool, codeUUID: KindUUID, codeString: KindString,
	codeBytes: KindBytes, codeNBT: KindNBT, codeVector: KindVector, codeFlags: KindFlags, codeEnum: KindEnum,
	codeBody: KindStruct, codeBits: KindBits, codeStruct: KindStruct, codeList: KindList, codeSeparated: KindList, codeBitSet: KindFlags,
	codeOptional: KindOptional, codeSized: KindSized, codePacket: KindPacket,
	codeTypeParam: KindNone,
}

// Value is a part of a [Message], and is valid until that is next filled. The
// methods of the zero Value return zero values.
type Value struct {
	tree *tree
	at   int32
}

var noNode = node{op: &op{code: codeTypeParam}}

func (v Value) node() *node {
	if v.tree == nil {
		return &noNode
	}
	return &v.tree.nodes[v.at]
}

// Kind returns the kind of the value.
func (v Value) Kind() Kind { return kinds[v.node().op.code] }

// Name returns the name of a field or an NBT tag, and "" for an element.
func (v Value) Name() string {
	if n := v.node(); n.named {
		return string(v.tree.tagName(n))
	}
	return v.node().op.name
}

// Field returns the declaration of a field, and nil for any other value.
func (v Value) Field() *model.Field { return v.node().op.field }

// Type returns the type as it was declared, and nil inside NBT.
func (v Value) Type() *model.Type { return v.node().op.declared }

// Span returns the offsets of the value's bytes in [Message.Bytes], with any
// prefix. A field of bits has the bytes that it touches, and a gzipped tag none.
func (v Value) Span() (start, end int) {
	if v.tree == nil {
		return 0, 0
	}
	return v.tree.onWire(v.node().start), v.tree.onWire(v.node().end)
}

func (t *tree) onWire(offset int32) int { return t.origin + min(int(offset), t.wireSize) }

// Content returns the offset at which the value goes on after its prefix.
func (v Value) Content() int {
	start, end := v.Span()
	switch n := v.node(); {
	case n.op.code == codeString || n.op.code == codeSeparated || n.op.code == codeBytes:
		return min(v.tree.onWire(n.content.start), end)
	case n.op.code != codeOptional && n.op.code != codeList:
		return start
	case n.next > v.at+1:
		return min(v.tree.onWire(v.tree.nodes[v.at+1].start), end)
	case n.op.count.Ending == model.Terminated:
		return start
	}
	return end
}

// Children yields the values directly inside this one, in wire order.
func (v Value) Children() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for at, end := v.at+1, v.node().next; at < end; at = v.tree.nodes[at].next {
			if !yield(Value{v.tree, at}) {
				return
			}
		}
	}
}

// Child returns the child with a name, or the zero Value.
func (v Value) Child(name string) Value {
	for child := range v.Children() {
		if child.Name() == name {
			return child
		}
	}
	return Value{}
}

// Len counts the children.
func (v Value) Len() (length int) {
	for range v.Children() {
		length++
	}
	return length
}

// Int returns an integer, a tag, flags, or 1 for true. A UInt64 keeps its bits.
func (v Value) Int() int64 {
	if slices.Contains([]Kind{KindInt, KindBool, KindFlags, KindBits, KindEnum}, v.Kind()) {
		return v.node().number
	}
	return 0
}

// Has reports whether flags have all the bits of a member.
func (v Value) Has(flag *model.Member) bool {
	n := v.node()
	if n.op.code == codeBitSet {
		return hasBit(v.tree.payload(n), flag.Value)
	}
	mask := int64(n.op.num.truncate(flag.Value))
	return n.number&mask == mask
}

// Bool reports whether [Value.Int] is not 0.
func (v Value) Bool() bool { return v.Int() != 0 }

// Float returns a float.
func (v Value) Float() float64 {
	if v.Kind() != KindFloat {
		return 0
	}
	return v.node().op.num.float(v.node().number)
}

// Text returns a string, a string tag, a UUID with its dashes, or NBT as SNBT.
func (v Value) Text() string {
	switch n := v.node(); {
	case n.op.code == codeUUID:
		return string(n.op.appendUUID(nil, v.Bytes()))
	case n.op.code == codeNBT:
		return string(v.tree.appendSNBT(nil, v.at))
	case n.op.textual && n.op.code != codeBody:
		return string(v.tree.text(n))
	}
	return ""
}

// Bytes returns bytes or a UUID, without a prefix. They must not be changed.
func (v Value) Bytes() []byte {
	if v.Kind() != KindBytes && v.Kind() != KindUUID {
		return nil
	}
	return v.tree.payload(v.node())
}

// Member returns the member of an enum or a Body, or nil if its tag is unknown.
func (v Value) Member() *model.Member {
	if m := v.node().member; m != nil {
		return m.Member
	}
	return nil
}

// Packet returns the definition of a packet, or nil if its ID is unknown.
func (v Value) Packet() *model.Packet { return v.tree.packet(v.node()) }

// Note says how the bytes differ from those that the value alone would encode
// to, such as "not the shortest form". It is usually empty.
func (v Value) Note() string { return quirkNotes[v.node().quirk] }

// AppendJSON appends the value as JSON.
func (v Value) AppendJSON(dst []byte) []byte {
	if v.tree == nil {
		return append(dst, "null"...)
	}
	return v.tree.appendJSON(dst, v.at, true)
}
