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
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// outputFile is one file of a built site.
type outputFile struct {
	name   string // slash-separated, from the output folder
	render func(*bytes.Buffer) error
	quoted string // the name, as the manifest spells it
	exists bool   // an earlier build wrote it
	sum    string
}

// batchSize is how many neighbouring files a worker takes at once. Neighbours
// share a parent folder, whose lock the workers would otherwise fight over.
const batchSize = 64

// publish makes the folder hold the files, beside those that are the user's.
//
// The manifest names a file before it is written and until it is removed, so
// wherever a build stops, the next one knows what is its own to repair.
func (p *plan) publish(progress func(done, total int)) (Result, error) {
	files := p.files
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return Result{}, err
	}
	removed, err := p.removeStale()
	if err != nil {
		return Result{}, err
	}
	claim := sync.OnceValue(func() error {
		return p.manifest.save(files, func(*outputFile) string { return unfinished })
	})

	var next, done, written atomic.Int64
	group, failed := errgroup.WithContext(context.Background())
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			w := &worker{plan: p, claim: claim}
			defer func() { written.Add(w.written) }()
			for failed.Err() == nil {
				start := int(next.Add(batchSize)) - batchSize
				if start >= len(files) {
					break
				}
				batch := files[start:min(start+batchSize, len(files))]
				for i := range batch {
					if err := w.update(&batch[i]); err != nil {
						return err
					}
				}
				if progress != nil {
					progress(int(done.Add(int64(len(batch)))), len(files))
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	built := Result{Files: len(files), Written: int(written.Load()), Removed: removed}
	return built, p.manifest.save(files, func(file *outputFile) string { return file.sum })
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
	claim         func() error
	wanted, found bytes.Buffer
	written       int64
}

func (w *worker) update(file *outputFile) error {
	w.wanted.Reset()
	if err := file.render(&w.wanted); err != nil {
		return fmt.Errorf("rendering %s: %w", file.name, err)
	}
	file.render = nil // and with it whatever only this file needed
	name, data := w.plan.path(file.name), w.wanted.Bytes()
	file.sum = checksum(data)
	if file.exists && hasBytes(name, data, &w.found) {
		return nil
	}
	if err := w.claim(); err != nil {
		return err
	}
	w.written++
	if file.exists {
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

func hasBytes(name string, data []byte, scratch *bytes.Buffer) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	scratch.Reset()
	_, err = scratch.ReadFrom(file)
	return err == nil && bytes.Equal(scratch.Bytes(), data)
}

// replace makes a new file in the place of an old one. That is faster than
// truncating it, and does not reach whatever is linked to it.
func replace(name string, data []byte) error {
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return create(name, data)
}

// create writes a file that must not exist, and leaves none if it fails.
func create(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}
