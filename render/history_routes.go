package render

import (
	"bytes"

	"github.com/a-h/templ"

	"mcpdoc/model/export/protocoljson"
)

// historyRoutes adds the history, changes, compare and ID pages, and protocol.json.
func (s *Site) historyRoutes(routes []Route) []Route {
	for _, p := range s.project.Protocols {
		c, json := s.newChronicle(p), new(protocoljson.Writer)
		routes = append(routes,
			pageRoute(comparePath(p), func() templ.Component { return s.comparePage(c) }),
			pageRoute(idsPath(p), func() templ.Component { return s.idsPage(c) }),
		)
		for _, h := range c.histories() {
			routes = append(routes, pageRoute(h.path(p, nil), func() templ.Component { return s.historyPage(h) }))
		}
		for _, v := range p.Versions {
			routes = append(routes,
				pageRoute(changesPath(p, v), func() templ.Component { return s.changesPage(c, v) }),
				Route{Path: protocolJSONPath(p, v), write: func(out *bytes.Buffer) error {
					return json.Write(out, p, v, protocolSchemaFromJSON)
				}},
			)
		}
	}
	return fileRoutes(routes, "", "", map[string][]byte{protocolSchemaPath: protocoljson.Schema})
}
