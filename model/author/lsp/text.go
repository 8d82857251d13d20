package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"mcpdoc/model/source"
)

const byteOrderMark = "\uFEFF"

// text is a file as both sides see it. The server counts bytes of a text with no
// byte order mark and plain line ends. The editor counts lines, and units of UTF-16.
type text struct {
	*source.File
	document
}

// lead is how many units the editor counts in a line before the server's text starts.
func (t text) lead(line int) int {
	if line == 1 && strings.HasPrefix(t.text, byteOrderMark) {
		return 1
	}
	return 0
}

func (t text) position(offset int) protocol.Position {
	line := t.Origin(offset).Line
	units := t.lead(line)
	for _, r := range t.Text[t.Offset(line, 1):offset] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line - 1), Character: uint32(units)}
}

// offset takes a position past the end of its line, or of the file, for that end.
func (t text) offset(at protocol.Position) int {
	line := int(at.Line) + 1
	if line > t.Origin(len(t.Text)).Line {
		return len(t.Text)
	}
	start, units := t.Offset(line, 1), t.lead(line)
	for i, r := range t.Text[start:] {
		if r == '\n' || units >= int(at.Character) {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(t.Text)
}

func (t text) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: t.position(span.Start), End: t.position(span.End)}
}

// edit spells line ends as the document does.
func (t text) edit(fix source.Fix) protocol.TextEdit {
	if strings.Contains(t.text, "\r\n") {
		fix.Text = strings.ReplaceAll(fix.Text, "\n", "\r\n")
	}
	return protocol.TextEdit{Range: t.rangeOf(fix.Span), NewText: fix.Text}
}

// lineStart returns where the line that holds an offset starts.
func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func holds(span source.Span, offset int) bool { return span.Start <= offset && offset <= span.End }
