package editor

import (
	"errors"
	"slices"
	"strings"

	"mcpdoc/model/codec"
	"mcpdoc/model/connection/paste"
)

// PageSize is how many bytes are on show at once, so that drawing them costs
// the same for a packet of any size.
const PageSize = 256

// maxWire leaves room for a frame around the largest packet.
const maxWire = codec.MaxSize + 1<<16

// window is the range of bytes that the text of the hex editor stands for.
type window struct{ from, to int }

func (w *window) turnTo(offset, size int) {
	w.from = max(0, min(offset, size-1)) / PageSize * PageSize
	w.to = min(w.from+PageSize, size)
}

// TurnTo shows the page of bytes that holds an offset.
func (e *Editor) TurnTo(offset int) { e.window.turnTo(offset, len(e.wire)) }

// Type replaces the bytes on show. They stay the ones on show, however many
// they have become, as the reader is still typing them.
func (e *Editor) Type(text string) error {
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
}

// Paste replaces all the bytes with those of text in any spelling, or with
// those of a packet given as JSON.
func (e *Editor) Paste(text string) error {
	parse := paste.Parse
	if rest, isObject := strings.CutPrefix(strings.TrimSpace(text), "{"); isObject && strings.HasPrefix(strings.TrimSpace(rest), `"`) {
		parse = e.fromJSON
	}
	wire, err := parse(text)
	if err != nil {
		return err
	}
	e.window, e.form = window{}, newFormState()
	if err = e.replace(wire); err == nil && e.home != nil && (e.problem != nil || e.packet() != e.home) {
		e.recogniseLayer()
	}
	return err
}

// recogniseLayer turns to a layer in which the bytes are the page's own packet,
// unless the reader has chosen one.
func (e *Editor) recogniseLayer() {
	for _, frame := range e.possibleWrappings() {
		c, err := e.unframe(frame, e.wire)
		if err != nil {
			continue
		}
		w, c, found := e.findPacket(frame, e.scope, c)
		if found && e.scratch.Decode(e.scope, c.packet) == nil && e.scratch.Packet() == e.home {
			e.wrapping = w
			e.show(e.wire)
			return
		}
	}
}

func (e *Editor) fromJSON(text string) ([]byte, error) {
	scope, err := e.scopeFor(text)
	if err != nil {
		return nil, err
	}
	if err := e.scratch.SetJSON(scope, text); err != nil {
		return nil, err
	}
	wire, err := e.wrap(e.wrapping, scope, e.scratch.Bytes())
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
	e.form.forgetEdits()
	e.show(wire)
	return nil
}

// printable has one character for each byte.
func printable(data []byte) string {
	text := make([]rune, len(data))
	for i, b := range data {
		if text[i] = rune(b); b < ' ' || b > '~' {
			text[i] = '·'
		}
	}
	return string(text)
}
