// Package save changes several of a user's files: all of them, or none.
//
// A file is more than its bytes. It has an owner, permissions and perhaps other
// names, and the usual way to replace it in one step, by renaming a new file
// over it, loses those. So files are written in place, and a journal holds
// their old and new bytes meanwhile. After an error or an interrupt the old
// bytes are put back at once, and after a kill by the next command that writes.
package save

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"mcpdoc/model/source"
)

// JournalName is the file that is in the folder while its files change.
const JournalName = ".mcpdoc-undo"

// Change is the new contents of one file.
type Change struct {
	Name      string // slash-separated, from the folder that is given with it
	IsNew     bool   // the file must not exist yet
	IsRemoval bool   // the file is to go
	// Before is what the file must still hold, and After what it is to hold.
	Before, After []byte
}

// Create returns the change that makes a new file.
func Create(name string, data []byte) Change { return Change{Name: name, IsNew: true, After: data} }

// Edit returns the change that gives a file, which was read from a folder, a
// new text in the encoding and with the line endings that it has there.
func Edit(dir string, file *source.File, text string) (Change, error) {
	path := filepath.Join(dir, file.Name)
	before, err := os.ReadFile(path)
	if err != nil {
		return Change{}, err
	}
	if now, _ := source.Read(file.Name, before); now.Text != file.Text {
		return Change{}, editedMeanwhile(path)
	}
	after, err := source.EncodeLike(before, text)
	return Change{Name: file.Name, Before: before, After: after}, err
}

func editedMeanwhile(path string) error {
	return fmt.Errorf("%s was edited while mcpdoc was at work; run the command again", path)
}

// All makes changes below a folder, which need not exist. If it fails or is
// interrupted, everything is as it was.
func All(ctx context.Context, dir string, changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	work := batch{Changes: changes}
	for _, change := range changes {
		work.NewFolders = append(work.NewFolders, missingFolders(dir, filepath.Dir(change.Name))...)
	}
	err := work.run(ctx, dir)
	if err != nil {
		// The folder itself can go only once the journal has left it.
		work.removeFolders(dir)
	}
	return err
}

// missingFolders lists a folder and those above it, as far as they do not exist.
func missingFolders(dir, name string) (missing []string) {
	for {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
			return missing
		}
		missing = append(missing, name)
		name = filepath.Join(name, "..")
	}
}

// batch is the changes of one command, and the journal's only entry.
type batch struct {
	Changes    []Change
	NewFolders []string
}

func (b batch) run(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nothingChanged(err)
	}
	log, err := openAndRepair(dir)
	if err != nil {
		return nothingChanged(err)
	}
	defer log.Close()
	for _, change := range b.Changes {
		if err := change.verify(dir); err != nil {
			return nothingChanged(err)
		}
	}
	if err := errors.Join(log.Add(b), log.Sync()); err != nil {
		return errors.Join(nothingChanged(err), log.Clear())
	}
	for _, change := range b.Changes {
		err := errors.Join(change.apply(dir), context.Cause(ctx))
		if err == nil {
			continue
		}
		if stuck := b.undo(dir); stuck != nil {
			return fmt.Errorf("%w; the files could not be put back (%w), so run the command again, which first does that", err, stuck)
		}
		return errors.Join(nothingChanged(err), log.Clear())
	}
	return log.Clear()
}

func nothingChanged(err error) error { return fmt.Errorf("nothing was changed: %w", err) }

// verify finds what can be known to fail before anything is written.
func (c Change) verify(dir string) error {
	if !filepath.IsLocal(c.Name) {
		return fmt.Errorf("%q cannot be the name of a file in %s", c.Name, dir)
	}
	path := filepath.Join(dir, c.Name)
	if c.IsNew {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s exists", path)
		}
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// The system would let an administrator write it all the same.
	if info.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("%s is read-only", path)
	}
	data, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(data, c.Before) {
		return editedMeanwhile(path)
	}
	return err
}

func (c Change) apply(dir string) error {
	path := filepath.Join(dir, c.Name)
	if c.IsRemoval {
		return os.Remove(path)
	}
	if !c.IsNew {
		return write(path, 0, c.After)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return write(path, os.O_CREATE|os.O_EXCL, c.After)
}

// write cuts a file to size last, so that on a full disk it keeps the room that
// its old bytes need.
func write(path string, flags int, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil {
		err = errors.Join(file.Truncate(int64(len(data))), file.Sync())
	}
	return errors.Join(err, file.Close())
}
