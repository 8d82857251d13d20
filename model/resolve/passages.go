package resolve

import (
	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Passage is Markdown or JSON within a definition. It may name what the definitions
// declare, but by rules that only later phases know.
type Passage struct {
	File   *source.File
	Lines  []source.Span // without their margins
	IsJSON bool
	Packet *model.PacketHistory // the one that it belongs to, if any
}

// Text joins the lines.
func (p *Passage) Text() string { return joinLines(p.File, p.Lines) }

// InFile turns a span of [Passage.Text] into one of the file.
func (p *Passage) InFile(span source.Span) source.Span {
	return source.Span{Start: p.offsetInFile(span.Start), End: p.offsetInFile(span.End)}
}

func (p *Passage) offsetInFile(offset int) int {
	for _, l := range p.Lines {
		if l.Start+offset <= l.End {
			return l.Start + offset
		}
		offset -= l.End - l.Start + len("\n")
	}
	return p.Lines[len(p.Lines)-1].End
}

// passagesIn lists the descriptions, notes, examples and defaults of a file.
func (t *symbolTable) passagesIn(file *syntax.File) (passages []*Passage) {
	for _, decl := range file.Decls {
		var packet *model.PacketHistory
		if s := t.declared[place{file.Source, decl.Name.Span}]; s != nil && len(s.Packets) > 0 {
			packet = s.Packets[0]
		}
		add := func(lines []source.Span, isJSON bool) {
			if len(lines) > 0 {
				passages = append(passages, &Passage{file.Source, lines, isJSON, packet})
			}
		}
		syntax.Walk([]*syntax.Node{decl}, func(n *syntax.Node) {
			add(docLines(n), false)
			if n.Kind != syntax.Directive {
				return
			}
			switch n.Name.Text {
			case "note", "unknown":
				add(noteLines(n, file.Source), false)
			case "example", "default":
				add(noteLines(n, file.Source), true)
			}
		})
	}
	return passages
}
