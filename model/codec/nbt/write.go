package nbt

import (
	"bytes"
	"strconv"

	"mcpdoc/model/codec/jsontree"
)

// Printer writes SNBT, and reuses its memory from one value to the next.
type Printer struct{ writer writer }

// AppendText appends the NBT that starts data as SNBT, and nothing for a lone
// end tag. If the bytes are damaged, it appends the tags before the fault, and
// the error is that of [Format.Scan].
func (p *Printer) AppendText(dst []byte, f Format, data []byte) ([]byte, Summary, error) {
	w := &p.writer
	*w = writer{dialect: f.Dialect, out: dst, open: w.open[:0]}
	summary, err := f.Scan(data, 0, w)
	for len(w.open) > 0 {
		w.Close(summary.Size)
	}
	return w.out, summary, err
}

// writer is the [Visitor] that writes SNBT.
type writer struct {
	dialect Dialect
	out     []byte
	open    []Type
	// follows is set when the next tag is not the first in its list or compound.
	follows bool
}

func (w *writer) Open(tag Tag) {
	if w.follows {
		w.out = append(w.out, ',')
	}
	switch name := w.dialect.UTF8(tag.Name); {
	case tag.Named && len(w.open) > 0:
		w.out = append(appendKey(w.out, name), ':')
	case len(name) > 0:
		w.out = append(jsontree.AppendString(w.out, name), ':')
	}
	w.open, w.follows = append(w.open, tag.Type), false

	switch tag.Type {
	case Byte, Short, Int, Long:
		w.integer(tag.Type, tag.Number)
	case Float, Double:
		w.float(tag.Type, tag.Number)
	case String:
		w.out = jsontree.AppendString(w.out, w.dialect.UTF8(tag.Data))
	case ByteArray, IntArray, LongArray:
		w.array(tag)
	case List:
		w.out = append(w.out, '[')
		if tag.Length == 0 && tag.Element != End {
			w.out = append(append(w.out, tag.Element.String()...), ';')
		}
	case Compound:
		w.out = append(w.out, '{')
	case End:
	}
}

func (w *writer) Close(int) {
	closed := w.open[len(w.open)-1]
	w.open, w.follows = w.open[:len(w.open)-1], true
	if closed == List {
		w.out = append(w.out, ']')
	}
	if closed == Compound {
		w.out = append(w.out, '}')
	}
}

func (w *writer) integer(t Type, v int64) {
	w.out = append(strconv.AppendInt(w.out, v, 10), types[t].suffix...)
}

func (w *writer) float(t Type, bits int64) {
	start := len(w.out)
	w.out = jsontree.AppendFloat(w.out, floatOf(t, bits), types[t].bits)
	if !bytes.ContainsAny(w.out[start:], ".eNI") {
		w.out = append(w.out, ".0"...)
	}
	w.out = append(w.out, types[t].suffix...)
}

func (w *writer) array(tag Tag) {
	w.out = append(append(append(w.out, '['), types[tag.Type].letter...), ';')
	elements := scanner{dialect: w.dialect, data: tag.Data}
	for i := range tag.Length {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		w.integer(tag.Element, elements.number(tag.Element))
	}
	w.out = append(w.out, ']')
}

func appendKey(dst, name []byte) []byte {
	bare := len(name) > 0
	for _, c := range name {
		bare = bare && isBare(c)
	}
	if bare {
		return append(dst, name...)
	}
	return jsontree.AppendString(dst, name)
}

// isBare reports whether a character needs no quotes in SNBT.
func isBare(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '.' || c == '+'
}
