package render

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// Every address is made in this file. A path is a Route.Path; Site.href turns
// one into a link.

// The paths that a host or a server must know.
const (
	NotFoundPath   = "/404.html"
	LiveReloadPath = "/_live/reload.js"
	AssetsPath     = "/_assets/" // a file below it never changes, so it may be cached for ever
)

const (
	builtinsPath = "/types/"
	searchPath   = "/search.json"
	sitemapPath  = "/sitemap.xml"
)

func protocolPath(p *model.Protocol) string  { return "/" + p.Name + "/" }
func comparePath(p *model.Protocol) string   { return "/" + p.Name + "/compare/" }
func idsPath(p *model.Protocol) string       { return "/" + p.Name + "/ids/" }
func workbenchPath(p *model.Protocol) string { return "/" + p.Name + "/workbench/" }
func versionsPath(p *model.Protocol) string  { return "/" + p.Name + "/versions.json" }
func schemaPath(p *model.Protocol) string    { return "/" + p.Name + "/layouts.gz" }
func carrierPath(p *model.Protocol) string   { return "/" + p.Name + "/carrier.gz" }
func builtinPath(name string) string         { return builtinsPath + strings.ToLower(name) + "/" }

// versionPath is the protocol's own path when there is no version, and so the
// paths that are built on it lead to history pages.
func versionPath(p *model.Protocol, v *model.Version) string { return pathIn(p, v, target{}) }

// pathIn joins a version's path and a target's in one step, as each page has many.
func pathIn(p *model.Protocol, v *model.Version, t target) string {
	path := append(append(append(make([]byte, 0, 128), '/'), p.Name...), '/')
	if v != nil {
		path = append(strconv.AppendInt(path, int64(v.Number), 10), '/')
	}
	return string(t.appendBelow(path))
}

func releasePath(p *model.Protocol, name string) string {
	return protocolPath(p) + tidyPath(name) + "/"
}

func changesPath(p *model.Protocol, v *model.Version) string { return versionPath(p, v) + "changes/" }
func typesPath(p *model.Protocol, v *model.Version) string   { return versionPath(p, v) + "types/" }
func sidebarPath(p *model.Protocol, v *model.Version) string {
	return versionPath(p, v) + "packets.json"
}

func protocolJSONPath(p *model.Protocol, v *model.Version) string {
	return versionPath(p, v) + "protocol.json"
}

// below is the path of a packet or a type below its version.
func (t target) below() string { return string(t.appendBelow(make([]byte, 0, 128))) }

func (t target) appendBelow(path []byte) []byte {
	switch {
	case t.typ != nil:
		return append(append(append(path, "types/"...), t.typ.Slug...), '/')
	case t.packet != nil:
		return append(append(path, t.packet.Path()...), '/')
	}
	return path
}

func packetPath(p *model.Protocol, v *model.Version, h *model.PacketHistory) string {
	return pathIn(p, v, target{packet: h})
}

func typePath(p *model.Protocol, v *model.Version, h *model.TypeHistory) string {
	return pathIn(p, v, target{typ: h})
}

func typeHistoryPath(p *model.Protocol, h *model.TypeHistory) string { return typePath(p, nil, h) }

// The JSON Schema of protocol.json, and the way to it from there under any base path.
const (
	protocolSchemaPath     = "/protocol.schema.json"
	protocolSchemaFromJSON = "../.." + protocolSchemaPath
)

// stepAnchor is where a history page shows what a version changed.
func stepAnchor(v *model.Version) string { return "v" + strconv.Itoa(v.Number) }

// articlePath is where a Markdown file of content/ is published.
func articlePath(name string) string {
	name = tidyPath("/" + name)
	return strings.TrimSuffix(strings.TrimSuffix(name, ".md"), "/index") + "/"
}

func tidyPath(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "-") }

func sitemapPartPath(n int) string { return "/sitemap-" + strconv.Itoa(n) + ".xml" }

// fieldAnchor names a row of a field table by its dotted path.
func fieldAnchor(path string) string { return "field-" + path }

// packetsAnchor names the packets of one state and direction on a version's page.
func packetsAnchor(state *model.State, to model.Direction) string {
	return strings.TrimPrefix(state.Name+"-"+to.String(), "-")
}

// rangeQuery selects two versions on a history page or the compare page.
func rangeQuery(from, to *model.Version) string {
	return "?from=" + strconv.Itoa(from.Number) + "&to=" + strconv.Itoa(to.Number)
}

// assetsPath names the theme's folder after all its contents. With one hash
// for the folder, modules and style sheets reach each other by relative paths.
func assetsPath(theme map[string][]byte) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(theme)) {
		hash.Write(fmt.Appendf(nil, "%q %d\n", name, len(theme[name])))
		hash.Write(theme[name])
	}
	return AssetsPath + hex.EncodeToString(hash.Sum(nil)[:5]) + "/"
}

// href is the link to a path. The paths of protocols need no escaping; those
// that come from file names pass through escapePath first.
func (s *Site) href(path string) string { return s.base + path }

func (s *Site) builtinHref(name string) string {
	return s.builtinHrefs.get(name, func() string { return s.href(builtinPath(name)) })
}

// asset is the link to a file of the theme.
func (s *Site) asset(name string) string { return s.base + s.assets + name }

// address is the link for a Link's URL, which may lead off the site.
func (s *Site) address(link Link) string {
	if IsSitePath(link.URL) {
		return s.href(link.URL)
	}
	return link.URL
}

// IsSitePath reports whether an address starts at the site's root. It leaves
// out what a browser would read as naming another host.
func IsSitePath(address string) bool {
	return strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") && !strings.Contains(address, `\`)
}

func unescapePath(escaped string) string {
	if path, err := url.PathUnescape(escaped); err == nil {
		return path
	}
	return escaped
}

func escapePath(path string) string { return (&url.URL{Path: path}).EscapedPath() }

// editURL is where a file of the project is edited. A repository's home page
// is taken to have its project at the root of the branch main; an address with
// {path} in it says exactly where files are.
func (s *Site) editURL(file string) string {
	repository := s.project.Repository
	if strings.Contains(repository, "{path}") {
		return strings.ReplaceAll(repository, "{path}", escapePath(file))
	}
	return strings.TrimSuffix(strings.TrimSuffix(repository, "/"), ".git") + "/edit/main/" + escapePath(file)
}
