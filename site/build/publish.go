package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mcpdoc/model/author/journal"
)

// Result counts what a build did.
type Result struct{ Files, Written, Removed int }

// publish makes a folder hold the files, beside those that are the user's.
func publish(dir string, files []outputFile, progress func(done, total int)) (Result, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return Result{}, errors.New("it is a file, not a folder")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Result{}, err
	}
	log, err := journal.Open[intent](filepath.Join(dir, journalName))
	if err != nil {
		return Result{}, err
	}
	defer log.Close()
	manifest, err := readManifest(dir)
	if err != nil {
		return Result{}, err
	}
	if err := manifest.catchUp(log.Unfinished); err != nil {
		return Result{}, err
	}
	if err := log.Clear(); err != nil {
		return Result{}, err
	}

	p, err := makePlan(manifest, files)
	if err != nil {
		return Result{}, err
	}
	removed, err := p.removeStale()
	if err != nil {
		return Result{}, err
	}
	written, err := p.writeAll(log, progress)
	if err != nil {
		return Result{}, err
	}

	clear(manifest.sums)
	for _, file := range files {
		if file.found != usersCopy {
			manifest.sums[file.name] = file.sum
		}
	}
	if err := manifest.save(); err != nil {
		return Result{}, err
	}
	return Result{Files: len(files), Written: written, Removed: removed}, log.Clear()
}

// batchSize is how many neighbouring files a worker takes at once. Neighbours
// share a parent folder, whose lock the workers would otherwise fight over.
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
				for i := range batch {
					if err := w.update(&batch[i]); err != nil {
						return err
					}
				}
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

// removeStale removes the stale files, and the folders that this leaves empty.
func (p *plan) removeStale() (removed int, err error) {
	for name := range p.stale {
		if err := os.Remove(p.path(name)); err == nil {
			removed++
		} else if !errors.Is(err, fs.ErrNotExist) {
			return removed, err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if os.Remove(p.path(dir)) != nil {
				break
			}
		}
	}
	return removed, nil
}

// worker writes files one after another, with the same buffers.
type worker struct {
	plan          *plan
	log           *journal.Journal[intent]
	wanted, found bytes.Buffer
	written       *atomic.Int64
}

func (w *worker) update(file *outputFile) error {
	if file.found == usersCopy {
		return nil
	}
	w.wanted.Reset()
	if err := file.render(&w.wanted); err != nil {
		return fmt.Errorf("rendering %s: %w", file.name, err)
	}
	file.render = nil // lets the caches that only this file used be collected
	name, data := w.plan.path(file.name), w.wanted.Bytes()
	intent := intendToWrite(file.name, data)
	file.sum = intent.Sum
	if file.found == builtFile && hasBytes(name, data, &w.found) {
		return nil
	}
	if err := w.log.Add(intent); err != nil {
		return err
	}
	w.written.Add(1)
	if file.found == builtFile {
		return replace(name, data)
	}
	// Most pages need one new folder, and MkdirAll would first look for it.
	if err := os.Mkdir(filepath.Dir(name), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
	}
	return create(name, data)
}
