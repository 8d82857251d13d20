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

// extent is the part of a protocol whose routes are wanted.
type extent struct {
	versions []*model.Version
	// spanning is set for the routes that lie in no version's folder, such as a packet's history.
	spanning bool
}

// extentOf is the folder of one version or, for nil, all of a protocol.
func extentOf(only *model.Version, p *model.Protocol) extent {
	if only == nil {
		return extent{p.Versions, true}
	}
	return extent{[]*model.Version{only}, false}
}

// withVariants adds each mod as it is on older versions of the game. Those have all
// the pages of a protocol, but only the mod's own pages lead to them.
func withVariants(protocols []*model.Protocol) (all []*model.Protocol) {
	for _, p := range protocols {
		all = append(append(all, p), p.Variants...)
	}
	return all
}

// routes may leave out what lies outside the folder of only, unless that is nil.
//
// The order is that of a build, which lets go of each route once its file is written.
// So routes that share a cache stand together, and nothing else holds that cache.
func (s *Site) routes(protocols []*model.Protocol, only *model.Version) []Route {
	routes := s.commonRoutes()
	for _, p := range protocols {
		wanted := extentOf(only, p)
		routes = s.encoderRoutes(routes, p)
		routes = meaningRoutes(routes, p, wanted.versions)
		routes = s.historyRoutes(routes, p, wanted)
		routes = exportRoutes(routes, p, wanted.versions)
		routes = s.referenceRoutes(routes, p, wanted)
	}
	routes = s.sitemapRoutes(routes)
	for _, p := range s.project.omitted {
		routes = append(routes, pageRoute(urls.Protocol(p), func() templ.Component { return s.omittedPage(p) }))
	}
	for _, p := range protocols {
		routes = s.redirectRoutes(routes, p, extentOf(only, p).versions)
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
	return routes
}

// historyRoutes adds the pages that compare versions, which share their comparisons.
func (s *Site) historyRoutes(routes []Route, p *model.Protocol, wanted extent) []Route {
	chronicle := history.New(s.layout, s.texts, p)
	routes = s.registryRoutes(routes, p, wanted, chronicle)
	if wanted.spanning {
		// Types go first, as a packet is compared through them, and the pages that sum up go last.
		for _, ref := range slices.Backward(subject.All(p)) {
			routes = append(routes, pageRoute(urls.Subject(p, nil, ref), func() templ.Component { return chronicle.Page(ref) }))
		}
		routes = append(routes, pageRoute(urls.Compare(p), chronicle.ComparePage), pageRoute(urls.IDs(p), chronicle.IDsPage))
		routes = s.legendRoutes(routes, p, chronicle)
	}
	for _, v := range wanted.versions {
		routes = append(routes, pageRoute(urls.Changes(p, v), func() templ.Component { return chronicle.ChangesPage(v) }))
	}
	return routes
}

// exportRoutes adds each version's protocol.json.
func exportRoutes(routes []Route, p *model.Protocol, versions []*model.Version) []Route {
	export := new(protocoljson.Writer)
	for _, v := range versions {
		routes = append(routes, Route{Path: urls.ProtocolJSON(p, v), Render: func(out *bytes.Buffer) error {
			return export.Write(out, p, v, urls.ProtocolSchemaFromJSON)
		}})
	}
	return routes
}

// referenceRoutes adds the pages of packets and types, and the lists of them.
// These share the protocol's long samples and compiled layouts.
func (s *Site) referenceRoutes(routes []Route, p *model.Protocol, wanted extent) []Route {
	pages := reference.New(s.layout, s.texts, s.encoder)
	routes = append(routes,
		pageRoute(urls.Protocol(p), func() templ.Component { return s.protocolPage(p) }),
		jsonRoute(urls.VersionList(p), func() any { return layout.VersionList(p) }),
	)
	count := len(p.Packets)
	for _, v := range wanted.versions {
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
		for _, v := range wanted.versions {
			if ref.In(v) != nil {
				routes = append(routes, pageRoute(urls.Subject(p, v, ref), func() templ.Component { return shared.Page(v) }))
			}
		}
		if ref.Packet != nil && wanted.spanning {
			routes = append(routes, nettyRoute(p, ref.Packet, shared.Samples))
		}
	}
	return routes
}
