package model

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Op is the operation of an [Expr].
type Op uint8

// The operations, from the one that binds most loosely.
const (
	OpOr  Op = iota // Args[0] or Args[1]
	OpAnd           // Args[0] and Args[1]
	OpNot           // not Args[0]
	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
	OpIn // Args[0] equals one of Args[1:]
	OpAdd
	OpSubtract
	OpMultiply
	OpDivide // rounds towards 0, and gives 0 for a divisor of 0
	OpMask   // Args[0] & Args[1]
	OpHasBit // whether the bit set Args[0] has the bit at the position Args[1]
	OpLength // how many elements or bytes the field Args[0] has
	OpOnes   // how many bits are set in the field Args[0]
	OpMax    // the greater of Args[0] and Args[1]
	OpField  // the earlier field or parameter at Path
	OpInt    // the constant Int
	OpString // the constant Text
)

var opSpellings = [...]string{"or", "and", "not", "==", "!=", "<", "<=", ">", ">=", "in", "+", "-", "*", "/", "&", "&", "len", "ones", "max"}

func (op Op) String() string { return opSpellings[op] }

// Expr is a condition, or an argument for a parameter. Its value is an integer
// or a string. A Bool counts as 0 or 1, an enum as its tag, and flags as their
// integer; a condition holds when it is not 0. A field that was not on the
// wire counts as 0, or as the empty string.
type Expr struct {
	Op   Op
	Args []*Expr
	// Path holds field Names: the first is in the enclosing struct or member
	// body, and each later one is inside the struct or bits before it.
	Path []string
	Int  int64
	Huge bool // Int holds the bits of an unsigned number beyond its range
	Text string
	// Label is how a constant is shown: a member's name, or a number as written.
	// A value that is given from outside the packet has one too.
	Label string
}

// String spells the expression as the language does.
func (e *Expr) String() string {
	switch e.Op {
	case OpField:
		return cmp.Or(e.Label, strings.Join(e.Path, "."))
	case OpInt, OpString:
		return e.constant()
	case OpNot:
		return "not " + e.operand(0)
	case OpLength, OpOnes:
		return e.Op.String() + "(" + e.Args[0].String() + ")"
	case OpMax:
		return "max(" + e.Args[0].String() + ", " + e.Args[1].String() + ")"
	case OpIn:
		set := make([]string, len(e.Args)-1)
		for i, member := range e.Args[1:] {
			set[i] = member.String()
		}
		return e.operand(0) + " in {" + strings.Join(set, ", ") + "}"
	case OpOr, OpAnd, OpEq, OpNe, OpLt, OpLe, OpGt, OpGe, OpAdd, OpSubtract, OpMultiply, OpDivide, OpMask, OpHasBit:
		return e.operand(0) + " " + e.Op.String() + " " + e.operand(1)
	}
	panic(Unhandled(uint8(e.Op)))
}

func (e *Expr) constant() string {
	switch {
	case e.Label != "":
		return e.Label
	case e.Op == OpString:
		return strconv.Quote(e.Text)
	}
	return itoa(e.Int)
}

// operand spells an argument, in parentheses where it would otherwise be read differently.
func (e *Expr) operand(i int) string {
	arg := e.Args[i]
	regroups := arg.Op.level() == e.Op.level() && (e.Op.Compares() || e.Op.Calculates() && i > 0)
	if arg.Op.level() < e.Op.level() || regroups {
		return "(" + arg.String() + ")"
	}
	return arg.String()
}

// Compares reports whether the operation is one from == to in.
func (op Op) Compares() bool { return OpEq <= op && op <= OpIn }

// Calculates reports whether the operation is +, -, * or /.
func (op Op) Calculates() bool { return OpAdd <= op && op <= OpDivide }

// Calculate applies +, -, * or /. It stops at the ends of the range of int64, which
// are far beyond any length, so that no result wraps around to a small one.
func (op Op) Calculate(a, b int64) int64 {
	var exact int64
	var rough float64
	switch {
	case op == OpAdd:
		exact, rough = a+b, float64(a)+float64(b)
	case op == OpSubtract:
		exact, rough = a-b, float64(a)-float64(b)
	case op == OpMultiply:
		exact, rough = a*b, float64(a)*float64(b)
	case b != 0:
		exact = a / b
	}
	switch {
	case rough >= math.MaxInt64:
		return math.MaxInt64
	case rough <= math.MinInt64:
		return math.MinInt64
	}
	return exact
}

// level is the first of the operations that bind as tightly as this one.
func (op Op) level() Op {
	switch {
	case op.Compares():
		return OpEq
	case op == OpSubtract || op == OpDivide || op == OpHasBit:
		return op - 1
	}
	return op
}

// Paths yields the path of each field whose value the expression reads.
func (e *Expr) Paths() iter.Seq[[]string] {
	return func(yield func([]string) bool) { e.yieldPaths(yield) }
}

func (e *Expr) yieldPaths(yield func([]string) bool) bool {
	if e.Op == OpField {
		return yield(e.Path)
	}
	return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.yieldPaths(yield) })
}
