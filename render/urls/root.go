package urls

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Root is where a site is hosted.
type Root struct {
	Origin    string // "https://host", or empty if the base URL names none
	Base      string // escaped, with no final slash: "/docs", or empty at the root
	ThemePath string // the folder of the theme's files

	// StandIn, if set, returns the path of the page that takes the place of one that
	// the site leaves out, and "" for any other.
	StandIn func(path string) string
}

// NewRoot reads a base URL: "https://host/docs/", or only a path, or empty.
func NewRoot(baseURL string, theme map[string][]byte) *Root {
	r := &Root{ThemePath: themePath(theme)}
	if base, err := url.Parse(baseURL); err == nil {
		if path := strings.Trim(base.EscapedPath(), "/"); path != "" {
			r.Base = "/" + path
		}
		if base.Host != "" {
			r.Origin = base.Scheme + "://" + base.Host
		}
	}
	return r
}

// themePath names the theme's folder after all its contents. With one hash
// for the folder, modules and style sheets reach each other by relative paths.
func themePath(theme map[string][]byte) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(theme)) {
		// A server does this at each save, and a checksum takes a tenth of the time of a hash.
		hash.Write(fmt.Appendf(nil, "%q %d %d\n", name, len(theme[name]), crc32.ChecksumIEEE(theme[name])))
	}
	return Assets + hex.EncodeToString(hash.Sum(nil)[:5]) + "/"
}

// Href is the link to a path. The paths of protocols need no escaping; those
// that come from file names pass through Escape first.
func (r *Root) Href(path string) string {
	if r.StandIn != nil {
		path = cmp.Or(r.StandIn(path), path)
	}
	return r.Base + path
}

// Asset is the link to a file of the theme.
func (r *Root) Asset(name string) string { return r.Base + r.ThemePath + name }

// Link is a labelled address. One that starts with "/" is a path of the site,
// and does not include the base path.
type Link struct {
	Title string
	URL   string
}

// Address is the link for a Link's URL, which may lead off the site.
func (r *Root) Address(link Link) string {
	if IsSitePath(link.URL) {
		return r.Href(link.URL)
	}
	return link.URL
}

// IsSitePath reports whether an address starts at the site's root. It leaves
// out what a browser would read as naming another host.
func IsSitePath(address string) bool {
	return strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") && !strings.Contains(address, `\`)
}

// Unescape turns a link's path into a route's.
func Unescape(escaped string) string {
	if path, err := url.PathUnescape(escaped); err == nil {
		return path
	}
	return escaped
}

// Escape turns a path that comes from a file's name into a link's.
func Escape(path string) string { return (&url.URL{Path: path}).EscapedPath() }

// Edit is where a file of the project is edited. A repository's home page
// is taken to have its project at the root of the branch main; an address with
// {path} in it says exactly where files are.
func Edit(repository, file string) string {
	if strings.Contains(repository, "{path}") {
		return strings.ReplaceAll(repository, "{path}", Escape(file))
	}
	return strings.TrimSuffix(strings.TrimSuffix(repository, "/"), ".git") + "/edit/main/" + Escape(file)
}
