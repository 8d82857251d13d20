package plan

import (
	"math"
	"slices"
	"strings"

	"mcpdoc/model"
)

// view is the variables that an expression can see.
type view struct {
	earlier []*Variable
	present []*Variable // parameters, and the earlier fields that are sure to be on the wire
}

// argument translates what is passed for a value of a type.
func (v view) argument(e *model.Expr, t *Type) *Expr {
	arg := v.expr(e, t.Constants)
	if t.Kind == KindBool {
		return asBool(arg)
	}
	return asNumber(arg)
}

// expr translates an expression, which may be one of some constants.
func (v view) expr(e *model.Expr, names *Constants) *Expr {
	switch e.Op {
	case model.OpInt, model.OpString:
		return named(e, names)
	case model.OpField:
		return v.field(e.Path, Itself)
	case model.OpLength:
		return v.field(e.Args[0].Path, ItsLength)
	case model.OpNot:
		return not(v.expr(e.Args[0], nil))
	case model.OpOr:
		return test(OpOr, asBool(v.expr(e.Args[0], nil)), asBool(v.expr(e.Args[1], nil)))
	case model.OpAnd:
		return test(OpAnd, asBool(v.expr(e.Args[0], nil)), asBool(v.expr(e.Args[1], nil)))
	case model.OpIn:
		return v.membership(e)
	case model.OpEq, model.OpNe, model.OpLt, model.OpLe, model.OpGt, model.OpGe:
		a, b := v.operands(e)
		return compare(e.Op, a, b)
	case model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide:
		a, b := v.operands(e)
		return calculate(e.Op, a, b)
	case model.OpMax:
		return greater(v.operands(e))
	case model.OpOnes:
		return ones(v.expr(e.Args[0], nil))
	case model.OpMask:
		return mask(v.operands(e))
	case model.OpHasBit:
		set, position := v.operands(e)
		return test(OpHasBit, set, position)
	}
	panic(model.Unhandled(e.Op))
}

func greater(a, b *Expr) *Expr {
	a, b = clamp(asNumber(a)), clamp(asNumber(b))
	return &Expr{Op: OpMax, Class: max(Int32, a.Class, b.Class), Args: []*Expr{a, b}, least: max(a.least, b.least), most: max(a.most, b.most)}
}

// ones leaves out the bits by which the sign of a narrow integer was extended.
func ones(bits *Expr) *Expr {
	if bits.least < 0 && bits.most < math.MaxInt32 {
		bits = mask(bits, number(2*int64(bits.most)+1))
	}
	return &Expr{Op: OpOnes, Class: Int32, Args: []*Expr{bits}, most: 64}
}

func (v view) operands(e *model.Expr) (a, b *Expr) {
	a = v.expr(e.Args[0], nil)
	return a, v.expr(e.Args[1], a.names)
}

func (v view) membership(e *model.Expr) *Expr {
	left := v.expr(e.Args[0], nil)
	// Only what is short is repeated, or sets within sets would multiply.
	repeats := isField(left) || left.Op == OpLiteral
	result := test(OpOr)
	if !repeats {
		result = test(OpAnyOf, asNumber(left))
	}
	for _, item := range e.Args[1:] {
		right := v.expr(item, left.names)
		if repeats {
			result.Args = append(result.Args, compare(model.OpEq, left, right))
		} else {
			result.Args = append(result.Args, asNumber(right))
		}
	}
	return result
}

func literal(e *model.Expr) *Expr {
	if e.Op == model.OpString {
		return &Expr{Op: OpLiteral, Class: Text, Text: e.Text}
	}
	planned := number(e.Int)
	planned.Hex = e.Huge || strings.HasPrefix(e.Label, "0x")
	if e.Huge {
		planned.Class, planned.least, planned.most = Uint64, float64(uint64(e.Int)), float64(uint64(e.Int))
	}
	return planned
}

// named is a literal with the name that the definition or some constants give it.
func named(e *model.Expr, names *Constants) *Expr {
	planned := literal(e)
	if names == nil {
		if e.Label != "" && 'A' <= e.Label[0] && e.Label[0] <= 'Z' {
			planned.Member = e.Label
		}
		return planned
	}
	i := slices.IndexFunc(names.Members, func(c *Constant) bool { return c.Value.Int == e.Int && c.Value.Text == e.Text })
	if i >= 0 {
		planned.Constant = names.Members[i]
		planned.Class = max(planned.Class, min(ClassOf(names.Type), Int64))
	}
	return planned
}

// field reads a path. Fields of one name may be held in several variables, of
// which at most one is on the wire.
func (v view) field(path []string, asks Aspect) *Expr {
	first, sure := called(v.present, path[0]), true
	if len(first) == 0 {
		first, sure = called(v.earlier, path[0]), false
	}
	var choices []*Expr
	for _, variable := range first {
		choices = follow(choices, []Access{{variable, !sure}}, path[1:], asks)
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return firstSet(choices)
}

// follow adds an expression for each variable that the rest of a path leads to.
// A field of the right name that cannot be read in that way is in another branch.
func follow(choices []*Expr, path []Access, rest []string, asks Aspect) []*Expr {
	t := path[len(path)-1].Type.Held()
	if t.Kind == KindRecord {
		if len(rest) == 0 && asks == ItsLength {
			rest = []string{"value"} // a list that wraps itself
		}
		if len(rest) > 0 {
			for _, inner := range called(t.Record.Variables, rest[0]) {
				choices = follow(choices, append(slices.Clip(path), Access{inner, inner.Conditional}), rest[1:], asks)
			}
		}
		return choices
	}
	var e *Expr
	switch {
	case len(rest) > 0:
		return choices
	case asks == ItsLength && (t.Kind == KindList || t.Kind == KindSeparated || t.Kind == KindBytes):
		e = &Expr{Class: Int32, Asks: ItsLength, most: math.MaxInt32}
	case asks == Itself && t.Kind == KindUnion:
		e = valueOf(t.Union.Tag)
		e.Asks = ItsTag
	case asks == Itself && (t.Kind == KindInteger || t.Kind == KindBool || t.Kind == KindText || t.Kind == KindBitSet):
		e = valueOf(t)
		if path[len(path)-1].Conditional {
			e.widen()
		}
	default:
		return choices
	}
	e.Op, e.Path = OpVariable, path
	return append(choices, e)
}

// widen allows any value of the class, as a shared variable holds other fields
// than the one that gave it its type.
func (e *Expr) widen() {
	switch e.Class {
	case Int32:
		e.least, e.most = math.MinInt32, math.MaxInt32
	case Int64:
		e.least, e.most = math.MinInt64, math.MaxInt64
	case Bool, Text, BitSet, Uint64:
	}
}

func firstSet(choices []*Expr) *Expr {
	last := choices[len(choices)-1]
	e := &Expr{Op: OpFirstSet, Class: last.Class, names: last.names}
	isNumber := last.Class != Text && last.Class != BitSet
	for _, choice := range choices {
		if isNumber && choice.Class != Text && choice.Class != BitSet {
			choice = asNumber(choice)
		} else if choice.Class != last.Class {
			continue
		}
		e.Args = append(e.Args, choice)
		e.Class, e.least, e.most = max(e.Class, choice.Class), min(e.least, choice.least), max(e.most, choice.most)
	}
	return e
}
