package resolve

import (
	"slices"

	"mcpdoc/model"
)

// Two fields may share a name only where their conditions plainly exclude each
// other. That is a rule of the language, which a reader must be able to apply by
// eye, so it uses these few facts and not the full reasoning of package reach.

// fact is something that holds inside a branch: that an expression has one of
// some values or, if negated, none of them. Through outer it also stands for all
// else that is known there. Outside any branch that is nil.
type fact struct {
	subject string
	values  []memberValue // in order
	negated bool

	outer  *fact
	broken bool // one of the conditions had a mistake
}

var zero = []memberValue{{}}

func (known *fact) isBroken() bool { return known != nil && known.broken }

func (known *fact) with(subject string, values []memberValue, negated bool) *fact {
	return &fact{subject, values, negated, known, known.isBroken()}
}

// assuming adds what follows plainly from a condition's being true or false.
func (known *fact) assuming(e *model.Expr, holds bool) *fact {
	if e == invalidExpr {
		return &fact{negated: true, outer: known, broken: true}
	}
	known = known.with(e.String(), zero, holds)
	switch {
	case e.Op == model.OpNot:
		return known.assuming(e.Args[0], !holds)
	case e.Op == model.OpAnd && holds || e.Op == model.OpOr && !holds:
		return known.assuming(e.Args[0], holds).assuming(e.Args[1], holds)
	case e.Op == model.OpEq || e.Op == model.OpNe || e.Op == model.OpIn:
		var values []memberValue
		for _, arg := range e.Args[1:] {
			if !isConstant(arg) {
				return known
			}
			values = append(values, memberValue{arg.Int, arg.Text})
		}
		slices.SortFunc(values, memberValue.compare)
		return known.with(e.Args[0].String(), values, holds == (e.Op == model.OpNe))
	}
	return known
}

func isConstant(e *model.Expr) bool { return e.Op == model.OpInt || e.Op == model.OpString }

// exclusive reports whether two lines can plainly never both be on the wire. A
// broken condition may exclude anything.
func (r *resolver) exclusive(a, b *fact) bool {
	return a.isBroken() || b.isBroken() || r.contradict(a, b)
}

// contradict reports whether a fact of one rules out every value that a fact of the other allows.
func (r *resolver) contradict(a, b *fact) bool {
	const comparisonsPerLine = 64
	for x := a; x != nil; x = x.outer {
		comparisons := 0
		for y := b; y != nil; y = y.outer {
			comparisons++
			if x.subject != y.subject {
				continue
			}
			if x.rulesOut(y) || y.rulesOut(x) {
				return true
			}
			comparisons += min(len(x.values), len(y.values))
		}
		if !r.spend(r.lastExpanded, comparisons/comparisonsPerLine) {
			break
		}
	}
	return false
}

func (known *fact) rulesOut(other *fact) bool {
	return !other.negated && !slices.ContainsFunc(other.values, func(value memberValue) bool {
		_, listed := slices.BinarySearchFunc(known.values, value, memberValue.compare)
		return listed != known.negated
	})
}
