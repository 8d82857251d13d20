// Package render turns a project into the files of its site. It does no I/O: each
// file is a pure function of the project and its route.
//
// A build writes tens of thousands of files, and a server must show any one of them
// just after a save. Both read the one table of [Site.Routes], so they cannot
// differ, and nothing is drawn until its route is asked for. This package holds that
// table, the few pages that are about the site as a whole, and the check of links.
// Each other kind of page has a package below, with its templates and its caches.
package render

import (
	"cmp"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/render/articles"
	"mcpdoc/render/encoder"
	"mcpdoc/render/layout"
	"mcpdoc/render/markdown"
	"mcpdoc/render/memo"
	"mcpdoc/render/reference"
	"mcpdoc/render/urls"
)

// Project is all that a site is made from.
type Project struct {
	Title       string
	Description string
	BaseURL     string // "https://host/docs/", or only a path, or empty
	Repository  string // where the sources are browsed; see urls.Edit
	Navigation  []Link // the header's links; without any, the protocols and top-level pages
	Protocols   []*model.Protocol
	Pages       []*source.File    // Markdown, named "content/…"
	Files       map[string][]byte // the other files of content/, by path below it
	Theme       map[string][]byte // the default theme with the user's overrides, by path below its folder
	LiveReload  bool              // pages load LiveReloadPath, which the caller serves

	// Carrier, if set, gives the plugin messages of Java Edition to a project that has none.
	Carrier func() (*model.Protocol, error)

	omitted []*model.Protocol // see Only
}

// Link is a labelled address in the header.
type Link = urls.Link

// The paths that a host or a server must know.
const (
	NotFoundPath   = urls.NotFound
	LiveReloadPath = urls.LiveReload
	AssetsPath     = urls.Assets
)

// Site renders a project. It is safe for concurrent use.
type Site struct {
	project   Project
	layout    *layout.Layout
	texts     *markdown.Texts
	library   *articles.Library
	encoder   *encoder.Encoder
	reference *reference.Pages
	near      memo.Map[vicinity, []Route] // for RoutesNear
}

// New is cheap: whatever is heavy is made when a route first needs it.
func New(project Project) *Site {
	if len(project.Protocols) == 1 {
		project.Title = cmp.Or(project.Title, project.Protocols[0].Title)
	}
	project.Title = cmp.Or(project.Title, "Protocols")
	root := urls.NewRoot(project.BaseURL, project.Theme)
	if len(project.omitted) > 0 {
		root.StandIn = project.standIn
	}

	s := &Site{project: project}
	s.layout = &layout.Layout{
		Root: root, Title: project.Title, Repository: project.Repository, Theme: project.Theme,
		LiveReload: project.LiveReload, HeaderLinks: s.headerLinks,
	}
	s.texts = markdown.New(&markdown.Site{Root: root, Protocols: slices.Concat(project.Protocols, project.omitted), Files: project.Files, Draw: s.embedded})
	s.library = articles.New(s.layout, s.texts, project.Protocols, project.Pages)
	s.encoder = encoder.New(s.layout, project.Protocols, project.Carrier)
	s.reference = reference.New(s.layout, s.texts, s.encoder)
	return s
}

// Base is the escaped path under which the site is hosted, with no final
// slash: "/docs", or "" at the root.
func (s *Site) Base() string { return s.layout.Base }

// Texts reads the site's Markdown, for what shows it elsewhere.
func (s *Site) Texts() *markdown.Texts { return s.texts }

// maxHeaderLinks is as many as fit. The home page lists every protocol.
const maxHeaderLinks = 6

func (s *Site) headerLinks() []Link {
	if len(s.project.Navigation) > 0 {
		return s.project.Navigation
	}
	var links []Link
	for _, p := range s.listed() {
		links = append(links, Link{Title: p.Title, URL: urls.Protocol(p)})
	}
	for _, a := range s.library.Below("/") {
		if strings.Count(a.Path, "/") == 2 {
			links = append(links, a.Link())
		}
	}
	return links[:min(len(links), maxHeaderLinks)]
}

// listed is the protocols in the order in which pages list them: as the project's
// navigation has them, then the other primary ones, and then the rest.
func (s *Site) listed() []*model.Protocol {
	navigation := s.project.Navigation
	rank := func(p *model.Protocol) int {
		linked := slices.IndexFunc(navigation, func(link Link) bool { return protocolAt([]*model.Protocol{p}, link.URL) != nil })
		switch {
		case linked >= 0:
			return linked
		case !p.Secondary:
			return len(navigation)
		}
		return len(navigation) + 1
	}
	return slices.SortedStableFunc(slices.Values(s.project.Protocols), func(a, b *model.Protocol) int { return rank(a) - rank(b) })
}

// countPackets counts one that goes both ways once.
func countPackets(p *model.Protocol) (count int) {
	for _, h := range p.Packets {
		if h.To == model.Clientbound || h.Latest().Twin() == nil {
			count++
		}
	}
	return count
}
