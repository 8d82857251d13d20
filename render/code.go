package render

import (
	"bytes"

	"mcpdoc/model"
	"mcpdoc/render/samples"
	"mcpdoc/render/samples/javasample"
	"mcpdoc/render/urls"
)

// sharedCodeRoutes adds the files that hold the types of a version's long samples.
func sharedCodeRoutes(routes []Route, libraries *samples.Libraries, p *model.Protocol, v *model.Version) []Route {
	if !libraries.Has(v) {
		return routes
	}
	for _, api := range javasample.APIs {
		routes = append(routes, Route{Path: samples.LibraryPath(p, v, api), write: func(out *bytes.Buffer) error {
			_, err := out.WriteString(libraries.Of(v).Code(api))
			return err
		}})
	}
	return routes
}

func nettyRoute(p *model.Protocol, packet *model.PacketHistory, shared *samples.Packet) Route {
	return Route{Path: urls.NettySamples(p, packet), write: func(out *bytes.Buffer) error { return shared.WriteNetty(out, packet) }}
}
