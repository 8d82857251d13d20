package javasample

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// value is a Java expression.
type value struct {
	code, java string
	compound   bool       // it needs parentheses to be an operand
	unsigned   bool       // it is a long whose top bit is no sign
	members    *model.Def // the enum or flags that it is a value of, if any
}

func operation(java, format string, args ...any) value {
	return value{code: fmt.Sprintf(format, args...), java: java, compound: true}
}

func number(n int64) value {
	if n != int64(int32(n)) {
		return value{code: strconv.FormatInt(n, 10) + "L", java: "long"}
	}
	return value{code: strconv.FormatInt(n, 10), java: "int"}
}

func (v value) operand() string {
	if v.compound {
		return "(" + v.code + ")"
	}
	return v.code
}

func (v value) asBool() value {
	if v.java == "boolean" {
		return v
	}
	return operation("boolean", "%s != 0", v.operand())
}

func (v value) asNumber() value {
	if v.java != "boolean" {
		return v
	}
	return operation("int", "%s ? 1 : 0", v.operand())
}

// as converts the value to a Java type.
func (v value) as(java string) string {
	switch {
	case java == "boolean":
		return v.asBool().code
	case java == "int" && v.java == "long":
		return "(int) " + v.operand()
	}
	return v.asNumber().code
}

func isFlags(t *model.Type) bool { return t.Def != nil && t.Def.Form == model.Flags }

func equal(a, b value) value {
	if a.java == "String" {
		return value{code: a.operand() + ".equals(" + b.code + ")", java: "boolean"}
	}
	if a.java != b.java {
		a, b = a.asNumber(), b.asNumber()
	}
	return operation("boolean", "%s == %s", a.operand(), b.operand())
}

func not(v value) value {
	if v.java != "boolean" {
		return operation("boolean", "%s == 0", v.operand())
	}
	return value{code: "!" + v.operand(), java: "boolean"}
}

// expr translates a condition or an argument. Its constants may be members of beside.
func (m *method) expr(e *model.Expr, beside *model.Def) value {
	switch e.Op {
	case model.OpField:
		return m.path(e.Path)
	case model.OpInt, model.OpString:
		return m.constant(e, beside)
	case model.OpLength, model.OpHasBit, model.OpDivide:
		return value{code: m.unsupported()}
	case model.OpNot:
		return not(m.expr(e.Args[0], nil))
	case model.OpAnd:
		return operation("boolean", "%s && %s", m.expr(e.Args[0], nil).asBool().operand(), m.expr(e.Args[1], nil).asBool().operand())
	case model.OpOr:
		return operation("boolean", "%s || %s", m.expr(e.Args[0], nil).asBool().operand(), m.expr(e.Args[1], nil).asBool().operand())
	default:
		return m.comparison(e)
	}
}

func (m *method) comparison(e *model.Expr) value {
	a := m.expr(e.Args[0], nil)
	if e.Op == model.OpIn {
		var tests []string
		for _, member := range e.Args[1:] {
			tests = append(tests, equal(a, m.expr(member, a.members)).code)
		}
		return operation("boolean", "%s", cmp.Or(strings.Join(tests, " || "), "false"))
	}
	b := m.expr(e.Args[1], a.members)
	switch {
	case e.Op == model.OpEq:
		return equal(a, b)
	case e.Op == model.OpNe && a.java == "String":
		return not(equal(a, b))
	case model.OpLt <= e.Op && e.Op <= model.OpGe && (a.unsigned || b.unsigned):
		return operation("boolean", "Long.compareUnsigned(%s, %s) %s 0", a.asNumber().code, b.asNumber().code, e.Op)
	}
	result := operation("boolean", "%s %s %s", a.asNumber().operand(), e.Op, b.asNumber().operand())
	if e.Op > model.OpIn {
		if result.java, result.members = "int", a.members; a.java == "long" || b.java == "long" {
			result.java, result.unsigned = "long", a.unsigned
		}
	}
	return result
}

func (m *method) constant(e *model.Expr, beside *model.Def) value {
	v := number(e.Int)
	if e.Op == model.OpString {
		v = value{code: quote(e.Text), java: "String"}
	}
	if beside == nil {
		return v
	}
	i := slices.IndexFunc(beside.Members, func(member *model.Member) bool { return member.Value == e.Int && member.String == e.Text })
	switch {
	case i < 0:
	case beside.HasBodies():
		v.code += " /* " + beside.Members[i].Name + " */"
	default:
		v.code, v.java = m.constants(beside)+"."+m.constantNames(beside)[i], m.java(beside.Base)
	}
	return v
}

// path names a field. One that was not on the wire counts as 0, or as the empty string.
func (m *method) path(path []string) value {
	var code string
	var absent []string // tests, any of which says that the field is missing
	var t *model.Type
	for i, name := range path {
		called := func(v *variable) bool { return v.field.Name == name }
		var candidates []*variable
		sure := slices.IndexFunc(m.present, called)
		switch {
		case i > 0:
			candidates = m.newRecord("", t.Def.Params, t.Def.Items).components
		case sure >= 0:
			candidates = m.present[sure : sure+1]
		default:
			candidates = m.components
		}
		if candidates = slices.DeleteFunc(slices.Clone(candidates), func(v *variable) bool { return !called(v) }); len(candidates) != 1 {
			return value{code: m.unsupported()}
		}
		v := candidates[0]
		if t = v.field.Type.Underlying(); i == 0 {
			code = v.name
		} else {
			code += "." + v.name + "()"
		}
		if v.conditional && zero(v.java) == "null" && (i > 0 || sure < 0) {
			absent = append(absent, code+" == null")
		}
		if i == len(path)-1 && v.java != m.argumentType(t) {
			code += ".wireTag()"
		}
	}
	result := value{code: code, java: m.argumentType(t), members: t.Def}
	n := plain(t).Number
	result.unsigned = n.Bits == 64 && (!n.Signed || isFlags(t))
	if absent != nil {
		result.code = strings.Join(absent, " || ") + " ? " + strings.Replace(zero(result.java), "null", `""`, 1) + " : " + code
		result.compound = true
	}
	return result
}
