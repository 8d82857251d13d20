package render

import (
	"bytes"

	"github.com/a-h/templ"

	"mcpdoc/model/diff"
	"mcpdoc/render/protocoljson"
)

// historyState is what the history pages of a site share.
type historyState struct {
	differ  diff.Differ
	json    protocoljson.Writer
	samples memo[sampleKey, *drawnSample]
}

// historyRoutes adds the history, changes, compare and ID pages, and protocol.json.
func (s *Site) historyRoutes(routes []Route) []Route {
	for _, p := range s.project.Protocols {
		routes = append(routes,
			pageRoute(comparePath(p), func() templ.Component { return s.comparePage(p) }),
			pageRoute(idsPath(p), func() templ.Component { return s.idsPage(p) }),
		)
		for _, h := range s.histories(p) {
			routes = append(routes, pageRoute(h.path(p, nil), func() templ.Component { return s.historyPage(h) }))
		}
		for _, v := range p.Versions {
			routes = append(routes,
				pageRoute(changesPath(p, v), func() templ.Component { return s.changesPage(p, v) }),
				Route{Path: protocolJSONPath(p, v), write: func(out *bytes.Buffer) error {
					return s.history.json.Write(out, p, v, protocolSchemaFromJSON)
				}},
			)
		}
	}
	return fileRoutes(routes, "", "", map[string][]byte{protocolSchemaPath: protocoljson.Schema})
}
