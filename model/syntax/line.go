package syntax

import (
	"slices"
	"strings"

	"mcpdoc/model/source"
)

// lineParser parses one line.
type lineParser struct {
	*parser
	start  int // the offset of its first token
	indent string
	nodes  []*Node // the block so far, with this line's nodes at its end
	node   *Node   // the last of them
	under  context
}

// Line = [Marker] (Declaration | FieldLine | Members | ":" | Directive) [Comment]
func (p *lineParser) parse(in context) {
	p.node.Span.Start = p.line.start
	defer func() {
		if r := recover(); r == (abandonLine{}) {
			p.node.Broken = true
			p.node.Span.End = max(p.node.Span.Start, p.tok.Span.End)
		} else if r != nil {
			panic(r)
		}
	}()
	misplaced := in != declarations && p.atDeclaration()
	p.advance()
	p.marker()
	switch {
	case p.at("!") && in != declarations:
		p.directive()
		return
	case misplaced && in != members:
		p.fail(p.tok.Span, "move it to the left margin, or write a field as name: Type", "a declaration cannot stand inside a block")
	case in == declarations:
		p.declaration()
	case in == attributes:
		p.fail(p.tok.Span, "line it up with the line above, or end that line with a colon",
			"inconsistent indentation: only ! lines can stand under the line above")
	case p.node.Marker != nil && p.accept(":"):
		p.node.Kind, p.under = Versions, in
	case in == entries:
		p.entryLine()
	case in == classes:
		p.classLine()
	case in == rows || in == rowsIfAny:
		p.rowLine()
	case in == members:
		p.members()
	default:
		p.fieldLine()
	}
	if p.tok.kind != endOfLine {
		p.expected("the end of the line", "")
	}
	p.node.Span.End = p.lastEnd
	p.node.After.Word = p.restOfLine(p.tok.Span.Start)
}

// Marker = "(" (Version ["..<" Version] | "..<" Version) ")"
func (p *lineParser) marker() {
	start := p.tok.Span
	if !p.accept("(") {
		return
	}
	m := &Marker{}
	if !p.at("..<") {
		m.From = p.version()
	}
	if p.accept("..<") {
		m.To = p.version()
	}
	m.Span = start.To(p.expect(")", "a marker is (107), (107..<759) or (..<759)"))
	p.node.Marker = m
}

// Version = Number | Release
func (p *lineParser) version() *Expr {
	if p.tok.kind != numberToken {
		p.expected("a protocol number", "")
	}
	if !strings.Contains(p.tok.Text, ".") {
		return p.number()
	}
	release := &Expr{Kind: Release, Span: p.tok.Span, Text: p.tok.Text}
	p.advance()
	return release
}

// Declaration = Name "(" IDs ")" "->" Direction ":" ["None"]
//
//	| Name [Params] "->" Expr [":" ["None"]]
func (p *lineParser) declaration() {
	n := p.node
	n.Name = p.name("a packet or a type")
	if p.at("(") {
		n.Kind, p.under = Packet, fields
		p.packetHeader()
		return
	}
	if p.at(":") {
		p.fail(n.Name.Span, "indent it under a packet or a struct", "field %s stands outside any declaration", n.Name.Text)
	}
	n.Kind = Type
	if p.accept("[") {
		p.parameters()
	}
	p.expect("->", "a type is Name -> Struct:, and a packet Name(version, id) -> Client:")
	form := p.tok
	switch form.Text {
	case "Struct", "Bits":
		p.under = fields
	case "Enum", "Flags":
		p.under = members
	case "Client", "Server":
		p.packetWithoutIDs(form.Text)
	}
	n.Expr = p.typeExpr()
	if p.opensRegistry() || p.opensLegend() {
		return
	}
	if slices.Contains(Forms, form.Text) {
		p.expect(":", "")
		if form.Text == "Struct" {
			p.noFields()
		}
		return
	}
	if p.at(":") && form.Text == "Both" { // without the colon, it names a project's own type
		p.packetWithoutIDs(form.Text)
	}
	if p.at(":") {
		p.failWithFix(form.Span, nearestFix(form.Word, Forms), source.Advise(form.Text, Forms), "%s cannot open a block", form.Text)
	}
	p.under = attributes
}

func (p *lineParser) packetWithoutIDs(direction string) {
	name := p.node.Name
	p.under = fields
	p.fail(name.Span, "write "+name.Text+"(version, id) -> "+direction+":", "packet %s has no version and ID", name.Text)
}

// Params = "[" Name [":" TypeExpr] {"," Name [":" TypeExpr]} "]"
func (p *lineParser) parameters() {
	for more := true; more; more = p.accept(",") {
		name := p.name("a parameter")
		param := &Expr{Kind: Name, Span: name.Span, Text: name.Text}
		if p.accept(":") {
			param.Kind, param.Args = Param, []*Expr{p.typeExpr()}
		}
		p.node.Params = append(p.node.Params, param)
	}
	p.expect("]", "")
}

