// Package journal lets commands that write into one folder take turns, and
// tells each what the one before it left unfinished.
//
// A command can be killed between any two writes. So it notes what it is about
// to do in a file, and clears the file when it is done: whoever finds entries
// there knows what to repair. The file is locked while it is open, and the
// system releases that lock however the process ends, so entries that can be
// read are never those of a command that is still at work.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Journal is a locked file of entries, one line of JSON each.
type Journal[Entry any] struct {
	// Unfinished holds the entries that were there when it was opened.
	Unfinished []Entry

	file *lockedfile.File
}

// Open waits until no other process has the journal at a path open.
func Open[Entry any](path string) (*Journal[Entry], error) {
	file, err := lock(path)
	if err != nil {
		return nil, err
	}
	return &Journal[Entry]{Unfinished: readEntries[Entry](file), file: file}, nil
}

// readEntries stops at an entry that was cut short, whose work had not begun.
func readEntries[Entry any](file io.Reader) (entries []Entry) {
	for decoder := json.NewDecoder(file); ; {
		var entry Entry
		if decoder.Decode(&entry) != nil {
			return entries
		}
		entries = append(entries, entry)
	}
}

func lock(path string) (*lockedfile.File, error) {
	for {
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("mcpdoc needs the name %s for a file of its own", path)
		}
		file, err := lockedfile.Edit(path)
		if err != nil {
			return nil, err
		}
		// The process that held the lock may have removed the file, and a lock
		// on a file without a name keeps nobody out.
		locked, err := file.Stat()
		named, _ := os.Lstat(path)
		if err == nil && os.SameFile(locked, named) {
			return file, nil
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
}

// Add appends entries, in one write. Several goroutines may call it at once.
func (j *Journal[Entry]) Add(entries ...Entry) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for i := range entries {
		if err := encoder.Encode(&entries[i]); err != nil {
			return err
		}
	}
	_, err := lines.WriteTo(j.file)
	return err
}

// Sync makes the entries outlast a loss of power.
func (j *Journal[Entry]) Sync() error { return j.file.Sync() }

// Clear removes the entries, once their work is done or undone.
func (j *Journal[Entry]) Clear() error {
	_, err := j.file.Seek(0, io.SeekStart)
	return errors.Join(err, j.file.Truncate(0))
}

// Close lets the next process in. An empty journal leaves no file behind.
func (j *Journal[Entry]) Close() {
	path := j.file.Name()
	info, err := j.file.Stat()
	if err != nil || info.Size() > 0 {
		_ = j.file.Close()
		return
	}
	err = os.Remove(path)
	_ = j.file.Close()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(path) // Windows removes a file only when nobody has it open
	}
}
