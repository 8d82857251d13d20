package resolve

import (
	"math"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/syntax"
)

// invalidCount stands in for a count that had a mistake, and allows any length.
var invalidCount = &model.Count{Ending: model.Prefixed, Prefix: invalidType}

// countOrRest reads a count that may be left out.
func (b *typeBuilder) countOrRest(args []*syntax.Expr) {
	if len(args) == 0 {
		b.t.Count = &model.Count{Ending: model.Rest}
	} else {
		b.t.Count = b.count(args[0])
	}
}

// Count = Number | IntegerType | "Until[" Number "]" | Arithmetic
func (b *typeBuilder) count(e *syntax.Expr) *model.Count {
	switch {
	case e.Kind == syntax.Number && 0 <= e.Int && e.Int <= math.MaxInt32:
		return &model.Count{Ending: model.Fixed, N: b.number(e, 0, math.MaxInt32)}
	case e.Kind == syntax.Number:
		b.number(e, 0, math.MaxInt32)
		return invalidCount
	case e.Kind == syntax.Name && e.Text == "Until" && len(e.Args) == 1:
		count := b.terminator(e.Args[0])
		b.note(model.Argument{Text: "Until[" + model.Hex(int64(count.End)) + "]"})
		return count
	case e.Kind == syntax.Name && !b.isGiven(e) && b.namesType(e):
		return &model.Count{Ending: model.Prefixed, Prefix: b.noteType(b.integerType(e))}
	}
	expr := b.arithmetic(e).Expr
	b.note(model.Argument{Expr: expr})
	if expr == invalidExpr {
		return invalidCount
	}
	if len(slices.Collect(expr.Paths())) == 0 {
		b.errorf(b.at(e), "the count %v reads no field", e).suggest("write the number that it comes to")
	}
	return &model.Count{Ending: model.Computed, Expr: expr}
}

var calculations = map[string]model.Op{"+": model.OpAdd, "-": model.OpSubtract, "*": model.OpMultiply, "/": model.OpDivide}

// Arithmetic = Arithmetic ("+" | "-" | "*" | "/" | "&") Arithmetic | "(" Arithmetic ")" | "len(" Path ")" | Call | Path | Number
func (s *scope) arithmetic(e *syntax.Expr) operand {
	op, calculates := calculations[e.Text]
	switch {
	case e.Kind == syntax.Binary && calculates:
		if op == model.OpDivide && e.Args[1].Kind == syntax.Number && e.Args[1].Int == 0 {
			s.errorf(s.at(e.Args[1]), "this divides by 0")
		}
		return combine(op, s.arithmetic(e.Args[0]), s.arithmetic(e.Args[1]))
	case e.Kind == syntax.Binary && e.Text == "&":
		return s.operand(e, nil)
	case e.Kind == syntax.Group:
		return s.arithmetic(e.Args[0])
	case e.Kind == syntax.Call:
		return s.call(e)
	case s.isGiven(e):
		return s.expect(e, numberClass, nil)
	case e.Kind == syntax.Length:
		return s.lengthOf(e.Args[0])
	case e.Kind == syntax.Number:
		return operand{Expr: &model.Expr{Op: model.OpInt, Int: s.constant(e, 0, math.MaxInt32)}, class: numberClass}
	case !e.Is(e.Text):
		s.errorf(s.at(e), "%v cannot be a count", e).suggest("use a number, an integer type, or arithmetic on earlier fields")
		return invalidOperand
	}
	path, t := s.path(e)
	if !isInteger(t) && classOf(t) != anyClass {
		s.errorf(s.at(e), "%s cannot be a count, because it is a %v", e.Text, t)
	}
	return operand{Expr: &model.Expr{Op: model.OpField, Path: path}, class: numberClass}
}

func (s *scope) lengthOf(e *syntax.Expr) operand {
	path, t := s.path(e)
	list := t.Underlying()
	if list.Kind != model.KindList && list.Kind != model.KindBytes && list.Separator == "" && classOf(t) != anyClass {
		s.errorf(s.at(e), "%s has no length, because it is a %v", e.Text, t).suggest("len takes a list or bytes")
		return invalidOperand
	}
	return combine(model.OpLength, operand{Expr: &model.Expr{Op: model.OpField, Path: path}})
}

func (s *scope) terminator(e *syntax.Expr) *model.Count {
	return &model.Count{Ending: model.Terminated, End: byte(s.constant(e, 0, math.MaxUint8))}
}

// namesType tells a prefix from a field. Of two things with one name the field
// wins, and an unknown name is judged by its case.
func (s *scope) namesType(e *syntax.Expr) bool {
	head, _, _ := strings.Cut(e.Text, ".")
	if len(e.Args) == 0 && s.fields[head] != nil {
		return false
	}
	foreign := builtin.KnownAs(head) != nil
	known := s.types[head] != nil || s.typeParam(head) != nil || builtin.Named(head) != nil
	return len(e.Args) > 0 || known || foreign || !s.unsure && 'A' <= head[0] && head[0] <= 'Z'
}
