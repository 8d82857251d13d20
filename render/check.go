package render

import (
	"bytes"
	"cmp"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/prose"
	"mcpdoc/model/source"
)

// Problem is a mistake that shows only once there is a site.
type Problem struct {
	At         model.Origin
	Length     int // in characters
	Message    string
	Suggestion string
}

// Check finds broken links and anchors, and things that claim the same URL,
// among the site's Routes.
func (s *Site) Check(routes []Route) []Problem {
	c := &checker{site: s, routes: routes, anchors: map[string][]string{}, checked: map[docKey]bool{}}
	c.checkURLs()
	for _, a := range s.library().all {
		c.checkDoc(s.articleDoc(a), a.path, a.file.Origin)
	}
	for _, p := range s.project.Protocols {
		for _, h := range p.Packets {
			c.checkSubject(s.scope(p, nil).within(h), target{packet: h})
		}
		for _, h := range p.Types {
			c.checkSubject(s.scope(p, nil), target{typ: h})
		}
	}
	c.checkNavigation()
	slices.SortFunc(c.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line, a.At.Column-b.At.Column,
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Suggestion, b.Suggestion))
	})
	return slices.Compact(c.problems)
}

type checker struct {
	site     *Site
	routes   []Route
	byPath   map[string]*Route
	anchors  map[string][]string // by path
	checked  map[docKey]bool
	problems []Problem

	declaration model.Text // the one whose texts are being checked
}

func startOf(file string) model.Origin { return model.Origin{File: file, Line: 1, Column: 1} }

// checkURLs ignores case, as the file systems of macOS and Windows do.
func (c *checker) checkURLs() {
	c.byPath = make(map[string]*Route, len(c.routes))
	claimed := make(map[string]*Route, len(c.routes))
	var files []*Route
	for i := range c.routes {
		route := &c.routes[i]
		c.byPath[route.Path] = route
		key := strings.ToLower(route.Path)
		if strings.HasSuffix(key, "/index.html") {
			key = strings.TrimSuffix(key, "index.html")
		}
		if other := claimed[key]; other != nil {
			c.clash(route, other)
		} else if claimed[key] = route; !strings.HasSuffix(key, "/") && route.source != "" {
			files = append(files, route)
		}
	}
	if len(files) == 0 {
		return
	}
	folders := map[string]*Route{}
	for i := range c.routes {
		key := strings.ToLower(c.routes[i].Path)
		for end := strings.LastIndexByte(key, '/'); end > 0 && folders[key[:end]] == nil; end = strings.LastIndexByte(key[:end], '/') {
			folders[key[:end]] = &c.routes[i]
		}
	}
	for _, file := range files {
		if inside := folders[strings.ToLower(file.Path)]; inside != nil {
			c.clash(file, inside)
		}
	}
}

func (c *checker) clash(route, other *Route) {
	if route.source == "" {
		route, other = other, route
	}
	file := route.source
	if file == "" {
		file = "definitions/" + strings.Split(route.Path, "/")[1]
	}
	c.problems = append(c.problems, Problem{
		At: startOf(file), Length: 1, Suggestion: "rename it",
		Message: "the address " + route.Path + " is already taken by " + cmp.Or(other.source, "a page that is generated"),
	})
}

func (c *checker) checkSubject(sc scope, subject target) {
	for _, note := range subject.notes() {
		if def := subject.in(note.Version); def != nil {
			c.declaration = def.Source
		}
		c.checkText(sc, note.Text)
	}
	for def := range subject.layouts(sc.protocol) {
		c.declaration = def.Source
		c.checkText(sc, def.Doc)
		c.checkItems(sc, def.Items)
		for _, param := range def.Params {
			c.checkText(sc, param.Doc)
		}
		for _, m := range def.Members {
			c.checkText(sc, m.Doc)
			c.checkItems(sc, m.Body)
		}
	}
}

func (c *checker) checkItems(sc scope, items []model.Item) {
	for _, item := range items {
		if item.Field != nil {
			c.checkText(sc, item.Field.Doc)
			continue
		}
		c.checkText(sc, item.Branch.Doc)
		c.checkItems(sc, item.Branch.Then)
		c.checkItems(sc, item.Branch.Else)
	}
}

