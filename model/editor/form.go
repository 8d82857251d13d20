package editor

import (
	"cmp"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// These bound the rows of a form, whatever the size of the packet.
const (
	listPage    = 32  // the parts of a value that are on show at once
	openRows    = 120 // past this many rows, values start closed
	openLength  = 8   // a longer list starts closed
	rowBytes    = 8   // how many of its bytes a row shows
	longestText = 60  // in a summary
)

// former adds the rows of the form to a view.
type former struct {
	*Editor
	view *View
	cube cube
}

func (f former) packetRows() {
	for _, part := range f.content.Head {
		f.addOuter(part)
	}
	if !f.content.Found {
		return
	}
	if id := f.message.Root().Child("id"); id.Kind() != codec.KindNone && f.wrapping.BodyOf == nil {
		row := Row{Path: "$id", Label: "packet ID", Type: id.Type().String(), Text: model.Hex(id.Int() &^ f.scope.State.HeaderMask()), Note: id.Note(), Outer: true}
		if p := f.packet(); p != nil {
			row.Text += " " + p.Title
		}
		row.Start, row.End = f.content.Locate(id.Span())
		row.Own = row.End
		f.add(row)
		f.headerRows(id.Int())
	}
	if f.packet() != nil {
		f.askSubject(f.packet())
		for _, field := range fieldsOf(f.message).parts(0) {
			f.value(field, Row{})
		}
	}
	if p := f.problem; p != nil && p.Reason != "" && f.packet() != nil {
		f.unread(p)
	}
	for _, part := range f.content.Tail {
		f.addOuter(part)
	}
	if rest := len(f.content.Rest); rest > 0 {
		f.addOuter(connection.Part{Label: "more frames", Text: model.Plural(rest, "byte"), Start: len(f.wire) - rest, End: len(f.wire)})
	}
}

func (f former) addOuter(p connection.Part) {
	f.add(Row{Path: "$" + p.Label, Label: p.Label, Text: p.Text, Start: p.Start, Own: p.End, End: p.End, Outer: true})
}

func (f former) unread(p *Problem) {
	row := Row{Path: "$unread", Label: clipStart(p.Path), Error: p.Reason, Unread: true}
	if p.Path == "" {
		row.Label = "left over"
	}
	if p.Offset >= 0 {
		row.Start, row.Own, row.End = min(p.Offset, len(f.wire)), len(f.wire), len(f.wire)
	}
	f.add(row)
}

func (f former) add(row Row) {
	row.Hex = codec.SpacedHex(f.wire[row.Start:min(row.Own, row.Start+rowBytes)])
	if row.Own > row.Start+rowBytes {
		row.Hex = row.Hex[:3*(rowBytes-1)] + "…"
	}
	f.view.Rows = append(f.view.Rows, row)
}

// value adds the row of a value, and those of its parts if it is open.
func (f former) value(outer located, row Row) {
	l := outer.inner()
	if l.Kind() == codec.KindBytes && l.Type() != nil && l.Type().Underlying().Reading != nil {
		l = f.reuse.opened(l)
	}
	row.Path, row.Label, row.Note = l.path, outer.Name(), cmp.Or(l.Note(), row.Note)
	if _, index, _ := cutIndex(l.path); row.Label == "" {
		row.Label = elementPath("", index)
	}
	if strings.HasSuffix(l.path, codec.ReadingKey) {
		row.Label = codec.ReadingName
	}
	if outer.Type() != nil {
		row.Type = outer.Type().String()
	}
	if row.Note == "" {
		row.Note = outer.Note()
	}
	row.Optional, row.Present = hasOptional(outer), l.Kind() != codec.KindOptional
	f.control(&row, l)
	length := l.holder().Len()
	reading := l.Reading()
	if reading != nil && reading.Problem == "" {
		row.makeRoomFor(reading, l)
	}
	row.Foldable = row.Foldable || length > 0
	if row.Foldable {
		row.Open = f.isOpen(l, length, row.Control)
	}
	if row.Control == ControlLong {
		f.openLong(&row, l)
	}
	if d, found := f.input.drafts[slotOf(l)]; found {
		row.Control, row.Text, row.Error = cmp.Or(row.Control, ControlLines), d.text, d.reason
		if row.Control == ControlName {
			row.Note = "" // it would give the refused name the ID of another
		}
	} else if f.refused.control == l.path {
		row.Error = f.refused.reason
	}
	if len(row.Completions) > 0 {
		row.Error = "" // a name that is half typed is no mistake yet
	}
	f.span(&row, outer)
	if reading != nil {
		f.opened(row, l, reading)
		return
	}
	if !row.Open || length == 0 {
		if row.Control == ControlNone && row.Text == "" && length > 0 {
			row.Text = preview(l.Value)
		}
		f.add(row)
		return
	}
	f.parts(row, l, length)
}

func (f former) parts(row Row, l located, length int) {
	row.First, row.Last, row.Length = 0, length, length
	if l.Kind() == codec.KindList || l.Kind() == codec.KindNBT || l.Type() == nil {
		row.First = min(f.folds.first[l.path], (length-1)/listPage*listPage)
		row.Last = min(row.First+listPage, length)
	}
	// Packed fields share their bytes, which are shown once, on the row above them.
	packed := l.Kind() == codec.KindVector || l.Kind() == codec.KindBits
	if !packed {
		row.Own, _ = f.content.Locate(partsStart(l), 0)
	}
	f.add(row)
	removable := row.Addable && (length > 1 || l.Type().Underlying().Count.Ending != model.Chained)
	levels := l.Levels()
	for i, part := range l.parts(row.First) {
		if i == row.Last {
			break
		}
		partRow := Row{Depth: row.Depth + 1, Removable: removable}
		if levels != nil {
			f.cube, partRow.Note = cube{levels, i}, levels.Describe(i)
		}
		f.value(part, partRow)
		if last := &f.view.Rows[len(f.view.Rows)-1]; packed {
			last.Own, last.Hex = last.Start, ""
		}
	}
	if t := l.Type(); t != nil && l.Kind() == codec.KindList && t.Underlying().Count.Ending == model.Terminated && row.Last == length && !f.failsIn(l) {
		end := Row{Path: "$end of " + l.path, Label: "end", Depth: row.Depth + 1, Own: row.End, End: row.End, Outer: true}
		end.Start = max(row.Start, row.End-1)
		f.add(end)
	}
}

func (f former) failsIn(l located) bool { return f.problem != nil && within(f.problem.Path, l.path) }

// partsStart is where the first part of a value starts, or else where the value ends.
func partsStart(l located) int {
	_, end := l.Span()
	for first := range l.holder().Children() {
		start, _ := first.Span()
		return min(start, end)
	}
	return end
}

// isOpen decides once for each value, so that none opens or closes by itself.
func (f former) isOpen(l located, length int, control Control) bool {
	open, decided := f.folds.open[l.path]
	if !decided {
		small := l.Kind() != codec.KindList || length <= openLength
		open = small && len(f.view.Rows) < openRows && control != ControlLong && l.Kind() != codec.KindNBT && l.Type() != nil
		open = open && !isPacked(l)
		f.folds.open[l.path] = open
	}
	return open
}

// span places a row in the bytes on show.
func (f former) span(row *Row, outer located) {
	l := outer.inner()
	start, _ := l.Span()
	if l.Type() != nil {
		start = l.Content()
	}
	row.Start, row.End = f.content.Locate(outer.Span())
	row.Payload, _ = f.content.Locate(start, start)
	row.Own = row.End
}

func hasOptional(l located) bool {
	if l.Kind() == codec.KindSized {
		for child := range l.Children() {
			return hasOptional(located{child, l.path})
		}
	}
	return l.Kind() == codec.KindOptional
}
