package site

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcpdoc/model/source"
	"mcpdoc/render"
)

// snapshot is a project as it was read at one moment. It does not change.
type snapshot struct {
	texts    map[string]text
	assets   map[string]asset
	config   *config
	resolved []*resolved
	project  render.Project
	problems []source.Diagnostic // those found by reading and resolving; check finds the rest

	// partial is set when a protocol is missing because of a problem.
	partial bool
}

// load reads and resolves a project. Whatever an earlier snapshot, which may be
// nil, made of files that have not changed is used again.
func (r *reader) load(earlier *snapshot) *snapshot {
	if earlier == nil {
		earlier = &snapshot{}
	}
	r.earlierTexts, r.earlierAssets = earlier.texts, earlier.assets
	r.entering(".")

	inputs := r.definitions(nil)
	s := &snapshot{texts: r.texts, assets: r.assets, partial: len(r.problems) > 0}
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.resolved = resolveAll(inputs, earlier.resolved)
	}()

	s.config = r.config()
	s.project = render.Project{
		Title: s.config.Title, Description: s.config.Description, BaseURL: s.config.BaseURL,
		Repository: s.config.Repository, Navigation: s.config.links(), Theme: r.theme(s.config), Carrier: carrier,
	}
	s.project.Pages, s.project.Files = r.content()

	<-done
	for _, result := range s.resolved {
		if r.problems = append(r.problems, result.problems...); result.protocol == nil {
			s.partial = true
		} else {
			s.project.Protocols = append(s.project.Protocols, result.protocol)
		}
	}
	s.problems = source.Sort(r.problems)
	return s
}

// content composes the accents in names and pages. Some systems store them apart
// from their letters, and a link would then miss what looks the same as it.
func (r *reader) content() (pages []*source.File, files map[string][]byte) {
	files = map[string][]byte{}
	if r.project.lone != "" {
		return nil, files
	}
	seen := map[string]bool{}
	for _, name := range r.list(contentDir) {
		composed := norm.NFC.String(name)
		switch {
		case seen[composed]:
			r.refuse(name, "another file has this name, with its accents stored in another way", "remove one of them")
		case strings.EqualFold(path.Ext(name), ".md"):
			// If it cannot be read, a blank page keeps the links to it from being reported too.
			page := &source.File{Name: composed}
			if file := r.text(name); file != nil {
				page.Text = norm.NFC.String(file.Text)
			}
			pages = append(pages, page)
		default:
			files[strings.TrimPrefix(composed, contentDir+"/")] = r.asset(name)
		}
		seen[composed] = true
	}
	return pages, files
}

// sameAs reports whether another snapshot, which may be nil, found the same.
func (s *snapshot) sameAs(other *snapshot) bool {
	return other != nil && slices.Equal(s.problems, other.problems) &&
		maps.EqualFunc(s.texts, other.texts, func(a, b text) bool { return a.raw == b.raw }) &&
		maps.EqualFunc(s.assets, other.assets, func(a, b asset) bool { return bytes.Equal(a.data, b.data) })
}

// hasLost reports whether a file of an earlier snapshot is gone or has become
// empty, as it is in the middle of a save.
func (s *snapshot) hasLost(earlier *snapshot) bool {
	for name, was := range earlier.texts {
		if was.raw != "" && s.texts[name].raw == "" {
			return true
		}
	}
	for name, was := range earlier.assets {
		if len(was.data) > 0 && len(s.assets[name].data) == 0 {
			return true
		}
	}
	return false
}
