package codec

import (
	"bytes"
	"maps"
	"slices"
)

// ReadsLike reports whether two values with a reading, of any two messages, are sure to
// have the same inside at the same offsets. It opens neither. What a plugin message
// holds is never sure, as its channel may have become known in between.
func (v Value) ReadsLike(other Value) bool {
	mine, theirs := v.node(), other.node()
	if mine.op != theirs.op || mine.op.inside == nil || mine.op.inside.Channel != nil {
		return false
	}
	a, b := v.tree.reader, other.tree.reader
	samePlace := mine.start == theirs.start && mine.content == theirs.content && a.origin == b.origin && a.wireSize == b.wireSize
	sameContext := a.version == b.version && a.subject == b.subject && maps.Equal(a.given, b.given)
	if !samePlace || !sameContext || mine.state == statePartial || theirs.state == statePartial {
		return false
	}
	sameOperand := func(x, y operand) bool {
		if x != y || x.node <= 0 {
			return x == y
		}
		return bytes.Equal(Value{v.tree, x.node}.AppendJSON(nil), Value{other.tree, y.node}.AppendJSON(nil))
	}
	return bytes.Equal(a.data[mine.start:mine.end], b.data[theirs.start:theirs.end]) && slices.EqualFunc(a.keptFor(v.at), b.keptFor(other.at), sameOperand)
}
