package render

import (
	"bytes"

	"mcpdoc/model"
	"mcpdoc/model/export/tables"
	"mcpdoc/render/encoder"
	"mcpdoc/render/urls"
)

// meaningRoutes adds the files from which the encoder, and any tool, learns what numbers mean.
func meaningRoutes(routes []Route, p *model.Protocol) []Route {
	if p.Legends != nil {
		routes = append(routes, Route{Path: urls.LegendData(p), write: func(out *bytes.Buffer) error { return encoder.WriteLegends(out, p) }})
	}
	for _, r := range p.Registries.All() {
		for _, v := range p.Versions {
			listing := r.In[v.Index]
			if listing == nil || listing.Table == nil || tables.Home(p, r, v) != v {
				continue
			}
			routes = append(routes, Route{Path: urls.RegistryTable(p, r, v), Source: r.Declared.File, write: func(out *bytes.Buffer) error {
				_, err := out.Write(tables.Append(out.AvailableBuffer(), listing.Table()))
				return err
			}})
		}
	}
	return routes
}
