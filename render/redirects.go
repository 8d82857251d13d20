package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
)

// redirectRoutes leads from "latest", from release names and from former names
// to the pages that they mean. A redirect never takes a page's place.
func (s *Site) redirectRoutes(routes []Route, p *model.Protocol) []Route {
	taken := takenPaths(p)
	add := func(from, to, title string) {
		if !taken[from] && s.library().byPath[from] == nil {
			taken[from] = true
			routes = append(routes, pageRoute(from, func() templ.Component { return s.redirectPage(title, to) }))
		}
	}
	add(releasePath(p, "latest"), versionPath(p, p.Latest()), versionTitle(p, p.Latest()))
	for _, v := range slices.Backward(p.Versions) {
		for _, name := range v.Names {
			add(releasePath(p, name), versionPath(p, v), versionTitle(p, v))
		}
	}
	addFormer := func(t target, slug string) {
		for _, v := range p.Versions {
			def := t.in(v)
			if def == nil || def.Name == def.Key {
				continue
			}
			for _, in := range []*model.Version{v, nil} {
				to := t.path(p, in)
				from := strings.TrimSuffix(to, slug+"/") + model.Slug(def.Name) + "/"
				// A name that has passed to something else leads there.
				if heir, ok := s.heirOf(p, t, def.Name); !ok || in != nil && heir.in(in) == nil {
					add(from, to, def.Title)
				}
			}
		}
	}
	for _, h := range p.Packets {
		addFormer(target{packet: h}, h.Slug)
	}
	for _, h := range p.Types {
		addFormer(target{typ: h}, h.Slug)
	}
	return routes
}

// takenPaths lists the paths just below a protocol that a release name could collide with.
func takenPaths(p *model.Protocol) map[string]bool {
	taken := map[string]bool{comparePath(p): true, idsPath(p): true, workbenchPath(p): true, versionsPath(p) + "/": true}
	for _, v := range p.Versions {
		taken[releasePath(p, strconv.Itoa(v.Number))] = true
	}
	return taken
}

// heirOf finds what is now published under a name that t once had.
func (s *Site) heirOf(p *model.Protocol, t target, name string) (target, bool) {
	if t.typ != nil {
		h := p.FindType(name)
		return target{typ: h}, h != nil
	}
	slug := model.Slug(name)
	for _, h := range s.packetsCalled(p, name) {
		if h.Slug == slug && h.State == t.packet.State && h.To == t.packet.To {
			return target{packet: h}, true
		}
	}
	return target{}, false
}
