package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"

	"mcpdoc/model/prose"
	"mcpdoc/render/links"
	"mcpdoc/render/urls"
)

// lineWriter flattens a text's blocks into one line.
type lineWriter struct {
	view     links.View
	doc      *Doc
	markdown bool
}

func (w lineWriter) line(asMarkdown bool) string {
	w.markdown = asMarkdown
	return prose.OneLine(w.children(w.doc.tree.lead) + w.children(w.doc.tree.rest))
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
		return w.text(leafText(n, w.doc.tree.source))
	case *ast.CodeSpan:
		return prose.Code(plainText(n, w.doc.tree.source))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return prose.Code(prose.OneLine(string(n.Lines().Value(w.doc.tree.source))))
	case *ast.Emphasis:
		return w.between(strings.Repeat("*", n.Level), n)
	case *extensionast.Strikethrough:
		return w.between("~~", n)
	case *ast.ListItem:
		return "• " + w.children(n)
	case *ast.AutoLink:
		if !w.markdown || n.AutoLinkType == ast.AutoLinkEmail {
			return w.text(string(n.Label(w.doc.tree.source)))
		}
		return w.linked(w.text(string(n.Label(w.doc.tree.source))), string(n.URL(w.doc.tree.source)))
	case *ast.Image:
		return w.linked(w.children(n), unescapeMarkdown(n.Destination))
	case *ast.Link:
		name, isName := w.doc.tree.names[n]
		switch {
		case !isName:
			return w.linked(w.children(n), unescapeMarkdown(n.Destination))
		case w.markdown:
			return w.linked(w.children(n), name.href(w.view))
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
	if urls.IsSitePath(address) {
		address = w.view.Origin + address
	}
	switch {
	case !strings.Contains(address, "//") && !strings.HasPrefix(address, "mailto:"), goldmarkhtml.IsDangerousURL([]byte(address)):
		return label
	case w.markdown:
		return "[" + label + "](" + escapeAddress(address) + ")"
	}
	return label + " (" + address + ")"
}
