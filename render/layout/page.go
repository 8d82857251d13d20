package layout

import (
	"mcpdoc/model"
	"mcpdoc/render/markdown"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Page is what the layout needs to know.
type Page struct {
	Title       string      // for the tab and for link previews; the body has its own h1
	Description string      // plain text, for link previews
	Path        string      // the page's own, escaped
	Crumbs      []urls.Link // what lies between the protocol or version and this page
	Assets      []string    // further .css and .js files of the theme
	Protocol    *model.Protocol
	Version     *model.Version // with a Protocol: the page belongs to one version
	Subject     subject.Ref    // the packet, type or registry that the page is about, if any
	Source      string         // the project's file behind the page, for the edit link
	Wide        bool           // no sidebar, and the full width of the window

	Section []urls.Link        // the pages beside this one, for the sidebar
	Outline []markdown.Heading // its table of contents
}

func (pg *Page) frameClass() string {
	switch {
	case pg.Wide:
		return "frame wide"
	case pg.Protocol == nil && len(pg.Section) < 2:
		return "frame alone"
	}
	return "frame"
}

// existsIn reports whether a version has the same page.
func (pg *Page) existsIn(v *model.Version) bool { return pg.Subject.IsZero() || pg.Subject.Has(v) }

// neighbour is the nearest version in a direction that has the page, or nil.
func (pg *Page) neighbour(step int) *model.Version {
	versions := pg.Protocol.Versions
	for i := pg.Version.Index + step; 0 <= i && i < len(versions); i += step {
		if pg.existsIn(versions[i]) {
			return versions[i]
		}
	}
	return nil
}
