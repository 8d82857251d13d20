package build

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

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
	if err := manifest.save(p.built); err != nil {
		return Result{}, err
	}
	return Result{Files: len(files), Written: written, Removed: removed}, log.Clear()
}

// built yields the name and the checksum of each file that is the build's, once all are written.
func (p *plan) built(yield func(name, sum string) bool) {
	for i := range p.files {
		if file := &p.files[i]; file.found != usersCopy && !yield(file.name, file.sum) {
			return
		}
	}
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
