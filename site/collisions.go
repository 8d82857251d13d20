package site

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"mcpdoc/model/source"
	"mcpdoc/render"
)

// The limits of common file systems, in bytes. That of a path is macOS's, less
// some room for the output folder.
const (
	maxNameLength = 255
	maxPathLength = 800
)

// outputChecker finds the files of a site that no folder could hold. It ignores
// letter case, as the file systems of macOS and Windows do.
type outputChecker struct {
	files    map[string]*render.Route // by name in lower case
	folders  map[string]*render.Route // likewise, each with a file that is in it
	blamed   map[string]bool          // the sources that have a mistake already
	problems []source.Diagnostic
}

func checkOutput(routes []render.Route) []source.Diagnostic {
	c := &outputChecker{
		files:   make(map[string]*render.Route, len(routes)),
		folders: make(map[string]*render.Route, len(routes)),
		blamed:  map[string]bool{},
	}
	// A build writes this file itself, and the project's own becomes a part of it.
	c.files[HeadersFile] = &render.Route{Path: "/" + HeadersFile}
	for i := range routes {
		if route := &routes[i]; route.File() != HeadersFile {
			c.checkName(route)
			c.claimName(route)
		}
	}
	return c.problems
}

func (c *outputChecker) checkName(route *render.Route) {
	name := route.File()
	if _, err := filepath.Localize(name); err != nil {
		c.blame(route, fmt.Sprintf("this system allows no file with the name %q", name))
	}
	if len(name) > maxPathLength {
		c.blame(route, fmt.Sprintf("the address %.60s… is longer than the limit of %d bytes", route.Path, maxPathLength))
	}
	for part := range strings.SplitSeq(name, "/") {
		if len(part) > maxNameLength {
			c.blame(route, fmt.Sprintf("the name %.60s… in an address is longer than the limit of %d bytes", part, maxNameLength))
		}
	}
}

// claimName takes a route's name for a file, and those above it for folders.
func (c *outputChecker) claimName(route *render.Route) {
	name := strings.ToLower(route.File())
	if other := cmp.Or(c.files[name], c.folders[name]); other != nil {
		c.collide(route, other)
		return
	}
	c.files[name] = route
	for dir := path.Dir(name); dir != "." && c.folders[dir] == nil; dir = path.Dir(dir) {
		if other := c.files[dir]; other != nil {
			c.collide(route, other)
			return
		}
		c.folders[dir] = route
	}
}

func (c *outputChecker) collide(route, other *render.Route) {
	if route.Source == "" { // blame the one that an author can rename
		route, other = other, route
	}
	c.blame(route, "the address "+route.Path+" is already taken by "+cmp.Or(other.Source, "a page that is generated"))
}

// blame reports a mistake in the file that chose a route's address or, if none
// did, in its protocol.
func (c *outputChecker) blame(route *render.Route, message string) {
	protocol, _, _ := strings.Cut(route.File(), "/")
	file := cmp.Or(route.Source, definitionsDir+"/"+protocol)
	if !c.blamed[file] {
		c.blamed[file] = true
		c.problems = append(c.problems, wholeFile(file, message, "rename it"))
	}
}
