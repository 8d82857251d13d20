package render

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/a-h/templ"
)

// Route is one file of the site.
type Route struct {
	// Path starts with "/", is not escaped and leaves out the base path. That
	// of a page ends with "/", apart from NotFoundPath.
	Path string
	// Source is the project's file that chose the path, if one did.
	Source string
	// Render appends the file's bytes to a buffer.
	Render func(*bytes.Buffer) error
}

// File is the route's slash-separated place in an output folder.
func (r Route) File() string {
	if strings.HasSuffix(r.Path, "/") {
		return r.Path[1:] + "index.html"
	}
	return r.Path[1:]
}

// pageRoute defers making the component until the page is asked for.
func pageRoute(path string, page func() templ.Component) Route {
	return Route{Path: path, Render: func(out *bytes.Buffer) error { return page().Render(context.Background(), out) }}
}

func jsonRoute(path string, value func() any) Route {
	return Route{Path: path, Render: func(out *bytes.Buffer) error { return json.NewEncoder(out).Encode(value()) }}
}

// appendRoute takes a function that appends the file to a slice.
func appendRoute(path string, appendTo func(dst []byte) []byte) Route {
	return Route{Path: path, Render: func(out *bytes.Buffer) error {
		_, err := out.Write(appendTo(out.AvailableBuffer()))
		return err
	}}
}

func fileRoute(path, source string, data []byte) Route {
	return Route{Path: path, Source: source, Render: func(out *bytes.Buffer) error {
		_, err := out.Write(data)
		return err
	}}
}

// fileRoutes publishes the files of a folder of the project in a folder of the site.
func fileRoutes(routes []Route, folder, sourceFolder string, files map[string][]byte) []Route {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		routes = append(routes, fileRoute(folder+name, sourceFolder+name, files[name]))
	}
	return routes
}
