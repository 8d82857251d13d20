package codec

import (
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// A count that is left out stays open until the value that it counts settles
// it. A condition that reads it before then is a guess, checked at the end.

type guess struct {
	expr    *expr
	base    int
	at      int32
	result  operand
	asTruth bool
}

func (b *builder) countField(at int32, o *op, v jsontree.Value) int64 {
	least := max(0, o.num.min)
	switch {
	case v.Kind() != jsontree.Missing:
		if b.filler != nil {
			b.nodes[at].state = stateOpen
		}
		return b.integer(at, &o.num, v)
	case b.filler != nil:
		least = b.fillLength(o, least, o.num.max)
	}
	b.nodes[at].state = stateOmitted
	return least
}

// settleRun is settleCount for bytes or an encoded text.
func (b *builder) settleRun(at int32, o *op, content []byte) {
	unit := o.encoding.UnitSize()
	if o.count.Ending == model.Terminated || o.isPadded() {
		if indexUnits(content, o.terminator(), unit) >= 0 {
			b.refuse(at, "the value holds "+model.Hex(int64(o.count.End))+", which would end it early")
		}
	}
	b.settleCount(at, o, int64(len(content)/unit))
}

// settleCount makes the op's count agree with a length, or refuses it.
func (b *builder) settleCount(at int32, o *op, length int64) int64 {
	refuse := func(how string, expected int64) {
		b.refuse(at, fmt.Sprintf("expected %s%s, found %d", how, model.Plural(expected, o.unit()), length))
	}
	switch o.count.Ending {
	case model.Fixed:
		if o.isPadded() && length > o.count.N {
			refuse("at most ", o.count.N)
		} else if !o.isPadded() && length != o.count.N {
			refuse("", o.count.N)
		}
	case model.Prefixed:
		if !o.num.fits(length) {
			refuse("at most ", o.num.max)
		}
	case model.Chained:
		if length == 0 {
			refuse("at least ", 1)
		}
	case model.Computed:
		if o.count.field != nil {
			b.settleField(at, o, length)
		} else {
			b.checkComputed(at, o, length)
		}
	case model.Rest, model.Terminated:
	}
	return length
}

func (b *builder) settleField(at int32, o *op, length int64) {
	given, needed := b.lookUp(o.count.field), (length-o.count.offset)/o.count.scale
	if needed*o.count.scale+o.count.offset != length {
		b.refuse(at, fmt.Sprintf("%v cannot be %s", o.count.expr, model.Plural(length, o.unit())))
	}
	refuse := func(but string) {
		b.refuse(at, fmt.Sprintf("with %s, %v must be %d, but %s", model.Plural(length, o.unit()), o.count.field, needed, but))
	}
	switch {
	case given.node == unknownNode:
	case given.node > 0 && b.nodes[given.node].state >= stateOpen:
		n := &b.nodes[given.node]
		if !n.op.num.fits(needed) || needed < 0 && !n.op.num.signed {
			refuse("its range is " + n.op.num.bounds())
		}
		n.number, n.state = needed, stateComplete
	case given.number != needed:
		refuse(fmt.Sprintf("it is %d", given.number))
	}
}

// followsFields reports whether a value that is being edited takes the length
// that earlier fields give it, because they cannot be worked out from it.
func (b *builder) followsFields(o *op) bool {
	return b.filler != nil && o.count.expr != nil && o.count.field == nil
}

// checkComputed takes the fields of a count such as width * height as they are.
func (b *builder) checkComputed(at int32, o *op, length int64) {
	known := true
	o.count.expr.eachField(func(field *expr) {
		given := b.lookUp(field).node
		known = known && given != unknownNode
		if given <= 0 {
			return
		}
		if b.nodes[given].state == stateOmitted && b.filler == nil {
			b.refuse(given, fmt.Sprintf("the field is missing, and cannot be worked out from %v", o.count.expr))
		}
		b.nodes[given].state = stateComplete
	})
	if expected := b.eval(o.count.expr).number; known && expected != length {
		b.refuse(at, fmt.Sprintf("expected %s, as %s, found %d", model.Plural(expected, o.unit()), b.spellFields(o.count.expr), length))
	}
}

// watch evaluates an argument that may rest on an open count.
func (b *builder) watch(at int32, e *expr) operand {
	b.sawOpen = false
	result := b.eval(e)
	if b.sawOpen {
		b.guesses = append(b.guesses, guess{expr: e, base: b.base, at: at, result: result})
	}
	return result
}

// decide picks the side of a branch. Where the condition rests on a count that
// was left out, the fields that were given pick it.
func (b *builder) decide(s *step, g *given) bool {
	b.sawOpen = false
	holds := b.test(s.test)
	if !b.sawOpen {
		return holds
	}
	if then, otherwise := g.hasAny(s.then), g.hasAny(s.otherwise); then != otherwise && b.readsOmitted(s.test) {
		holds = then
	}
	made := guess{expr: s.test, base: b.base, at: g.at, asTruth: true}
	if holds {
		made.result.number = 1
	}
	b.guesses = append(b.guesses, made)
	return holds
}

func (g *given) hasAny(steps []step) bool {
	for _, s := range steps {
		if s.field != nil && g.search(s.field).Kind() != jsontree.Missing || g.hasAny(s.then) || g.hasAny(s.otherwise) {
			return true
		}
	}
	return false
}

func (b *builder) readsOmitted(e *expr) bool {
	if e.slot != 0 {
		at := b.lookUp(e).node
		return at > 0 && b.nodes[at].state == stateOmitted
	}
	return slices.ContainsFunc(e.args, b.readsOmitted)
}

func (b *builder) checkGuesses() {
	for _, g := range b.guesses {
		b.base = g.base
		result := b.eval(g.expr)
		if g.asTruth && result.holds() != g.result.holds() || !g.asTruth && !result.equals(g.result) {
			panic(&failure{node: g.at, reason: "the count in " + g.expr.String() + " does not follow from these fields; give it"})
		}
	}
}
