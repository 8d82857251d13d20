package serve

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"mcpdoc/model/source"
	"mcpdoc/render"
	"mcpdoc/site"
)

// grace is how long a project must stay as it is before a server believes that
// it is broken or has lost a file, and not in the middle of a save. The checks
// that need a whole site wait as long, to be out of the way of the first page.
const grace = 150 * time.Millisecond

// edition is a snapshot that can be served.
type edition struct {
	id       string // tells a page whether it is out of date, across restarts too
	snapshot *site.Snapshot
	pages    *render.Site
	routes   func() []render.Route
}

func newEdition(s *site.Snapshot) *edition {
	project := s.Input
	// Addresses stay put when base_url is edited.
	project.BaseURL, project.LiveReload = "", true
	pages := render.New(project)
	return &edition{id: rand.Text(), snapshot: s, pages: pages, routes: sync.OnceValue(pages.Routes)}
}

// state is what a server shows. It does not change, but is replaced.
type state struct {
	edition  *edition // the last good one; nil if there has been none
	problems []source.Diagnostic
	replaced chan struct{} // closed when there is a newer state
}

// follower keeps a state up to date with a project's files.
type follower struct {
	project *site.Project
	report  func([]source.Diagnostic)
	watcher *watcher
	latest  *site.Snapshot

	// loading is held from the first sign of a save until it has been read, so
	// that a request in between gets the new page.
	loading sync.RWMutex
	state   *state
}

func (f *follower) current() *state {
	f.loading.RLock()
	defer f.loading.RUnlock()
	return f.state
}

// checked is the verdict on a snapshot.
type checked struct {
	snapshot *site.Snapshot
	problems []source.Diagnostic
}

// run follows the project until the context ends. The caller holds loading.
func (f *follower) run(ctx context.Context) {
	f.reload()
	f.loading.Unlock()

	steady := time.NewTimer(grace)
	verdicts, checking := make(chan checked, 1), false
	var reported []source.Diagnostic
	for {
		select {
		case <-ctx.Done():
			return

		case <-f.watcher.changed:
			f.loading.Lock()
			f.watcher.awaitLull()
			if f.reload() {
				steady.Reset(grace)
			}
			f.loading.Unlock()

		case <-steady.C:
			if checking {
				steady.Reset(grace)
				continue
			}
			checking = true
			go func(s *site.Snapshot, e *edition) { verdicts <- checked{s, s.Check(e.pages, e.routes())} }(f.latest, f.accept())

		case verdict := <-verdicts:
			if checking = false; verdict.snapshot != f.latest {
				continue
			}
			f.loading.Lock()
			f.show(f.state.edition, verdict.problems)
			f.loading.Unlock()
			if !slices.Equal(verdict.problems, reported) && f.report != nil {
				f.report(verdict.problems)
			}
			reported = verdict.problems
		}
	}
}

// reload reads the project, and shows it at once unless it may be half saved.
// It reports whether anything has changed. The caller holds loading.
func (f *follower) reload() bool {
	f.watcher.forgetMoved()
	s := f.project.Load(site.LoadOptions{Earlier: f.latest, Enter: f.watcher.add})
	if s.SameAs(f.latest) {
		return false
	}
	f.latest = s

	switch shown := f.state.edition; {
	case shown == nil && len(s.Problems) > 0:
		f.show(nil, s.Problems)
	case shown != nil && s.SameAs(shown.snapshot):
		f.show(shown, nil)
	case shown == nil || len(s.Problems) == 0 && !s.HasLost(shown.snapshot):
		f.show(newEdition(s), nil)
	}
	return true
}

// accept takes the latest snapshot for what its author means, and returns its
// edition, which it shows if it is good.
func (f *follower) accept() *edition {
	f.loading.Lock()
	defer f.loading.Unlock()
	if shown := f.state.edition; shown != nil && f.latest.SameAs(shown.snapshot) {
		return shown
	}
	e := newEdition(f.latest)
	if len(f.latest.Problems) == 0 {
		f.show(e, nil)
	}
	return e
}

// show replaces the state, if it would differ. The caller holds loading.
func (f *follower) show(e *edition, problems []source.Diagnostic) {
	if old := f.state; e != old.edition || !slices.Equal(problems, old.problems) {
		f.state = &state{e, problems, make(chan struct{})}
		close(old.replaced)
	}
}
