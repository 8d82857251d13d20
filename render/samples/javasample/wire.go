package javasample

import (
	"fmt"
	"strings"

	"mcpdoc/model"
)

// write writes the statements that put the value of an expression on the wire.
func (m *method) write(t *model.Type, v string) {
	g := m.generator
	switch t = plain(t); t.Kind {
	case model.KindInteger, model.KindFloat, model.KindBool, model.KindUUID, model.KindText, model.KindNBT, model.KindVector:
		g.line(g.primitive(t).write+";", m.stream, v)
	case model.KindBytes:
		m.writeCount(t.Count, v+".length")
		g.line("%s.write(%s);", m.stream, v)
	case model.KindList:
		m.writeCount(t.Count, v+".size()")
		element := m.locals.take("element")
		g.open("for (%s %s : %s)", g.java(t.Elem), element, v)
		m.write(t.Elem, element)
		g.close()
		delete(m.locals, element)
	case model.KindOptional:
		g.line("%s.writeBoolean(%s.isPresent());", m.stream, v)
		g.open("if (%s.isPresent())", v)
		m.write(t.Elem, v+".get()")
		g.close()
	case model.KindSized:
		outer, buffer := m.stream, m.locals.take("buffer")
		m.stream = m.locals.take("inner")
		g.line("var %s = new ByteArrayOutputStream();", buffer)
		g.line("var %s = new DataOutputStream(%s);", m.stream, buffer)
		m.write(t.Elem, v)
		m.stream = outer
		m.writeCount(t.Count, buffer+".size()")
		g.line("%s.writeTo(%s);", buffer, outer)
	case model.KindBody:
		g.line("%s.write(%s);", v, m.stream)
	default:
		if tag := tagBefore(t); tag != nil {
			m.write(tag, v+".wireTag()")
		}
		g.line("%s.write(%s);", v, m.arguments(t))
	}
}

// tagBefore returns the type of what says which member or packet follows, if anything does.
func tagBefore(t *model.Type) *model.Type {
	switch {
	case t.Kind == model.KindPacket && t.State.IDType != nil:
		return t.State.IDType
	case t.Kind == model.KindNamed && t.Def.Form == model.Enum:
		return t.Def.Base
	}
	return nil
}

// arguments lists the stream, and then the values for a struct's parameters.
func (m *method) arguments(t *model.Type) string {
	list := []string{m.stream}
	for i, arg := range t.Args {
		param := t.Def.Params[i].Type
		list = append(list, m.expr(arg, param.Underlying().Def).as(m.argumentType(param)))
	}
	return join(list)
}

// writeCount writes a prefix. A count that stands elsewhere is checked, and so
// is one that a prefix may be too small for, as either would garble all that follows.
func (m *method) writeCount(c *model.Count, actual string) {
	if c.Prefix != nil {
		if s := plain(c.Prefix).Number; s.Bits < 32 {
			most := 1<<s.Bits - 1
			if s.Signed {
				most /= 2
			}
			m.line(`if (%s > %d) throw new IOException("the length is over %[2]d");`, actual, most)
		}
		m.write(c.Prefix, actual)
	} else if c.Ending == model.Fixed || c.Ending == model.Computed {
		m.need("checkCount")
		m.line("checkCount(%s, %s);", actual, m.count(c).code)
	}
}

// count reads a prefix, or names a count that stands elsewhere.
func (m *method) count(c *model.Count) value {
	switch {
	case c.Prefix != nil:
		return value{code: m.read(c.Prefix), java: m.java(c.Prefix)}
	case c.Expr == nil:
		return number(c.N)
	}
	return m.expr(c.Expr, nil).asNumber()
}

// needsStatements reports whether reading t is more than one expression.
func needsStatements(t *model.Type) bool {
	t = plain(t)
	return t.Kind == model.KindList || t.Kind == model.KindSized || t.Kind == model.KindOptional && needsStatements(t.Elem)
}

// read returns an expression that reads a value, to be evaluated once and
// next. It may write statements that lead up to it.
func (m *method) read(t *model.Type) string {
	if t = plain(t); needsStatements(t) {
		name := m.locals.take("value")
		m.readInto(name, true, t)
		return name
	}
	switch t.Kind {
	case model.KindInteger, model.KindFloat, model.KindBool, model.KindUUID, model.KindText, model.KindNBT, model.KindVector:
		return fmt.Sprintf(m.primitive(t).read, m.stream)
	case model.KindBytes:
		return m.readBytes(t.Count)
	case model.KindOptional:
		return fmt.Sprintf("%s.readBoolean() ? Optional.of(%s) : Optional.empty()", m.stream, m.read(t.Elem))
	case model.KindBody:
		return fmt.Sprintf("%s.read(%s, %s)", m.java(t), m.stream, m.expr(t.Args[0], nil).as(m.java(t.Def.Base)))
	default:
		if tag := tagBefore(t); tag != nil {
			return fmt.Sprintf("%s.read(%s, %s)", m.java(t), m.stream, uncast(m.read(tag)))
		}
		return fmt.Sprintf("%s.read(%s)", m.java(t), m.arguments(t))
	}
}

// uncast drops the cast that only boxing needs.
func uncast(read string) string { return strings.TrimPrefix(read, "(int) ") }

func (m *method) readBytes(c *model.Count) string {
	if c.Ending == model.Rest {
		return m.stream + ".readAllBytes()"
	}
	m.need("readBytes")
	return fmt.Sprintf("readBytes(%s, %s)", m.stream, uncast(m.count(c).code))
}

// readInto writes the statements that read a value into a variable.
func (m *method) readInto(name string, declare bool, t *model.Type) {
	g, target := m.generator, name
	if declare {
		target = g.java(t) + " " + name
	}
	switch t = plain(t); {
	case !needsStatements(t):
		g.line("%s = %s;", target, uncast(m.read(t)))
	case t.Kind == model.KindOptional:
		g.line("%s = Optional.empty();", target)
		g.open("if (%s.readBoolean())", m.stream)
		g.line("%s = Optional.of(%s);", name, m.read(t.Elem))
		g.close()
	case t.Kind == model.KindSized:
		outer, inner := m.stream, m.locals.take("inner")
		g.line("var %s = new DataInputStream(new ByteArrayInputStream(%s));", inner, m.readBytes(t.Count))
		m.stream = inner
		m.readInto(name, declare, t.Elem)
		m.stream = outer
	default:
		g.line("%s = new ArrayList<>();", target)
		left := m.locals.take("left")
		if t.Count.Ending == model.Rest {
			g.line("// The stream must hold only this packet, as a ByteArrayInputStream does.")
			g.open("while (%s.available() > 0)", m.stream)
		} else {
			count := m.count(t.Count)
			g.open("for (%s %[2]s = %[3]s; %[2]s > 0; %[2]s--)", count.java, left, uncast(count.code))
		}
		g.line("%s.add(%s);", name, m.read(t.Elem))
		g.close()
		delete(m.locals, left)
	}
}
