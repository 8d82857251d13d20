package syntax

import (
	"slices"
	"strconv"
	"strings"
)

const (
	indentUnit  = "  "
	headerWidth = 100
)

// Format prints a tree that has no broken nodes in the canonical form.
func Format(file *File) string {
	var p printer
	p.block(file.Decls, "")
	return p.String()
}

type printer struct{ strings.Builder }

func (p *printer) block(nodes []*Node, indent string) {
	for i, n := range nodes {
		if n.Joined && i > 0 {
			p.WriteString(", ")
		} else {
			setApart := i > 0 && indent == "" && (len(nodes[i-1].Body) > 0 || len(n.Body) > 0)
			p.lead(n, indent, i == 0, setApart)
		}
		if n.Kind == Remark {
			continue
		}
		text, rest, _ := strings.Cut(n.Text.Text, "\n")
		body := p.line(n, text)
		if i+1 < len(nodes) && nodes[i+1].Joined {
			continue
		}
		if n.After.Text != "" {
			p.WriteString("  " + n.After.Text)
		}
		p.WriteByte('\n')
		for more := range strings.Lines(rest) {
			p.WriteString(indent + strings.TrimSuffix(more, "\n") + "\n")
		}
		p.block(body, indent+indentUnit)
	}
}

// lead prints the comments and blank lines above a node, and its indentation.
// A block never starts with a blank line.
func (p *printer) lead(n *Node, indent string, first, setApart bool) {
	gap := func(wanted bool) {
		if (wanted || setApart) && !first {
			p.WriteByte('\n')
		}
		first, setApart = false, false
	}
	for _, c := range n.Before {
		gap(c.Gap)
		p.WriteString(indent + c.Text + "\n")
	}
	if n.Kind != Remark {
		gap(n.Gap)
		p.WriteString(indent)
	}
}

// line prints a node's own text, and returns the block that is left to print.
func (p *printer) line(n *Node, text string) []*Node {
	start := p.Len()
	if n.Marker != nil {
		p.WriteString(n.Marker.String())
		if n.Kind != Versions {
			p.WriteByte(' ')
		}
	}
	switch n.Kind {
	case Packet:
		p.header(n, start)
		if only := n.Body[0]; len(n.Body) == 1 && only.Kind == Empty && only.Marker == nil &&
			len(only.Before)+len(only.Body) == 0 && only.After.Text == "" {
			p.WriteString(" None")
			return nil
		}
	case Type:
		head := Expr{Kind: Name, Text: n.Name.Text, Args: n.Params}
		p.WriteString(head.String() + " -> " + n.Expr.String())
		if slices.Contains(Forms, n.Expr.Text) {
			p.WriteByte(':')
		}
	case Field, Member:
		p.fieldOrMember(n)
	case Legend, Class:
		p.legendLine(n)
	case Registry, Entry, Property:
		p.registryLine(n)
	case If:
		p.WriteString("@ ")
		if n.ElseIf {
			p.WriteString("else if ")
		}
		p.WriteString(n.Expr.String() + ":")
	case Else:
		p.WriteString("@ else:")
	case Versions:
		p.WriteByte(':')
	case Splice:
		p.WriteString("..." + n.Name.Text)
	case Directive:
		p.WriteString(strings.TrimSuffix("!"+n.Name.Text+" "+text, " "))
	case Empty:
		p.WriteString("None")
	case Invalid, Remark: // they have only their comments
	}
	return n.Body
}

func (p *printer) fieldOrMember(n *Node) {
	if n.Tag != nil {
		p.WriteString("{" + n.Tag.String() + "} ")
	}
	p.WriteString(n.Name.Text)
	if n.Expr != nil {
		p.WriteString(": " + n.Expr.String())
	} else if slices.ContainsFunc(n.Body, func(c *Node) bool { return c.Kind != Directive && c.Kind != Remark }) {
		p.WriteByte(':')
	}
}

func (p *printer) header(n *Node, lineStart int) {
	p.WriteString(n.Name.Text + "(")
	for i, step := range n.IDs {
		text := step.Version.String() + ", " + step.ID.String()
		if i == len(n.IDs)-1 {
			text += ") -> " + n.Expr.Text + ":"
		}
		if i > 0 {
			text = " -> " + text
			if p.Len()-lineStart+len(text) > headerWidth {
				p.WriteByte('\n')
				lineStart = p.Len()
				text = indentUnit + indentUnit + text[1:]
			}
		}
		p.WriteString(text)
	}
}

func (m *Marker) String() string {
	text := "("
	if m.From != nil {
		text += m.From.String()
	}
	if m.To != nil {
		text += "..<" + m.To.String()
	}
	return text + ")"
}

// String spells the expression in the canonical form.
func (e *Expr) String() string {
	switch e.Kind {
	case Number:
		return strings.Replace(strings.ToUpper(e.Text), "X", "x", 1)
	case String:
		return strconv.Quote(e.Text)
	case Param:
		return e.Text + ": " + e.Args[0].String()
	case Binary:
		return e.Args[0].String() + " " + e.Text + " " + e.Args[1].String()
	case Not:
		return "not " + e.Args[0].String()
	case In:
		return e.Args[0].String() + " in {" + join(e.Args[1:]) + "}"
	case Length:
		return "len(" + e.Args[0].String() + ")"
	case Call:
		return e.Text + "(" + join(e.Args) + ")"
	case Group:
		return "(" + e.Args[0].String() + ")"
	case Name, Release:
	}
	if len(e.Args) == 0 {
		return e.Text + e.Of.String()
	}
	return e.Text + "[" + join(e.Args) + "]" + e.Of.String()
}

func join(list []*Expr) string {
	parts := make([]string, len(list))
	for i, e := range list {
		parts[i] = e.String()
	}
	return strings.Join(parts, ", ")
}
