package render

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"

	"mcpdoc/render/urls"
)

// maxSitemapURLs is the sitemap protocol's limit for one file.
const maxSitemapURLs = 50_000

// sitemapRoutes adds a sitemap of the pages among the routes so far. Its
// addresses must be absolute, so a site that knows no host has none.
func (s *Site) sitemapRoutes(routes []Route) []Route {
	if _, own := s.project.Files[urls.Sitemap[1:]]; own || s.layout.Origin == "" {
		return routes
	}
	if len(routes) <= maxSitemapURLs {
		return append(routes, s.sitemap(urls.Sitemap, "urlset", "url", routes, "/"))
	}
	var parts []Route
	for chunk := range slices.Chunk(routes, maxSitemapURLs) {
		parts = append(parts, s.sitemap(urls.SitemapPart(len(parts)+1), "urlset", "url", chunk, "/"))
	}
	return append(append(routes, parts...), s.sitemap(urls.Sitemap, "sitemapindex", "sitemap", parts, ".xml"))
}

// sitemap lists the routes whose paths have a suffix.
func (s *Site) sitemap(path, root, element string, routes []Route, suffix string) Route {
	// To keep the routes themselves would keep all that their pages have cached.
	var paths []string
	for _, route := range routes {
		if strings.HasSuffix(route.Path, suffix) {
			paths = append(paths, route.Path)
		}
	}
	return Route{Path: path, Render: func(out *bytes.Buffer) error {
		out.WriteString(xml.Header + "<" + root + ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
		for _, listed := range paths {
			out.WriteString("<" + element + "><loc>")
			if err := xml.EscapeText(out, []byte(s.layout.Origin+s.layout.Href(urls.Escape(listed)))); err != nil {
				return err
			}
			out.WriteString("</loc></" + element + ">\n")
		}
		out.WriteString("</" + root + ">\n")
		return nil
	}}
}
