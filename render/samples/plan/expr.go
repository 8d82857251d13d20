package plan

import (
	"math"

	"mcpdoc/model"
)

// Class is what the value of an expression is held as. The integers are in the
// order of their width.
type Class uint8

// The classes.
const (
	Bool Class = iota
	Text
	BitSet
	Int32
	Int64
	Uint64
)

// Op is the operation of an [Expr]. Unlike in the model, each has operands of
// the classes that it needs.
type Op uint8

// The operations.
const (
	OpLiteral  Op = iota // Int or Text
	OpVariable           // the value at Path, or its class's zero if any step is absent
	OpFirstSet           // the one of Args that is not its class's zero, if any is
	OpOr                 // of any number of Args
	OpAnd
	OpNot
	OpCompare         // two Args of like classes, by Operator
	OpCompareUnsigned // two integers, of which one or both are Uint64, by their true values
	OpAnyOf           // whether the integer Args[0] has the bits of one of Args[1:]
	OpHasBit          // whether the bit set Args[0] has the position Args[1]
	OpOneIf           // 1 if Args[0] holds, or else 0
	OpClamp           // the Uint64 Args[0], or the greatest Int64 if that is less
	OpMask            // the bits that both Args have
	OpMax             // the greater of two Args
	OpOnes            // how many bits Args[0] has set
	OpCalculate       // Operator on two Args; the result fits its class, and no divisor is 0
	OpCalculateSafely // the same, but it stops at the ends of Int64, and a divisor of 0 gives 0
)

// Expr is a condition, a count or an argument.
type Expr struct {
	Op       Op
	Class    Class
	Operator model.Op
	Args     []*Expr

	Path []Access
	Asks Aspect

	Int      int64
	Text     string
	Hex      bool      // Int reads best in hex
	Constant *Constant // a name for the literal, if it has one
	Member   string    // or else the variant that it is the tag of, if any

	least, most float64    // of an integer, roughly
	names       *Constants // that a literal beside it may be one of
}

// Access is one step of a path: a variable of the record before it.
type Access struct {
	*Variable
	MayBeAbsent bool
}

// Aspect is what is asked of the variable at the end of a path.
type Aspect uint8

// The aspects.
const (
	Itself Aspect = iota
	ItsTag
	ItsLength
)

// MayBeNegative reports whether an integer can be below 0 or, as a Uint64, can
// have the bits of such a number.
func (e *Expr) MayBeNegative() bool { return e.least < 0 || e.Class == Uint64 }

// ClassOf returns the class of a type that expressions can read.
func ClassOf(t *Type) Class { return valueOf(t).Class }

func classOfNumber(n model.Number) Class {
	switch {
	case !IsWide(n):
		return Int32
	case n.Bits == 64 && !n.Signed:
		return Uint64
	}
	return Int64
}

// valueOf starts an expression for any value of a type.
func valueOf(t *Type) *Expr {
	e := &Expr{names: t.Constants}
	switch {
	case t.Kind == KindBool:
		e.Class = Bool
	case t.Kind == KindText:
		e.Class = Text
	case t.Kind == KindBitSet:
		e.Class = BitSet
	case t.Number.Signed:
		e.Class, e.least, e.most = classOfNumber(t.Number), -math.Ldexp(1, t.Number.Bits-1), math.Ldexp(1, t.Number.Bits-1)-1
	default:
		e.Class, e.most = classOfNumber(t.Number), math.Ldexp(1, t.Number.Bits)-1
	}
	return e
}

func number(n int64) *Expr {
	e := &Expr{Op: OpLiteral, Class: Int32, Int: n, least: float64(n), most: float64(n)}
	if n != int64(int32(n)) {
		e.Class = Int64
	}
	return e
}

func test(op Op, args ...*Expr) *Expr { return &Expr{Op: op, Class: Bool, Args: args} }

func asBool(e *Expr) *Expr {
	if e.Class == Bool {
		return e
	}
	return compare(model.OpNe, e, number(0))
}

