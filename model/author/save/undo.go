package save

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"mcpdoc/model/author/journal"
)

// Repair undoes what a killed command left half done in a folder. A command
// calls it before it reads the files that it means to change.
func Repair(dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, JournalName)); err != nil {
		return nil //nolint:nilerr // no journal, so nothing is half done
	}
	log, err := openAndRepair(dir)
	if err == nil {
		log.Close()
	}
	return err
}

func openAndRepair(dir string) (*journal.Journal[batch], error) {
	log, err := journal.Open[batch](filepath.Join(dir, JournalName))
	if err != nil {
		return nil, err
	}
	for _, killed := range log.Unfinished {
		err = errors.Join(err, killed.repair(dir))
	}
	if err == nil {
		err = log.Clear()
	}
	if err != nil {
		log.Close()
		return nil, err
	}
	return log, nil
}

// progress is how far a change has got, as its file shows.
type progress int

const (
	notBegun progress = iota
	halfWritten
	done
	editedSince // by someone else
)

func (c Change) progress(dir string) progress {
	data, err := os.ReadFile(filepath.Join(dir, c.Name))
	switch {
	case !filepath.IsLocal(c.Name):
		return editedSince // a journal can come with a checkout, so it is not believed
	case c.IsNew && errors.Is(err, fs.ErrNotExist):
		return notBegun
	case c.IsRemoval && errors.Is(err, fs.ErrNotExist):
		return done
	case err != nil || c.IsRemoval && !bytes.Equal(data, c.Before):
		return editedSince
	case c.IsRemoval:
		return notBegun
	case bytes.Equal(data, c.After):
		return done
	case !c.IsNew && bytes.Equal(data, c.Before):
		return notBegun
	case isSplice(data, c.After, c.Before):
		return halfWritten
	}
	return editedSince
}

// isSplice reports whether data is what a file holds when the start of top has
// been written over bottom.
func isSplice(data, top, bottom []byte) bool {
	written := 0
	for written < min(len(data), len(top)) && data[written] == top[written] {
		written++
	}
	return len(data) >= len(bottom) && bytes.Equal(data[written:], bottom[min(written, len(bottom)):])
}

// repair undoes a batch that was killed, unless it had finished or the user has
// since built on it. A half-written file is put back in any case.
func (b batch) repair(dir string) error {
	found := map[progress][]Change{}
	for _, change := range b.Changes {
		progress := change.progress(dir)
		found[progress] = append(found[progress], change)
	}
	if len(found[done]) == len(b.Changes) || len(found[editedSince]) > 0 {
		return batch{Changes: found[halfWritten]}.undo(dir)
	}
	err := b.undo(dir)
	b.removeFolders(dir)
	return err
}

// undo puts back the files that the batch has written.
func (b batch) undo(dir string) (err error) {
	for _, change := range b.Changes {
		path := filepath.Join(dir, change.Name)
		switch progress := change.progress(dir); {
		case progress == notBegun || progress == editedSince:
		case change.IsNew:
			err = errors.Join(err, os.Remove(path))
		case change.IsRemoval:
			err = errors.Join(err, write(path, os.O_CREATE|os.O_EXCL, change.Before))
		default:
			err = errors.Join(err, write(path, 0, change.Before))
		}
	}
	return err
}

// removeFolders removes those of the new folders that are empty, innermost first.
func (b batch) removeFolders(dir string) {
	var paths []string
	for _, name := range b.NewFolders {
		paths = append(paths, filepath.Join(dir, name))
	}
	slices.Sort(paths)
	for _, path := range slices.Backward(slices.Compact(paths)) {
		_ = syscall.Rmdir(path)
	}
}
