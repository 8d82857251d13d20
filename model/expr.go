package model

import (
	"iter"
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
	OpMask   // Args[0] & Args[1]
	OpField  // the earlier field or parameter at Path
	OpInt    // the constant Int
	OpString // the constant Text
)

var opSpellings = [...]string{"or", "and", "not", "==", "!=", "<", "<=", ">", ">=", "in", "+", "-", "&"}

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
	Text string
	// Label is how a constant is shown: a member's name, or a number as written.
	Label string
}

// String spells the expression as the language does.
func (e *Expr) String() string {
	switch e.Op {
	case OpField:
		return strings.Join(e.Path, ".")
	case OpInt, OpString:
		return e.constant()
	case OpNot:
		return "not " + e.operand(0)
	case OpIn:
		set := make([]string, len(e.Args)-1)
		for i, member := range e.Args[1:] {
			set[i] = member.String()
		}
		return e.operand(0) + " in {" + strings.Join(set, ", ") + "}"
	}
	return e.operand(0) + " " + e.Op.String() + " " + e.operand(1)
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

func (e *Expr) operand(i int) string {
	arg := e.Args[i]
	if arg.Op < e.Op || arg.Op.compares() && e.Op.compares() {
		return "(" + arg.String() + ")"
	}
	return arg.String()
}

func (op Op) compares() bool { return OpEq <= op && op <= OpIn }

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
