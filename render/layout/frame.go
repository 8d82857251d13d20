package layout

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/markup"
	"mcpdoc/render/urls"
)

// frame is what stands around one page. Most of it is shared with other pages,
// and is rendered once for them all.
type frame struct {
	*Layout
	page     Page
	versions []versionParts // of the page's protocol
}

// Frame puts a page's content, which it takes as children, in its surroundings.
func (l *Layout) Frame(page Page) templ.Component {
	f := &frame{l, page, l.partsOf(page.Protocol)}
	return f.document(&f.page)
}

func (f *frame) sharedHead() markup.Rendered {
	return f.heads.Get(strings.Join(f.page.Assets, " "), func() markup.Rendered { return markup.Prerender(f.head(f.page.Assets)) })
}

func (f *frame) sharedHeader() markup.Rendered {
	return f.headerHTML.Get(func() markup.Rendered { return markup.Prerender(f.header()) })
}

// sharedMenu has the latest version for a page that belongs to none, until the
// theme learns which one the reader last chose.
func (f *frame) sharedMenu() markup.Rendered {
	p := f.page.Protocol
	if p == nil {
		return f.siteMenu.Get(func() markup.Rendered { return markup.Prerender(f.menu(nil, nil)) })
	}
	v := cmp.Or(f.page.Version, p.Latest())
	return f.versions[v.Index].menu.Get(func() markup.Rendered { return markup.Prerender(f.menu(p, v)) })
}

func (f *frame) sharedPicked() markup.Rendered {
	v := f.page.Version
	return f.versions[v.Index].picked.Get(func() markup.Rendered { return markup.Prerender(pickedVersion(v)) })
}

func (f *frame) tabTitle() string {
	if strings.Contains(f.page.Title, f.Title) {
		return f.page.Title
	}
	return f.page.Title + " · " + f.Title
}

// hasTrail is false for a protocol's overview, and for the pages at the top of the site.
func (f *frame) hasTrail() bool {
	return len(f.page.Crumbs) > 0 || f.page.Protocol != nil && f.page.Path != urls.Protocol(f.page.Protocol)
}

// versionsOfSubject tells the version picker, as JSON, which versions have the page's subject.
func (f *frame) versionsOfSubject() string {
	return f.presence.Get(f.page.Subject, func() string {
		runs, _ := json.Marshal(f.page.Subject.Presence(f.page.Protocol)) // numbers always encode
		return string(runs)
	})
}

// below is the part of the page's path that follows its version.
func (f *frame) below() string {
	return strings.TrimPrefix(f.page.Path, f.versions[f.page.Version.Index].path)
}

// inVersion is the address of the same page in another version or, where its
// subject is absent there, of its history.
func (f *frame) inVersion(v *model.Version) string {
	if !f.page.existsIn(v) {
		return f.allVersions()
	}
	return f.Href(f.versions[v.Index].path + f.below())
}

// allVersions is the address of a page that links to this one in every version.
func (f *frame) allVersions() string {
	if f.page.Subject.IsZero() {
		return f.Href(urls.Protocol(f.page.Protocol) + "#" + urls.VersionsID)
	}
	return f.Href(urls.Protocol(f.page.Protocol) + f.below())
}

// linkTo leads to the same page in a version that has it.
func (f *frame) linkTo(v *model.Version, aside string) markup.Anchor {
	return markup.Anchor{Href: f.inVersion(v), Text: f.versions[v.Index].caption, Aside: aside}
}
