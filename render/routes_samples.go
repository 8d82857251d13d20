package render

import (
	"bytes"
	"sync"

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
	library := sync.OnceValue(func() *javasample.Library { return libraries.Make(v) })
	for _, api := range javasample.APIs {
		routes = append(routes, appendRoute(samples.LibraryPath(p, v, api), func(dst []byte) []byte { return library().AppendCode(dst, api) }))
	}
	return routes
}

func nettyRoute(p *model.Protocol, packet *model.PacketHistory, shared *samples.Packet) Route {
	return Route{Path: urls.NettySamples(p, packet), Render: func(out *bytes.Buffer) error { return shared.WriteNetty(out, packet) }}
}