func asNumber(e *Expr) *Expr {
	if e.Class != Bool {
		return e
	}
	return &Expr{Op: OpOneIf, Class: Int32, Args: []*Expr{e}, most: 1}
}

func not(e *Expr) *Expr {
	if e.Class != Bool {
		return compare(model.OpEq, e, number(0))
	}
	return test(OpNot, e)
}

// compare follows the codec. Numbers are ordered by their values. A field is
// equal to a constant with its bits, but to another field only with its value.
func compare(operator model.Op, a, b *Expr) *Expr {
	testsEquality := operator == model.OpEq || operator == model.OpNe
	if testsEquality && a.Class == Bool && b.Op == OpLiteral && (b.Int == 0 || b.Int == 1) {
		if (b.Int == 1) == (operator == model.OpEq) {
			return a
		}
		return not(a)
	}
	if !testsEquality || a.Class != b.Class {
		a, b = asNumber(a), asNumber(b)
	}
	e := test(OpCompare, a, b)
	e.Operator = operator
	byValue := !testsEquality || isField(a) && isField(b) && (a.least < 0 || b.least < 0)
	if byValue && (a.Class == Uint64 || b.Class == Uint64) {
		e.Op = OpCompareUnsigned
	}
	return e
}

func isField(e *Expr) bool { return e.Op == OpVariable || e.Op == OpFirstSet }

func mask(a, b *Expr) *Expr {
	a, b = asNumber(a), asNumber(b)
	e := &Expr{Op: OpMask, Class: max(a.Class, b.Class), Args: []*Expr{a, b}, names: a.names}
	if e.Class == Uint64 && a.Class != b.Class {
		e.Class = Int64
	}
	switch {
	case !a.MayBeNegative() && !b.MayBeNegative() || e.Class == Uint64:
		e.most = min(a.most, b.most)
	case !a.MayBeNegative():
		e.most = a.most
	case !b.MayBeNegative():
		e.most = b.most
	case e.Class == Int32:
		e.least, e.most = math.MinInt32, math.MaxInt32
	default:
		e.least, e.most = math.MinInt64, math.MaxInt64
	}
	return e
}

// safeInt64 leaves room for the rounding of the bounds.
const safeInt64 = 1 << 62

// calculate chooses the narrowest arithmetic in which no result can wrap around.
func calculate(operator model.Op, a, b *Expr) *Expr {
	a, b = clamp(asNumber(a)), clamp(asNumber(b))
	e := &Expr{Op: OpCalculate, Class: max(a.Class, b.Class), Operator: operator, Args: []*Expr{a, b}}
	e.least, e.most = bounds(operator, a, b)
	if e.least < math.MinInt32 || e.most > math.MaxInt32 {
		e.Class = Int64
	}
	risky := e.least < -safeInt64 || e.most > safeInt64
	if operator == model.OpDivide {
		risky = b.least <= 0
	}
	if risky {
		e.Op, e.Class = OpCalculateSafely, Int64
		e.least, e.most = max(e.least, math.MinInt64), min(e.most, math.MaxInt64)
	}
	return e
}

func bounds(operator model.Op, a, b *Expr) (least, most float64) {
	switch {
	case operator == model.OpAdd:
		return a.least + b.least, a.most + b.most
	case operator == model.OpSubtract:
		return a.least - b.most, a.most - b.least
	case operator == model.OpMultiply:
		w, x, y, z := a.least*b.least, a.least*b.most, a.most*b.least, a.most*b.most
		return min(w, x, y, z), max(w, x, y, z)
	case b.least >= 0:
		return min(a.least, 0), max(a.most, 0)
	}
	largest := max(-a.least, a.most)
	return -largest, largest
}

func clamp(e *Expr) *Expr {
	if e.Class != Uint64 {
		return e
	}
	return &Expr{Op: OpClamp, Class: Int64, Args: []*Expr{e}, most: math.MaxInt64}
}
