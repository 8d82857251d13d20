package main

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

const (
	dumpWidth     = 8  // bytes on a line
	longestInDump = 64 // bytes shown of one value
	deepestInDump = 40 // levels shown by indentation
)

// dumper lays messages out for people: offset, bytes and meaning.
type dumper struct {
	margin    int // spaces in front of each row
	typeNames map[*model.Type]string
}

func (d *dumper) appendDump(dst []byte, r *connection.Reading, m *codec.Message) []byte {
	name := "Unknown packet"
	if p := m.Packet(); p != nil {
		name = p.Name
	}
	dst = fmt.Appendf(dst, "%s (%s %s, %s), %s\n", name, r.Protocol.Name, r.Versions[0].Key(), r.Scope(), model.Plural(len(m.Bytes()), "byte"))
	return d.appendRows(dst, m)
}

func (d *dumper) appendRows(dst []byte, m *codec.Message) []byte {
	data := m.Bytes()
	offsetEnd := d.margin + max(4, len(strconv.Itoa(len(data))))
	bytesStart := offsetEnd + 2
	meaningStart := bytesStart + 3*dumpWidth + 1
	for row := range m.Rows() {
		shown := data[row.Start:min(row.End, row.Start+longestInDump)]
		offset := ""
		if len(shown) > 0 {
			offset = strconv.Itoa(row.Start)
		}
		line, first := len(dst), min(len(shown), dumpWidth)
		dst = append(appendSpaces(dst, offsetEnd-len(offset)), offset...)
		dst = appendBytes(appendSpaces(dst, bytesStart-offsetEnd), shown[:first])
		dst = appendSpaces(dst, line+meaningStart-len(dst))
		dst = append(d.appendMeaning(dst, &row), '\n')
		for at := first; at < len(shown); at += dumpWidth {
			dst = append(appendBytes(appendSpaces(dst, bytesStart), shown[at:min(at+dumpWidth, len(shown))]), '\n')
		}
		if more := row.End - row.Start - len(shown); more > 0 {
			dst = fmt.Appendf(appendSpaces(dst, bytesStart), "and %d more\n", more)
		}
	}
	return dst
}

var spaces = strings.Repeat(" ", 2*deepestInDump)

func appendSpaces(dst []byte, count int) []byte { return append(dst, spaces[:count]...) }

func appendBytes(dst, data []byte) []byte {
	for i := range data {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = hex.AppendEncode(dst, data[i:i+1])
	}
	return dst
}

func (d *dumper) appendMeaning(dst []byte, row *codec.Row) []byte {
	dst = append(appendSpaces(dst, 2*min(row.Depth, deepestInDump)), harmless(row.Name)...)
	if row.Role == codec.RoleValue {
		dst = append(append(dst, ": "...), d.typeName(row.Value.Type())...)
	}
	if row.Text != "" {
		dst = append(append(dst, " = "...), harmless(row.Text)...)
	}
	if row.Note != "" {
		dst = append(append(append(dst, "  ("...), harmless(row.Note)...), ')')
	}
	return dst
}

func (d *dumper) typeName(t *model.Type) string {
	name, known := d.typeNames[t]
	if !known {
		if d.typeNames == nil {
			d.typeNames = map[*model.Type]string{}
		}
		name = harmless(t.String())
		d.typeNames[t] = name
	}
	return name
}

// harmless escapes the characters that would drive a terminal, or reorder the
// rest of the line on it.
func harmless(text string) string {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] <= '~' {
		plain++
	}
	if plain == len(text) {
		return text
	}
	safe := append(make([]byte, 0, len(text)), text[:plain]...)
	for _, r := range text[plain:] {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return string(safe)
}
