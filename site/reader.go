package site

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"time"

	"github.com/djherbis/times"

	"mcpdoc/model/source"
)

const maxAssetSize = 100 << 20

// reader makes one pass over a project's files.
type reader struct {
	*lister
	lenders lenders // the protocols that it has found

	// What this pass has read, and what the one before it did, by name.
	read, earlier map[string]contents
}

// contents is a file as it was read.
type contents struct {
	data []byte
	text *source.File // nil unless it was read as text; the same value while data is the same
	info fs.FileInfo  // nil if it would not show the next change
}

func (p *Project) newReader() *reader {
	l := &lister{project: p, mistakes: &mistakes{}, targets: map[string]string{}}
	return &reader{lister: l, lenders: lenders{}, read: map[string]contents{}}
}

// text reads a text file. It returns nil if that fails.
func (r *reader) text(name string) *source.File {
	file, ok := r.file(name, source.MaxSize, "split it into several files")
	if ok && file.text == nil {
		text, problems := source.Read(name, file.data)
		r.problems = append(r.problems, problems...)
		if problems != nil {
			return nil
		}
		file.text = text
		r.read[name] = file
	}
	return file.text
}

// asset reads a file that is published as it is.
func (r *reader) asset(name string) []byte {
	file, _ := r.file(name, maxAssetSize, "host it elsewhere and link to it")
	return file.data
}

// file reads a file, unless it is as the earlier pass found it.
func (r *reader) file(name string, limit int64, ifTooLarge string) (contents, bool) {
	if text, held := r.unsavedText(name); held {
		file := r.earlier[name]
		if text != string(file.data) {
			file.data, file.text = []byte(text), nil
		}
		file.info = nil
		r.read[name] = file
		return file, true
	}
	info, err := fs.Stat(r.project.files, path.Clean(name))
	if err != nil {
		r.cannotRead(name, err)
		return contents{}, false
	}
	if !info.Mode().IsRegular() {
		r.refuse(name, "this is not a file", "")
		return contents{}, false
	}
	if info.Size() > limit {
		r.refuse(name, fmt.Sprintf("the file is larger than the limit of %d MiB", limit>>20), ifTooLarge)
		return contents{}, false
	}
	file := r.earlier[name]
	if file.info == nil || !isUnchanged(file.info, info) {
		file.info = nil
		if !r.project.IsBundled() && time.Since(lastChange(info)) > coarsestClock {
			file.info = info
		}
		data, err := fs.ReadFile(r.project.files, path.Clean(name))
		if err != nil {
			r.cannotRead(name, err)
			return contents{}, false
		}
		if !bytes.Equal(data, file.data) {
			file.data, file.text = data, nil
		}
	}
	r.read[name] = file
	return file, true
}

// coarsestClock is the step of the times that FAT keeps. A file that is newer
// could be saved again with the same time.
const coarsestClock = 2 * time.Second

func isUnchanged(was, is fs.FileInfo) bool {
	return os.SameFile(was, is) && was.Size() == is.Size() && was.ModTime().Equal(is.ModTime()) && lastChange(was).Equal(lastChange(is))
}

// lastChange is the best time by which to tell that a file was replaced. Copying
// and unpacking set the time of modification back, but cannot set this one.
func lastChange(info fs.FileInfo) time.Time {
	switch known := times.Get(info); {
	case known.HasChangeTime():
		return known.ChangeTime()
	case known.HasBirthTime() && known.BirthTime().After(known.ModTime()):
		return known.BirthTime()
	}
	return info.ModTime()
}
