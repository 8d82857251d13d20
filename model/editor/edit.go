package editor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection/paste"
)

// maxRenewed is the most fields that one edit may start afresh.
const maxRenewed = 64

// Set gives a value the text of its control. For flags, that is the names of
// those that are set, joined by commas. Refused text stays in its row.
func (e *Editor) Set(path, text string) {
	if path == subjectRow {
		e.setSubject(text)
		return
	}
	if _, name, isGiven := strings.Cut(path, givenStep); isGiven {
		e.setGiven(path, name, text)
		return
	}
	if strings.HasSuffix(path, brushStep) {
		e.typeBrush(path, text)
		return
	}
	value := fieldsOf(e.message).find(path).inner()
	if !isTyped(value.Kind()) {
		e.click(path, func() error { return e.set(path, text) })
		return
	}
	at := slotOf(value)
	if err := e.typeIn(path, text, func() error { return e.set(path, text) }); err != nil {
		e.input.drafts[at] = draft{text, reasonAt(path, err)}
	} else {
		delete(e.input.drafts, at)
	}
}

func isTyped(kind codec.Kind) bool {
	return slices.Contains([]codec.Kind{codec.KindInt, codec.KindFloat, codec.KindUUID, codec.KindString, codec.KindBytes, codec.KindNBT}, kind)
}

// set starts from the packet as it was before this value was first set. So a
// count that is 1 on its way to 12 costs its list no elements.
func (e *Editor) set(path, text string) error {
	if e.input.origin.path != path {
		e.input.origin = origin{path, e.content.Packet}
	}
	c := e.vectorAround(path)
	err := e.edit(e.input.origin.packet, path, text, func(value, fields located) (_ changes, err error) {
		value = value.inner()
		c[path], err = valueJSON(value, text)
		if count, isInt := integerIn(text); err == nil && isInt && value.Kind() == codec.KindInt {
			err = c.resizeCounted(fields, path, count)
		}
		return c, err
	})
	if err != nil || fieldsOf(e.message).find(path).inner().Kind() != codec.KindFloat {
		return err
	}
	for changed, number := range c {
		json, _ := jsontree.Parse(number) // the codec has just read it
		e.noteRounding(fieldsOf(e.message).find(changed), json)
	}
	return nil
}

// vectorAround returns the components of the packed vector that a path is in, if
// any, as they were given. They share one scale, so each edit rounds them all,
// and what was rounded once must not be rounded again.
func (e *Editor) vectorAround(path string) changes {
	c := changes{}
	parent := path[:max(0, strings.LastIndexByte(path, '.'))]
	if vector := fieldsOf(e.message).find(parent).inner(); vector.Kind() == codec.KindVector {
		for _, component := range vector.parts(0) {
			c[component.path] = quoted(e.givenNumber(component))
		}
	}
	return c
}

// Add appends an element to a list, and to any list that shares its count.
func (e *Editor) Add(path string) {
	e.restructure(path, func(list, fields located) (changes, error) {
		length := list.inner().Len()
		e.folds.first[path] = length / listPage * listPage
		e.folds.open[elementPath(path, length)] = true
		return spliceAll(fields, list, length, 0, 1), nil
	})
}

// Remove takes an element out of its list, and out of any list that shares its count.
func (e *Editor) Remove(path string) {
	listPath, index, isElement := cutIndex(path)
	if !isElement || fieldsOf(e.message).find(path).Type() == nil {
		return
	}
	var spliced changes
	e.restructure(listPath, func(list, fields located) (changes, error) {
		spliced = spliceAll(fields, list, index, 1, 0)
		return spliced, nil
	})
	if e.refused == (refusal{}) {
		for list := range spliced {
			e.input.closeGap(list, index)
		}
	}
}

// plan says what an edit of a value changes among all the fields of its packet.
type plan func(value, fields located) (changes, error)

// click makes a change that is a step by itself. If that is refused, its row says why.
func (e *Editor) click(path string, apply func() error) {
	e.beginStep()
	if err := apply(); err != nil {
		e.refused = refusal{control: path, reason: reasonAt(path, err)}
	}
}

// restructure makes an edit after which paths may mean other values.
func (e *Editor) restructure(path string, change plan) {
	e.click(path, func() error {
		e.input.origin = origin{}
		return e.edit(e.content.Packet, path, "", change)
	})
}

// edit changes the value at a path in a packet, and shows the result. The text is
// what the reader gave the value, if any.
func (e *Editor) edit(packet []byte, path, text string, change plan) error {
	if e.packet() == nil {
		return nil
	}
	// Of bytes that fail, what could be read is edited and the rest filled in.
	// Bytes after the last field stay.
	before := e.newMessage()
	var surplus []byte
	if failure, failed := errors.AsType[*codec.Error](before.Decode(e.scope, packet)); failed && failure.Path == "" && failure.Offset > 0 {
		surplus = packet[failure.Offset:]
	}
	value := fieldsOf(before).find(path)
	if value.Type() == nil { // there is no such value, or it is a tag inside NBT
		return nil
	}
	c, err := change(value, fieldsOf(before))
	if err != nil {
		return err
	}
	if err := e.encode(before, path, c); err != nil {
		return err
	}
	if err := e.checkCount(path, text); err != nil {
		return err
	}
	edited := e.scratch.Bytes()
	// Add and Remove hide nothing, though they move elements to other paths.
	if spliced := value.inner().Kind() == codec.KindList && c[path] != "null"; !spliced {
		edited = e.swapHidden(before, func() bool { return e.checkCount(path, text) == nil })
	}
	wire, err := e.recogniser.Rewrap(e.wrapping, e.scope, e.content, slices.Concat(withHeader(edited, before), surplus))
	if err != nil {
		return err
	}
	if value.inner().Kind() != codec.KindNBT {
		e.folds.open[path] = true
	}
	e.search.pin(e.packet(), e.wrapping)
	e.show(wire)
	return nil
}

// encode leaves the changed packet in e.scratch. An edit can give a later field
// another type, as a tag does its body. Such a field then starts afresh, but a
// list never does merely because it is of the wrong length.
func (e *Editor) encode(before *codec.Message, path string, c changes) error {
	for {
		e.written = c.appendJSON(e.written[:0], fieldsOf(before))
		err := e.scratch.Fill(before.Packet(), string(e.written), codec.Defaults{})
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
		if isCounted(fieldsOf(before).find(path).inner()) {
			return err
		}
		c[field] = ""
	}
}

// checkCount refuses a typed number that the codec, in e.scratch, has corrected
// to the length of what it counts.
func (e *Editor) checkCount(path, text string) error {
	if wanted, isInt := integerIn(text); isInt {
		if value := fieldsOf(e.scratch).find(path).inner(); value.Kind() == codec.KindInt && value.Int() != wanted {
			return fmt.Errorf("this follows from the length of what it counts, which makes it %d", value.Int())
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
		// The codec would cut or pad them to the length that their fields give.
		if count := value.Type().Underlying().Count; err == nil && followsFields(count) && len(data) != len(value.Bytes()) {
			return "", fmt.Errorf("expected %s, which is %v, found %d", model.Plural(len(value.Bytes()), "byte"), count.Expr, len(data))
		}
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

func bytesJSON(data []byte) string { return fmt.Sprintf(`"%x"`, data) }

func integerIn(text string) (int64, bool) {
	text, base := strings.ToLower(strings.TrimSpace(text)), 10
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		text, base = digits, 16
	}
	n, err := strconv.ParseInt(text, base, 64)
	return n, err == nil
}
