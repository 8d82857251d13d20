package reach

import (
	"math"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/resolve/internal/logic"
)

// term is an operand of a comparison: a constant, or some bits of a word.
type term struct {
	constant *model.Expr // nil for a word
	word     *word
	mask     uint64
	order    order
}

var zero = term{constant: &model.Expr{Op: model.OpInt}}

func (w *walk) condition(e *model.Expr) claim {
	switch e.Op {
	case model.OpOr:
		return w.or(w.condition(e.Args[0]), w.condition(e.Args[1]))
	case model.OpAnd:
		return w.and(w.condition(e.Args[0]), w.condition(e.Args[1]))
	case model.OpNot:
		return w.not(w.condition(e.Args[0]))
	case model.OpEq, model.OpIn:
		return w.among(e)
	case model.OpNe:
		return w.not(w.among(e))
	case model.OpLt:
		return w.noting(e, e.Args[1], w.less(w.term(e.Args[0]), w.term(e.Args[1])))
	case model.OpGt:
		return w.noting(e, e.Args[1], w.less(w.term(e.Args[1]), w.term(e.Args[0])))
	case model.OpLe:
		return w.noting(e, e.Args[1], w.not(w.less(w.term(e.Args[1]), w.term(e.Args[0]))))
	case model.OpGe:
		return w.noting(e, e.Args[1], w.not(w.less(w.term(e.Args[0]), w.term(e.Args[1]))))
	case model.OpMask:
		return w.noting(e, e.Args[1], w.not(w.equal(w.term(e), zero)))
	case model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide, model.OpHasBit, model.OpLength, model.OpOnes, model.OpMax, model.OpField, model.OpInt, model.OpString:
		return w.not(w.equal(w.term(e), zero))
	}
	panic(model.Unhandled(e.Op))
}

// among is the claim that the first argument equals one of the others.
func (w *walk) among(e *model.Expr) claim {
	left, found := w.term(e.Args[0]), claim{logic.False, logic.True}
	for _, arg := range e.Args[1:] {
		found = w.or(found, w.noting(e, arg, w.equal(left, w.term(arg))))
	}
	return found
}

// noting passes on the result of a test, and notes if a field's type settles it.
func (w *walk) noting(test, operand *model.Expr, result claim) claim {
	subject := test.Args[0]
	if w.misfit != nil || subject.Op != model.OpField || !w.isConstant(operand) || w.possible(result) && w.possible(w.not(result)) {
		return result
	}
	if types := w.field(subject.Path).types; len(types) > 0 {
		w.misfit = &Misfit{Op: test.Op, Field: subject, Constant: operand, Type: types[0]}
	}
	return result
}

func (j *judge) isConstant(e *model.Expr) bool {
	return e != j.unknown && (e.Op == model.OpInt || e.Op == model.OpString)
}

func (w *walk) term(e *model.Expr) term {
	switch {
	case e == w.unknown:
		return w.newWord("unknown " + strconv.Itoa(len(w.words))).whole()
	case w.isConstant(e):
		return term{constant: e}
	case e.Op == model.OpField:
		return w.field(e.Path).whole()
	case e.Op == model.OpMask:
		return w.masked(e)
	case e.Op <= model.OpIn:
		return w.truth(e)
	}
	return w.opaque(e)
}

func (w *walk) masked(e *model.Expr) term {
	t, other := w.term(e.Args[0]), w.term(e.Args[1])
	if other.constant == nil {
		t, other = other, t
	}
	switch {
	case other.constant == nil:
		return w.opaque(e)
	case t.constant != nil:
		a, b := t.constant, other.constant
		return term{constant: &model.Expr{Op: model.OpInt, Int: a.Int & b.Int, Huge: a.Huge && b.Huge}}
	}
	t.mask &= uint64(other.constant.Int)
	if !other.constant.Huge {
		t.order = signed
	}
	return t
}

