package render

import (
	"bytes"
	"compress/gzip"
	"errors"
	"slices"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/export/schema"
)

// encoderRoutes adds the workbench and the schemas that the encoder loads. A
// schema's address has no hash, so that no page has to wait for it to be made.
func (s *Site) encoderRoutes(routes []Route) []Route {
	for _, p := range s.project.Protocols {
		routes = append(routes,
			pageRoute(workbenchPath(p), func() templ.Component { return s.workbenchPage(p) }),
			Route{Path: schemaPath(p), write: func(out *bytes.Buffer) error { return writeSchema(out, p) }})
		if s.carrierSchema(p) == s.href(carrierPath(p)) {
			routes = append(routes, Route{Path: carrierPath(p), write: func(out *bytes.Buffer) error {
				carrier, err := s.project.Carrier()
				if err != nil {
					return err
				}
				return writeSchema(out, carrier)
			}})
		}
	}
	return routes
}

func writeSchema(out *bytes.Buffer, p *model.Protocol) error {
	w := gzip.NewWriter(out)
	_, err := w.Write(schema.Write(p))
	return errors.Join(err, w.Close())
}

// carrierSchema is the address of the schema whose plugin messages carry the
// channels of a protocol, or "" if there is none.
func (s *Site) carrierSchema(p *model.Protocol) string {
	switch java := s.protocolNamed("java"); {
	case !slices.ContainsFunc(p.States, func(state *model.State) bool { return state.Channel != "" }):
		return ""
	case java != nil && slices.ContainsFunc(java.Packets, func(h *model.PacketHistory) bool { return h.Name == "PluginMessage" }):
		return s.href(schemaPath(java))
	case s.project.Carrier != nil:
		return s.href(carrierPath(p))
	}
	return ""
}

func describeWorkbench(p *model.Protocol) page {
	return page{
		Title:       "Workbench · " + p.Title,
		Description: "Paste the bytes of any packet of " + p.Title + " to see what they mean, or why they fail.",
		Path:        workbenchPath(p), Protocol: p, Wide: true,
		Assets: []string{"example.css", "encoder/editor.css", "encoder/workbench.js"},
	}
}
