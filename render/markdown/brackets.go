package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"mcpdoc/model/source"
)

// nameLinkParser is goldmark's link parser, for which the name of any packet
// or type is a defined reference.
type nameLinkParser struct{ parser.InlineParser }

var nameLinksKey = parser.NewContextKey()

// nameLinks answers goldmark's look-ups at one closing bracket after another.
type nameLinks struct {
	parser.Context
	at      place
	doc     *Doc
	bracket int
	found   *referent
}

func (p nameLinkParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	links := context.Get(nameLinksKey).(*nameLinks)
	_, position := block.Position()
	links.Context, links.bracket, links.found = context, position.Start, nil
	n := p.InlineParser.Parse(parent, block, links)
	if link, ok := n.(*ast.Link); ok && links.found != nil {
		if links.doc.tree.names == nil {
			links.doc.tree.names = map[*ast.Link]referent{}
		}
		links.doc.tree.names[link] = *links.found
		if link.Reference.Type != ast.ReferenceLinkFull && bytes.ContainsRune(link.Reference.Value, '/') {
			link.RemoveChildren(link)
			link.AppendChild(link, ast.NewString([]byte(links.found.label(links.at.packet))))
		}
	}
	return n
}

func (p nameLinkParser) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	p.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, context)
}

var nameLike = regexp.MustCompile(`^[A-Za-z_][\w/ -]*$`)

// Reference reads the name from the source, since goldmark has folded its case.
func (l *nameLinks) Reference(label string) (parser.Reference, bool) {
	if defined, ok := l.Context.Reference(label); ok {
		return defined, true
	}
	start, end, labelled := l.name()
	name := strings.Trim(strings.Join(strings.Fields(string(l.doc.tree.source[start:end])), " "), "`")
	if len(l.doc.mistakes) >= maxMistakes || !nameLike.MatchString(name) {
		return nil, false
	}
	// Prose has other uses for brackets: [x], [sic], [Not set].
	deliberate := labelled || !strings.Contains(name, " ") &&
		(strings.Contains(name, "/") || len(name) > 1 && unicode.IsUpper(rune(name[0])))
	if !deliberate && !strings.ContainsAny(name, " _-") && !l.at.isRegistry(name) {
		return nil, false
	}
	found, failure := l.at.find(name)
	if failure == nil {
		l.found = &found
		l.doc.mention(source.Span{Start: start, End: end}, found)
		return parser.NewReference([]byte(label), nil, nil), true
	}
	if deliberate {
		failure.Offset, failure.Text = start, name
		l.doc.mistakes = append(l.doc.mistakes, *failure)
	}
	return nil, false
}

// name finds the Name of [Name], [Name][] or [text][Name]. It is empty where
// the brackets belong to the word before them, as in Array[VInt].
func (l *nameLinks) name() (start, end int, labelled bool) {
	src := l.doc.tree.source
	opening := bytes.LastIndexByte(src[:l.bracket], '[')
	before, _ := utf8.DecodeLastRune(src[:max(opening, 0)])
	if opening < 0 || before == ']' || before == '!' || before < utf8.RuneSelf && (unicode.IsLetter(before) || unicode.IsDigit(before)) {
		return 0, 0, false
	}
	if after, ok := bytes.CutPrefix(src[l.bracket:], []byte("][")); ok {
		if length := bytes.IndexByte(after, ']'); length > 0 {
			return l.bracket + 2, l.bracket + 2 + length, true
		}
	}
	return opening + 1, l.bracket, false
}
