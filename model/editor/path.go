package editor

import (
	"iter"
	"strconv"
	"strings"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
)

// A path names a value as the codec's errors do: "entries[0].action.Add.title".

// located is a value and its path.
type located struct {
	codec.Value
	path string
}

// inner looks through optional and sized values, which share the path of what
// they hold.
func (l located) inner() located {
	if kind := l.Kind(); kind == codec.KindOptional || kind == codec.KindSized {
		for child := range l.Children() {
			return located{child, l.path}.inner()
		}
	}
	return l
}

// holder returns the value whose children are the parts of this one.
func (l located) holder() located {
	switch l = l.inner(); {
	case l.Kind() == codec.KindPacket:
		return located{l.Child("fields"), l.path + ".fields"}
	case l.Kind() == codec.KindEnum && l.Member() != nil:
		return located{l.Value, l.path + "." + l.Member().Name}
	case l.Kind() == codec.KindNBT:
		for root := range l.Children() {
			return located{root, l.path}
		}
	}
	return l
}

// parts yields the fields or elements of a value, from an index on.
func (l located) parts(first int) iter.Seq2[int, located] {
	return func(yield func(int, located) bool) {
		holder, i := l.holder(), 0
		for child := range holder.Children() {
			if i >= first && !yield(i, located{child, holder.pathOf(child, i)}) {
				return
			}
			i++
		}
	}
}

// pathOf numbers NBT tags as it does elements, since their names can be any text.
func (l located) pathOf(child codec.Value, index int) string {
	if l.Kind() == codec.KindList || child.Type() == nil {
		return l.path + "[" + strconv.Itoa(index) + "]"
	}
	return strings.TrimPrefix(l.path+"."+child.Name(), ".")
}

// within reports whether a path is that of a value or of something inside it.
func within(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || outer == "" || rest[0] == '.' || rest[0] == '[')
}

func fieldsOf(m *codec.Message) located { return located{m.Fields(), ""} }

// find returns the value at a path, or the zero value.
func (l located) find(path string) located {
	for _, part := range l.parts(0) {
		if part.path == path {
			return part
		}
		if within(path, part.path) {
			return part.find(path)
		}
	}
	return located{}
}

// changes holds new JSON by path. Empty JSON leaves the value to the codec's filler.
type changes map[string]string

func (c changes) touch(outer string) bool {
	for path := range c {
		if within(path, outer) {
			return true
		}
	}
	return false
}

// appendJSON appends a value with the changes made.
func (c changes) appendJSON(dst []byte, l located) []byte {
	if text, changed := c[l.path]; changed {
		return append(dst, text...)
	}
	if !c.touch(l.path) {
		return l.AppendJSON(dst)
	}
	switch l = l.inner(); {
	case l.Kind() == codec.KindList:
		return append(c.appendParts(append(dst, '['), l), ']')
	case l.Kind() == codec.KindPacket:
		dst = append(dst, `{"packet":`+quoted(l.Packet().Name)+`,"fields":{`...)
	case l.Kind() == codec.KindEnum && l.Len() > 0:
		dst = append(dst, "{"+quoted(l.Member().Name)+":{"...)
	case l.Len() > 0 && l.Kind() != codec.KindNBT:
		return append(c.appendParts(append(dst, '{'), l), '}')
	default:
		return l.AppendJSON(dst)
	}
	return append(c.appendParts(dst, l), "}}"...)
}

func (c changes) appendParts(dst []byte, l located) []byte {
	start := len(dst)
	for _, part := range l.parts(0) {
		if text, changed := c[part.path]; changed && text == "" {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		if l.Kind() != codec.KindList {
			dst = append(jsontree.AppendString(dst, part.Name()), ':')
		}
		dst = c.appendJSON(dst, part)
	}
	return dst
}
