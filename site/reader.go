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
	read, earlier map[string]fileAsRead
}

// fileAsRead is what a pass found in a file.
type fileAsRead struct {
	data []byte
	// text is nil unless the file was read as text. It is the same pointer from pass
	// to pass while data is the same, which is how caches know an unchanged file.
	text *source.File
	// info lets the next pass see that the file is unchanged without reading it. It
	// is nil where a change might not show in it.
	info fs.FileInfo
}

// withData keeps the text if the bytes are the same.
func (f fileAsRead) withData(data []byte, info fs.FileInfo) fileAsRead {
	if bytes.Equal(data, f.data) {
		return fileAsRead{f.data, f.text, info}
	}
	return fileAsRead{data: data, info: info}
}

func (p *Project) newReader() *reader {
	l := &lister{project: p, mistakes: &mistakes{}, targets: map[string]string{}}
	return &reader{lister: l, lenders: lenders{}, read: map[string]fileAsRead{}}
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

// file returns a file as an editor holds it, or else as it is on disk.
func (r *reader) file(name string, limit int64, ifTooLarge string) (fileAsRead, bool) {
	if text, held := r.unsavedText(name); held {
		r.read[name] = r.earlier[name].withData([]byte(text), nil)
		return r.read[name], true
	}
	info, err := fs.Stat(r.project.files, path.Clean(name))
	switch {
	case err != nil:
		r.cannotRead(name, err)
	case !info.Mode().IsRegular():
		r.refuse(name, "this is not a file", "")
	case info.Size() > limit:
		r.refuse(name, fmt.Sprintf("the file is larger than the limit of %d MiB", limit>>20), ifTooLarge)
	default:
		return r.readIfChanged(name, info)
	}
	return fileAsRead{}, false
}

func (r *reader) readIfChanged(name string, info fs.FileInfo) (fileAsRead, bool) {
	earlier := r.earlier[name]
	if earlier.info != nil && isUnchanged(earlier.info, info) {
		r.read[name] = earlier
		return earlier, true
	}
	if r.project.IsBundled() || time.Since(lastChange(info)) <= coarsestClock {
		info = nil
	}
	data, err := fs.ReadFile(r.project.files, path.Clean(name))
	if err != nil {
		r.cannotRead(name, err)
		return fileAsRead{}, false
	}
	r.read[name] = earlier.withData(data, info)
	return r.read[name], true
}

// coarsestClock is the step of the times that FAT keeps. A file that was changed
// less than this long ago could be saved again and show the same time.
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
