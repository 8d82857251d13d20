package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection"
	"mcpdoc/model/connection/paste"
)

// PageSize is how many bytes are on show at once, so that drawing them costs
// the same for a packet of any size.
const PageSize = 256

// The limits of what is pasted.
const (
	maxWire = codec.MaxSize + 1<<16 // leaves room for a frame around the largest packet
	maxJSON = 20 << 20              // and for its bytes as hex
	maxText = 40 << 20              // and for a dump of them
)

// window is the range of bytes that the text in the box of bytes stands for.
type window struct{ from, to int }

func (w *window) turnTo(offset, size int) {
	w.from = max(0, min(offset, size-1)) / PageSize * PageSize
	w.to = min(w.from+PageSize, size)
}

// TurnTo shows the page of bytes that holds an offset, unless the box holds
// refused text, which would be lost.
func (e *Editor) TurnTo(offset int) {
	if e.refusedBox() != bytesBox {
		e.window.turnTo(offset, len(e.wire))
	}
}

// Type replaces the bytes on show. They stay the ones on show, however many
// they have become, as the reader is still typing them.
func (e *Editor) Type(text string) error {
	return e.typeIn(bytesBox, text, func() error {
		typed, err := paste.Parse(text)
		if err != nil {
			return err
		}
		from := e.window.from
		if err := e.replace(slices.Concat(e.wire[:from], typed, e.wire[e.window.to:])); err != nil {
			return err
		}
		e.window = window{from, from + len(typed)}
		return nil
	})
}

// TypeAll is Type for text that stands for all the bytes, on whatever page: what
// is typed after selecting all, or is the mending of a refused paste.
func (e *Editor) TypeAll(text string) error {
	return e.typeIn(bytesBox, text, func() error {
		if err := e.replaceAll(text); err != nil {
			return err
		}
		e.window.to = min(len(e.wire), max(len(text), PageSize))
		return nil
	})
}

// Paste replaces all the bytes with those of text in any spelling, or with
// those of a packet given as JSON.
func (e *Editor) Paste(text string) error {
	e.beginStep()
	defer e.Commit()
	return e.typeIn(bytesBox, text, func() error { return e.replaceAll(text) })
}

func (e *Editor) replaceAll(text string) error {
	isJSON := isMeantAsJSON(text)
	parse := paste.Parse
	if isJSON {
		parse = e.fromJSON
	}
	wire, err := parse(text)
	if err != nil {
		return err
	}
	if !isJSON {
		e.search.forget()
		e.server = serverTables{}
	}
	e.window, e.folds = window{}, newFolds()
	if err := e.replace(wire); err != nil {
		return err
	}
	if !isJSON {
		e.recognise()
	}
	if isJSON && e.packet() != nil {
		json, _ := jsontree.Parse(text) // the codec has just read it
		e.noteRounding(fieldsOf(e.message), json.Get("fields"))
	}
	return nil
}

// isMeantAsJSON tells a packet's JSON from an array of bytes in braces, and from Node's spelling
// of a buffer. It takes JSON that starts with a comment too, so that the refusal is about that.
func isMeantAsJSON(text string) bool {
	rest, isObject := strings.CutPrefix(strings.TrimSpace(text), "{")
	start := strings.TrimSpace(rest)
	if strings.HasPrefix(start, "/") {
		return strings.Contains(text, `"fields"`)
	}
	return isObject && strings.HasPrefix(start, `"`) && !strings.HasPrefix(rest, `"type":"Buffer"`)
}

func (e *Editor) fromJSON(text string) ([]byte, error) {
	if len(text) > maxJSON {
		return nil, fmt.Errorf("the JSON is longer than the limit of %d MiB", maxJSON>>20)
	}
	scope, err := e.scopeFor(text)
	if err != nil {
		return nil, err
	}
	err = e.scratch.SetJSON(scope, text)
	if err != nil && e.schema.UnpackAll() == nil { // a packet may be called by its name in any version
		err = e.scratch.SetJSON(scope, text)
	}
	if err != nil {
		return nil, err
	}
	wire, err := e.recogniser.Rewrap(e.wrapping, scope, connection.Content{Batch: e.content.Batch}, e.scratch.Bytes())
	if err == nil {
		e.scope = scope
		e.search.pin(e.scratch.Packet(), e.wrapping)
	}
	return wire, err
}

func (e *Editor) replace(wire []byte) error {
	if len(wire) > maxWire {
		return errors.New("the packet is larger than the limit of 8 MiB")
	}
	e.input = newInput()
	e.show(wire)
	return nil
}

// printable has one character for each byte.
func printable(data []byte) string {
	text := make([]rune, len(data))
	for i, b := range data {
		text[i] = rune(b)
		if b < ' ' || b > '~' {
			text[i] = '·'
		}
	}
	return string(text)
}
