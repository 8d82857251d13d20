package markdown

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"

	"mcpdoc/render/urls"
)

// addLink turns a destination as written into one that works on the site.
func (d *Doc) addLink(at place, n ast.Node, destination []byte) []byte {
	link := Link{Offset: max(n.Pos(), 0), Written: string(destination)}
	link.Offset += max(bytes.Index(d.tree.source[link.Offset:], destination), 0)
	address, err := url.Parse(unescapeMarkdown(destination))
	if err != nil {
		d.mistakes = append(d.mistakes, Mistake{link.Offset, link.Written,
			"the link " + link.Written + " is not a valid address", "write a percent sign as %25"})
		return destination
	}
	if address.Scheme != "" || address.Host != "" {
		return destination
	}
	// With a query, or in the form key=value, a fragment is for a script to read.
	if address.RawQuery == "" && !strings.Contains(address.Fragment, "=") {
		link.Anchor = address.Fragment
	}
	if address.Path != "" {
		link.Path = at.locate(address.Path)
	}
	d.Links = append(d.Links, link)
	if link.Path == "" {
		return destination
	}
	address.Path, address.RawPath = link.Path, ""
	return []byte(at.Href(address.String()))
}

// locate returns the site's path for one that an author wrote. A relative path
// is read from the folder of the source, as an editor or a code host reads it.
func (at place) locate(written string) string {
	full := path.Clean(written)
	if !path.IsAbs(written) {
		full = "/" + path.Join(at.folder, written) // keeps the dots of a path that climbs out
	}
	if full == "/." || full == "/" {
		return "/"
	}
	if _, isFile := at.Files[full[1:]]; isFile {
		return full
	}
	if strings.EqualFold(path.Ext(full), ".md") {
		return urls.Article(full[1:])
	}
	if strings.HasSuffix(written, "/") || path.Ext(full) == "" {
		full += "/"
	}
	return at.withVersionNumber(full)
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
	return urls.Version(p, v) + strings.Join(segments[3:], "")
}

// maxLinkGrowth bounds what references make of a text. Each lets a few bytes
// stand for a long address, any number of times.
const maxLinkGrowth = 32

// overgrownLinks points at the link with which the addresses and titles outgrow the text, if they do.
func overgrownLinks(nodes []ast.Node, size int) *Mistake {
	room := maxLinkGrowth * size
	for _, n := range nodes {
		switch n := n.(type) {
		case *ast.Link:
			room -= len(n.Destination) + len(n.Title)
		case *ast.Image:
			room -= len(n.Destination) + len(n.Title)
		}
		if room < 0 {
			message := fmt.Sprintf("the links of this text, written out, are over the limit of %d times its length", maxLinkGrowth)
			return &Mistake{Offset: max(n.Pos(), 0), Message: message, Suggestion: "shorten the address, or use it less often"}
		}
	}
	return nil
}
