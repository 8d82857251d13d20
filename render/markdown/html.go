package markdown

import (
	"bufio"
	"cmp"
	"context"
	"html"
	"io"
	"strings"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"mcpdoc/model/prose"
	"mcpdoc/render/highlight"
	"mcpdoc/render/links"
	"mcpdoc/render/markup"
	"mcpdoc/render/urls"
)

// HasLead reports whether the text opens with a paragraph.
func (d *Doc) HasLead() bool { return d.hasLead }

// Lead is the opening paragraph.
func (d *Doc) Lead(view links.View) links.Filled { return view.Fill(d.record(view).lead) }

// Rest is what follows the opening paragraph.
func (d *Doc) Rest(view links.View) links.Filled { return view.Fill(d.record(view).rest) }

// Body is the whole text, but for a page's title.
type Body struct {
	doc  *Doc
	view links.View
}

// Body returns the whole text, with the links of a view.
func (d *Doc) Body(view links.View) Body { return Body{d, view} }

// Render writes the text.
func (b Body) Render(ctx context.Context, w io.Writer) error {
	return cmp.Or(b.doc.Lead(b.view).Render(ctx, w), b.doc.Rest(b.view).Render(ctx, w))
}

func (d *Doc) record(view links.View) recording {
	return d.html.Get(func() recording {
		t := d.tree
		d.tree = nil
		return recording{t.record(view, t.lead), t.record(view, t.rest)}
	})
}

func (t *tree) record(view links.View, root ast.Node) *links.Fragment {
	if root == nil {
		return nil
	}
	return view.Record(func(view links.View) templ.Component {
		for _, n := range prose.Nodes(root) {
			t.adapt(view, n)
		}
		return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
			return htmlRenderer.Render(bufio.NewWriterSize(w, 256), t.source, root) // most texts are one line
		})
	})
}

var htmlRenderer = goldmark.New(
	// The default is a style attribute, which a strict CSP forbids.
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(componentRenderer{}, 0))),
).Renderer()

// longCode is the length past which code may break anywhere, to keep a table narrow.
const longCode = 24

// wordyCell is how many spaces make a cell a sentence, which needs a wider column.
const wordyCell = 8

// adapt changes a node that goldmark would not draw as the site does.
func (t *tree) adapt(view links.View, n ast.Node) {
	switch n := n.(type) {
	case *ast.FencedCodeBlock:
		replace(n, t.fenced[n])
	case *ast.CodeBlock:
		replace(n, highlight.Block("", string(n.Lines().Value(t.source))))
	case *ast.HTMLBlock: // shown as text, since List<String> is more common here than a tag
		replace(n, templ.Raw("<p>"+html.EscapeString(strings.TrimSpace(leafText(n, t.source)))+"</p>"))
	case *ast.RawHTML:
		replace(n, templ.Raw(html.EscapeString(leafText(n, t.source))))
	case *ast.Link:
		if name, isName := t.names[n]; isName {
			unwrap(n, name.openingTag(view), templ.Raw("</a>"))
		}
	case *ast.CodeSpan:
		if len(plainText(n, t.source)) > longCode {
			n.SetAttributeString("class", []byte("long"))
		}
	case *ast.Image:
		n.SetAttributeString("loading", []byte("lazy"))
	case *ast.Heading:
		if id, ok := n.AttributeString("id"); ok {
			n.AppendChild(n, nodeOf(templ.Raw(`<a class="anchor" href="#`+id.(string)+`" aria-label="Link to this section"></a>`)))
		}
	case *extensionast.TableCell:
		if strings.Count(plainText(n, t.source), " ") >= wordyCell {
			n.SetAttributeString("class", []byte("wordy"))
		}
	case *extensionast.Table:
		n.Parent().InsertBefore(n.Parent(), n, nodeOf(templ.Raw(`<div class="scroll" tabindex="0">`)))
		n.Parent().InsertAfter(n.Parent(), n, nodeOf(templ.Raw("</div>")))
	}
}

// href leads to the reader's version or, in another protocol, to the latest.
func (n referent) href(view links.View) string {
	switch {
	case n.builtin != "":
		return view.Href(urls.Builtin(n.builtin))
	case n.Protocol != view.Protocol:
		view = links.At(view.Root, n.Protocol, n.Protocol.Latest())
	}
	return view.To(n.Ref)
}

func (n referent) openingTag(view links.View) templ.Component {
	if n.builtin != "" || n.Protocol != view.Protocol {
		return templ.Raw(`<a href="` + html.EscapeString(n.href(view)) + `">`)
	}
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		return cmp.Or(markup.Write(w, `<a class="follow" href="`), view.WriteAddress(w, n.Ref), markup.Write(w, `">`))
	})
}
