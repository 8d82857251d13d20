package editor

import (
	"iter"
	"strconv"
	"strings"

	"mcpdoc/model/codec"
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

// holder returns the value whose children are the parts of this one: for a
// nested packet its fields, and for NBT its root tag.
func (l located) holder() located {
	l = l.inner()
	switch {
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
		if content, found := l.inner().content(); found {
			if first == 0 {
				yield(0, content)
			}
			return
		}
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
		return elementPath(l.path, index)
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

func elementPath(list string, index int) string { return list + "[" + strconv.Itoa(index) + "]" }

// cutIndex splits the path of an element. It returns any other path whole.
func cutIndex(path string) (list string, index int, found bool) {
	open := strings.LastIndexByte(path, '[')
	if open < 0 || !strings.HasSuffix(path, "]") {
		return path, 0, false
	}
	index, err := strconv.Atoi(path[open+1 : len(path)-1])
	return path[:open], index, err == nil
}
