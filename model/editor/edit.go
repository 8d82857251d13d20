package editor

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model/codec"
	"mcpdoc/model/connection/paste"
)

// maxRenewed is the most fields that one edit may start afresh.
const maxRenewed = 64

// Set gives a value the text of its control. For flags, that is the names of
// those that are set, joined by commas.
//
// Each of a run of edits to one value starts from the packet before the run.
// What a condition or a count takes away thus returns if the reader goes back.
func (e *Editor) Set(path, text string) {
	if e.form.run.path != path || e.form.run.packet == nil {
		e.form.run = run{path, e.content.packet}
	}
	e.edit(e.form.run.packet, path, text, func(value, fields located) (changes, error) {
		value = value.inner()
		json, err := valueJSON(value, text)
		c := changes{path: json}
		if count, isInt := integerIn(text); err == nil && isInt && value.Kind() == codec.KindInt {
			err = c.resizeCounted(fields, path, count)
		}
		return c, err
	})
}

// SetPresent gives an optional value its simplest content, or takes that away.
func (e *Editor) SetPresent(path string, present bool) {
	e.restructure(path, func(value, _ located) (changes, error) {
		if value = value.inner(); !present || value.Kind() != codec.KindOptional {
			e.form.forgetDrafts(path)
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
	e.restructure(path, func(list, fields located) (changes, error) {
		length := list.inner().Len()
		e.form.first[path] = length / listPage * listPage
		e.form.open[path+"["+strconv.Itoa(length)+"]"] = true
		return spliceAll(fields, list, length, 0, 1), nil
	})
}

// Remove takes an element out of its list, and out of any list that shares its count.
func (e *Editor) Remove(path string) {
	listPath, index, isElement := cutIndex(path)
	if !isElement {
		return
	}
	e.restructure(listPath, func(list, fields located) (changes, error) {
		c := spliceAll(fields, list, index, 1, 0)
		for spliced := range c {
			e.form.forgetDrafts(spliced) // their paths would mean other elements
		}
		return c, nil
	})
}

func cutIndex(path string) (list string, index int, found bool) {
	open := strings.LastIndexByte(path, '[')
	if open < 0 || !strings.HasSuffix(path, "]") {
		return path, 0, false
	}
	index, err := strconv.Atoi(path[open+1 : len(path)-1])
	return path[:open], index, err == nil
}

// plan says what an edit of a value changes among all the fields of its packet.
type plan func(value, fields located) (changes, error)

// restructure makes an edit after which paths may mean other values.
func (e *Editor) restructure(path string, change plan) {
	e.form.run = run{}
	e.edit(e.content.packet, path, "", change)
}

// edit changes the value at a path in a packet, and shows the result. If that
// is refused, the bytes stay as they are and the row keeps the text and the reason.
func (e *Editor) edit(packet []byte, path, text string, change plan) {
	if e.packet() == nil {
		return
	}
	before, surplus := e.message, []byte(nil)
	if e.problem != nil || !slices.Equal(packet, e.content.packet) {
		// What could be read is edited and the rest filled in, but bytes after the last field stay.
		before = e.earlier
		if failure, failed := errors.AsType[*codec.Error](before.Decode(e.scope, packet)); failed && failure.Path == "" && failure.Offset > 0 {
			surplus = packet[failure.Offset:]
		}
	}
	value := fieldsOf(before).find(path)
	if value.Type() == nil { // there is no such value, or it is a tag inside NBT
		return
	}
	c, err := change(value, fieldsOf(before))
	if err == nil {
		err = e.encode(before, path, c)
	}
	if err == nil {
		err = e.checkCount(path, text)
	}
	var wire []byte
	if err == nil {
		wire, err = e.wrap(e.wrapping, e.scope, append(slices.Clip(e.scratch.Bytes()), surplus...))
	}
	if err != nil {
		e.form.drafts[path] = draft{text, reasonAt(path, err)}
		return
	}
	for changed := range c {
		delete(e.form.drafts, changed)
	}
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
		if isCounted(fieldsOf(before).find(path).inner()) {
			return err
		}
		c[field] = ""
	}
}

// checkCount refuses a number that the codec has corrected.
func (e *Editor) checkCount(path, text string) error {
	if wanted, isInt := integerIn(text); isInt {
		if value := fieldsOf(e.scratch).find(path).inner(); value.Kind() == codec.KindInt && value.Int() != wanted {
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
