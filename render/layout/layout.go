// Package layout draws what stands around every page: the head, the header, the
// sidebar, the breadcrumbs and the version picker.
//
// Nothing that every page repeats may grow with the site. So the lists of versions
// and packets are files that the theme loads, and a page itself links only to its
// neighbours and to the pages that list the rest.
package layout

import (
	"encoding/json"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/markup"
	"mcpdoc/render/memo"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Layout frames the pages of a site. It is safe for concurrent use.
type Layout struct {
	*urls.Root
	Title       string
	Repository  string            // where the sources are browsed; see urls.Edit
	Theme       map[string][]byte // by path below its folder
	LiveReload  bool
	HeaderLinks func() []urls.Link

	parts    memo.Map[partKey, templ.Component]
	subjects memo.Map[*model.Protocol, map[string]subject.Ref] // by the path below their version
	presence memo.Map[subject.Ref, string]
}

// partKey names a piece of the frame, and all that it depends on.
type partKey struct {
	name     string
	protocol *model.Protocol
	version  *model.Version
}

// shared renders a piece of the frame once for all the pages that have it.
func (l *Layout) shared(key partKey, component func() templ.Component) templ.Component {
	return l.parts.Get(key, func() templ.Component { return markup.Prerender(component()) })
}

// versionsOf tells the version picker, as JSON, which versions have a page's subject.
func (l *Layout) versionsOf(pg *Page) string {
	return l.presence.Get(pg.Subject, func() string {
		runs, _ := json.Marshal(pg.Subject.Presence(pg.Protocol)) // numbers always encode
		return string(runs)
	})
}

func (l *Layout) tabTitle(pg *Page) string {
	if strings.Contains(pg.Title, l.Title) {
		return pg.Title
	}
	return pg.Title + " · " + l.Title
}

func (l *Layout) logo() string {
	if l.hasAsset("logo.png") {
		return l.Asset("logo.png")
	}
	return l.Asset("logo.svg")
}

func (l *Layout) hasAsset(name string) bool {
	_, ok := l.Theme[name]
	return ok
}
