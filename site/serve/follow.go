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

// In the middle of a save, a project may seem broken or to have lost a file. A server
// believes that only when the files have stayed the same for settleTime. The check
// of the whole site waits as long, to be out of the way of the first page.
const settleTime = 150 * time.Millisecond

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
	// The server is at the root of its host, whatever base_url says.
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

	// Both have the files as they were last seen. latest is replaced only when they
	// change, so a check can tell by its pointer whether it is still wanted. lastRead is
	// replaced by every reading, and spares the next one the most work.
	latest, lastRead *site.Snapshot

	checking bool                // a check of the whole site is under way
	reported []source.Diagnostic // what the last one found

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

// verdict is all the mistakes of a snapshot.
type verdict struct {
	snapshot *site.Snapshot
	problems []source.Diagnostic
}

// run follows the project until the context ends. The caller holds loading, which
// run releases after the first reading.
func (f *follower) run(ctx context.Context) {
	f.consider(f.read())
	f.loading.Unlock()

	settled, poll := time.NewTimer(settleTime), time.NewTimer(pollInterval)
	if f.project.IsBundled() {
		poll.Stop()
	}
	verdicts := make(chan verdict, 1)
	for {
		select {
		case <-ctx.Done():
			return

		case <-f.watcher.changed:
			if f.readSave() {
				settled.Reset(settleTime)
			}

		case <-poll.C:
			start := time.Now()
			if f.poll() {
				settled.Reset(settleTime)
				poll.Reset(pollInterval)
			} else {
				poll.Reset(max(pollInterval, pollRest*time.Since(start)))
			}

		case <-settled.C:
			// Where no events come, only another look shows that the save is over.
			if f.checking || f.poll() {
				settled.Reset(settleTime)
			} else {
				f.startCheck(verdicts)
			}

		case v := <-verdicts:
			f.finishCheck(v)
		}
	}
}

// readSave makes requests wait for the save of which the watcher has told, and
// reports whether it changed anything.
func (f *follower) readSave() bool {
	f.loading.Lock()
	defer f.loading.Unlock()
	f.watcher.awaitLull()
	return f.consider(f.read())
}

// startCheck looks for all the mistakes of the latest snapshot, in the background.
func (f *follower) startCheck(verdicts chan<- verdict) {
	f.checking = true
	latest, pages := f.latest, f.acceptLatest().pages
	go func() { verdicts <- verdict{latest, latest.Check(pages, pages.Routes())} }()
}

// finishCheck shows and reports the mistakes, unless there has been a save since.
func (f *follower) finishCheck(v verdict) {
	f.checking = false
	if v.snapshot != f.latest {
		return
	}
	f.loading.Lock()
	f.show(f.state.edition, v.problems)
	f.loading.Unlock()
	if !slices.Equal(v.problems, f.reported) && f.report != nil {
		f.report(v.problems)
	}
	f.reported = v.problems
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

// consider shows a snapshot at once, unless it may be half saved: then all stays as it
// is until the snapshot has settled. It reports whether any file has changed.
// The caller holds loading.
func (f *follower) consider(s *site.Snapshot) bool {
	f.lastRead = s
	if s.SameAs(f.latest) {
		return false
	}
	f.latest = s

	switch shown := f.state.edition; {
	case shown == nil && !f.canShow(s): // there are only the mistakes to show
		f.show(nil, s.Problems)
	case shown != nil && s.SameAs(shown.snapshot): // a mistake was undone
		f.show(shown, s.Problems)
	case shown == nil || !s.HasLost(shown.snapshot) && f.canShow(s):
		f.show(newEdition(s), s.Problems)
	}
	return true
}

// canShow reports whether a snapshot may take the place of what is shown. A page whose
// example does not encode loses its encoder, so a snapshot with a faulty value does
// not replace one that has none.
func (f *follower) canShow(s *site.Snapshot) bool {
	shown := f.state.edition
	return source.Usable(s.Problems) && (shown == nil || !s.HasFaultyValues() || shown.snapshot.HasFaultyValues())
}

// acceptLatest is for a snapshot that has settled, so that a file which it lacks is really
// gone. It shows the snapshot if it can, and returns its edition either way.
func (f *follower) acceptLatest() *edition {
	f.loading.Lock()
	defer f.loading.Unlock()
	if shown := f.state.edition; shown != nil && f.latest.SameAs(shown.snapshot) {
		return shown
	}
	e := newEdition(f.latest)
	if f.canShow(f.latest) {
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
