package site

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"sync"

	"mcpdoc/model/source"
	"mcpdoc/render"
)

// Snapshot is a project as it was read at one moment. It does not change.
type Snapshot struct {
	// Input is what the site is made from.
	Input render.Project
	// Problems are those found by reading and resolving. Check finds the rest.
	Problems []source.Diagnostic

	project   *Project
	folders   folders
	files     map[string]fileAsRead
	content   content
	config    *config
	resolved  []*resolved
	rechecker *render.Rechecker // shared with the snapshots before and after

	lacksProtocol bool // a problem has kept one out of Input
}

// LoadOptions lets a caller follow a project as it is edited.
type LoadOptions struct {
	// Earlier, if set, lends whatever it made of the files that have not changed.
	Earlier *Snapshot
	// Enter, if set, hears of each folder on disk before it is read, so that a
	// watcher misses no change.
	Enter func(dir string)
	// Unsaved holds the texts that an editor has open, by their [RealPath]. They
	// take the place of the files on disk, which need not exist.
	Unsaved map[string]string
}

// isFollowing reports whether more loads of the project are to be expected.
func (o LoadOptions) isFollowing() bool { return o.Earlier != nil || o.Enter != nil }

// Load reads and resolves a project.
func (p *Project) Load(options LoadOptions) *Snapshot {
	earlier := cmp.Or(options.Earlier, &Snapshot{rechecker: new(render.Rechecker)})
	r := p.newReader()
	r.onEnter, r.unsaved = options.Enter, options.Unsaved
	r.earlier = earlier.files
	r.enter(".")

	inputs := r.definitions(nil)
	s := &Snapshot{project: p, rechecker: earlier.rechecker, files: r.read, lacksProtocol: !source.Usable(r.problems)}
	var resolving sync.WaitGroup
	resolving.Go(func() { s.resolved = resolveAll(inputs, r.lenders, options) })

	s.config = r.config()
	s.Input = render.Project{
		Title: s.config.Title, Description: s.config.Description, BaseURL: s.config.BaseURL,
		Repository: s.config.Repository, Navigation: s.config.links(), Theme: r.theme(s.config), Carrier: carrier,
	}
	s.content = r.content()
	s.Input.Pages, s.Input.Files = s.content.pages, s.content.files

	resolving.Wait()
	for _, result := range s.resolved {
		r.problems = append(r.problems, result.problems...)
		if result.protocol == nil {
			s.lacksProtocol = true
		} else {
			s.Input.Protocols = append(s.Input.Protocols, result.protocol)
		}
	}
	s.folders = r.folders
	s.Problems = source.Sort(r.problems)
	return s
}

// SameAs reports whether another snapshot, which may be nil, found the same.
func (s *Snapshot) SameAs(other *Snapshot) bool {
	return other != nil && slices.Equal(s.Problems, other.Problems) &&
		maps.EqualFunc(s.files, other.files, func(a, b fileAsRead) bool { return bytes.Equal(a.data, b.data) })
}

// HasLost reports whether a file of an earlier snapshot is gone or has become
// empty. Editors leave a file so for a moment while they save it.
func (s *Snapshot) HasLost(earlier *Snapshot) bool {
	for name, was := range earlier.files {
		if len(was.data) > 0 && len(s.files[name].data) == 0 {
			return true
		}
	}
	return false
}
