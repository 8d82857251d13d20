package render

import (
	"bytes"
	"slices"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/export/protocoljson"
	"mcpdoc/render/encoder"
	"mcpdoc/render/history"
	"mcpdoc/render/layout"
	"mcpdoc/render/reference"
	"mcpdoc/render/search"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Routes lists every file of the site, in a fixed order. An author's file may
// claim the path of another, which is for the caller to find.
func (s *Site) Routes() []Route { return s.routes(withVariants(s.project.Protocols), nil) }

// versionsOr returns one version or, for nil, all those of a protocol.
func versionsOr(only *model.Version, p *model.Protocol) []*model.Version {
	if only == nil {
		return p.Versions
	}
	return []*model.Version{only}
}

// withVariants adds each mod as it is on older versions of the game. Those have all
// the pages of a protocol, but only the mod's own pages lead to them.
func withVariants(protocols []*model.Protocol) (all []*model.Protocol) {
	for _, p := range protocols {
		all = append(append(all, p), p.Variants...)
	}
	return all
}

// routes may leave out what lies in other versions than only, unless that is nil.
//
// The order is that of a build, which lets go of each route once its file is written.
// So routes that share a cache stand together, and nothing else holds that cache.
func (s *Site) routes(protocols []*model.Protocol, only *model.Version) []Route {
	routes := s.commonRoutes()
	for _, p := range protocols {
		routes = s.encoderRoutes(routes, p)
		routes = s.historyRoutes(routes, p)
		routes = exportRoutes(routes, p)
		routes = s.referenceRoutes(routes, p, versionsOr(only, p))
	}
	routes = s.sitemapRoutes(routes)
	for _, p := range s.project.omitted {
		routes = append(routes, pageRoute(urls.Protocol(p), func() templ.Component { return s.omittedPage(p) }))
	}
	for _, p := range protocols {
		routes = s.redirectRoutes(routes, p, versionsOr(only, p))
	}
	routes = fileRoutes(routes, s.layout.ThemePath, "themes/", s.encoder.WithoutUnused(s.project.Theme))
	return fileRoutes(routes, "/", "content/", s.project.Files)
}

// commonRoutes lists what belongs to no protocol, and the pages of content/.
func (s *Site) commonRoutes() []Route {
	routes := []Route{
		pageRoute("/", s.homePage),
		pageRoute(urls.NotFound, s.notFoundPage),
		pageRoute(urls.Builtins, s.reference.BuiltinsPage),
		jsonRoute(urls.SearchIndex, func() any { return search.Index(s.project.Protocols, s.library) }),
		fileRoute(urls.ProtocolSchema, "", protocoljson.Schema),
	}
	for _, b := range builtin.All() {
		routes = append(routes, pageRoute(urls.Builtin(b.Name), func() templ.Component { return s.reference.BuiltinPage(b) }))
	}
	for _, a := range s.library.All {
		if s.library.HasOwnPage(a) {
			route := pageRoute(a.Path, func() templ.Component { return s.library.Page(a) })
			route.Source = a.File.Name
			routes = append(routes, route)
		}
	}
	return routes
}

// encoderRoutes adds the workbench and the schemas that the encoder loads. A
// schema's address has no hash, so that no page has to wait for it to be made.
func (s *Site) encoderRoutes(routes []Route, p *model.Protocol) []Route {
	routes = append(routes, pageRoute(urls.Workbench(p), func() templ.Component { return s.encoder.Workbench(p) }))
	if p.VariantOf == nil {
		routes = append(routes, Route{Path: urls.Schema(p), Render: func(out *bytes.Buffer) error { return encoder.WriteSchema(out, p) }})
	}
	if s.encoder.NeedsCarrier(p) {
		routes = append(routes, Route{Path: urls.Carrier(p), Render: s.encoder.WriteCarrier})
	}
	return meaningRoutes(routes, p)
}

// historyRoutes adds the pages that compare versions, which share their comparisons.
func (s *Site) historyRoutes(routes []Route, p *model.Protocol) []Route {
	chronicle := history.New(s.layout, s.texts, p)
	routes = s.registryRoutes(routes, p, chronicle)
	// Types go first, as a packet is compared through them, and the pages that sum up go last.
	for _, ref := range slices.Backward(subject.All(p)) {
		routes = append(routes, pageRoute(urls.Subject(p, nil, ref), func() templ.Component { return chronicle.Page(ref) }))
	}
	routes = append(routes, pageRoute(urls.Compare(p), chronicle.ComparePage), pageRoute(urls.IDs(p), chronicle.IDsPage))
	for _, v := range p.Versions {
		routes = append(routes, pageRoute(urls.Changes(p, v), func() templ.Component { return chronicle.ChangesPage(v) }))
	}
	return s.legendRoutes(routes, p, chronicle)
}

// exportRoutes adds each version's protocol.json.
func exportRoutes(routes []Route, p *model.Protocol) []Route {
	export := new(protocoljson.Writer)
	for _, v := range p.Versions {
		routes = append(routes, Route{Path: urls.ProtocolJSON(p, v), Render: func(out *bytes.Buffer) error {
			return export.Write(out, p, v, urls.ProtocolSchemaFromJSON)
		}})
	}
	return routes
}

// referenceRoutes adds the pages of packets and types, and the lists of them.
// These share the protocol's long samples and compiled layouts.
func (s *Site) referenceRoutes(routes []Route, p *model.Protocol, versions []*model.Version) []Route {
	pages := reference.New(s.layout, s.texts, s.encoder)
	routes = append(routes,
		pageRoute(urls.Protocol(p), func() templ.Component { return s.protocolPage(p) }),
		jsonRoute(urls.VersionList(p), func() any { return layout.VersionList(p) }),
	)
	count := len(p.Packets)
	for _, v := range versions {
		count += len(v.Packets) + len(v.Types)
		routes = append(routes,
			pageRoute(urls.Version(p, v), func() templ.Component { return pages.VersionPage(p, v) }),
			pageRoute(urls.Types(p, v), func() templ.Component { return pages.TypesPage(p, v) }),
			jsonRoute(urls.Sidebar(p, v), func() any { return layout.Sidebar(v) }),
		)
		routes = sharedCodeRoutes(routes, &pages.Libraries, p, v)
	}
	routes = slices.Grow(routes, count)
	for _, ref := range subject.All(p) {
		shared := pages.Of(p, ref)
		for _, v := range versions {
			if ref.In(v) != nil {
				routes = append(routes, pageRoute(urls.Subject(p, v, ref), func() templ.Component { return shared.Page(v) }))
			}
		}
		if ref.Packet != nil {
			routes = append(routes, nettyRoute(p, ref.Packet, shared.Samples))
		}
	}
	return routes
}
