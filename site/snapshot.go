package site

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcpdoc/model/source"
	"mcpdoc/render"
)

// Snapshot is a project as it was read at one moment. It does not change.
type Snapshot struct {
	// Input is what the site is made from.
	Input render.Project
	// Problems are those found by reading and resolving. Check finds the rest.
	Problems []source.Diagnostic

	project  *Project
	folders  []string // on disk, all that were read
	texts    map[string]text
	assets   map[string]asset
	config   *config
	resolved []*resolved

	// partial is set when a protocol is missing because of a problem.
	partial bool
}

// LoadOptions lets a caller follow a project as it is edited.
type LoadOptions struct {
	// Earlier, if set, lends whatever it made of the files that have not changed.
	Earlier *Snapshot
	// Enter, if set, hears of each folder on disk before it is read, so that a
	// watcher misses no change.
	Enter func(dir string)
}

// Load reads and resolves a project.
func (p *Project) Load(options LoadOptions) *Snapshot {
	earlier := cmp.Or(options.Earlier, &Snapshot{})
	r := p.newReader()
	r.onEnter = options.Enter
	r.earlierTexts, r.earlierAssets = earlier.texts, earlier.assets
	r.entering(".")

	inputs := r.definitions(nil)
	s := &Snapshot{project: p, texts: r.texts, assets: r.assets, partial: len(r.problems) > 0}
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.resolved = resolveAll(inputs, earlier.resolved)
	}()

	s.config = r.config()
	s.Input = render.Project{
		Title: s.config.Title, Description: s.config.Description, BaseURL: s.config.BaseURL,
		Repository: s.config.Repository, Navigation: s.config.links(), Theme: r.theme(s.config), Carrier: carrier,
	}
	s.Input.Pages, s.Input.Files = r.content()

	<-done
	for _, result := range s.resolved {
		if r.problems = append(r.problems, result.problems...); result.protocol == nil {
			s.partial = true
		} else {
			s.Input.Protocols = append(s.Input.Protocols, result.protocol)
		}
	}
	s.folders = r.folders
	s.Problems = source.Sort(r.problems)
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

// SameAs reports whether another snapshot, which may be nil, found the same.
func (s *Snapshot) SameAs(other *Snapshot) bool {
	return other != nil && slices.Equal(s.Problems, other.Problems) &&
		maps.EqualFunc(s.texts, other.texts, func(a, b text) bool { return a.raw == b.raw }) &&
		maps.EqualFunc(s.assets, other.assets, func(a, b asset) bool { return bytes.Equal(a.data, b.data) })
}

// HasLost reports whether a file of an earlier snapshot is gone or has become
// empty, as it is in the middle of a save.
func (s *Snapshot) HasLost(earlier *Snapshot) bool {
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
