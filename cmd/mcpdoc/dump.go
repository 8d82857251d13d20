package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

const (
	dumpWidth     = 8  // bytes on a line
	longestInDump = 64 // bytes shown of one value
	deepestInDump = 40 // levels shown by indentation
)

// writeDump lays a message out for people: offset, bytes and meaning.
func writeDump(w io.Writer, r connection.Reading, m *codec.Message) {
	name, data := "Unknown packet", m.Bytes()
	if p := m.Packet(); p != nil {
		name = p.Name
	}
	fmt.Fprintf(w, "%s (%s %s, %s), %s\n", name, r.Protocol.Name, r.Versions[0].Key(), r.Scope(), model.Plural(len(data), "byte"))
	writeRows(w, m)
}

func writeRows(w io.Writer, m *codec.Message) {
	data := m.Bytes()
	offsetWidth := max(4, len(strconv.Itoa(len(data))))
	for row := range m.Rows() {
		shown := data[row.Start:min(row.End, row.Start+longestInDump)]
		offset := ""
		if len(shown) > 0 {
			offset = strconv.Itoa(row.Start)
		}
		first := min(len(shown), dumpWidth)
		fmt.Fprintf(w, "%*s  %-*s  %s\n", offsetWidth, offset, 3*dumpWidth-1, fmt.Sprintf("% x", shown[:first]), meaning(row))
		for at := first; at < len(shown); at += dumpWidth {
			fmt.Fprintf(w, "%*s  % x\n", offsetWidth, "", shown[at:min(at+dumpWidth, len(shown))])
		}
		if more := row.End - row.Start - len(shown); more > 0 {
			fmt.Fprintf(w, "%*s  and %d more\n", offsetWidth, "", more)
		}
	}
}

func meaning(row codec.Row) string {
	text := strings.Repeat("  ", min(row.Depth, deepestInDump)) + row.Name
	if row.Role == codec.RoleValue {
		text += ": " + row.Value.Type().String()
	}
	if row.Text != "" {
		text += " = " + row.Text
	}
	if row.Note != "" {
		text += "  (" + row.Note + ")"
	}
	return harmless(text)
}

// harmless escapes the characters that would drive a terminal, or reorder the
// rest of the line on it.
func harmless(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
