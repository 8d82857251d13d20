package syntax

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

type parser struct {
	file     *source.File
	text     string
	line     line
	tok      token
	lastEnd  int  // where the token before tok ends
	blockEnd int  // where the last finished line ends
	nesting  int  // of brackets in the current line
	terms    int  // operators in the current line
	skim     bool // the blocks of registries and legends are passed over

	mistakes     []source.Diagnostic
	reportedUpTo int // the end of the line of the last mistake
	unreadNames  []Word
	lostType     bool
}

// Parse reads a file. After a mistake it carries on with the next line, so the
// tree is usable, with some nodes marked as broken.
func Parse(file *source.File) (*File, []source.Diagnostic) { return parse(file, false) }

// Skim is Parse without the blocks of registries and legends, which are long and seldom needed.
func Skim(file *source.File) (*File, []source.Diagnostic) { return parse(file, true) }

func parse(file *source.File, skim bool) (*File, []source.Diagnostic) {
	p := &parser{file: file, text: file.Text, skim: skim}
	p.nextLine(0)
	decls := p.block(declarations, 0, func() bool { return false })
	if len(p.line.comments) > 0 {
		decls = append(decls, p.remark(len(p.line.comments)))
	}
	return &File{Source: file, Decls: decls, Unread: p.unreadNames, LostType: p.lostType}, p.mistakes
}

// context says which lines a block holds.
type context uint8

const (
	declarations context = iota
	fields
	members
	entries
	classes    // of a legend
	rows       // of a class
	rowsIfAny  // what may stand under a row
	unread     // entries that Skim passes over
	attributes // only "!" lines
	skipped    // under a line so broken that its block cannot be read
)

// block parses lines at the indentation of the first, until ended says stop.
func (p *parser) block(in context, depth int, ended func() bool) []*Node {
	var nodes []*Node
	indent, stray := p.line.indent, p.line.indent
	for !p.line.eof && !ended() {
		if in == skipped || in == unread {
			if in == skipped {
				p.noteUnread(p.line.start, p.line.start)
			}
			p.nextLine(lineEnd(p.text, p.line.start) + 1)
			continue
		}
		own, first := p.line.indent, len(nodes)
		// Lines in a row with the same wrong indentation are reported once, as the fault may be the first line's.
		if own != indent && own != stray {
			stray = own
			if !nodes[first-1].Broken || first > 1 {
				p.misaligned(indent)
			}
		}
		var under context
		nodes, under = p.parseLine(nodes, in)
		if in == attributes && nodes[first].Kind == Invalid {
			in = skipped // the rest was most likely meant as a block too
		}
		p.blockUnder(nodes[len(nodes)-1], under, own, depth+1)
		for _, n := range nodes[first:] {
			n.End = p.blockEnd
			n.Broken = n.Broken || nodes[len(nodes)-1].Broken // with all that shares its line
		}
	}
	return nodes
}

func (p *parser) misaligned(want string) {
	p.report(source.Span{Start: p.line.start, End: p.line.start + 1},
		"indent it by "+describeIndent(want)+", like the first line of its block",
		"inconsistent indentation: %s", describeIndent(p.line.indent))
}

func (p *parser) blockUnder(n *Node, in context, indent string, depth int) {
	deeper := !p.line.eof && len(p.line.indent) > len(indent) && strings.HasPrefix(p.line.indent, indent)
	opens := (in == fields || in == members || in == entries || in == classes || in == rows || in == unread) && len(n.Body) == 0
	switch {
	case deeper && n.Kind == Directive: // left for the enclosing block to refuse
	case deeper:
		if depth > MaxDepth && in != skipped {
			p.report(n.Span, "move part of it into a struct", "blocks nest deeper than the limit of %d", MaxDepth)
			in, n.Broken = skipped, true
		}
		n.Body = append(n.Body, p.block(in, depth, func() bool { return strings.HasPrefix(indent, p.line.indent) })...)
		if in == attributes && slices.ContainsFunc(n.Body, func(under *Node) bool { return under.Kind == Invalid }) {
			n.Broken = true // it may be this line that is wrong
		}
		if count := p.closingComments(indent); count > 0 {
			n.Body = append(n.Body, p.remark(count))
		}
	case depth == 1 && (opens || n.Broken) && !p.line.eof && !p.atDeclaration():
		n.Body = p.block(in, depth, p.atDeclaration)
	case opens && !n.Broken && n.Kind == Packet:
		p.report(n.Span, "write None after the colon if it has no fields", "packet %s has no body", n.Name.Text)
	case opens && !n.Broken:
		p.report(n.Span, "indent its lines under it", "nothing stands in the block that this line opens")
		n.Broken = true
	}
}

// closingComments counts the waiting comments that are indented as part of the
// block that has just ended.
func (p *parser) closingComments(outer string) int {
	count := slices.IndexFunc(p.line.comments, func(c Comment) bool { return len(c.indent) <= len(outer) })
	if count < 0 {
		return len(p.line.comments)
	}
	return count
}

func (p *parser) remark(count int) *Node {
	n := &Node{Kind: Remark, Before: p.line.comments[:count:count]}
	p.line.comments = p.line.comments[count:]
	if i := slices.IndexFunc(n.Before, Comment.IsDoc); i >= 0 {
		p.report(n.Before[i].Span, "put it above the line that it describes, or use a single #", "this description describes nothing")
	}
	return n
}

func describeIndent(indent string) string {
	var parts []string
	for _, unit := range []struct{ char, name string }{{"\t", "tab"}, {" ", "space"}} {
		if n := strings.Count(indent, unit.char); n > 0 {
			parts = append(parts, model.Plural(n, unit.name))
		}
	}
	if parts == nil {
		return "nothing"
	}
	return strings.Join(parts, " and ")
}

// parseLine appends the nodes of the next line, and says what may stand under it.
func (p *parser) parseLine(nodes []*Node, in context) ([]*Node, context) {
	first := &Node{Before: p.line.comments, Gap: p.line.gap}
	l := &lineParser{parser: p, under: skipped, start: p.line.start, indent: p.line.indent, node: first, nodes: append(nodes, first)}
	p.tok = token{Word: Word{Span: source.Span{Start: p.line.start, End: p.line.start}}}
	p.nesting, p.terms = 0, 0
	l.parse(in)
	if l.node.Broken {
		l.salvage(in)
	}
	p.blockEnd = max(l.node.Span.End, l.node.After.Span.End)
	p.nextLine(lineEnd(p.text, p.tok.Span.End) + 1)
	p.continueDoc(l.node, l.indent)
	return l.nodes, l.under
}

// continueDoc gives a node the lines that carry on its trailing description.
// They are indented to stand under it, and would otherwise describe the next line.
func (p *parser) continueDoc(n *Node, indent string) {
	margin := max(len(indent), len(p.line.indent))
	count := 0
	for _, c := range p.line.comments {
		if !n.After.IsDoc() || !c.IsDoc() || c.Gap || len(c.indent) <= margin {
			break
		}
		count++
	}
	if count > 0 {
		n.Before = slices.Concat(n.Before, []Comment{n.After}, p.line.comments[:count])
		n.After, n.Joined, p.line.comments = Comment{}, false, p.line.comments[count:]
	}
}
