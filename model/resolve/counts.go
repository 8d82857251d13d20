package resolve

import (
	"math"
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

// Count = Number | IntegerType | Path [("+" | "-") Number]
func (b *typeBuilder) count(e *syntax.Expr) *model.Count {
	switch {
	case e.Kind == syntax.Number && 0 <= e.Int && e.Int <= math.MaxInt32:
		return &model.Count{Ending: model.Fixed, N: b.number(e, 0, math.MaxInt32)}
	case e.Kind == syntax.Number:
		b.number(e, 0, math.MaxInt32)
		return invalidCount
	case e.Kind == syntax.Name && b.namesType(e):
		return &model.Count{Ending: model.Prefixed, Prefix: b.noteType(b.integerType(e))}
	}
	expr := b.countExpr(e)
	b.note(model.Argument{Expr: expr})
	if expr == invalidExpr {
		return invalidCount
	}
	return &model.Count{Ending: model.Computed, Expr: expr}
}

func (s *scope) countExpr(e *syntax.Expr) *model.Expr {
	if e.Kind == syntax.Binary && (e.Text == "+" || e.Text == "-") {
		op := model.OpAdd
		if e.Text == "-" {
			op = model.OpSubtract
		}
		offset := &model.Expr{Op: model.OpInt, Int: s.constant(e.Args[1], 0, math.MaxInt32)}
		return &model.Expr{Op: op, Args: []*model.Expr{s.countExpr(e.Args[0]), offset}}
	}
	if !e.Is(e.Text) {
		s.errorf(s.at(e), "%v cannot be a count", e).suggest("use a number, an integer type, or an earlier field with an optional + or -")
		return invalidExpr
	}
	path, t := s.path(e)
	if !isInteger(t) && classOf(t) != anyClass {
		s.errorf(s.at(e), "%s cannot be a count, because it is a %v", e.Text, t)
	}
	return &model.Expr{Op: model.OpField, Path: path}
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
	_, foreign := foreignNames[head]
	known := s.types[head] != nil || s.typeParam(head) != nil || builtin.Named(head) != nil
	return len(e.Args) > 0 || known || foreign || !s.unsure && 'A' <= head[0] && head[0] <= 'Z'
}