func (c *checker) checkText(sc scope, text model.Text) {
	// Every link and embed needs one of these, and most texts have none.
	if !strings.ContainsAny(text.Value, "[`~") && prose.Check(text.Value) == nil || c.checked[docKey{text, sc.from}] {
		return
	}
	c.checked[docKey{text, sc.from}] = true
	c.checkDoc(sc.parsed(text), "", func(offset int) model.Origin { return originIn(text, offset, c.declaration) })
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

func (c *checker) checkDoc(d *doc, ownPath string, place func(offset int) model.Origin) {
	report := func(m mistake) {
		c.problems = append(c.problems, Problem{place(m.offset), max(1, utf8.RuneCountInString(m.text)), m.message, m.suggestion})
	}
	for _, m := range d.mistakes {
		report(m)
	}
	broken := 0
	for _, link := range d.links {
		link.path = cmp.Or(link.path, ownPath)
		if m := c.follow(link); m != nil {
			m.offset = prose.OffsetBefore(d.comments, m.offset)
			report(*m)
			broken++
		}
		if broken == maxMistakes {
			break
		}
	}
}

func (c *checker) checkNavigation() {
	for _, link := range c.site.project.Navigation {
		address, anchor, _ := strings.Cut(link.URL, "#")
		address, _, _ = strings.Cut(address, "?")
		if !IsSitePath(address) {
			continue
		}
		if m := c.follow(siteLink{written: link.URL, path: unescapePath(address), anchor: anchor}); m != nil {
			c.problems = append(c.problems, Problem{startOf("mcpdoc.toml"), 1, "in the navigation, " + m.message, m.suggestion})
		}
	}
}

func (c *checker) follow(link siteLink) *mistake {
	failure := &mistake{offset: link.offset, text: link.written}
	route := cmp.Or(c.byPath[link.path], c.byPath[link.path+"/"])
	switch {
	case link.path == "":
		failure.message = "a description appears on several pages, so the link " + link.written + " needs a path"
		failure.suggestion = "link to a packet or a type as [Name]"
	case route == nil:
		failure.message, failure.suggestion = "the link "+link.written+" leads nowhere", c.suggestPath(link.path)
	case link.anchor == "" || !strings.HasSuffix(route.Path, "/") || c.hasAnchor(route, link.anchor):
		return nil
	default:
		failure.message = route.Path + " has no anchor #" + link.anchor
		failure.suggestion = source.DidYouMean(link.anchor, c.anchorsOf(route))
	}
	return failure
}

func (c *checker) suggestPath(missing string) string {
	if strings.HasPrefix(missing, "/..") {
		return "only files inside content/ are published"
	}
	if rest, ok := strings.CutPrefix(missing, c.site.base+"/"); ok && c.byPath["/"+rest] != nil {
		return "leave out the base path: /" + rest
	}
	// The same name in another folder, or a like name in this one.
	folder, name := path.Split(strings.TrimSuffix(missing, "/"))
	var neighbours []string
	for _, route := range c.routes {
		otherFolder, otherName := path.Split(strings.TrimSuffix(route.Path, "/"))
		if otherFolder == folder {
			neighbours = append(neighbours, otherName)
		} else if otherName == name && route.source != "" {
			return "did you mean " + route.Path + "?"
		}
	}
	return cmp.Or(source.DidYouMean(name, neighbours), "nothing is published at "+missing)
}

// Attributes are always quoted like this, and authors' quotes are escaped.
var idAttribute = regexp.MustCompile(` id="([^"]*)"`)

func (c *checker) hasAnchor(route *Route, anchor string) bool {
	_, found := slices.BinarySearch(c.anchorsOf(route), anchor)
	return found
}

// anchorsOf lists the ids of a page, sorted.
func (c *checker) anchorsOf(route *Route) []string {
	ids, known := c.anchors[route.Path]
	if known {
		return ids
	}
	if a := c.site.library().byPath[route.Path]; a != nil && route.source != "" {
		// Its headings are known without the cost of highlighting its code.
		d := c.site.articleDoc(a)
		ids = append(ids, d.title.id)
		for _, h := range d.headings {
			ids = append(ids, h.id)
		}
	} else if out := new(bytes.Buffer); route.Render(out) == nil {
		for _, match := range idAttribute.FindAllSubmatch(out.Bytes(), -1) {
			ids = append(ids, html.UnescapeString(string(match[1])))
		}
	}
	slices.Sort(ids)
	c.anchors[route.Path] = ids
	return ids
}
