package javasample

import (
	"strconv"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// charsets has Java's name for each encoding, but for the one that it has no Charset for.
var charsets = map[model.Encoding]string{
	model.UTF8: "UTF_8", model.UTF16BE: "UTF_16BE", model.UTF16LE: "UTF_16LE", model.Latin1: "ISO_8859_1",
}

func (f *file) encode(text string, encoding model.Encoding) string {
	if encoding == model.ModifiedUTF8 {
		return f.call("toModifiedUTF8", text)
	}
	return text + ".getBytes(StandardCharsets." + charsets[encoding] + ")"
}

func (f *file) decode(bytes string, encoding model.Encoding) string {
	if encoding == model.ModifiedUTF8 {
		return f.call("fromModifiedUTF8", bytes)
	}
	return "new String(" + bytes + ", StandardCharsets." + charsets[encoding] + ")"
}

// endMark spells the code unit that ends bytes or a text.
func endMark(end byte, encoding model.Encoding) string {
	unit := model.Hex(int64(end))
	if end >= 0x80 {
		unit = "(byte) " + unit
	}
	switch encoding {
	case model.UTF16BE:
		unit = "0x00, " + unit
	case model.UTF16LE:
		unit += ", 0x00"
	case model.UTF8, model.ModifiedUTF8, model.Latin1:
	}
	return "new byte[] {" + unit + "}"
}

// prefixedText is the most common text, and so has helpers of its own.
func (f *file) prefixedText(t *plan.Type) scalar {
	prefix := t.Count.Prefix.Number
	if f.api == Streams && t.Encoding == model.ModifiedUTF8 && prefix == (model.Number{Bits: 16}) {
		return scalar{writeMethod: "UTF", readMethod: "UTF"}
	}
	name := t.Encoding.String() + "After" + integerName(prefix)
	if t.Encoding == model.UTF8 && prefix == varInt.Number {
		name = "String"
	}
	return scalar{
		helper: name,
		write:  func(m *method) { m.writeEncoded(t, "value") },
		read:   func(m *method) { m.line("return ", m.decode(m.readRun(t.Count, t.Encoding), t.Encoding), ";") },
	}
}

func (m *method) writeEncoded(t *plan.Type, text string) {
	m.writeRun(t.Count, m.hold("byte[]", "bytes", m.encode(text, t.Encoding)), t.Encoding)
}

func (m *method) writeText(t *plan.Type, text string) {
	switch t.Count.Ending {
	case model.Prefixed:
		m.line(m.writer(t), text, ");")
	case model.Fixed:
		m.line(m.call("writePadded", m.stream, m.encode(text, t.Encoding), m.count(t.Count), strconv.Itoa(t.Encoding.UnitSize())), ";")
	case model.Computed:
		m.writeEncoded(t, text)
	case model.Rest, model.Terminated, model.Chained:
		m.writeRun(t.Count, m.encode(text, t.Encoding), t.Encoding)
	}
}

func (m *method) readText(t *plan.Type) string {
	switch t.Count.Ending {
	case model.Prefixed:
		return m.reader(t)
	case model.Fixed:
		return m.decode(m.call("readPadded", m.stream, m.count(t.Count), strconv.Itoa(t.Encoding.UnitSize())), t.Encoding)
	case model.Computed, model.Rest, model.Terminated, model.Chained:
	}
	return m.decode(m.readRun(t.Count, t.Encoding), t.Encoding)
}
