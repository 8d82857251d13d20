package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mcpdoc/model/author/journal"
)

// batchSize is how many neighbouring files a worker takes at once. Neighbours
// share their caches, for which the workers would otherwise wait on each other.
const batchSize = 64

// writeAll renders the files on every core, and writes those that differ.
func (p *plan) writeAll(log *journal.Journal[intent], progress func(done, total int)) (int, error) {
	var next, done, written atomic.Int64
	group, failed := errgroup.WithContext(context.Background())
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			w := &worker{plan: p, log: log, written: &written}
			for failed.Err() == nil {
				start := int(next.Add(batchSize)) - batchSize
				if start >= len(p.files) {
					break
				}
				batch := p.files[start:min(start+batchSize, len(p.files))]
				if err := w.update(batch); err != nil {
					return err
				}
				w.shrinkBuffers()
				if progress != nil {
					progress(int(done.Add(int64(len(batch)))), len(p.files))
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return int(written.Load()), err
}

// worker renders files one after another, and writes them a few at a time. The
// journal must know of a file before it is written, and so takes one write for those few.
type worker struct {
	plan    *plan
	log     *journal.Journal[intent]
	written *atomic.Int64

	// The files that wait to be written, their journal entries, and their bytes end to end.
	waiting  []*outputFile
	intents  []intent
	rendered bytes.Buffer

	onDisk bytes.Buffer // scratch space for what a file has now
}

// mostWaiting is how many bytes may wait, and still be in the processor's cache when they are written.
const mostWaiting = 256 << 10

func (w *worker) update(batch []outputFile) error {
	for i := range batch {
		if err := w.render(&batch[i]); err != nil {
			return errors.Join(err, w.writeWaiting())
		}
		if w.rendered.Len() < mostWaiting {
			continue
		}
		if err := w.writeWaiting(); err != nil {
			return err
		}
	}
	return w.writeWaiting()
}

// render adds a file to those that wait, unless the folder has it already.
func (w *worker) render(file *outputFile) error {
	if file.found == usersCopy {
		return nil
	}
	start := w.rendered.Len()
	if err := file.render(&w.rendered); err != nil {
		return fmt.Errorf("rendering %s: %w", file.name, err)
	}
	file.render = nil // lets the caches that only this file used be collected
	data := w.rendered.Bytes()[start:]
	intent := intendToWrite(file.name, data)
	file.sum = intent.Sum
	if file.found == builtFile && hasBytes(w.plan.path(file.name), data, &w.onDisk) {
		w.rendered.Truncate(start)
		return nil
	}
	w.waiting, w.intents = append(w.waiting, file), append(w.intents, intent)
	return nil
}

func (w *worker) writeWaiting() error {
	if len(w.waiting) == 0 {
		return nil
	}
	if err := w.log.Add(w.intents...); err != nil {
		return err
	}
	for i, file := range w.waiting {
		write := createWithFolders
		if file.found == builtFile {
			write = replace
		}
		if err := write(w.plan.path(file.name), w.rendered.Next(w.intents[i].Size)); err != nil {
			return err
		}
	}
	w.written.Add(int64(len(w.waiting)))
	w.waiting, w.intents = w.waiting[:0], w.intents[:0]
	w.rendered.Reset()
	return nil
}

// shrinkBuffers lets go of the room that a rare large file took.
func (w *worker) shrinkBuffers() {
	const usual = 4 * mostWaiting
	if w.rendered.Cap() > usual {
		w.rendered, w.onDisk = bytes.Buffer{}, bytes.Buffer{}
	}
}
