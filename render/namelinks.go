package render

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// named is what a name in brackets stands for.
type named struct {
	protocol *model.Protocol
	target   target
	builtin  string // set in place of the others
}

func (n named) openingTag(sc scope) string {
	switch {
	case n.builtin != "":
		return `<a href="` + templ.EscapeString(sc.site.href(builtinPath(n.builtin))) + `">`
	case n.protocol == sc.protocol:
		return `<a class="follow" href="` + sc.link(n.target) + `">`
	}
	return `<a href="` + templ.EscapeString(sc.site.scope(n.protocol, n.protocol.Latest()).link(n.target)) + `">`
}

// label stands in a sentence for a name that was written as a path. It tells a
// packet from the one of the same name whose text it is in.
func (n named) label(from *model.PacketHistory) string {
	h := n.target.packet
	switch {
	case h == nil:
		return n.target.typ.Name
	case from == nil || from == h || from.Name != h.Name:
		return h.Name
	case from.State == h.State:
		return h.Name + " (" + h.To.String() + ")"
	}
	return h.Name + " (" + h.State.Name + ")"
}

// find looks a name up. If it fails, the mistake lacks only its place.
func (at setting) find(name string) (named, *mistake) {
	protocols, local := at.site.project.Protocols, name
	if at.protocol != nil {
		protocols = []*model.Protocol{at.protocol}
	}
	if first, rest, ok := strings.Cut(name, "/"); ok && (at.protocol == nil || at.protocol.FindState(first) == nil) {
		if p := at.site.protocolNamed(first); p != nil {
			protocols, local = []*model.Protocol{p}, rest
		}
	}
	if b := builtinNamed(name); b != nil {
		return named{builtin: b.Name}, nil
	}
	var found []named
	for _, p := range protocols {
		for _, t := range at.findIn(p, local) {
			found = append(found, named{protocol: p, target: t})
		}
	}
	switch len(found) {
	case 0:
		return named{}, &mistake{message: "no packet or type is called " + name, suggestion: suggestName(protocols, local)}
	case 1:
		return found[0], nil
	}
	choices := make([]string, len(found))
	for i, n := range found {
		choices[i] = strings.Trim(n.target.path(n.protocol, nil), "/")
		if n.protocol == at.protocol {
			choices[i] = strings.TrimPrefix(choices[i], n.protocol.Name+"/")
		}
	}
	return named{}, &mistake{message: "several things are called " + name, suggestion: "write one of " + strings.Join(choices, ", ")}
}

// findIn prefers a type of exactly that name, then the packets nearest to the text.
func (at setting) findIn(p *model.Protocol, name string) []target {
	typeName, onlyType := strings.CutPrefix(name, "types/")
	typ := p.FindType(typeName)
	var packets []*model.PacketHistory
	if !onlyType && (typ == nil || typ.Name != name) {
		packets = findPackets(p, name)
	}
	if len(packets) == 0 && typ != nil {
		return []target{{typ: typ}}
	}
	packets = narrow(packets, func(h *model.PacketHistory) bool { return h.State == at.state })
	packets = narrow(packets, func(h *model.PacketHistory) bool { return at.from != nil && h.To == at.from.To })
	packets = narrow(packets, func(h *model.PacketHistory) bool { return h.Latest() != nil && h.Latest().Source.At.File == at.file })
	targets := make([]target, len(packets))
	for i, h := range packets {
		targets[i].packet = h
	}
	return targets
}

// findPackets tries the declared name first, which spares it comparing every
// alias of every packet.
func findPackets(p *model.Protocol, name string) []*model.PacketHistory {
	slug := model.Slug(path.Base(name))
	if found := p.FindPackets(name, func(h *model.PacketHistory) bool { return h.Slug == slug }); len(found) > 0 {
		return found
	}
	return p.FindPackets(name, nil)
}

// narrow keeps the preferred items, if there are any.
func narrow[T any](items []T, preferred func(T) bool) []T {
	if !slices.ContainsFunc(items, preferred) {
		return items
	}
	return slices.DeleteFunc(items, func(item T) bool { return !preferred(item) })
}

func suggestName(protocols []*model.Protocol, name string) string {
	var known []string
	for _, p := range protocols {
		for _, h := range p.Packets {
			known = append(known, h.Name, h.Path())
		}
		for _, h := range p.Types {
			known = append(known, h.Name)
		}
	}
	if suggestion := source.DidYouMean(name, known); suggestion != "" {
		return suggestion
	}
	return `for plain brackets, write \[ or put the text in backticks`
}

// nameLinkParser is goldmark's link parser, for which the name of any packet
// or type is a defined reference.
type nameLinkParser struct{ parser.InlineParser }

var nameLinksKey = parser.NewContextKey()

// nameLinks answers goldmark's look-ups at one closing bracket after another.
type nameLinks struct {
	parser.Context
	at      setting
	doc     *doc
	bracket int
	found   *named
}

func (p nameLinkParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	links := context.Get(nameLinksKey).(*nameLinks)
	_, position := block.Position()
	links.Context, links.bracket, links.found = context, position.Start, nil
	n := p.InlineParser.Parse(parent, block, links)
	if link, ok := n.(*ast.Link); ok && links.found != nil {
		if links.doc.names == nil {
			links.doc.names = map[*ast.Link]named{}
		}
		links.doc.names[link] = *links.found
		if link.Reference.Type != ast.ReferenceLinkFull && bytes.ContainsRune(link.Reference.Value, '/') {
			link.RemoveChildren(link)
			link.AppendChild(link, ast.NewString([]byte(links.found.label(links.at.from))))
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
	name := strings.Trim(strings.Join(strings.Fields(string(l.doc.source[start:end])), " "), "`")
	if !nameLike.MatchString(name) {
		return nil, false
	}
	// Prose has other uses for brackets: [x], [sic], [Not set].
	deliberate := labelled || !strings.Contains(name, " ") &&
		(strings.Contains(name, "/") || len(name) > 1 && unicode.IsUpper(rune(name[0])))
	if !deliberate && !strings.ContainsAny(name, " _-") {
		return nil, false
	}
	found, failure := l.at.find(name)
	if failure == nil {
		l.found = &found
		return parser.NewReference([]byte(label), nil, nil), true
	}
	if deliberate {
		failure.offset, failure.text = start, name
		l.doc.mistakes = append(l.doc.mistakes, *failure)
	}
	return nil, false
}

// name finds the Name of [Name], [Name][] or [text][Name]. It is empty where
// the brackets belong to the word before them, as in Array[VInt].
func (l *nameLinks) name() (start, end int, labelled bool) {
	src := l.doc.source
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
