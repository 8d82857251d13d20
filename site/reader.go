package site

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcpdoc/model/source"
)

// reader makes one pass over a project's files, and gathers what is wrong with
// them.
type reader struct {
	project  *Project
	problems []source.Diagnostic

	// What this pass has read, and what the one before it did. An unchanged
	// text is the same *source.File in both.
	texts, earlierTexts   map[string]text
	assets, earlierAssets map[string]asset
	buffer                bytes.Buffer

	folders []string         // on disk, all that this pass has entered
	onEnter func(dir string) // may be nil
}

type text struct {
	raw  string
	file *source.File
}

// asset is a file that is published as it is.
type asset struct {
	data []byte
	// modified is zero if the file was so new that another save might leave
	// its time the same.
	modified time.Time
}

const (
	maxAssetSize    = 100 << 20
	coarsestModTime = 2 * time.Second // that of FAT
)

func (p *Project) newReader() *reader {
	return &reader{project: p, texts: map[string]text{}, assets: map[string]asset{}}
}

// list returns the files below a folder, in order. The folder may be absent.
func (r *reader) list(dir string) []string {
	if _, err := fs.Lstat(r.project.files, dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	target, ok := r.follow(dir)
	if !ok {
		return nil
	}
	return r.walk(nil, dir, []string{target})
}

// walk adds the files below dir to names. trail has the real names of the
// folders that lead there, ending with its own.
func (r *reader) walk(names []string, dir string, trail []string) []string {
	here := trail[len(trail)-1]
	r.entering(here)
	entries, err := fs.ReadDir(r.project.files, dir)
	if err != nil {
		r.cannotRead(dir, err)
	}
	for _, entry := range entries {
		if IsIgnored(entry.Name()) {
			continue
		}
		name, target, mode := dir+"/"+entry.Name(), here+"/"+entry.Name(), entry.Type()
		if mode&fs.ModeSymlink != 0 {
			var ok bool
			if target, ok = r.follow(name); !ok {
				continue
			}
			info, err := fs.Stat(r.project.files, name)
			if err != nil {
				r.cannotRead(name, err)
				continue
			}
			mode = info.Mode()
		}
		switch {
		case mode.IsRegular():
			names = append(names, name)
		case mode.IsDir() && slices.Contains(trail, target):
			r.refuse(name, "this link leads to a folder that holds it", "")
		case mode.IsDir():
			names = r.walk(names, name, append(trail, target))
		}
	}
	return names
}

// follow returns the name that a file has in the project once links are
// resolved. A link must not publish what lies outside, or in .git or .env.
func (r *reader) follow(name string) (string, bool) {
	if r.project.IsBundled() {
		return name, true
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(r.project.root, name))
	if err != nil {
		r.cannotRead(name, err)
		return "", false
	}
	target, inside := within(r.project.root, resolved)
	if !inside || strings.Contains("/"+target, "/.") {
		r.refuse(name, "this link leads out of the project, or to a hidden file", "put a copy in its place")
		return "", false
	}
	r.entering(path.Dir(target))
	return target, true
}

func (r *reader) entering(dir string) {
	if !r.project.IsBundled() {
		r.enteringOnDisk(filepath.Join(r.project.root, dir))
	}
}

func (r *reader) enteringOnDisk(dir string) {
	r.folders = append(r.folders, dir)
	if r.onEnter != nil {
		r.onEnter(dir)
	}
}

// text reads a text file. It returns nil if that fails.
func (r *reader) text(name string) *source.File {
	file, err := r.project.files.Open(path.Clean(name))
	if err != nil {
		r.cannotRead(name, err)
		return nil
	}
	defer file.Close()
	r.buffer.Reset()
	if _, err := r.buffer.ReadFrom(io.LimitReader(file, source.MaxSize+1)); err != nil {
		r.cannotRead(name, err)
		return nil
	}

	data := r.buffer.Bytes()
	read, known := r.earlierTexts[name]
	if !known || read.raw != string(data) {
		file, problems := source.Read(name, data)
		if problems != nil {
			r.problems = append(r.problems, problems...)
			return nil
		}
		read = text{string(data), file}
	}
	r.texts[name] = read
	return read.file
}

// asset reads a file that may be large, unless it plainly has not changed.
func (r *reader) asset(name string) []byte {
	info, err := fs.Stat(r.project.files, name)
	if err != nil {
		r.cannotRead(name, err)
		return nil
	}
	if info.Size() > maxAssetSize {
		r.refuse(name, fmt.Sprintf("the file is larger than the limit of %d MiB", maxAssetSize>>20), "host it elsewhere and link to it")
		return nil
	}
	read, known := r.earlierAssets[name]
	if !known || !read.modified.Equal(info.ModTime()) || int64(len(read.data)) != info.Size() {
		read = asset{}
		if time.Since(info.ModTime()) > coarsestModTime {
			read.modified = info.ModTime()
		}
		if read.data, err = fs.ReadFile(r.project.files, name); err != nil {
			r.cannotRead(name, err)
			return nil
		}
	}
	r.assets[name] = read
	return read.data
}

func (r *reader) cannotRead(name string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	r.refuse(name, "cannot read this: "+err.Error(), "")
}

// refuse reports a mistake in a file or folder as a whole.
func (r *reader) refuse(name, message, advice string) {
	r.problems = append(r.problems, (&source.File{Name: name}).Errorf(source.Span{}, "%s", message).Suggest(advice))
}

// IsIgnored reports whether a file name is hidden, or is one that editors and
// file managers use for themselves.
func IsIgnored(base string) bool {
	switch strings.ToLower(path.Ext(base)) {
	case ".swp", ".swx", ".tmp", ".bak", ".orig", ".rej", ".crswap", ".kate-swp":
		return true
	}
	const vimProbe = "4913"
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "#") || strings.HasSuffix(base, "~") ||
		strings.Contains(base, "___jb_") || base == vimProbe || base == "Thumbs.db" || base == "desktop.ini"
}