// IDs = Number "," (Number | String | "None") {"->" Number "," (Number | String | "None")}
func (p *lineParser) packetHeader() {
	n := p.node
	for more := true; more; more = p.at("->") {
		lead := source.Span{Start: p.lastEnd, End: p.tok.Span.End}
		p.advanceInHeader()
		if p.at(")") && len(n.IDs) > 0 {
			p.failWithFix(p.tok.Span, source.Fix{Span: lead}, "add a version and an ID, or remove the last ->", `expected a protocol number, found ")"`)
		}
		if p.tok.kind == stringToken {
			p.expected("a protocol number", "a channel follows the first version that has it, as in (1, "+p.tok.Text+")")
		}
		step := IDStep{Version: p.version()}
		p.skipWrap()
		p.expect(",", `each step is version, id, or version, "namespace:channel"`)
		p.skipWrap()
		step.ID = p.packetID()
		n.IDs = append(n.IDs, step)
		p.skipWrap()
	}
	p.expect(")", "join the steps with ->")
	p.expect("->", "write -> Client:, -> Server: or -> Both:")
	direction := p.bareName()
	if !slices.Contains(Directions, direction.Text) {
		p.fail(direction.Span, "write Client if it is sent to the client, Server, or Both", "unknown direction %s", direction.Text)
	}
	n.Expr = direction
	p.expect(":", "")
	p.noFields()
}

func (p *lineParser) packetID() *Expr {
	switch {
	case p.tok.kind == numberToken:
		return p.number()
	case p.tok.kind == stringToken:
		return p.operand()
	case p.at("-"):
		p.fail(p.tok.Span, "write None to remove the packet", "a packet ID cannot be negative")
	case !p.at("None"):
		p.expected("a packet ID", `an ID is a number such as 0x0C, a channel in quotes such as "mymod:hello", or None`)
	}
	return p.bareName()
}

// noFields reads a None that stands on the header's line.
func (p *lineParser) noFields() {
	if p.tok.Text == "None" {
		p.node.Body = []*Node{{Kind: Empty, Span: p.tok.Span}}
		p.advance()
	}
}

func (p *lineParser) advanceInHeader() {
	p.advance()
	p.skipWrap()
}

// skipWrap steps over a line break inside a header's parentheses, if the next
// line can go on with it. Comments there move above the header.
func (p *lineParser) skipWrap() {
	if p.tok.kind != endOfLine {
		return
	}
	p.nextLine(lineEnd(p.text, p.tok.Span.End) + 1)
	next := p.text[p.line.start:]
	if p.line.eof || !continuesHeader(next) && !strings.HasPrefix(next, "None") {
		return
	}
	if comment := p.restOfLine(p.tok.Span.Start); comment.Text != "" {
		p.node.Before = append(p.node.Before, Comment{Word: comment})
	}
	p.node.Before = append(p.node.Before, p.line.comments...)
	p.tok.Span.End = p.line.start
	p.advance()
}

func continuesHeader(line string) bool {
	return isDigit(line[0]) || strings.ContainsAny(line[:1], `-,)"`)
}

// FieldLine = Name ":" Expr | "@" ("else" | ["else" "if"] Expr) ":" | "..." Name | "None"
func (p *lineParser) fieldLine() {
	n := p.node
	switch {
	case p.accept("@"):
		n.Kind, p.under = If, fields
		switch {
		case !p.accept("else"):
			n.Expr = p.expr()
		case p.accept("if"):
			n.ElseIf = true
			n.Expr = p.expr()
		default:
			n.Kind = Else
		}
		p.expect(":", "")
	case p.accept("..."):
		n.Kind, p.under = Splice, attributes
		n.Name = p.name("a struct")
	case p.accept("None"):
		n.Kind, p.under = Empty, attributes
	default:
		n.Name = p.name("a field")
		n.Kind, p.under = Field, attributes
		p.expect(":", "a field is name: Type")
		n.Expr = p.typeExpr()
	}
}

// Members = Member {"," [Marker] Member} [","]
// Member  = ["{" (Constant | "else") "}"] Name [":" [Expr]]
func (p *lineParser) members() {
	for {
		n := p.node
		n.Kind = Member
		if p.accept("{") {
			n.Tag = p.operand()
			if n.Tag.Kind != Number && n.Tag.Kind != String && !n.Tag.Is("else") {
				p.fail(n.Tag.Span, "for every other tag, write {else}", "a member's value is a number or a string")
			}
			p.expect("}", "")
		}
		n.Name = p.name("a member")
		if p.accept(":") {
			if p.tok.kind == endOfLine {
				p.under = fields
				return
			}
			n.Expr = p.typeExpr()
		}
		n.Span.End = p.lastEnd
		if !p.nextOnLine() {
			return
		}
	}
}

// nextOnLine starts the node after a comma, and reports whether there is one.
func (p *lineParser) nextOnLine() bool {
	if !p.accept(",") || p.tok.kind == endOfLine {
		p.under = attributes
		return false
	}
	p.node = &Node{Joined: true, Span: p.tok.Span}
	p.nodes = append(p.nodes, p.node)
	p.marker()
	return true
}
