package editor

import (
	"bytes"
	"maps"

	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// The most that can be undone. The oldest steps go first.
const (
	maxSteps     = 200
	maxStepBytes = 64 << 20
)

// state is all that a reader can change, and so all that Undo brings back.
type state struct {
	wire     []byte              // the bytes on show; never changed in place
	wrapping connection.Wrapping // how the packet lies in them
	window   window
	scope    codec.Scope // zero while the workbench has no reading
	search   search
	input    input
	subject  string            // what the reader says that the packet is about; see [codec.Message.About]
	given    map[string]string // what else the packet does not say; never changed in place
	server   serverTables
}

func (s *state) clone() state {
	c := *s
	c.input = s.input.clone()
	return c
}

func (s *state) looksLike(other *state) bool {
	return bytes.Equal(s.wire, other.wire) && s.wrapping == other.wrapping && s.scope == other.scope && s.subject == other.subject &&
		maps.Equal(s.given, other.given) && maps.Equal(s.input.drafts, other.input.drafts) && maps.Equal(s.input.unrounded, other.input.unrounded)
}

// history divides a reader's work into steps. All that is typed into one box
// between two commits is one step.
type history struct {
	committed    state // as it was before the current step
	past, future []state
	typingIn     string // the box of the current step: a path, bytesBox or thresholdBox
	typed        string // the text of that box
}

// typedIn returns the text of a box, if the reader is typing in it.
func (h *history) typedIn(box string) (text string, isTyping bool) {
	if h.typingIn != box {
		return "", false
	}
	return h.typed, true
}

// The boxes that are not in the form. No path starts with a dollar sign.
const (
	bytesBox     = "$bytes"
	thresholdBox = "$threshold"
)

// refusal is the reader's last action, if it was refused.
type refusal struct {
	control      string // a path, bytesBox or thresholdBox
	text, reason string
}

// Commit ends the current step, as when the reader leaves a box.
func (e *Editor) Commit() {
	h := &e.history
	if !e.looksLike(&h.committed) {
		h.past = trimmed(append(h.past, h.committed))
		h.future = nil
	}
	h.committed, h.typingIn = e.clone(), ""
}

func trimmed(steps []state) []state {
	size := 0
	for i := len(steps) - 1; i > 0; i-- {
		size += len(steps[i].wire)
		if size > maxStepBytes || len(steps)-i == maxSteps {
			clear(steps[:i])
			return steps[i:]
		}
	}
	return steps
}

// beginStep comes before every change that is not a keystroke.
func (e *Editor) beginStep() {
	e.Commit()
	e.refused = refusal{}
}

// typeIn applies the text that a box holds after a keystroke. If that is
// refused, the earlier keystrokes are taken back too: a reader who types
// 99999999999 never meant 999999999.
func (e *Editor) typeIn(box, text string, apply func() error) error {
	if e.history.typingIn != box {
		e.Commit()
		e.history.typingIn = box
	}
	e.history.typed, e.refused = text, refusal{}
	err := apply()
	if err != nil {
		e.restore(e.history.committed)
		e.refused = refusal{box, text, err.Error()}
	}
	return err
}

// Undo drops text that was refused or, if there is none, takes back the last step.
func (e *Editor) Undo() {
	if e.refusedBox() != "" {
		e.beginStep()
		return
	}
	e.travel(&e.history.past, &e.history.future)
}

// Redo repeats the step that was last undone.
func (e *Editor) Redo() { e.travel(&e.history.future, &e.history.past) }

func (e *Editor) travel(from, to *[]state) {
	e.beginStep()
	last := len(*from) - 1
	if last < 0 {
		return
	}
	*to = append(*to, e.history.committed)
	e.restore((*from)[last])
	*from = (*from)[:last]
	e.TurnTo(e.window.from)
	e.history.committed = e.clone()
}

func (e *Editor) restore(s state) {
	e.state = s.clone()
	e.show(s.wire)
	e.window = s.window
}

// refusedBox returns bytesBox or thresholdBox if that holds refused text.
func (e *Editor) refusedBox() string {
	if box := e.refused.control; box == bytesBox || box == thresholdBox {
		return box
	}
	return ""
}

func (e *Editor) undoable() (undo, redo bool) {
	changed := !e.looksLike(&e.history.committed)
	return changed || len(e.history.past) > 0 || e.refusedBox() != "", !changed && len(e.history.future) > 0
}
