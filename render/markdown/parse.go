package markdown

import (
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"mcpdoc/model/prose"
	"mcpdoc/render/urls"
)

var blockAndInlineParser = sync.OnceValue(func() parser.Parser {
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
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify),
	).Parser()
})

// parse reads a text as its author wrote it. One that is over a limit has only that mistake.
func (at place) parse(written string) *Doc {
	d := &Doc{comments: prose.Comments(written), tree: new(tree)}
	public := prose.Without(written, d.comments)
	if excess := prose.Check(public); excess != nil {
		d.mistakes = []Mistake{{Offset: excess.Offset, Message: excess.Message, Suggestion: excess.Suggestion}}
		return d
	}
	d.tree.source = []byte(public)
	state := parser.NewContext()
	state.Set(nameLinksKey, &nameLinks{at: at, doc: d})
	root := blockAndInlineParser().Parse(text.NewReader(d.tree.source), parser.WithContext(state))
	flattenImages(root, d.tree.source)
	nodes := prose.Nodes(root)
	if m := overgrownLinks(nodes, len(public)); m != nil {
		d.mistakes = []Mistake{*m}
		return d
	}
	ids, fences := anchors{urls.MainID: 1, urls.MenuID: 1}, fences{at: at, doc: d}
	for _, n := range nodes {
		switch n := n.(type) {
		case *ast.Heading:
			d.addHeading(at, n, ids)
		case *ast.Link:
			if _, isName := d.tree.names[n]; !isName {
				n.Destination = d.addLink(at, n, n.Destination)
			}
		case *ast.Image:
			n.Destination = d.addLink(at, n, n.Destination)
		case *ast.FencedCodeBlock:
			fences.add(n)
		}
	}
	d.divide(root)
	return d
}

// divide sets the opening paragraph apart, as some pages put a table after it.
func (d *Doc) divide(root ast.Node) {
	for n := root.FirstChild(); n != nil && d.Summary == ""; n = n.NextSibling() {
		if n.Kind() == ast.KindParagraph {
			d.Summary = clip(firstSentence(plainText(n, d.tree.source)))
		}
	}
	d.Gist = d.Summary
	if first := root.FirstChild(); first != nil && first.Kind() == ast.KindParagraph {
		d.Gist = clip(plainText(first, d.tree.source))
		d.hasLead, d.tree.lead = true, ast.NewDocument()
		d.tree.lead.AppendChild(d.tree.lead, first)
	}
	if root.HasChildren() {
		d.tree.rest = root
	}
}
