package render

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/render/markdown"
	"mcpdoc/render/urls"
)

// Check finds broken links and anchors, and texts that are over a limit, among
// the site's Routes.
func (s *Site) Check(routes []Route) []source.Diagnostic { return new(Rechecker).Check(s, routes) }

// Rechecker checks one site after another as a project is edited. Of a protocol
// that the last site had too, it reads only the descriptions that something outside
// could have broken or mended. Its zero value is ready for use.
type Rechecker struct {
	mutex     sync.Mutex
	unsettled map[*model.Protocol][]description
}

// Check is [Site.Check].
func (r *Rechecker) Check(s *Site, routes []Route) []source.Diagnostic {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c := &checker{follower: newFollower(s, routes)}
	for _, a := range s.library.All {
		c.checkDoc(a.Doc(), a.Path, a.File.Origin)
	}
	unsettled := map[*model.Protocol][]description{}
	for _, p := range s.project.Protocols {
		descriptions, known := r.unsettled[p]
		if !known {
			descriptions = slices.Concat(descriptionsOf(p), registryDescriptions(p), legendDescriptions(p))
		}
		unsettled[p] = c.checkDescriptions(p, descriptions)
	}
	r.unsettled = unsettled
	c.checkNavigation()
	return source.Sort(c.problems)
}

type checker struct {
	*follower
	problems []source.Diagnostic
}

// checkDescriptions returns those that have a mistake, or that may refer to
// something outside their protocol, as a link or a name with a slash can.
func (c *checker) checkDescriptions(p *model.Protocol, all []description) (unsettled []description) {
	for _, each := range all {
		d, before := c.site.texts.Parse(p, each.packet, each.text), len(c.problems)
		c.checkDoc(d, "", func(offset int) model.Origin { return originIn(each.text, offset, each.declaration) })
		if len(c.problems) > before || len(d.Links) > 0 || strings.Contains(each.text.Value, "/") {
			unsettled = append(unsettled, each)
		}
	}
	return unsettled
}

// originIn finds an offset of a text in its file. The later lines of a note are
// indented in their own way, which only the declaration around it shows.
func originIn(text model.Text, offset int, declaration model.Text) model.Origin {
	at, before := text.At, text.AsWritten()[:offset]
	start := strings.LastIndexByte(before, '\n') + 1
	at.Line += strings.Count(before, "\n")
	lines := strings.Split(declaration.AsWritten(), "\n")
	if i := at.Line - declaration.At.Line; start > 0 && at.File == declaration.At.File && 0 < i && i < len(lines) {
		line, _, _ := strings.Cut(text.AsWritten()[start:], "\n")
		if margin, _, found := strings.Cut(lines[i], line); found {
			at.Column = 1 + utf8.RuneCountInString(margin)
		}
	}
	at.Column += utf8.RuneCountInString(before[start:])
	return at
}

func (c *checker) checkDoc(d *markdown.Doc, ownPath string, place func(offset int) model.Origin) {
	follow := func(link markdown.Link) *markdown.Mistake {
		link.Path = cmp.Or(link.Path, ownPath)
		return c.follow(link)
	}
	for _, m := range d.Check(follow) {
		c.problems = append(c.problems, source.ErrorAt(place(m.Offset), utf8.RuneCountInString(m.Text), "%s", m.Message).Suggest(m.Suggestion))
	}
}

func (c *checker) checkNavigation() {
	for _, link := range c.site.project.Navigation {
		address, anchor, _ := strings.Cut(link.URL, "#")
		address, _, _ = strings.Cut(address, "?")
		if !urls.IsSitePath(address) {
			continue
		}
		if m := c.follow(markdown.Link{Written: link.URL, Path: urls.Unescape(address), Anchor: anchor}); m != nil {
			settings := model.Origin{File: "mcpdoc.toml", Line: 1, Column: 1}
			c.problems = append(c.problems, source.ErrorAt(settings, 1, "in the navigation, %s", m.Message).Suggest(m.Suggestion))
		}
	}
}
