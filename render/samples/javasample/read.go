package javasample

import (
	"strconv"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// read returns an expression that reads a value, to be evaluated once and
// next. It may print statements that lead up to it.
func (m *method) read(t *plan.Type) string {
	switch t.Kind {
	case plan.KindInteger, plan.KindFloat, plan.KindBool, plan.KindUUID, plan.KindBitSet, plan.KindNBT, plan.KindVector:
		return m.reader(t)
	case plan.KindText:
		return m.readText(t)
	case plan.KindSeparated:
		return m.call("splitParts", m.readText(t.Elem), quote(t.Separator))
	case plan.KindBytes:
		return m.readRun(t.Count, model.Latin1)
	case plan.KindRecord:
		return m.java(t) + ".read(" + m.arguments(t) + ")"
	case plan.KindUnion:
		return m.java(t) + ".read(" + m.stream + ", " + m.read(t.Elem) + ")"
	case plan.KindBody:
		return m.java(t) + ".read(" + m.stream + ", " + m.argument(t.Args[0], t.Union.Tag) + ")"
	case plan.KindConstant:
		m.checkConstant(t, m.read(t.Elem), "a constant")
		return m.constant(t)
	case plan.KindLength:
		return m.readLength(t.Elem)
	case plan.KindOptional, plan.KindTrailing, plan.KindList, plan.KindSized:
		name := m.locals.Take("value")
		m.readInto(target{name, true}, t)
		return name
	}
	panic(model.Unhandled(t.Kind))
}

// readBoxed is read for a value that goes in a List or an Optional, and so must
// have exactly its Java type.
func (m *method) readBoxed(t *plan.Type) string {
	code := m.read(t)
	if t.Kind == plan.KindInteger && readsNarrowly(t.Number) || t.Kind == plan.KindConstant && t.Elem.Kind == plan.KindInteger {
		return "(" + m.java(t) + ") " + code
	}
	return code
}

// readsInPlace reports whether read prints no statements.
func readsInPlace(t *plan.Type) bool {
	return t.Elem == nil || t.Kind == plan.KindUnion || t.Kind == plan.KindSeparated
}

// target is the variable that a value is read into.
type target struct {
	name  string
	isNew bool
}

func (m *method) assign(to target, t *plan.Type, code string) {
	if to.isNew {
		m.line(m.java(t), " ", to.name, " = ", code, ";")
	} else {
		m.line(to.name, " = ", code, ";")
	}
}

func (m *method) readInto(to target, t *plan.Type) {
	switch t.Kind {
	case plan.KindOptional:
		m.readOptional(to, t, m.stream+".readBoolean()")
	case plan.KindTrailing:
		m.readOptional(to, t, m.remaining()+" > 0")
	case plan.KindList:
		m.assign(to, t, "new ArrayList<>()")
		m.readElements(t, func(from *method) { m.line(to.name, ".add(", from.readBoxed(t.Elem), ");") })
	case plan.KindSized:
		inner := m.hold("var", "inner", m.readPart(t.Count))
		m.on(inner).readInto(to, t.Elem)
		m.line(m.call("checkEnd", inner), ";")
	case plan.KindInteger, plan.KindFloat, plan.KindBool, plan.KindUUID, plan.KindBitSet, plan.KindNBT, plan.KindVector, plan.KindText,
		plan.KindSeparated, plan.KindBytes, plan.KindRecord, plan.KindUnion, plan.KindBody, plan.KindConstant, plan.KindLength:
		m.assign(to, t, m.read(t))
	}
}

func (m *method) remaining() string { return m.stream + "." + m.api.remaining }

func (m *method) readOptional(to target, t *plan.Type, isPresent string) {
	if readsInPlace(t.Elem) {
		m.assign(to, t, isPresent+" ? Optional.of("+m.readBoxed(t.Elem)+") : Optional.empty()")
		return
	}
	m.assign(to, t, "Optional.empty()")
	m.open("if (", isPresent, ")")
	m.line(to.name, " = Optional.of(", m.readBoxed(t.Elem), ");")
	m.close()
}

// readPart returns a reader of the next bytes.
func (m *method) readPart(c plan.Count) string {
	if m.api == Netty {
		return m.stream + ".readSlice(" + m.checkedCount(c) + ")"
	}
	return m.api.reader(m.readRun(c, model.Latin1))
}

func (m *method) readElements(t *plan.Type, add func(from *method)) {
	switch t.Count.Ending {
	case model.Fixed, model.Prefixed, model.Computed:
		left := m.locals.Take("left")
		m.open("for (int ", left, " = ", m.checkedCount(t.Count), "; ", left, " > 0; ", left, "--)")
		add(m)
		m.close()
		m.locals.Release(left)
	case model.Rest:
		m.open("while (", m.remaining(), " > 0)")
		add(m)
		m.close()
	case model.Terminated:
		m.readUntilEnd(model.Hex(int64(t.Count.End)), add)
	case model.Chained:
		m.readChain(add)
	}
}

func (m *method) readUntilEnd(end string, add func(from *method)) {
	if m.api == Netty {
		m.open("while (", m.stream, ".readUnsignedByte() != ", end, ")")
		m.line(m.stream, ".readerIndex(", m.stream, ".readerIndex() - 1);")
		add(m)
	} else {
		first := m.locals.Take("first")
		m.open("for (int ", first, "; (", first, " = ", m.stream, ".readUnsignedByte()) != ", end, "; )")
		add(m.on(m.hold("var", "inner", m.call("putBack", first, m.stream))))
	}
	m.close()
}

func (m *method) readChain(add func(from *method)) {
	if m.api == Netty {
		m.line("// Others may still read the buffer, so the bits are cleared in a copy.")
		inner, more := m.hold("var", "inner", "Unpooled.copiedBuffer("+m.stream+")"), m.locals.Take("more")
		m.open("for (boolean ", more, " = true; ", more, "; )")
		m.line(more, " = ", m.call("takeTopBit", inner), ";")
		add(m.on(inner))
		m.close()
		m.line(m.stream, ".skipBytes(", inner, ".readerIndex());")
		return
	}
	first := m.locals.Take("first")
	m.open("for (int ", first, " = 0x80; ", first, " >= 0x80; )")
	m.line(first, " = ", m.stream, ".readUnsignedByte();")
	add(m.on(m.hold("var", "inner", m.call("putBack", first+" & 0x7F", m.stream))))
	m.close()
}

// count reads a prefix, or spells a count that stands elsewhere.
func (m *method) count(c plan.Count) string {
	if c.Prefix != nil {
		return m.read(c.Prefix)
	}
	return m.expr(c.Expr).code
}

// checkedCount is count as an int that is not negative.
func (m *method) checkedCount(c plan.Count) string {
	if c.Prefix != nil && !c.Prefix.Number.Signed && !plan.IsWide(c.Prefix.Number) || c.Expr != nil && c.Expr.Class == plan.Int32 && !c.Expr.MayBeNegative() {
		return m.count(c)
	}
	return m.call("checkedCount", m.count(c))
}

// readRun reads bytes, which are the code units of an encoding, with what marks their end.
func (m *method) readRun(c plan.Count, encoding model.Encoding) string {
	switch {
	case c.Ending == model.Terminated:
		return m.call("readUntil", m.stream, endMark(c.End, encoding))
	case c.Ending == model.Rest && m.api == Streams:
		return m.stream + ".readAllBytes()"
	case c.Ending == model.Rest:
		return m.call("readBytes", m.stream, m.remaining())
	case encoding.UnitSize() > 1:
		return m.call("readBytes", m.stream, strconv.Itoa(encoding.UnitSize())+"L * "+m.call("checkedCount", m.count(c)))
	}
	return m.call("readBytes", m.stream, m.count(c))
}

func (m *method) readLength(t *plan.Type) string {
	length := m.hold(m.java(t), "length", m.read(t))
	m.line(m.call("checkCount", m.remaining(), length), ";")
	return length
}

func (m *method) checkConstant(t *plan.Type, found, name string) {
	m.line("if (", differ(t.Elem, found, m.constant(t)), ") ", m.api.throw(quote(name+" has the wrong value")))
}

// constant spells the value of a constant's type.
func (f *file) constant(t *plan.Type) string {
	switch {
	case t.Elem.Kind == plan.KindBytes:
		return "HexFormat.of().parseHex(" + quote(t.Value.Text) + ")"
	case t.Elem.Kind == plan.KindBool:
		return strconv.FormatBool(t.Value.Int != 0)
	case t.Elem.Kind == plan.KindInteger && !plan.IsWide(t.Elem.Number):
		return f.argument(t.Value, t.Elem)
	}
	return f.expr(t.Value).code
}

// differ tests whether two values of a type are not the same.
func differ(t *plan.Type, a, b string) string {
	if t.Kind == plan.KindBytes {
		return "!Arrays.equals(" + a + ", " + b + ")"
	}
	if t.Kind == plan.KindText {
		return "!" + a + ".equals(" + b + ")"
	}
	return a + " != " + b
}
