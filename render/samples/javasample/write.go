package javasample

import (
	"strconv"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// write prints the statements that put the value of a Java expression on the wire.
func (m *method) write(t *plan.Type, v string) {
	switch t.Kind {
	case plan.KindInteger, plan.KindFloat, plan.KindBool, plan.KindUUID, plan.KindBitSet, plan.KindNBT, plan.KindVector:
		m.line(m.writer(t), v, ");")
	case plan.KindText:
		m.writeText(t, v)
	case plan.KindSeparated:
		m.writeText(t.Elem, m.call("joinParts", v, quote(t.Separator)))
	case plan.KindBytes:
		m.writeRun(t.Count, v, model.Latin1)
	case plan.KindList:
		m.writeList(t, v)
	case plan.KindSized:
		m.writeRun(t.Count, m.buffered(func(inner *method) { inner.write(t.Elem, v) }), model.Latin1)
	case plan.KindOptional, plan.KindTrailing:
		if t.Kind == plan.KindOptional {
			m.line(m.stream, ".writeBoolean(", v, ".isPresent());")
		}
		m.open("if (", v, ".isPresent())")
		m.write(t.Elem, v+".get()")
		m.close()
	case plan.KindRecord:
		m.line(v, ".write(", m.arguments(t), ");")
	case plan.KindUnion:
		m.write(t.Elem, v+".wireTag()")
		m.line(v, ".write(", m.stream, ");")
	case plan.KindBody:
		differs := differ(t.Union.Tag, v+".wireTag()", m.expr(t.Args[0]).operand())
		m.line("if (", differs, ") ", m.api.throw(`"the `+t.Union.Name+` does not match its tag"`))
		m.line(v, ".write(", m.stream, ");")
	case plan.KindConstant:
		m.write(t.Elem, m.constant(t))
	case plan.KindLength:
		m.write(t.Elem, v)
	}
}

func (m *method) writeBytes(bytes string) { m.line(m.stream, ".", m.api.writeBytes, "(", bytes, ");") }

// buffered has statements write to a buffer, and returns the variable with its bytes.
func (m *method) buffered(statements func(inner *method)) string {
	inner := m.locals.Take("inner")
	content := "ByteBufUtil.getBytes(" + inner + ")"
	if m.api == Streams {
		buffer := m.locals.Take("buffer")
		m.line("var ", buffer, " = new ByteArrayOutputStream();")
		m.line("var ", inner, " = new DataOutputStream(", buffer, ");")
		content = buffer + ".toByteArray()"
	} else {
		m.line("var ", inner, " = Unpooled.buffer();")
	}
	statements(m.on(inner))
	return m.hold("byte[]", "bytes", content)
}

// hold puts a value in a new variable, and returns its name.
func (m *method) hold(java, wanted, code string) string {
	name := m.locals.Take(wanted)
	m.line(java, " ", name, " = ", code, ";")
	return name
}

// writeRun writes bytes, which are the code units of an encoding, with what marks their end.
func (m *method) writeRun(c plan.Count, bytes string, encoding model.Encoding) {
	if c.Ending == model.Terminated {
		m.line(m.call("writeUntil", m.stream, bytes, endMark(c.End, encoding)), ";")
		return
	}
	units := bytes + ".length"
	if encoding.UnitSize() > 1 {
		units += " / " + strconv.Itoa(encoding.UnitSize())
	}
	m.writeCount(c, units)
	m.writeBytes(bytes)
}

// writeCount writes a prefix, or checks a count that stands elsewhere, as a
// wrong one would garble all that follows.
func (m *method) writeCount(c plan.Count, actual string) {
	if c.Prefix != nil {
		m.writePrefix(c.Prefix, actual)
	} else if c.Expr != nil {
		m.line(m.call("checkCount", actual, m.expr(c.Expr).code), ";")
	}
}

func (m *method) writePrefix(t *plan.Type, actual string) {
	if n := t.Number; n.Bits < 32 {
		most := 1<<n.Bits - 1
		if n.Signed {
			most /= 2
		}
		m.line("if (", actual, " > ", strconv.Itoa(most), ") ", m.api.throw(`"the length is over `+strconv.Itoa(most)+`"`))
	}
	m.write(t, actual)
}

func (m *method) writeList(t *plan.Type, v string) {
	if t.Count.Ending == model.Chained {
		m.writeChain(t, v)
		return
	}
	m.writeCount(t.Count, v+".size()")
	element := m.locals.Take("element")
	defer m.locals.Release(element)
	m.open("for (", m.java(t.Elem), " ", element, " : ", v, ")")
	if t.Count.Ending != model.Terminated {
		m.write(t.Elem, element)
		m.close()
		return
	}
	end := model.Hex(int64(t.Count.End))
	bytes := m.buffered(func(inner *method) { inner.write(t.Elem, element) })
	m.line(m.call("writeUnlessEnd", m.stream, bytes, end), ";")
	m.close()
	m.line(m.stream, ".writeByte(", end, ");")
}

func (m *method) writeChain(t *plan.Type, v string) {
	i := m.locals.Take("i")
	defer m.locals.Release(i)
	m.line("if (", v, ".isEmpty()) ", m.api.throw(`"the list cannot be empty"`))
	m.open("for (int ", i, " = 0; ", i, " < ", v, ".size(); ", i, "++)")
	bytes := m.buffered(func(inner *method) { inner.write(t.Elem, v+".get("+i+")") })
	m.line(m.call("writeChained", m.stream, bytes, i+" + 1 < "+v+".size()"), ";")
	m.close()
}
