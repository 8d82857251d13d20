package editor

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
)

// input is what the reader has given the form, and the bytes cannot hold.
type input struct {
	drafts    map[slot]draft
	unrounded map[slot]unrounded
	hidden    map[slot]string // the JSON of values that an edit took off the wire
	origin    origin
}

// slot identifies a value across edits. A path alone does not: the two sides of
// a condition may each have a field of one name.
type slot struct {
	path string
	typ  *model.Type
}

func slotOf(l located) slot { return slot{l.path, l.inner().Type()} }

// draft is text that a box of the form holds, and why it was refused.
type draft struct{ text, reason string }

// unrounded is a number as it was given, and the bytes that it was rounded to.
type unrounded struct{ text, bytes string }

// origin is the value that was last set, and the packet from before it was.
type origin struct {
	path   string
	packet []byte
}

func newInput() input {
	return input{drafts: map[slot]draft{}, unrounded: map[slot]unrounded{}, hidden: map[slot]string{}}
}

func (in input) clone() input {
	return input{maps.Clone(in.drafts), maps.Clone(in.unrounded), maps.Clone(in.hidden), in.origin}
}

// closeGap follows the removal of an element, which renumbers those after it.
func (in *input) closeGap(list string, removed int) {
	in.drafts = renumbered(in.drafts, list, removed)
	in.unrounded = renumbered(in.unrounded, list, removed)
	in.hidden = renumbered(in.hidden, list, removed)
}

func renumbered[V any](values map[slot]V, list string, removed int) map[slot]V {
	moved := make(map[slot]V, len(values))
	for at, value := range values {
		inList, found := strings.CutPrefix(at.path, list+"[")
		digits, rest, _ := strings.Cut(inList, "]")
		index, _ := strconv.Atoi(digits)
		switch {
		case !found || index < removed:
			moved[at] = value
		case index > removed:
			moved[slot{elementPath(list, index-1) + rest, at.typ}] = value
		}
	}
	return moved
}

// firstDraft returns the path of a value on the wire that has a draft, if any has.
func (e *Editor) firstDraft() (path string, found bool) {
	for at := range e.input.drafts {
		if (!found || at.path < path) && slotOf(fieldsOf(e.message).find(at.path)) == at {
			path, found = at.path, true
		}
	}
	return path, found
}

// givenNumber returns a float of the current packet as it was before rounding.
func (e *Editor) givenNumber(l located) string {
	if u, found := e.input.unrounded[slotOf(l)]; found && u.bytes == string(spanned(e.message, l)) {
		return u.text
	}
	return plain(l.Value).Text()
}

// noteRounding compares a value of the current packet with the JSON that made
// it, and remembers each float that came out as another number.
func (e *Editor) noteRounding(l located, json jsontree.Value) {
	l = l.inner()
	switch kind := l.Kind(); {
	case kind == codec.KindNBT, kind == codec.KindBytes && json.Kind() != jsontree.Object: // only as its reading has it floats
		return
	case kind == codec.KindFloat:
		given, err := strconv.ParseFloat(json.Text(), 64)
		stored, _ := strconv.ParseFloat(plain(l.Value).Text(), 64)
		delete(e.input.unrounded, slotOf(l))
		if err == nil && cmp.Compare(given, stored) != 0 {
			e.input.unrounded[slotOf(l)] = unrounded{json.Text(), string(spanned(e.message, l))}
		}
		return
	case kind == codec.KindPacket:
		json = json.Get("fields")
	case kind == codec.KindEnum && l.Member() != nil:
		json = json.Get(l.Member().Name)
	}
	elements := slices.Collect(json.Items())
	for i, part := range l.parts(0) {
		if l.Kind() != codec.KindList {
			e.noteRounding(part, json.Get(part.Name()))
		} else if i < len(elements) {
			e.noteRounding(part, elements[i])
		}
	}
}

// swapHidden follows an edit that has turned one packet into the one in
// e.scratch. It remembers the values that the edit took away, as when a box is
// unticked, and returns the packet with those put back that have a place again.
func (e *Editor) swapHidden(before *codec.Message, isAsTyped func() bool) []byte {
	for _, gone := range onlyIn(before, e.scratch) {
		e.input.hidden[slotOf(gone)] = string(gone.inner().AppendJSON(nil))
	}
	// A value that is put back can be the condition of another, so this repeats.
	done := map[slot]bool{}
	for {
		packet := bytes.Clone(e.scratch.Bytes())
		back, first := changes{}, ""
		for _, come := range onlyIn(e.scratch, before) {
			if json, found := e.input.hidden[slotOf(come)]; found && !done[slotOf(come)] {
				back[come.path], first = json, cmp.Or(first, come.path)
				done[slotOf(come)] = true
			}
		}
		if len(back) == 0 {
			return packet
		}
		edited := e.newMessage()
		if edited.Decode(e.scope, packet) != nil || e.encode(edited, first, back) != nil || !isAsTyped() {
			return packet
		}
	}
}

// onlyIn returns the outermost values of one packet for which another has no
// slot. The elements by which a list is longer do not count.
func onlyIn(one, other *codec.Message) (found []located) {
	var compare func(a, b located)
	compare = func(a, b located) {
		isList := a.inner().Kind() == codec.KindList
		if a.inner().Kind() == codec.KindNBT || a.inner().Kind() == codec.KindBytes || isList && bytes.Equal(spanned(one, a), spanned(other, b)) {
			return
		}
		var others []located
		for _, part := range b.parts(0) {
			others = append(others, part)
		}
		for i, part := range a.parts(0) {
			twin := i
			if !isList {
				twin = slices.IndexFunc(others, func(l located) bool { return l.path == part.path })
			}
			switch {
			case twin >= len(others):
				return
			case twin < 0 || slotOf(others[twin]) != slotOf(part):
				found = append(found, part)
			default:
				compare(part, others[twin])
			}
		}
	}
	compare(fieldsOf(one), fieldsOf(other))
	return found
}

func spanned(m *codec.Message, l located) []byte {
	start, end := l.Span()
	return m.Bytes()[start:end]
}
