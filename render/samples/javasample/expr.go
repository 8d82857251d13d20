package javasample

import (
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// value is a Java expression.
type value struct {
	code     string
	compound bool // it needs parentheses to be an operand
}

func operation(parts ...string) value { return value{strings.Join(parts, ""), true} }

func (v value) operand() string {
	if v.compound {
		return "(" + v.code + ")"
	}
	return v.code
}

var safeCalculations = map[model.Op]string{
	model.OpAdd: "safeSum", model.OpSubtract: "safeDifference", model.OpMultiply: "safeProduct", model.OpDivide: "safeQuotient",
}

func (f *file) expr(e *plan.Expr) value {
	switch e.Op {
	case plan.OpLiteral:
		return f.literal(e)
	case plan.OpVariable:
		return variable(e)
	case plan.OpFirstSet:
		return f.firstSet(e)
	case plan.OpOr:
		return f.logic(e, " || ")
	case plan.OpAnd:
		return f.logic(e, " && ")
	case plan.OpNot:
		return value{code: "!" + f.expr(e.Args[0]).operand()}
	case plan.OpCompare:
		return f.comparison(e)
	case plan.OpCompareUnsigned:
		return f.unsignedComparison(e)
	case plan.OpAnyOf:
		return f.callOn("isAnyOf", e.Args)
	case plan.OpHasBit:
		return value{code: f.expr(e.Args[0]).operand() + ".get(" + f.expr(e.Args[1]).code + ")"}
	case plan.OpOneIf:
		return operation(f.expr(e.Args[0]).operand(), " ? 1 : 0")
	case plan.OpClamp:
		return f.callOn("clampUnsigned", e.Args)
	case plan.OpMax:
		return value{code: "Math.max(" + f.expr(e.Args[0]).code + ", " + f.expr(e.Args[1]).code + ")"}
	case plan.OpOnes:
		if e.Args[0].Class == plan.Int32 {
			return value{code: "Integer.bitCount(" + f.expr(e.Args[0]).code + ")"}
		}
		return value{code: "Long.bitCount(" + f.expr(e.Args[0]).code + ")"}
	case plan.OpMask:
		return f.infix(e.Args, " & ")
	case plan.OpCalculate:
		result := f.infix(e.Args, " "+e.Operator.String()+" ")
		if e.Class > max(e.Args[0].Class, e.Args[1].Class) {
			result.code = "(long) " + result.code
		}
		return result
	case plan.OpCalculateSafely:
		return f.callOn(safeCalculations[e.Operator], e.Args)
	}
	panic(model.Unhandled(e.Op))
}

// argument spells what is passed for a value of a type.
func (f *file) argument(e *plan.Expr, t *plan.Type) string {
	if plan.ClassOf(t) == plan.Int32 && e.Class > plan.Int32 {
		return "(int) " + f.expr(e).operand()
	}
	return f.expr(e).code
}

func (f *file) infix(args []*plan.Expr, operator string) value {
	operands := make([]string, len(args))
	for i, arg := range args {
		operands[i] = f.expr(arg).operand()
	}
	return operation(strings.Join(operands, operator))
}

// logic leaves out the parentheses that no reader of Java needs.
func (f *file) logic(e *plan.Expr, operator string) value {
	operands := make([]string, len(e.Args))
	for i, arg := range e.Args {
		if arg.Op == e.Op || arg.Op == plan.OpCompare {
			operands[i] = f.expr(arg).code
		} else {
			operands[i] = f.expr(arg).operand()
		}
	}
	return operation(strings.Join(operands, operator))
}

func (f *file) callOn(helper string, args []*plan.Expr) value {
	codes := make([]string, len(args))
	for i, arg := range args {
		codes[i] = f.expr(arg).code
	}
	return value{code: f.call(helper, codes...)}
}

func (f *file) literal(e *plan.Expr) value {
	var code string
	switch {
	case e.Constant != nil:
		return value{code: f.qualifier + e.Constant.Owner.Name + "." + e.Constant.Name}
	case e.Class == plan.Text:
		code = quote(e.Text)
	case e.Hex:
		code = model.Hex(e.Int)
	default:
		code = strconv.FormatInt(e.Int, 10)
	}
	if e.Class > plan.Int32 || e.Hex && e.Int < 0 {
		code += "L"
	}
	if e.Member != "" {
		code += " /* " + e.Member + " */"
	}
	return value{code: code}
}

func variable(e *plan.Expr) value {
	var code string
	var isAbsent []string
	for i, step := range e.Path {
		if i == 0 {
			code = step.Name
		} else {
			code += "." + step.Name + "()"
		}
		if step.MayBeAbsent && absent(step.Type) == "null" {
			isAbsent = append(isAbsent, code+" == null")
		}
	}
	switch {
	case e.Asks == plan.ItsTag:
		code += ".wireTag()"
	case e.Asks == plan.ItsLength && e.Path[len(e.Path)-1].Type.Held().Kind == plan.KindBytes:
		code += ".length"
	case e.Asks == plan.ItsLength:
		code += ".size()"
	}
	if isAbsent == nil {
		return value{code: code}
	}
	return operation(strings.Join(isAbsent, " || "), " ? ", zero(e.Class), " : ", code)
}

func zero(class plan.Class) string {
	switch class {
	case plan.Bool:
		return "false"
	case plan.Text:
		return `""`
	case plan.BitSet:
		return "new BitSet()"
	case plan.Int32, plan.Int64, plan.Uint64:
		return "0"
	}
	panic(model.Unhandled(class))
}

func (f *file) firstSet(e *plan.Expr) value {
	switch e.Class {
	case plan.Text:
		return f.infix(e.Args, " + ")
	case plan.BitSet:
		result := f.expr(e.Args[0])
		for _, arg := range e.Args[1:] {
			set := f.expr(arg).operand()
			result = operation(set, ".isEmpty() ? ", result.operand(), " : ", set)
		}
		return result
	case plan.Bool, plan.Int32, plan.Int64, plan.Uint64:
	}
	return f.infix(e.Args, " | ")
}

func (f *file) comparison(e *plan.Expr) value {
	if e.Args[0].Class != plan.Text {
		return f.infix(e.Args, " "+e.Operator.String()+" ")
	}
	code := f.expr(e.Args[0]).operand() + ".equals(" + f.expr(e.Args[1]).code + ")"
	if e.Operator == model.OpNe {
		code = "!" + code
	}
	return value{code: code}
}

func (f *file) unsignedComparison(e *plan.Expr) value {
	a, b, operator := e.Args[0], e.Args[1], " "+e.Operator.String()+" "
	switch {
	case b.Class != plan.Uint64 && b.MayBeNegative():
		return operation(f.callOn("compareUnsignedToSigned", e.Args).code, operator, "0")
	case a.Class != plan.Uint64 && a.MayBeNegative():
		return operation("0", operator, f.callOn("compareUnsignedToSigned", []*plan.Expr{b, a}).code)
	}
	return operation("Long.compareUnsigned(", f.expr(a).code, ", ", f.expr(b).code, ")", operator, "0")
}
