package syntax

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model/source"
)

const maxOperators = 256

func (p *parser) at(text string) bool { return p.tok.Text == text }

func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text, advice string) source.Span {
	span := p.tok.Span
	if !p.accept(text) {
		p.expected(strconv.Quote(text), advice)
	}
	return span
}

func (p *parser) expected(what, advice string) {
	p.fail(p.tok.Span, advice, "expected %s, found %s", what, p.tok.describe())
}

// name reads the name that a line declares.
func (p *parser) name(of string) Word {
	word := p.tok.Word
	if p.tok.kind != nameToken {
		p.expected("the name of "+of, "")
	}
	if !IsName(word.Text) {
		p.fail(word.Span, "use letters, digits and _", "%s cannot be the name of %s", word.Text, of)
	}
	p.advance()
	return word
}

// IsName reports whether a packet, type, field or member can be called so.
func IsName(text string) bool {
	return text != "" && isLetter(text[0]) && wordEnd(text, 0) == len(text) &&
		!strings.ContainsAny(text, ".-") && strings.Trim(text, "_") != ""
}

func (p *parser) bareName() *Expr {
	if p.tok.kind != nameToken {
		p.expected("a name", "")
	}
	e := &Expr{Kind: Name, Span: p.tok.Span, Text: p.tok.Text}
	p.advance()
	return e
}

// Number = decimal digits | "0x" hex digits
func (p *parser) number() *Expr {
	text, base := p.tok.Text, 10
	if len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		text, base = text[2:], 16
	}
	value, err := strconv.ParseUint(text, base, 64)
	if errors.Is(err, strconv.ErrRange) || base == 10 && int64(value) < 0 {
		p.fail(p.tok.Span, "", "%s is too large", p.tok.Text)
	} else if err != nil {
		p.fail(p.tok.Span, "write it like 12 or 0x0C", "%s is not a whole number", p.tok.Text)
	}
	e := &Expr{Kind: Number, Span: p.tok.Span, Text: p.tok.Text, Int: int64(value)}
	p.advance()
	return e
}

// As is the operator between bytes and the type that is inside them.
const As = "as"

// TypeExpr = TypeUse ["as" TypeExpr]
func (p *parser) typeExpr() *Expr {
	bytes := p.typeUse()
	if !p.accept(As) {
		return bytes
	}
	inside := p.nested(p.typeExpr)
	return &Expr{Kind: Binary, Span: source.Span{Start: bytes.Span.Start, End: p.lastEnd}, Text: As, Args: []*Expr{bytes, inside}}
}

// TypeUse  = Name ["[" Argument {"," Argument} "]"] [Of]
// Argument = Expr | Name ":" TypeExpr
func (p *parser) typeUse() *Expr {
	if p.tok.kind != nameToken {
		p.expected("a type", "")
	}
	e := p.bareName()
	if !p.accept("[") {
		return p.of(e)
	}
	for more := true; more; more = p.accept(",") {
		arg := p.expr()
		if arg.Kind == Name && len(arg.Args) == 0 && p.accept(":") {
			arg.Kind, arg.Args = Param, []*Expr{p.nested(p.typeExpr)}
		}
		e.Args = append(e.Args, arg)
	}
	e.Span = e.Span.To(p.expect("]", ""))
	return p.of(e)
}

// levels lists the binary operators, from those that bind most loosely.
var levels = [][]string{{"or"}, {"and"}, {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"*", "/"}, {"&"}}

const comparisonLevel = 2

func (p *parser) expr() *Expr { return p.nested(func() *Expr { return p.binary(0) }) }

func (p *parser) nested(parse func() *Expr) *Expr {
	p.nesting++
	if p.nesting > MaxDepth {
		p.fail(p.tok.Span, "", "brackets nest deeper than the limit of %d", MaxDepth)
	}
	e := parse()
	p.nesting--
	return e
}

// Expr = Expr Operator Expr | "not" Expr | Expr "in" "{" Operand {"," Operand} "}" | Operand
func (p *parser) binary(level int) *Expr {
	if level == len(levels) {
		return p.operand()
	}
	if start := p.tok.Span; level == comparisonLevel && p.accept("not") {
		arg := p.nested(func() *Expr { return p.binary(level) })
		return &Expr{Kind: Not, Span: start.To(arg.Span), Args: []*Expr{arg}}
	}
	left := p.binary(level + 1)
	for slices.Contains(levels[level], p.tok.Text) {
		p.terms++
		if p.terms > maxOperators {
			p.fail(p.tok.Span, "", "this line has more operators than the limit of %d", maxOperators)
		}
		e := &Expr{Kind: Binary, Text: p.tok.Text, Args: []*Expr{left}}
		p.advance()
		if e.Text == "in" {
			p.set(e)
		} else {
			e.Args = append(e.Args, p.binary(level+1))
		}
		e.Span = source.Span{Start: left.Span.Start, End: p.lastEnd}
		left = e
	}
	return left
}

func (p *parser) set(e *Expr) {
	e.Kind = In
	p.expect("{", "write in {a, b}")
	for more := true; more; more = p.accept(",") {
		e.Args = append(e.Args, p.operand())
	}
	p.expect("}", "")
}

// Call = ("ones" | "max") "(" Expr {"," Expr} ")"
func (p *parser) call(name *Expr) *Expr {
	name.Kind = Call
	for more := true; more; more = p.accept(",") {
		name.Args = append(name.Args, p.expr())
	}
	name.Span = name.Span.To(p.expect(")", ""))
	return name
}

// Operand = TypeExpr | ["-"] Number | String | "(" Expr ")" | "len(" Name ")" | Call
func (p *parser) operand() *Expr {
	start := p.tok.Span
	switch {
	case p.tok.kind == nameToken:
		name := p.typeExpr()
		if (name.Is("ones") || name.Is("max")) && p.accept("(") {
			return p.call(name)
		}
		if !name.Is("len") || !p.accept("(") {
			return name
		}
		field := p.bareName()
		return &Expr{Kind: Length, Span: start.To(p.expect(")", "")), Args: []*Expr{field}}
	case p.tok.kind == numberToken:
		return p.number()
	case p.tok.kind == stringToken:
		text, err := strconv.Unquote(p.tok.Text)
		if err != nil {
			p.fail(start, `write a backslash as \\`, "this string has an unknown escape")
		}
		p.advance()
		return &Expr{Kind: String, Span: start, Text: text}
	case p.accept("("):
		inner := p.expr()
		return &Expr{Kind: Group, Span: start.To(p.expect(")", "")), Args: []*Expr{inner}}
	case !p.accept("-") || p.tok.kind != numberToken:
		p.expected("a name or a number", "")
	}
	e := p.number()
	e.Span, e.Text, e.Int = start.To(e.Span), "-"+e.Text, -e.Int
	return e
}
