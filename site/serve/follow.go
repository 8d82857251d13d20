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

// A network share or a folder that is mounted into a container accepts a watch
// and then sends no events, which cannot be told from nobody saving. So every
// project is also polled. Between two polls the follower rests pollRest times as
// long as one takes, which keeps a large or distant project from loading the machine.
const (
	pollInterval = 500 * time.Millisecond
	pollRest     = 20
)

// edition is a snapshot that can be served.
type edition struct {
	id       string // tells a page whether it is out of date, across restarts too
	snapshot *site.Snapshot
	pages    *render.Site
}

func newEdition(s *site.Snapshot) *edition {
	project := s.Input
	// Addresses stay put when base_url is edited.
	project.BaseURL, project.LiveReload = "", true
	return &edition{id: rand.Text(), snapshot: s, pages: render.New(project)}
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

	latest   *site.Snapshot // the first reading of the project as it now is
	lastRead *site.Snapshot // the same files, with the freshest knowledge of their times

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
	f.consider(f.read())
	f.loading.Unlock()

	steady, poll := time.NewTimer(grace), time.NewTimer(pollInterval)
	if f.project.IsBundled() {
		poll.Stop()
	}
	verdicts, checking := make(chan checked, 1), false
	var reported []source.Diagnostic
	for {
		select {
		case <-ctx.Done():
			return

		case <-f.watcher.changed:
			f.loading.Lock()
			f.watcher.awaitLull()
			if f.consider(f.read()) {
				steady.Reset(grace)
			}
			f.loading.Unlock()

		case <-poll.C:
			start := time.Now()
			if f.poll() {
				steady.Reset(grace)
				poll.Reset(pollInterval)
			} else {
				poll.Reset(max(pollInterval, pollRest*time.Since(start)))
			}

		case <-steady.C:
			// Where no events come, only another look shows that the save is over.
			if checking || f.poll() {
				steady.Reset(grace)
				continue
			}
			checking = true
			latest, e := f.latest, f.accept()
			go func() { verdicts <- checked{latest, latest.Check(e.pages, e.pages.Routes())} }()

		case verdict := <-verdicts:
			checking = false
			if verdict.snapshot != f.latest {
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

func (f *follower) read() *site.Snapshot {
	f.watcher.forgetMoved()
	return f.project.Load(site.LoadOptions{Earlier: f.lastRead, Enter: f.watcher.add})
}

// poll looks for a change of which no event has told, and reports whether there
// is one. There seldom is, so requests do not wait for the reading.
func (f *follower) poll() bool {
	s := f.read()
	f.loading.Lock()
	defer f.loading.Unlock()
	return f.consider(s)
}

// consider shows a snapshot at once, unless it may be half saved. It reports
// whether anything has changed. The caller holds loading.
func (f *follower) consider(s *site.Snapshot) bool {
	f.lastRead = s
	if s.SameAs(f.latest) {
		return false
	}
	f.latest = s

	switch shown := f.state.edition; {
	case shown == nil && !f.isGood(s):
		f.show(nil, s.Problems)
	case shown != nil && s.SameAs(shown.snapshot):
		f.show(shown, s.Problems)
	case shown == nil || !s.HasLost(shown.snapshot) && f.isGood(s):
		f.show(newEdition(s), s.Problems)
	}
	return true
}

// isGood reports whether a snapshot may take the place of what is shown. A page
// whose example does not encode has no encoder, so it is no fit successor to a
// whole one, but it is better than nothing.
func (f *follower) isGood(s *site.Snapshot) bool {
	shown := f.state.edition
	return source.Usable(s.Problems) && (shown == nil || !s.HasFaultyValues() || shown.snapshot.HasFaultyValues())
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
	if f.isGood(f.latest) {
		f.show(e, f.latest.Problems)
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
