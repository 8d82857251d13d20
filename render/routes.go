package render

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

// Route is one file of the site.
type Route struct {
	// Path starts with "/", is not escaped and leaves out the base path. That
	// of a page ends with "/", apart from NotFoundPath.
	Path string

	write  func(*bytes.Buffer) error
	source string // the project's file that chose the path, if one did
}

// Render appends the file's bytes to a buffer.
func (r Route) Render(out *bytes.Buffer) error { return r.write(out) }

// File is the route's slash-separated place in an output folder.
func (r Route) File() string {
	if strings.HasSuffix(r.Path, "/") {
		return r.Path[1:] + "index.html"
	}
	return r.Path[1:]
}

// Routes lists every file of the site, in a fixed order. No two share a path
// unless Check says so.
func (s *Site) Routes() []Route {
	count := 0
	for _, p := range s.project.Protocols {
		count += len(p.Packets) + len(p.Types)
		for _, v := range p.Versions {
			count += len(v.Packets) + len(v.Types)
		}
	}
	routes := append(make([]Route, 0, count+count/8),
		pageRoute("/", s.homePage),
		pageRoute(NotFoundPath, s.notFoundPage),
		pageRoute(builtinsPath, s.builtinsPage),
		jsonRoute(searchPath, s.searchIndex),
	)
	for _, b := range builtin.All() {
		routes = append(routes, pageRoute(builtinPath(b.Name), func() templ.Component { return s.builtinPage(b) }))
	}
	// A few of these are slow, and at the end would keep one core busy alone.
	routes = s.encoderRoutes(routes)
	for _, a := range s.library().all {
		if s.library().hasOwnPage(a) {
			route := pageRoute(a.path, func() templ.Component { return s.articlePage(a) })
			route.source = a.file.Name
			routes = append(routes, route)
		}
	}
	// These need the most memory, so they go before the other pages fill the caches.
	routes = s.historyRoutes(routes)
	for _, p := range s.project.Protocols {
		routes = s.protocolRoutes(routes, p)
	}
	routes = s.sitemapRoutes(routes)
	for _, p := range s.project.Protocols {
		routes = s.redirectRoutes(routes, p)
	}
	routes = fileRoutes(routes, s.assets, "themes/", s.project.Theme)
	return fileRoutes(routes, "/", "content/", s.project.Files)
}

func (s *Site) protocolRoutes(routes []Route, p *model.Protocol) []Route {
	routes = append(routes,
		pageRoute(protocolPath(p), func() templ.Component { return s.protocolPage(p) }),
		jsonRoute(versionsPath(p), func() any { return versionList(p) }),
	)
	for _, v := range p.Versions {
		routes = append(routes,
			pageRoute(versionPath(p, v), func() templ.Component { return s.versionPage(p, v) }),
			pageRoute(typesPath(p, v), func() templ.Component { return s.typesPage(p, v) }),
			jsonRoute(sidebarPath(p, v), func() any { return sidebarList(v) }),
		)
	}
	// A subject's pages are much alike, so they go together while its parts are at hand.
	for _, h := range p.Packets {
		s := s.forSubject()
		for _, packet := range h.In {
			if packet != nil {
				routes = append(routes, Route{Path: packetPath(p, packet.Version, h), write: func(out *bytes.Buffer) error {
					return s.packetPage(p, packet).Render(context.Background(), out)
				}})
			}
		}
	}
	for _, h := range p.Types {
		s := s.forSubject()
		for i, def := range h.In {
			if v := p.Versions[i]; def != nil {
				routes = append(routes, Route{Path: typePath(p, v, h), write: func(out *bytes.Buffer) error {
					return s.typePage(p, v, def).Render(context.Background(), out)
				}})
			}
		}
	}
	return routes
}

// pageRoute defers making the component until the page is asked for.
func pageRoute(path string, page func() templ.Component) Route {
	return Route{Path: path, write: func(out *bytes.Buffer) error { return page().Render(context.Background(), out) }}
}

func jsonRoute(path string, value func() any) Route {
	return Route{Path: path, write: func(out *bytes.Buffer) error { return json.NewEncoder(out).Encode(value()) }}
}

func fileRoutes(routes []Route, folder, sourceFolder string, files map[string][]byte) []Route {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		routes = append(routes, Route{Path: folder + name, source: sourceFolder + name, write: func(out *bytes.Buffer) error {
			_, err := out.Write(files[name])
			return err
		}})
	}
	return routes
}
