// Package render turns a project into the files of its site. It does no I/O:
// each file is a pure function of the project and its route.
package render

import (
	"net/url"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// Project is all that a site is made from.
type Project struct {
	Title       string
	Description string
	BaseURL     string // "https://host/docs/", or only a path, or empty
	Repository  string // where the sources are browsed; see editURL
	Navigation  []Link // the header's links; without any, the protocols and top-level pages
	Protocols   []*model.Protocol
	Pages       []*source.File    // Markdown, named "content/…"
	Files       map[string][]byte // the other files of content/, by path below it
	Theme       map[string][]byte // the default theme with the user's overrides, by path below its folder
	LiveReload  bool              // pages load LiveReloadPath, which the caller serves

	// Carrier, if set, gives the plugin messages of Java Edition to a project that has none.
	Carrier func() (*model.Protocol, error)
}

// Link is a labelled address. One that starts with "/" is a path of the site,
// and does not include the base path.
type Link struct {
	Title string
	URL   string
}

// Site renders a project. It is safe for concurrent use.
type Site struct {
	project Project
	origin  string // "https://host", or empty if the base URL names none
	base    string // "/docs", or empty at the root
	assets  string // the path of the theme's files

	*caches
	*subjectCaches
}

// New is cheap: whatever is heavy is made when a route first needs it.
func New(project Project) *Site {
	s := &Site{project: project, assets: assetsPath(project.Theme), caches: new(caches), subjectCaches: new(subjectCaches)}
	if base, err := url.Parse(project.BaseURL); err == nil {
		if path := strings.Trim(base.EscapedPath(), "/"); path != "" {
			s.base = "/" + path
		}
		if base.Host != "" {
			s.origin = base.Scheme + "://" + base.Host
		}
	}
	if s.project.Title == "" && len(project.Protocols) == 1 {
		s.project.Title = project.Protocols[0].Title
	}
	if s.project.Title == "" {
		s.project.Title = "Protocols"
	}
	return s
}

// Base is the escaped path under which the site is hosted, with no final
// slash: "/docs", or "" at the root.
func (s *Site) Base() string { return s.base }

func (s *Site) protocolNamed(name string) *model.Protocol {
	for _, p := range s.project.Protocols {
		if p.Name == name {
			return p
		}
	}
	return nil
}
