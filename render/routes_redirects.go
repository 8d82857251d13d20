package render

import (
	"path"
	"slices"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/caption"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// redirectRoutes leads from "latest", from release names and from former names
// to the pages that they mean. A redirect never takes a page's place.
func (s *Site) redirectRoutes(routes []Route, p *model.Protocol, versions []*model.Version) []Route {
	taken := takenPaths(p)
	add := func(from, to, title string) {
		if !taken[from] && s.library.At(from) == nil {
			taken[from] = true
			routes = append(routes, pageRoute(from, func() templ.Component { return s.layout.Redirect(title, to) }))
		}
	}
	add(urls.Release(p, "latest"), urls.Version(p, p.Latest()), caption.ProtocolVersion(p, p.Latest()))
	for _, v := range slices.Backward(p.Versions) {
		for _, name := range v.Names {
			add(urls.Release(p, name), urls.Version(p, v), caption.ProtocolVersion(p, v))
		}
	}
	subjects, byPath := subject.All(p), map[string]subject.Ref{}
	for _, ref := range subjects {
		byPath[urls.Below(ref)] = ref
	}
	for _, ref := range subjects {
		for _, v := range versions {
			def := ref.In(v)
			if def == nil || def.Name == def.Key {
				continue
			}
			// A name that has passed to something else leads there.
			former := path.Join(urls.Below(ref), "..", model.Slug(def.Name)) + "/"
			heir, inherited := byPath[former]
			if !inherited || heir.In(v) == nil {
				add(urls.Version(p, v)+former, urls.Subject(p, v, ref), def.Title)
			}
			if !inherited {
				add(urls.Protocol(p)+former, urls.Subject(p, nil, ref), def.Title)
			}
		}
	}
	return routes
}

// takenPaths lists the paths just below a protocol that a release name could collide with.
func takenPaths(p *model.Protocol) map[string]bool {
	taken := map[string]bool{urls.Compare(p): true, urls.IDs(p): true, urls.Workbench(p): true, urls.VersionList(p) + "/": true}
	for _, v := range p.Versions {
		taken[urls.Release(p, v.Key())] = true
	}
	return taken
}
