package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"mcpdoc/model"
	"mcpdoc/model/prose"
	"mcpdoc/model/source"
)

// doc is parsed Markdown: a description, a note or a whole page. Parsing finds
// its links and mistakes; the HTML is made only when it is shown.
type doc struct {
	source   []byte
	title    heading // a page's first top-level heading, which is not among its blocks
	headings []heading
	summary  string // the first sentence, as plain text
	leadText string // the opening paragraph, as plain text
	names    map[*ast.Link]named
	embeds   map[*ast.FencedCodeBlock][]embed
	links    []siteLink
	mistakes []mistake
	comments []source.Span // what was cut from the text as written

	embedCount, highlightRoom int

	lead, rest         ast.Node // the opening paragraph and what follows it, as two trees; either may be nil
	leadHTML, restHTML lazy[*fragment]
}

type heading struct {
	level    int
	id, text string
}

// mistake is a Problem that does not know its line and column yet.
type mistake struct {
	offset              int
	text                string // what is at fault, as written
	message, suggestion string
}

// setting is where a text stands, which decides what its links mean.
type setting struct {
	scope
	state  *model.State // preferred among packets of one name
	file   string       // the definition that holds the text, if one does
	folder string       // of content/, for relative links
	page   string       // the path of the page, if the text is a whole one
}

// The limits that depend on what a text means. Package prose has those on its form.
const (
	maxMistakes = 100 // finding a suggestion for each takes time
	maxEmbeds   = 100
	// A reference lets a few bytes stand for a long address, any number of times.
	maxLinkGrowth = 32
)

// parse reads a text as its author wrote it, to which the offsets of its mistakes refer.
func (at setting) parse(written string) *doc {
	comments := prose.Comments(written)
	d := at.parsePublic(prose.Without(written, comments))
	d.mistakes = d.mistakes[:min(len(d.mistakes), maxMistakes)]
	for i := range d.mistakes {
		d.mistakes[i].offset = prose.OffsetBefore(comments, d.mistakes[i].offset)
	}
	d.comments = comments
	return d
}

func refused(offset int, message, suggestion string) *doc {
	return &doc{mistakes: []mistake{{offset: offset, message: message, suggestion: suggestion}}}
}

// overgrownLink finds the link at which the addresses and titles so far outgrow the text, if any does.
func overgrownLink(nodes []ast.Node, size int) ast.Node {
	room := maxLinkGrowth * size
	for _, n := range nodes {
		switch n := n.(type) {
		case *ast.Link:
			room -= len(n.Destination) + len(n.Title)
		case *ast.Image:
			room -= len(n.Destination) + len(n.Title)
		}
		if room < 0 {
			return n
		}
	}
	return nil
}

func (at setting) parsePublic(source string) *doc {
	if excess := prose.Check(source); excess != nil {
		return refused(excess.Offset, excess.Message, excess.Suggestion)
	}
	d := &doc{source: []byte(source), highlightRoom: maxHighlighted}
	context := parser.NewContext()
	context.Set(nameLinksKey, &nameLinks{at: at, doc: d})
	root := markdown().Parser().Parse(text.NewReader(d.source), parser.WithContext(context))
	nodes := prose.Nodes(root)
	if n := overgrownLink(nodes, len(source)); n != nil {
		message := fmt.Sprintf("the links of this text, written out, are over the limit of %d times its length", maxLinkGrowth)
		return refused(max(n.Pos(), 0), message, "shorten the address, or use it less often")
	}
	ids := anchors{mainID: 1, menuID: 1}
	for _, n := range nodes {
		switch n := n.(type) {
		case *ast.Heading:
			d.addHeading(at, n, ids)
		case *ast.Link:
			if _, isName := d.names[n]; !isName {
				n.Destination = d.addLink(at, n, n.Destination)
			}
		case *ast.Image:
			n.Destination = d.addLink(at, n, n.Destination)
		case *ast.FencedCodeBlock:
			if string(n.Language(d.source)) == embedLanguage {
				d.addEmbeds(at, n)
			}
		}
	}
	for n := root.FirstChild(); n != nil && d.summary == ""; n = n.NextSibling() {
		if n.Kind() == ast.KindParagraph {
			d.summary = clip(firstSentence(plainText(n, d.source)))
		}
	}
	if first := root.FirstChild(); first != nil && first.Kind() == ast.KindParagraph {
		d.leadText = clip(plainText(first, d.source))
		d.lead = ast.NewDocument()
		d.lead.AppendChild(d.lead, first)
	}
	if root.HasChildren() {
		d.rest = root
	}
	return d
}

func (d *doc) addHeading(at setting, n *ast.Heading, ids anchors) {
	if at.page == "" {
		// A description sits inside a page that has its own outline and ids.
		n.Level = max(n.Level, 2)
		return
	}
	h := heading{level: n.Level, text: plainText(n, d.source)}
	h.id = ids.next(h.text)
	if h.level == 1 && d.title.id == "" {
		d.title = h
		n.Parent().RemoveChild(n.Parent(), n)
		return
	}
	n.SetAttributeString("id", h.id)
	d.headings = append(d.headings, h)
}

func (sc scope) lead(d *doc) templ.Component { return sc.blocks(d, d.lead, &d.leadHTML) }
func (sc scope) rest(d *doc) templ.Component { return sc.blocks(d, d.rest, &d.restHTML) }

func (sc scope) blocks(d *doc, root ast.Node, html *lazy[*fragment]) templ.Component {
	if root == nil {
		return templ.NopComponent
	}
	return sc.fill(html.get(func() *fragment {
		return sc.record(func(sc scope) templ.Component { return d.blocks(sc, root) })
	}))
}

var noDoc = new(doc)

// parsed returns a description or a note of the scope's protocol.
func (sc scope) parsed(text model.Text) *doc {
	if text.Value == "" {
		return noDoc
	}
	return sc.site.docs.get(docKey{text, sc.from}, func() *doc { return sc.settingOf(text).parse(text.AsWritten()) })
}

func (sc scope) settingOf(text model.Text) setting {
	at := setting{scope: sc.site.scope(sc.protocol, nil).within(sc.from), file: text.At.File, folder: sc.protocol.Name}
	if sc.from != nil {
		at.state = sc.from.State
	} else if folders := strings.Split(text.At.File, "/"); len(folders) > 3 {
		at.state = sc.protocol.FindState(folders[2]) // definitions/java/play/…
	}
	return at
}

// gist is the opening paragraph as plain text, or else the first sentence.
func (d *doc) gist() string { return cmp.Or(d.leadText, d.summary) }

// doc renders a description or a note as blocks.
func (sc scope) doc(text model.Text) templ.Component {
	d := sc.parsed(text)
	if d.rest == nil {
		return sc.lead(d)
	}
	return templ.Join(sc.lead(d), sc.rest(d))
}

// summary is the first sentence of a description, as plain text.
func (sc scope) summary(text model.Text) string { return sc.parsed(text).summary }
