package editor

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/paste"
)

const (
	// maxGrowth is the most elements or bytes that typing a count may add.
	maxGrowth = 1 << 16
	// maxRenewed is the most fields that one edit may start afresh.
	maxRenewed = 64
)

// Set gives a value the text of its control. For flags, that is the names of
// those that are set, joined by commas.
//
// Each of a run of edits to one value starts from the packet before the run.
// What a condition or a count takes away thus returns if the reader goes back.
func (e *Editor) Set(path, text string) {
	if e.form.run.path != path || e.form.run.packet == nil {
		e.form.run = run{path, e.content.packet}
	}
	e.edit(e.form.run.packet, path, text, func(value, parent located) (changes, error) {
		value = value.inner()
		json, err := valueJSON(value, text)
		c := changes{path: json}
		if count, isInt := integerIn(text); err == nil && isInt && value.Kind() == codec.KindInt {
			err = c.resizeCounted(parent, value.Name(), count)
		}
		return c, err
	})
}

// SetPresent gives an optional value its simplest content, or takes that away.
func (e *Editor) SetPresent(path string, present bool) {
	e.restructure(path, func(value, _ located) (changes, error) {
		if value = value.inner(); !present || value.Kind() != codec.KindOptional {
			return changes{path: "null"}, nil
		}
		json, err := e.codec.Default(e.scope.Version, value.Type().Underlying().Elem)
		if json == "null" { // NBT with no tag, which JSON cannot tell from an absent value
			json = `"{}"`
		}
		return changes{path: json}, err
	})
}

// Add appends an element to a list, and to any list that shares its count.
func (e *Editor) Add(path string) {
	e.restructure(path, func(list, parent located) (changes, error) {
		length := list.inner().Len()
		e.form.first[path] = length / listPage * listPage
		e.form.open[path+"["+strconv.Itoa(length)+"]"] = true
		return spliceAll(list, parent, length, 0, 1), nil
	})
}

// Remove takes an element out of its list, and out of any list that shares its count.
func (e *Editor) Remove(path string) {
	listPath, index, isElement := cutIndex(path)
	if !isElement {
		return
	}
	e.restructure(listPath, func(list, parent located) (changes, error) { return spliceAll(list, parent, index, 1, 0), nil })
}

func cutIndex(path string) (list string, index int, found bool) {
	open := strings.LastIndexByte(path, '[')
	if open < 0 || !strings.HasSuffix(path, "]") {
		return path, 0, false
	}
	index, err := strconv.Atoi(path[open+1 : len(path)-1])
	return path[:open], index, err == nil
}

type plan func(value, parent located) (changes, error)

// restructure makes an edit after which paths may mean other values.
func (e *Editor) restructure(path string, change plan) {
	e.form.forgetEdits()
	e.edit(e.content.packet, path, "", change)
}

// edit changes the value at a path in a packet, and shows the result. If that
// is refused, the bytes stay as they are and the row keeps the text and the reason.
func (e *Editor) edit(packet []byte, path, text string, change plan) {
	if e.packet() == nil {
		return
	}
	before := e.message
	if !slices.Equal(packet, e.content.packet) {
		before = e.earlier
		_ = before.Decode(e.scope, packet) // what could be read is edited, and the rest filled in
	}
	value, parent := fieldsOf(before).find(path)
	if value.Type() == nil { // there is no such value, or it is a tag inside NBT
		return
	}
	c, err := change(value, parent)
	if err == nil {
		err = e.encode(before, path, c)
	}
	if err == nil {
		err = e.checkCount(path, text)
	}
	var wire []byte
	if err == nil {
		wire, err = e.wrap(e.wrapping, e.scope, e.scratch.Bytes())
	}
	if err != nil {
		e.form.drafts[path] = draft{text, reasonAt(path, err)}
		return
	}
	delete(e.form.drafts, path)
	if value.inner().Kind() != codec.KindNBT {
		e.form.open[path] = true
	}
	e.search.pin(e.packet(), e.wrapping)
	e.show(wire)
}

// encode leaves the changed packet in e.scratch. An edit can give a later field
// another type, as a tag does its body. Such a field then starts afresh, but a
// list never does merely because it is of the wrong length.
func (e *Editor) encode(before *codec.Message, path string, c changes) error {
	for {
		e.json = c.appendJSON(e.json[:0], fieldsOf(before))
		err := e.scratch.Fill(before.Packet(), string(e.json), codec.Defaults{})
		failure, failed := errors.AsType[*codec.Error](err)
		if !failed {
			return err
		}
		field := failure.Path
		for isElement := true; isElement; {
			field, _, isElement = cutIndex(field)
		}
		if _, tried := c[field]; tried || within(path, field) || within(field, path) || len(c) > maxRenewed {
			return err
		}
		if edited, _ := fieldsOf(before).find(path); isCounted(edited.inner()) {
			return err
		}
		c[field] = ""
	}
}

