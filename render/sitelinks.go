package render

import (
	"bytes"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// siteLink is a Markdown link or image that stays on the site, for Check to follow.
type siteLink struct {
	offset       int
	written      string
	path, anchor string // the path is empty for a place on the same page
}

// addLink turns a destination as written into one that works on the site.
func (d *doc) addLink(at setting, n ast.Node, destination []byte) []byte {
	link := siteLink{offset: max(n.Pos(), 0), written: string(destination)}
	link.offset += max(bytes.Index(d.source[link.offset:], destination), 0)
	address, err := url.Parse(unescapeMarkdown(destination))
	if err != nil {
		d.mistakes = append(d.mistakes, mistake{link.offset, link.written,
			"the link " + link.written + " is not a valid address", "write a percent sign as %25"})
		return destination
	}
	if address.Scheme != "" || address.Host != "" {
		return destination
	}
	// With a query, or in the form key=value, a fragment is for a script to read.
	if address.RawQuery == "" && !strings.Contains(address.Fragment, "=") {
		link.anchor = address.Fragment
	}
	if address.Path != "" {
		link.path = at.locate(address.Path)
	}
	d.links = append(d.links, link)
	if link.path == "" {
		return destination
	}
	address.Path, address.RawPath = link.path, ""
	return []byte(at.site.href(address.String()))
}

// locate returns the site's path for one that an author wrote. A relative path
// is read from the folder of the source, as an editor or a code host reads it.
func (at setting) locate(written string) string {
	full := path.Clean(written)
	if !path.IsAbs(written) {
		full = "/" + path.Join(at.folder, written) // keeps the dots of a path that climbs out
	}
	if full == "/." || full == "/" {
		return "/"
	}
	if _, isFile := at.site.project.Files[full[1:]]; isFile {
		return full
	}
	if strings.EqualFold(path.Ext(full), ".md") {
		return articlePath(full[1:])
	}
	if strings.HasSuffix(written, "/") || path.Ext(full) == "" {
		full += "/"
	}
	return at.site.withVersionNumber(full)
}

// withVersionNumber lets a link name its version as "latest" or by a release.
func (s *Site) withVersionNumber(sitePath string) string {
	segments := strings.SplitN(sitePath, "/", 4)
	p := s.protocolNamed(segments[1])
	if p == nil || len(segments) < 3 || p.FindState(segments[2]) != nil {
		return sitePath
	}
	v, err := p.FindVersion(segments[2])
	if err != nil {
		return sitePath
	}
	return versionPath(p, v) + strings.Join(segments[3:], "")
}
