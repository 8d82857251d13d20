package render

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer/html"

	"mcpdoc/model"
	"mcpdoc/model/prose"
)

// NoteMarkdown rewrites a note as one line of Markdown that can stand outside
// the site. A link into the site is left as its text if the site has no host.
func (s *Site) NoteMarkdown(p *model.Protocol, packet *model.PacketHistory, note model.Note) string {
	return s.noteLine(p, packet, note, true)
}

// NoteText rewrites a note as one line for a terminal.
func (s *Site) NoteText(p *model.Protocol, packet *model.PacketHistory, note model.Note) string {
	return s.noteLine(p, packet, note, false)
}

func (s *Site) noteLine(p *model.Protocol, packet *model.PacketHistory, note model.Note, asMarkdown bool) string {
	sc := s.scope(p, note.Version).within(packet)
	w := lineWriter{scope: sc, doc: sc.settingOf(note.Text).parse(note.Text.Value), markdown: asMarkdown}
	return prose.OneLine(w.children(w.doc.lead) + w.children(w.doc.rest))
}

// lineWriter flattens a text's blocks into one line.
type lineWriter struct {
	scope
	doc      *doc
	markdown bool
}

func (w lineWriter) children(parent ast.Node) string {
	if parent == nil {
		return ""
	}
	var line []byte
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		part := w.node(n)
		if last := len(line) - 1; w.markdown && last >= 0 && line[last] == '!' && strings.HasPrefix(part, "[") {
			line = append(line[:last], `\!`...) // it would make an image of the link
		}
		line = append(line, part...)
		if n.Type() == ast.TypeBlock {
			line = append(line, ' ')
		}
	}
	return string(line)
}

func (w lineWriter) node(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Text, *ast.String, *ast.RawHTML, *ast.HTMLBlock:
		return w.text(leafText(n, w.doc.source))
	case *ast.CodeSpan:
		return prose.Code(plainText(n, w.doc.source))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return prose.Code(prose.OneLine(string(n.Lines().Value(w.doc.source))))
	case *ast.Emphasis:
		return w.between(strings.Repeat("*", n.Level), n)
	case *extensionast.Strikethrough:
		return w.between("~~", n)
	case *ast.ListItem:
		return "• " + w.children(n)
	case *ast.AutoLink:
		if !w.markdown || n.AutoLinkType == ast.AutoLinkEmail {
			return w.text(string(n.Label(w.doc.source)))
		}
		return w.linked(w.text(string(n.Label(w.doc.source))), string(n.URL(w.doc.source)))
	case *ast.Image:
		return w.linked(w.children(n), unescapeMarkdown(n.Destination))
	case *ast.Link:
		name, isName := w.doc.names[n]
		switch {
		case !isName:
			return w.linked(w.children(n), unescapeMarkdown(n.Destination))
		case w.markdown:
			return w.linked(w.children(n), name.href(w.scope))
		}
	}
	return w.children(n)
}

func (w lineWriter) text(text string) string {
	if w.markdown {
		return prose.Escape(text)
	}
	return text
}

func (w lineWriter) between(mark string, n ast.Node) string { return mark + w.children(n) + mark }

var escapeAddress = strings.NewReplacer(" ", "%20", "\n", "%0A", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60").Replace

func (w lineWriter) linked(label, address string) string {
	if IsSitePath(address) {
		address = w.site.origin + address
	}
	switch {
	case !strings.Contains(address, "//") && !strings.HasPrefix(address, "mailto:"), html.IsDangerousURL([]byte(address)):
		return label
	case w.markdown:
		return "[" + label + "](" + escapeAddress(address) + ")"
	}
	return label + " (" + address + ")"
}