func isCounted(value located) bool {
	return value.Kind() == codec.KindList || value.Kind() == codec.KindBytes
}

// checkCount refuses a number that the codec has corrected.
func (e *Editor) checkCount(path, text string) error {
	if wanted, isInt := integerIn(text); isInt {
		value, _ := fieldsOf(e.scratch).find(path)
		if value = value.inner(); value.Kind() == codec.KindInt && value.Int() != wanted {
			return errors.New("this follows from the length of what it counts, which makes it " + strconv.FormatInt(value.Int(), 10))
		}
	}
	return nil
}

func reasonAt(path string, err error) string {
	if failure, ok := errors.AsType[*codec.Error](err); ok && failure.Path == path {
		return failure.Reason
	}
	return err.Error()
}

func valueJSON(value located, text string) (string, error) {
	switch kind := value.Kind(); {
	case kind == codec.KindString:
		return quoted(text), nil
	case kind == codec.KindBool:
		return strconv.FormatBool(text == "true"), nil
	case kind == codec.KindBytes:
		data, err := paste.Parse(text)
		return bytesJSON(data), err
	case kind == codec.KindFlags:
		var names []string
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			names = append(names, quoted(name))
		}
		return "[" + strings.Join(names, ",") + "]", nil
	case (kind == codec.KindEnum || kind == codec.KindPacket) && text == choiceOf(value.Value):
		return string(value.AppendJSON(nil)), nil
	case kind == codec.KindPacket:
		return `{"packet":` + quoted(text) + "}", nil
	}
	return quoted(strings.TrimSpace(text)), nil // the codec reads numbers from strings, with all their digits
}

func bytesJSON(data []byte) string { return string(append(codec.AppendHex([]byte{'"'}, data), '"')) }

func integerIn(text string) (int64, bool) {
	text, base := strings.ToLower(strings.TrimSpace(text)), 10
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		text, base = digits, 16
	}
	n, err := strconv.ParseInt(text, base, 64)
	return n, err == nil
}

// countedBy returns the lists and bytes in a struct whose count is a field.
func countedBy(parent located, field []string) (values []located) {
	if len(field) == 0 || field[0] == "" {
		return nil
	}
	for _, part := range parent.parts(0) {
		part = part.inner()
		if count := part.Type().Underlying().Count; count != nil && slices.Equal(count.Field, field) {
			values = append(values, part)
		}
	}
	return values
}

// resizeCounted makes what a field counts as long as its new value says.
func (c changes) resizeCounted(parent located, field string, count int64) error {
	for _, value := range countedBy(parent, []string{field}) {
		old, length := max(value.Len(), len(value.Bytes())), max(0, count+value.Type().Underlying().Count.N)
		if length > int64(old+maxGrowth) {
			return errors.New("the form adds at most " + strconv.Itoa(maxGrowth) + " to " + value.Name() + " at a time")
		}
		c[value.path] = splice(value, min(old, int(length)), max(0, old-int(length)), max(0, int(length)-old))
	}
	return nil
}

func spliceAll(list, parent located, index, removed, added int) changes {
	list = list.inner()
	c := changes{list.path: splice(list, index, removed, added)}
	if count := list.Type().Underlying().Count; count != nil && list.Field() != nil {
		for _, twin := range countedBy(parent, count.Field) {
			c[twin.path] = splice(twin, index, removed, added)
		}
	}
	return c
}

// splice returns the JSON of a list or bytes that has lost some elements at an
// index, and gained new ones at its end.
func splice(value located, index, removed, added int) string {
	if data := value.Bytes(); value.Kind() == codec.KindBytes {
		return bytesJSON(slices.Concat(data[:min(index, len(data))], data[min(index+removed, len(data)):], make([]byte, added)))
	}
	json, i := []byte{'['}, 0
	for element := range value.Children() {
		if i < index || i >= index+removed {
			json = append(element.AppendJSON(json), ',')
		}
		i++
	}
	return strings.TrimSuffix(string(json)+strings.Repeat("null,", added), ",") + "]"
}
