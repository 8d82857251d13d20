// Package markdown reads what authors write: descriptions, notes and whole pages.
//
// It is CommonMark with three additions. A name in brackets links to a packet or a
// type, a path links to a file of the project, and an embed block shows a table or
// a diff. What each of these means depends on where the text stands, and is settled
// when it is parsed, so that mistakes are found without drawing anything. Which
// version a link leads to depends on the reader, and is settled on each page.
package markdown

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"

	"mcpdoc/model/prose"
	"mcpdoc/model/source"
	"mcpdoc/render/links"
	"mcpdoc/render/memo"
)

// Doc is parsed Markdown: a description, a note or a whole page. Parsing finds
// its links and mistakes; the HTML of a page is made only when it is shown.
type Doc struct {
	Title      Heading // a page's first top-level heading, which is not among its blocks
	Headings   []Heading
	Summary    string // the first sentence, as plain text
	Gist       string // the opening paragraph as plain text, or else the summary
	Links      []Link
	EmbedsDiff bool

	comments []source.Span // where those stood
	mistakes []Mistake
	mentions []Mention
	hasLead  bool

	tree *tree // nil once the HTML is made, as it is many times the size of that
	html memo.Value[recording]
}

// tree is a text as goldmark has parsed it.
type tree struct {
	source []byte   // without its comments
	lead   ast.Node // the opening paragraph, or nil
	rest   ast.Node // the other blocks, or nil
	names  map[*ast.Link]referent
	fenced map[*ast.FencedCodeBlock]templ.Component // what each block of code or embeds shows
}

// recording is the HTML of a text. A part that the text lacks is nil.
type recording struct{ lead, rest *links.Fragment }

// Empty stands for a text that is not there.
var Empty = &Doc{tree: new(tree)}

// Heading is a heading of a page.
type Heading struct {
	Level    int
	ID, Text string
}

// Link is a link or an image that stays on the site.
type Link struct {
	Offset       int
	Written      string
	Path, Anchor string // the path is empty for a place on the same page
}

// Mistake is something wrong at an offset of a text.
type Mistake struct {
	Offset              int
	Text                string // what is at fault, as written
	Message, Suggestion string
}

// maxMistakes is as many as one text reports. Finding a suggestion for each takes time.
const maxMistakes = 100

// Check returns the text's mistakes, with those that follow finds in its links.
// Their offsets are into the text as it was written, comments and all.
func (d *Doc) Check(follow func(Link) *Mistake) []Mistake {
	found := slices.Clone(d.mistakes[:min(len(d.mistakes), maxMistakes)])
	for _, link := range d.Links {
		if len(found) == maxMistakes {
			break
		}
		if m := follow(link); m != nil {
			found = append(found, *m)
		}
	}
	for i := range found {
		found[i].Offset = prose.OffsetBefore(d.comments, found[i].Offset)
	}
	return found
}
