// Package layout draws what stands around every page: the head, the header, the
// sidebar, the breadcrumbs and the version picker.
//
// Nothing that every page repeats may grow with the site. So the lists of versions
// and packets are files that the theme loads, and a page itself links only to its
// neighbours and to the pages that list the rest.
package layout

import (
	"mcpdoc/model"
	"mcpdoc/render/caption"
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

	headerHTML memo.Value[markup.Rendered]
	heads      memo.Map[string, markup.Rendered] // by their assets
	siteMenu   memo.Value[markup.Rendered]       // for the pages that belong to no protocol
	protocols  memo.Map[*model.Protocol, []versionParts]
	subjects   memo.Map[*model.Protocol, map[string]subject.Ref] // by the path below their version
	presence   memo.Map[subject.Ref, string]
}

// versionParts is the pieces of the frame that depend only on a version.
type versionParts struct {
	path, caption string
	menu, picked  memo.Value[markup.Rendered]
}

// partsOf returns those of each version of a protocol, by its index. That of no protocol is nil.
func (l *Layout) partsOf(p *model.Protocol) []versionParts {
	if p == nil {
		return nil
	}
	return l.protocols.Get(p, func() []versionParts {
		parts := make([]versionParts, len(p.Versions))
		for i, v := range p.Versions {
			parts[i].path, parts[i].caption = urls.Version(p, v), caption.Version(v)
		}
		return parts
	})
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
