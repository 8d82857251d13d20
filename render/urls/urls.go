// Package urls makes every address of a site. Addresses are promises to readers,
// so each is spelt in one place.
//
// A path starts at the root of the site, wherever that is hosted, and is what the
// route table holds. A [Root] turns a path into a link, by adding the base path.
package urls

import (
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/subject"
)

// The paths that are the same on every site.
const (
	NotFound    = "/404.html"
	LiveReload  = "/_live/reload.js"
	Assets      = "/_assets/" // a file below it never changes, so it may be cached for ever
	Builtins    = "/types/"
	SearchIndex = "/search.json"
	Sitemap     = "/sitemap.xml"

	ProtocolSchema         = "/protocol.schema.json"
	ProtocolSchemaFromJSON = "../.." + ProtocolSchema // from any protocol.json, under any base path
)

// Protocol is a protocol's overview.
func Protocol(p *model.Protocol) string { return "/" + p.Name + "/" }

// Compare is the page that compares any two versions.
func Compare(p *model.Protocol) string { return Protocol(p) + "compare/" }

// IDs is the table of packet IDs.
func IDs(p *model.Protocol) string { return Protocol(p) + "ids/" }

// Workbench is the page that reads pasted bytes.
func Workbench(p *model.Protocol) string { return Protocol(p) + "workbench/" }

// VersionList is the data of the version picker.
func VersionList(p *model.Protocol) string { return Protocol(p) + "versions.json" }

// Schema is the layouts that the encoder loads.
func Schema(p *model.Protocol) string { return Protocol(p) + "layouts.gz" }

// Carrier is the layouts of the plugin messages that carry a protocol's channels.
func Carrier(p *model.Protocol) string { return Protocol(p) + "carrier.gz" }

// Release redirects from a release's name, or from "latest", to its version.
func Release(p *model.Protocol, name string) string { return Protocol(p) + tidy(name) + "/" }

// Version is a version's list of packets. For no version it is the protocol's own
// path, and so the paths that are built on it lead to history pages.
func Version(p *model.Protocol, v *model.Version) string {
	if v == nil {
		return Protocol(p)
	}
	return "/" + p.Name + "/" + v.Key() + "/"
}

// Changes lists what a version changed.
func Changes(p *model.Protocol, v *model.Version) string { return Version(p, v) + "changes/" }

// Types is a version's list of types.
func Types(p *model.Protocol, v *model.Version) string { return Version(p, v) + "types/" }

// Sidebar is the data of a version's sidebar.
func Sidebar(p *model.Protocol, v *model.Version) string { return Version(p, v) + "packets.json" }

// ProtocolJSON is a version as data for tools.
func ProtocolJSON(p *model.Protocol, v *model.Version) string { return Version(p, v) + "protocol.json" }

// Subject is a packet, a type or a registry in a version, or its history if it is absent there.
func Subject(p *model.Protocol, v *model.Version, ref subject.Ref) string {
	if !ref.Has(v) {
		v = nil
	}
	return Version(p, v) + Below(ref)
}

// Below is the part of such a path that follows its version.
func Below(ref subject.Ref) string {
	if ref.Registry != nil {
		return registries + ref.Registry.Name + "/"
	}
	if ref.Type != nil {
		return "types/" + ref.Type.Slug + "/"
	}
	return ref.Packet.Path() + "/"
}

// Builtin is the page of a built-in type.
func Builtin(name string) string { return Builtins + strings.ToLower(name) + "/" }

// Article is where a Markdown file of content/ is published.
func Article(name string) string {
	name = tidy("/" + name)
	return strings.TrimSuffix(strings.TrimSuffix(name, ".md"), "/index") + "/"
}

func tidy(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "-") }

// SitemapPart is one file of a sitemap that is too large for one.
func SitemapPart(n int) string { return "/sitemap-" + strconv.Itoa(n) + ".xml" }
