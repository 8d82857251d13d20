package render

import (
	"bufio"
	"bytes"
	"context"
	"html"
	"io"
	"regexp"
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

// descendants lists a node and all below it, so that the tree can then be changed.
func descendants(root ast.Node) []ast.Node {
	var nodes []ast.Node
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			nodes = append(nodes, n)
		}
		return ast.WalkContinue, nil
	})
	return nodes
}

// blocks renders a tree of the document. It changes the tree, so it runs only once.
func (d *doc) blocks(sc scope, root ast.Node) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		for _, n := range descendants(root) {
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
		var component templ.Component = sc.site.code(string(n.Language(d.source)), string(n.Lines().Value(d.source)))
		if embeds, ok := d.embeds[n]; ok {
			component = sc.site.embedded(embeds)
		}
		return replaceWith(n, component)
	case *ast.CodeBlock:
		return replaceWith(n, sc.site.code("", string(n.Lines().Value(d.source))))
	case *ast.HTMLBlock:
		lines := n.Lines().Value(d.source)
		if n.HasClosure() {
			lines = append(bytes.Clone(lines), n.ClosureLine.Value(d.source)...)
		}
		if text := strings.TrimSpace(withoutComments(lines)); text != "" {
			return replaceWith(n, templ.Raw("<p>"+html.EscapeString(text)+"</p>"))
		}
		n.Parent().RemoveChild(n.Parent(), n)
	case *ast.RawHTML:
		return replaceWith(n, templ.Raw(html.EscapeString(withoutComments(n.Segments.Value(d.source)))))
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

// Markup is shown as text, since List<String> is more common here than a tag.
// Comments stay hidden, as their authors expect.
var htmlComment = regexp.MustCompile(`(?s)<!--.*?(-->|$)`)

func withoutComments(markup []byte) string { return string(htmlComment.ReplaceAll(markup, nil)) }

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
	for _, n := range descendants(root) {
		switch n := n.(type) {
		case *ast.Text:
			if n.IsRaw() {
				out.Write(n.Value(source))
			} else {
				out.WriteString(unescapeMarkdown(n.Value(source)))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.String:
			out.Write(n.Value)
		case *ast.AutoLink:
			out.Write(n.Label(source))
		case *ast.RawHTML:
			out.WriteString(withoutComments(n.Segments.Value(source)))
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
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