// truth is a comparison that is used as a number: 1 if it holds, and else 0.
func (w *walk) truth(e *model.Expr) term {
	test, value := w.condition(e), w.newWord("truth "+strconv.Itoa(len(w.words)))
	ifHolds, ifFails := w.And(test.holds, w.is(value.Word, 1)), w.And(w.Not(test.holds), w.is(value.Word, 0))
	value.given, value.order = w.And(test.given, w.Or(ifHolds, ifFails)), signed
	return value.whole()
}

// opaque is a value of which it is only known that it equals itself.
func (w *walk) opaque(e *model.Expr) term {
	parts := []string{e.String()}
	for path := range e.Paths() {
		parts = append(parts, w.keyOf(path))
	}
	key := strings.Join(parts, " ")
	value := w.words[key]
	if value == nil {
		value = w.newWord(key)
		if e.Op != model.OpMask {
			value.order = signed
		}
		if e.Op == model.OpLength {
			value.given = w.between(value.Word, 0, math.MaxInt64)
		}
	}
	return value.whole()
}

func (w *walk) equal(a, b term) claim {
	if b.constant == nil {
		a, b = b, a
	}
	switch {
	case b.constant == nil:
		equal, _ := w.relation(a, b)
		return equal
	case a.constant != nil:
		return settled(w.bits(a.constant) == w.bits(b.constant))
	case b.constant.Op == model.OpString && !a.word.canSpell(b.constant.Text):
		return settled(false)
	}
	return claim{w.Equal(a.word.Word, a.mask, w.bits(b.constant)), a.word.given}
}

func (w *walk) less(a, b term) claim {
	switch {
	case a.constant == nil && b.constant == nil:
		_, less := w.relation(a, b)
		return less
	case a.constant != nil && b.constant != nil:
		x, y := a.constant, b.constant
		return settled(x.Huge == y.Huge && x.Int < y.Int || !x.Huge && y.Huge)
	case a.constant != nil:
		return w.not(w.lessOrEqual(b, a.constant))
	}
	return w.below(a, b.constant)
}

func (w *walk) below(t term, limit *model.Expr) claim {
	switch {
	case t.order == eitherOrder:
		return w.anything()
	case t.order == signed && limit.Huge:
		return settled(true)
	case t.order == unsigned && limit.Int < 0 && !limit.Huge:
		return settled(false)
	}
	return claim{w.Below(t.word.Word, t.mask, uint64(limit.Int), t.order == signed), t.word.given}
}

func (w *walk) lessOrEqual(t term, limit *model.Expr) claim {
	// The bits of a negative number and of a huge one can be equal, though the values are not.
	if limit.Int < 0 && limit.Huge != (t.order == unsigned) {
		return w.below(t, limit)
	}
	return w.or(w.below(t, limit), w.equal(t, term{constant: limit}))
}

// relation compares two words. To tie their bits together would make the
// diagrams explode, so a further word says only which of them is greater.
func (w *walk) relation(a, b term) (equal, less claim) {
	first, second := a.key(), b.key()
	switch {
	case first == second && a.order == b.order:
		return settled(true), settled(false)
	case a.order != b.order || a.order == eitherOrder:
		return w.anything(), w.anything()
	}
	key := min(first, second) + " against " + max(first, second) + " in order " + strconv.Itoa(int(a.order))
	if w.words[key] == nil {
		w.newWord(key)
	}
	const isEqual, firstIsLess = 0b10, 0b01
	outcome, wanted := w.words[key].Word, uint64(0)
	if first < second {
		wanted = firstIsLess
	}
	return claim{w.Equal(outcome, isEqual, isEqual), logic.True}, claim{w.Equal(outcome, isEqual|firstIsLess, wanted), logic.True}
}

func (t term) key() string { return strconv.Itoa(int(t.word.Word)) + "&" + model.Hex(int64(t.mask)) }

// anything is a claim that may or may not hold, whatever else does.
func (w *walk) anything() claim {
	return claim{w.Equal(w.term(w.unknown).word.Word, 1, 1), logic.True}
}

func settled(holds bool) claim {
	if holds {
		return always
	}
	return claim{logic.False, logic.True}
}
