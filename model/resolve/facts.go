package resolve

import (
	"slices"

	"mcpdoc/model"
)

// fact is something that holds inside a branch: that an expression has one of
// some values or, if negated, none of them.
type fact struct {
	subject string
	values  []memberValue // in order
	negated bool
}

var zero = []memberValue{{}}

// factsOf lists what follows plainly from a condition's being true or false.
func factsOf(e *model.Expr, holds bool) []fact {
	if e == invalidExpr {
		return []fact{{}}
	}
	facts := []fact{{subject: e.String(), values: zero, negated: holds}}
	switch e.Op {
	case model.OpNot:
		return append(facts, factsOf(e.Args[0], !holds)...)
	case model.OpAnd, model.OpOr:
		if holds == (e.Op == model.OpAnd) {
			return slices.Concat(facts, factsOf(e.Args[0], holds), factsOf(e.Args[1], holds))
		}
	case model.OpEq, model.OpNe, model.OpIn:
		test := fact{subject: e.Args[0].String(), negated: holds == (e.Op == model.OpNe)}
		for _, arg := range e.Args[1:] {
			if !isConstant(arg) {
				return facts
			}
			test.values = append(test.values, memberValue{arg.Int, arg.Text})
		}
		slices.SortFunc(test.values, memberValue.compare)
		return append(facts, test)
	}
	return facts
}

func isConstant(e *model.Expr) bool { return e.Op == model.OpInt || e.Op == model.OpString }

// exclusive reports whether two lines can plainly never both be on the wire.
// A broken condition, which leaves a fact with no subject, may exclude anything.
func exclusive(a, b []fact) bool {
	broken := func(f fact) bool { return f.subject == "" }
	if slices.ContainsFunc(a, broken) || slices.ContainsFunc(b, broken) {
		return true
	}
	return contradicted(a, b) || contradicted(b, a)
}

// contradicted reports whether some fact in b rules out every value that one in a allows.
func contradicted(a, b []fact) bool {
	for _, x := range a {
		if x.negated || x.subject == "" {
			continue
		}
		for _, y := range b {
			if x.subject != y.subject {
				continue
			}
			allowed := func(value memberValue) bool {
				_, listed := slices.BinarySearchFunc(y.values, value, memberValue.compare)
				return listed != y.negated
			}
			if !slices.ContainsFunc(x.values, allowed) {
				return true
			}
		}
	}
	return false
}
