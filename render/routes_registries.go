package render

import (
	"bytes"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/export/tables"
	"mcpdoc/render/encoder"
	"mcpdoc/render/history"
	"mcpdoc/render/registries"
	"mcpdoc/render/search"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// meaningRoutes adds the files from which the encoder, and any tool, learns what numbers mean.
func meaningRoutes(routes []Route, p *model.Protocol, versions []*model.Version) []Route {
	if p.Legends != nil {
		routes = append(routes, Route{Path: urls.LegendData(p), Render: func(out *bytes.Buffer) error { return encoder.WriteLegends(out, p) }})
	}
	for _, r := range p.Registries.All() {
		for _, v := range versions {
			listing := r.In[v.Index]
			if listing == nil || listing.Table == nil || tables.Home(p, r, v) != v {
				continue
			}
			routes = append(routes, appendRoute(urls.RegistryTable(p, r, v), func(dst []byte) []byte { return tables.Append(dst, listing.Table()) }))
		}
	}
	return routes
}

// registryRoutes adds each registry's history, its page in each version, and what their scripts load.
func (s *Site) registryRoutes(routes []Route, p *model.Protocol, wanted extent, chronicle *history.Chronicle) []Route {
	if p.Registries == nil {
		return routes
	}
	pages := registries.New(s.layout, s.texts, p)
	routes = append(routes, jsonRoute(urls.EntryNames(p), func() any { return search.EntryNames(p) }))
	for _, v := range wanted.versions {
		routes = append(routes, pageRoute(urls.Registries(p, v), func() templ.Component { return pages.ListPage(v) }))
	}
	for _, r := range p.Registries.All() {
		if wanted.spanning {
			routes = registryHistoryRoutes(routes, p, r, chronicle)
		}
		for _, v := range wanted.versions {
			if ref := subject.OfRegistry(r); ref.Has(v) {
				routes = append(routes, pageRoute(urls.Subject(p, v, ref), func() templ.Component { return pages.Page(r, v) }))
			}
		}
	}
	return routes
}

func registryHistoryRoutes(routes []Route, p *model.Protocol, r *model.Registry, chronicle *history.Chronicle) []Route {
	page := pageRoute(urls.Subject(p, nil, subject.OfRegistry(r)), func() templ.Component { return chronicle.RegistryPage(r) })
	page.Source = r.Declared.File // the project chose the name, so a clash is reported there
	routes = append(routes, page, jsonRoute(urls.RegistryLedger(p, r), func() any { return registries.NewLedger(p, r) }))
	for _, listing := range chronicle.PairedTables(r) {
		routes = append(routes, appendRoute(urls.RegistryRuns(p, r, listing), func(dst []byte) []byte { return chronicle.AppendRunsFrom(dst, r, listing) }))
	}
	return routes
}
