package render

import (
	"bufio"
	"context"
	"html"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"mcpdoc/model/prose"
)

var markdown = sync.OnceValue(func() goldmark.Markdown {
	inline := parser.DefaultInlineParsers()
	for i, p := range inline {
		if p.Value == parser.NewLinkParser() {
			inline[i].Value = nameLinkParser{parser.NewLinkParser()}
		}
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(parser.DefaultBlockParsers()...),
			parser.WithInlineParsers(inline...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(
			// The default is a style attribute, which a strict CSP forbids.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough,
			extension.Linkify,
		),
	)
})

// blocks renders a tree of the document. It changes the tree, so it runs only once.
func (d *doc) blocks(sc scope, root ast.Node) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		for _, n := range prose.Nodes(root) {
			if err := d.dress(sc, n); err != nil {
				return err
			}
		}
		return markdown().Renderer().Render(bufio.NewWriterSize(w, 256), d.source, root) // most texts are one line
	})
}

// longCode is the length past which code may break anywhere, to keep a table narrow.
const longCode = 24

// wordyCell is how many spaces make a cell a sentence, which needs a wider column.
const wordyCell = 8

// dress replaces a node that goldmark would not draw as the site does.
func (d *doc) dress(sc scope, n ast.Node) error {
	switch n := n.(type) {
	case *ast.FencedCodeBlock:
		var component templ.Component = sc.site.code(d.affordableLanguage(n), string(n.Lines().Value(d.source)))
		if embeds, ok := d.embeds[n]; ok {
			component = sc.site.embedded(embeds)
		}
		return replaceWith(n, component)
	case *ast.CodeBlock:
		return replaceWith(n, sc.site.code("", string(n.Lines().Value(d.source))))
	case *ast.HTMLBlock: // shown as text, since List<String> is more common here than a tag
		return replaceWith(n, templ.Raw("<p>"+html.EscapeString(strings.TrimSpace(leafText(n, d.source)))+"</p>"))
	case *ast.RawHTML:
		return replaceWith(n, templ.Raw(html.EscapeString(leafText(n, d.source))))
	case *ast.Link:
		if named, ok := d.names[n]; ok {
			unwrap(n, named.openingTag(sc), "</a>")
		}
	case *ast.CodeSpan:
		if len(plainText(n, d.source)) > longCode {
			n.SetAttributeString("class", []byte("long"))
		}
	case *ast.Image:
		n.SetAttributeString("loading", []byte("lazy"))
	case *ast.Heading:
		if id, ok := n.AttributeString("id"); ok {
			n.AppendChild(n, rawHTML(`<a class="anchor" href="#`+id.(string)+`" aria-label="Link to this section"></a>`))
		}
	case *tableast.TableCell:
		if strings.Count(plainText(n, d.source), " ") >= wordyCell {
			n.SetAttributeString("class", []byte("wordy"))
		}
	case *tableast.Table:
		n.Parent().InsertBefore(n.Parent(), n, rawHTML(`<div class="scroll" tabindex="0">`))
		n.Parent().InsertAfter(n.Parent(), n, rawHTML("</div>"))
	}
	return nil
}

// Chroma's lexers are slow, and some take time in the square of a block's length.
// Code past these sizes is shown without colours.
const (
	maxHighlightedBlock = 16 << 10
	maxHighlighted      = 256 << 10
	minHighlightCost    = 512 // finding a lexer costs as much as running it over this
)

// affordableLanguage is the block's language while the text has room to highlight it.
func (d *doc) affordableLanguage(block *ast.FencedCodeBlock) string {
	cost := max(len(block.Lines().Value(d.source)), minHighlightCost)
	if cost > min(maxHighlightedBlock, d.highlightRoom) {
		return ""
	}
	d.highlightRoom -= cost
	return string(block.Language(d.source))
}

func rawHTML(markup string) ast.Node {
	n := ast.NewString([]byte(markup))
	n.SetCode(true)
	return n
}

func replaceWith(n ast.Node, component templ.Component) error {
	rendered := prerender(component)
	n.Parent().ReplaceChild(n.Parent(), n, rawHTML(rendered.html))
	return rendered.err
}

// unwrap puts a node's children in its place, between two tags.
func unwrap(n ast.Node, opening, closing string) {
	parent := n.Parent()
	parent.InsertBefore(parent, n, rawHTML(opening))
	for n.HasChildren() {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	parent.ReplaceChild(parent, n, rawHTML(closing))
}

func plainText(root ast.Node, source []byte) string {
	var out strings.Builder
	for _, n := range prose.Nodes(root) {
		out.WriteString(leafText(n, source))
	}
	return prose.OneLine(out.String())
}

// leafText is the text that a node holds itself, and not in its children.
func leafText(n ast.Node, source []byte) string {
	switch n := n.(type) {
	case *ast.Text:
		text := string(n.Value(source))
		if !n.IsRaw() {
			text = unescapeMarkdown(n.Value(source))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			return text + " "
		}
		return text
	case *ast.String:
		return string(n.Value)
	case *ast.AutoLink:
		return string(n.Label(source))
	case *ast.RawHTML:
		return string(n.Segments.Value(source))
	case *ast.HTMLBlock:
		if n.HasClosure() {
			return string(n.Lines().Value(source)) + string(n.ClosureLine.Value(source))
		}
		return string(n.Lines().Value(source))
	}
	return ""
}

// maxSummary bounds the text that lists and tables repeat for each mention of a thing.
const maxSummary = 500

func clip(text string) string {
	if len(text) <= maxSummary {
		return text
	}
	return strings.ToValidUTF8(text[:maxSummary], "") + "…"
}

func unescapeMarkdown(text []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text))))
}

// firstSentence stops at a full stop that is followed by a capital, so that
// "1.20" and "e.g. this" go on.
func firstSentence(text string) string {
	for i := range len(text) - 2 {
		if text[i] == '.' && text[i+1] == ' ' && unicode.IsUpper(rune(text[i+2])) && !strings.HasSuffix(text[:i], "e.g") {
			return text[:i+1]
		}
	}
	return text
}

// anchors hands out the ids of a page's headings. They are those that GitHub
// makes, so links also work where the sources are browsed.
type anchors map[string]int

func (taken anchors) next(title string) string {
	base := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	if base == "" {
		base = "section"
	}
	id := base
	for taken[id] > 0 {
		id = base + "-" + strconv.Itoa(taken[base])
		taken[base]++
	}
	taken[id]++
	return id
}
