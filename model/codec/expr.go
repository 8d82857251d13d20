package codec

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"mcpdoc/model"
)

// expr is an expression whose fields are bound to slots.
type expr struct {
	*model.Expr
	args     []*expr
	slot     int
	constant operand
}

// operand is what a slot holds and what an expression yields. The zero operand
// is a field that was not on the wire. It is small enough to stay in registers.
type operand struct {
	number int64
	text   string
	node   int32 // the value that it stands for, if there is one
	huge   bool  // the number is a UInt64 beyond the range of int64
}

// unknownNode marks a field outside the type that is being checked alone.
const unknownNode = -1

func (a operand) holds() bool { return a.number != 0 || len(a.text) > 0 }

// equals tells a UInt64 from the negative number with its bits, unless either is
// a constant: there, 0xFFFFFFFFFFFFFFFF and -1 are two ways to write one pattern.
func (a operand) equals(b operand) bool {
	return a.number == b.number && a.text == b.text && (a.huge == b.huge || a.node == 0 || b.node == 0)
}

// compare orders numbers by their values, whichever of them are signed.
func (a operand) compare(b operand) int {
	switch {
	case a.huge && !b.huge:
		return 1
	case b.huge && !a.huge:
		return -1
	}
	return cmp.Compare(a.number, b.number)
}

// frames holds, for each struct that is being walked, its parameters and the
// fields that later ones refer to.
type frames struct {
	tree
	slots   []operand
	base    int
	sawOpen bool // an expression read a count that is not settled yet

	missed  string          // a value that a reading needed, and that the packet does not say
	counted []inferredCount // by the reading in hand

	masks map[int32]*longMask // by node; only those of nodes that say isMask hold
}

// enter starts the frame of a layout that has slots, and returns the base of
// the one around it.
func (f *frames) enter(l *layout, args []*expr) (outer int) {
	base := len(f.slots)
	for range l.slots {
		f.slots = append(f.slots, operand{})
	}
	for i, arg := range args {
		f.slots[base+1+i] = f.pass(arg)
	}
	outer, f.base = f.base, base
	return outer
}

// pass evaluates an argument. A value that the packet does not say may be passed
// on, for as long as nothing is decided by it.
func (f *frames) pass(e *expr) operand {
	if e.Op == model.OpField {
		return f.lookUp(e)
	}
	return f.eval(e)
}

func (f *frames) eval(e *expr) operand {
	switch e.Op {
	case model.OpField:
		return f.use(f.lookUp(e))
	case model.OpInt, model.OpString:
		return e.constant
	case model.OpMask:
		a, b := f.eval(e.args[0]), f.eval(e.args[1])
		return operand{number: a.number & b.number, huge: a.huge && b.huge}
	case model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide:
		return operand{number: e.Op.Calculate(f.eval(e.args[0]).clamped(), f.eval(e.args[1]).clamped())}
	case model.OpOnes:
		return operand{number: f.ones(f.eval(e.args[0]))}
	case model.OpMax:
		return operand{number: max(f.eval(e.args[0]).clamped(), f.eval(e.args[1]).clamped())}
	case model.OpLength:
		return operand{number: f.lengthOf(f.lookUp(e.args[0]).node)}
	case model.OpOr, model.OpAnd, model.OpNot, model.OpEq, model.OpNe, model.OpLt, model.OpLe, model.OpGt, model.OpGe, model.OpIn, model.OpHasBit:
		if f.test(e) {
			return operand{number: 1}
		}
		return operand{}
	}
	panic(model.Unhandled(e.Op))
}

// lengthOf counts the elements or bytes at a node, which is 0 for a field that
// was not on the wire.
func (f *frames) lengthOf(at int32) int64 {
	switch {
	case at <= 0:
		return 0
	case f.nodes[at].op.code == codeBytes:
		return int64(len(f.payload(&f.nodes[at])))
	case f.nodes[at].op.code == codeSeparated:
		return int64(f.nodes[at].next - at - 1)
	}
	return f.nodes[at].number
}

func (a operand) clamped() int64 {
	if a.huge {
		return math.MaxInt64
	}
	return max(a.number, -math.MaxInt64)
}

// eachField visits the fields that an expression reads.
func (e *expr) eachField(visit func(*expr)) {
	if e.Op == model.OpField {
		visit(e)
	}
	for _, arg := range e.args {
		arg.eachField(visit)
	}
}

// spellFields says what the fields of an expression are: "width is 2 and height is 3".
func (f *frames) spellFields(e *expr) string {
	if e.Op == model.OpField || e.Op == model.OpLength {
		return fmt.Sprintf("%v is %d", e, f.eval(e).number)
	}
	var parts []string
	for _, arg := range e.args {
		if part := f.spellFields(arg); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " and ")
}

func (f *frames) test(e *expr) bool {
	switch e.Op {
	case model.OpField:
		return f.use(f.lookUp(e)).holds()
	case model.OpOr:
		return f.test(e.args[0]) || f.test(e.args[1])
	case model.OpAnd:
		return f.test(e.args[0]) && f.test(e.args[1])
	case model.OpNot:
		return !f.test(e.args[0])
	case model.OpEq, model.OpNe, model.OpIn:
		left := f.eval(e.args[0])
		for _, candidate := range e.args[1:] {
			if left.equals(f.eval(candidate)) {
				return e.Op != model.OpNe
			}
		}
		return e.Op == model.OpNe
	case model.OpLt, model.OpGe:
		return f.eval(e.args[0]).compare(f.eval(e.args[1])) < 0 == (e.Op == model.OpLt)
	case model.OpGt, model.OpLe:
		return f.eval(e.args[0]).compare(f.eval(e.args[1])) > 0 == (e.Op == model.OpGt)
	case model.OpHasBit:
		set := f.eval(e.args[0]).node
		return set > 0 && hasBit(f.payload(&f.nodes[set]), e.args[1].Int)
	case model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide, model.OpMask, model.OpLength, model.OpOnes, model.OpMax, model.OpInt, model.OpString:
		return f.eval(e).holds()
	}
	panic(model.Unhandled(e.Op))
}

func (f *frames) lookUp(e *expr) operand {
	found := &f.slots[f.base+e.slot]
	at := found.node
	if at <= 0 {
		return *found
	}
	for _, name := range e.Path[1:] {
		at = f.child(at, name)
		if at == 0 {
			return operand{}
		}
	}
	n := &f.nodes[at]
	if n.op.textual {
		return operand{node: at, text: string(f.text(n))}
	}
	f.sawOpen = f.sawOpen || n.state >= stateOpen
	return operand{node: at, number: n.number, huge: n.number < 0 && !n.op.num.signed}
}

// bodyMember returns the member that the tag of a Body selects, and why there
// must be one if there is none.
func (f *frames) bodyMember(o *op) (m *member, problem string) {
	tag := f.eval(o.args[0])
	if o.textual {
		m = o.enum.byText[tag.text]
	} else {
		m = o.enum.withTag(tag.number)
	}
	switch {
	case m != nil || !o.enum.closed():
		return cmp.Or(m, o.enum.catchAll), ""
	case o.textual:
		return nil, o.enum.lacks(quote(tag.text))
	}
	return nil, o.enum.lacks(fmt.Sprint(tag.number))
}

func (e *enum) lacks(tag string) string { return e.def.Name + " has no member with the tag " + tag }
