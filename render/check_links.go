package render

import (
	"bytes"
	"cmp"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"mcpdoc/model/source"
	"mcpdoc/render/markdown"
)

// follower follows links as a reader would.
type follower struct {
	site    *Site
	routes  []Route
	byPath  map[string]*Route
	anchors map[string][]string // by path
}

func newFollower(s *Site, routes []Route) *follower {
	f := &follower{site: s, routes: routes, byPath: make(map[string]*Route, len(routes)), anchors: map[string][]string{}}
	for i := range routes {
		f.byPath[routes[i].Path] = &routes[i]
	}
	return f
}

// follow returns nil for a link that leads somewhere.
func (f *follower) follow(link markdown.Link) *markdown.Mistake {
	failure := &markdown.Mistake{Offset: link.Offset, Text: link.Written}
	route := cmp.Or(f.byPath[link.Path], f.byPath[link.Path+"/"])
	switch {
	case link.Path == "":
		failure.Message = "a description appears on several pages, so the link " + link.Written + " needs a path"
		failure.Suggestion = "link to a packet or a type as [Name]"
	case route == nil:
		failure.Message, failure.Suggestion = "the link "+link.Written+" leads nowhere", f.suggestPath(link.Path)
	case link.Anchor == "" || !strings.HasSuffix(route.Path, "/") || f.hasAnchor(route, link.Anchor):
		return nil
	default:
		failure.Message = route.Path + " has no anchor #" + link.Anchor
		failure.Suggestion = source.DidYouMean(link.Anchor, f.anchorsOf(route))
	}
	return failure
}

func (f *follower) suggestPath(missing string) string {
	if strings.HasPrefix(missing, "/..") {
		return "only files inside content/ are published"
	}
	if rest, ok := strings.CutPrefix(missing, f.site.Base()+"/"); ok && f.byPath["/"+rest] != nil {
		return "leave out the base path: /" + rest
	}
	// The same name in another folder, or a like name in this one.
	folder, name := path.Split(strings.TrimSuffix(missing, "/"))
	var neighbours []string
	for _, route := range f.routes {
		otherFolder, otherName := path.Split(strings.TrimSuffix(route.Path, "/"))
		if otherFolder == folder {
			neighbours = append(neighbours, otherName)
		} else if otherName == name && route.Source != "" {
			return "did you mean " + route.Path + "?"
		}
	}
	return cmp.Or(source.DidYouMean(name, neighbours), "nothing is published at "+missing)
}

func (f *follower) hasAnchor(route *Route, anchor string) bool {
	_, found := slices.BinarySearch(f.anchorsOf(route), anchor)
	return found
}

// Attributes are always quoted like this, and authors' quotes are escaped.
var idAttribute = regexp.MustCompile(` id="([^"]*)"`)

// anchorsOf lists the ids of a page, sorted.
func (f *follower) anchorsOf(route *Route) []string {
	ids, known := f.anchors[route.Path]
	if known {
		return ids
	}
	if a := f.site.library.At(route.Path); a != nil && route.Source != "" {
		// Its headings are known without the cost of highlighting its code.
		d := a.Doc()
		ids = append(ids, d.Title.ID)
		for _, h := range d.Headings {
			ids = append(ids, h.ID)
		}
	} else if out := new(bytes.Buffer); route.Render(out) == nil {
		for _, match := range idAttribute.FindAllSubmatch(out.Bytes(), -1) {
			ids = append(ids, html.UnescapeString(string(match[1])))
		}
	}
	slices.Sort(ids)
	f.anchors[route.Path] = ids
	return ids
}
