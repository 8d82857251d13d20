package syntax

import (
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model/source"
)

// RegistryForms are the words after "->" that open a registry's block. Without
// the colon they are ordinary names, which a project's types may have.
var RegistryForms = []string{"Registry", "States"}

// Of is the "of item + 1" after a type, which says whose IDs the type holds.
type Of struct {
	Registry Word
	Offset   *Expr // nil if there is none
}

func (of *Of) String() string {
	switch {
	case of == nil:
		return ""
	case of.Offset == nil:
		return " of " + of.Registry.Text
	}
	return " of " + of.Registry.Text + " + " + of.Offset.String()
}

// Value is one value of a property, or a run of numbers such as 0..15.
type Value struct {
	Word
	Default bool // it stands in brackets
}

// Run returns the first and last number of a run, and whether the value is one.
func (v Value) Run() (first, last int, isRun bool) {
	from, to, _ := strings.Cut(v.Text, "..")
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	return first, last, firstErr == nil && lastErr == nil
}

// Of = "of" (Name | "_") ["+" Number]
func (p *parser) of(e *Expr) *Expr {
	if !p.accept("of") {
		return e
	}
	if p.tok.kind != nameToken {
		p.expected("the name of a registry", "")
	}
	e.Of = &Of{Registry: p.tok.Word}
	p.advance()
	if p.accept("+") {
		if p.tok.kind != numberToken {
			p.expected("a number", "write of item + 1 where the value is the ID plus one")
		}
		e.Of.Offset = p.number()
	}
	return e
}

// opensRegistry reads the colon that ends a registry's header, if the line is one.
func (p *lineParser) opensRegistry() bool {
	if !slices.Contains(RegistryForms, p.node.Expr.Text) || !p.accept(":") {
		return false
	}
	p.node.Kind, p.under = Registry, entries
	if p.skim {
		p.under = unread
	}
	return true
}

// EntryLine = Entry {"," [Marker] Entry} ["," | ":"] | Name ":" Values
// Entry     = ["{" Number "}"] EntryName
func (p *lineParser) entryLine() {
	for {
		n := p.node
		n.Kind, p.under = Entry, entries
		if p.accept("{") {
			if p.tok.kind != numberToken {
				p.expected("the entry's ID", "")
			}
			n.Tag = p.number()
			p.expect("}", "")
		}
		n.Name = p.entryName("the name of an entry")
		n.Span.End = p.lastEnd
		if p.accept(":") {
			p.afterEntryColon()
			return
		}
		if !p.nextOnLine() {
			return
		}
	}
}

// Values = Value {"," Value}
// Value  = EntryName | "[" EntryName "]"
func (p *lineParser) afterEntryColon() {
	n := p.node
	if p.tok.kind == endOfLine {
		return
	}
	if n.Joined || n.Tag != nil {
		p.expected("the end of the line", "put each property on a line of its own, under its entries")
	}
	n.Kind, p.under = Property, attributes
	for more := true; more; more = p.accept(",") {
		isDefault := p.accept("[")
		n.Values = append(n.Values, Value{p.entryName("a value"), isDefault})
		if isDefault {
			p.expect("]", "")
		}
	}
}

// entryName reads a name as the game spells them, which may be several tokens:
// "mymod:ores/ruby", "block.stone.break" or "13".
func (p *parser) entryName(what string) Word {
	if p.tok.kind != nameToken && p.tok.kind != numberToken {
		p.expected(what, "")
	}
	span := source.Span{Start: p.tok.Span.Start, End: entryNameEnd(p.text, p.tok.Span.Start)}
	if span.End-span.Start > maxNameLength {
		p.fail(span, "", "this word is longer than the limit of %d characters", maxNameLength)
	}
	p.tok.Span = span
	p.advance()
	return Word{p.text[span.Start:span.End], span}
}

// IsEntryName reports whether an entry of a registry can be called so.
func IsEntryName(text string) bool {
	return text != "" && (isLetter(text[0]) || isDigit(text[0])) && entryNameEnd(text, 0) == len(text)
}

func entryNameEnd(text string, at int) int {
	for ; at < len(text); at++ {
		c := text[at]
		endsNamespace := c == ':' && at+1 < len(text) && (isLetter(text[at+1]) || isDigit(text[at+1]))
		if !isLetter(c) && !isDigit(c) && c != '.' && c != '-' && c != '/' && !endsNamespace {
			break
		}
	}
	return at
}

// registryLine prints the header of a registry, an entry or a property.
func (p *printer) registryLine(n *Node) {
	if n.Kind == Registry {
		p.WriteString(n.Name.Text + " -> " + n.Expr.String() + ":")
		return
	}
	p.fieldOrMember(n)
	separator := ": "
	for _, value := range n.Values {
		text := value.Text
		if value.Default {
			text = "[" + text + "]"
		}
		p.WriteString(separator + text)
		separator = ", "
	}
}
