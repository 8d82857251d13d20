package serve

import (
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"mcpdoc/site"
)

const (
	// One save is a burst of events. It is over after a lull, or at the latest
	// after longestBurst.
	lull         = time.Millisecond
	longestBurst = 20 * time.Millisecond
)

// watcher says when the folders that it was given may have changed, and leaves
// it to a new reading of them to find out how. It may miss changes, which
// the follower then finds by polling.
type watcher struct {
	changed chan struct{}

	notify *fsnotify.Watcher // nil if the system has none to give
}

func newWatcher() *watcher {
	w := &watcher{changed: make(chan struct{}, 1)}
	if notify, err := fsnotify.NewWatcher(); err == nil {
		w.notify = notify
		go w.relay()
	}
	return w
}

func (w *watcher) relay() {
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && !site.IsIgnored(filepath.Base(event.Name)) {
				w.signal()
			}
		case err := <-w.notify.Errors:
			if err != nil {
				w.signal() // events may have been lost
			}
		}
	}
}

func (w *watcher) signal() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// add watches a folder, but not those below it.
func (w *watcher) add(dir string) {
	if w.notify != nil {
		_ = w.notify.Add(dir) // polling covers a folder that cannot be watched
	}
}

// forgetMoved drops the folders that are no longer where they were, so that
// they can be added under their new names.
func (w *watcher) forgetMoved() {
	if w.notify == nil {
		return
	}
	for _, dir := range w.notify.WatchList() {
		if _, err := os.Stat(dir); err != nil {
			_ = w.notify.Remove(dir)
		}
	}
}

// awaitLull returns when the burst that has begun is over.
func (w *watcher) awaitLull() {
	for deadline := time.Now().Add(longestBurst); time.Now().Before(deadline); {
		select {
		case <-w.changed:
		case <-time.After(lull):
			return
		}
	}
}

func (w *watcher) close() {
	if w.notify != nil {
		_ = w.notify.Close()
	}
}
