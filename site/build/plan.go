package build

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// plan is what a build finds in its output folder before it changes anything.
// It goes through real folders only, never through a link.
type plan struct {
	dir      string
	files    []outputFile
	manifest *manifest
	stale    map[string]bool // what an earlier build wrote, and is no longer in the site
	inTheWay map[string]bool // the user's files where the site needs to be
	folders  map[string]folderState
	err      error
}

// outputFile is one file of a built site.
type outputFile struct {
	name   string // slash-separated, from the output folder
	render func(*bytes.Buffer) error
	found  occupant // set by the plan
	sum    string   // set when it has been rendered
}

// occupant is what a build finds in the place of one of its files.
type occupant int

const (
	nothing   occupant = iota
	builtFile          // one that an earlier build wrote
	usersCopy          // one of the user's with the very bytes that are needed; it stays theirs
)

type folderState struct {
	exists  bool
	blocker string // what is here or above, and is not a folder
}

// makePlan notes which of the files exist, and fails if the user's own files
// have the place of any.
func makePlan(manifest *manifest, files []outputFile) (*plan, error) {
	p := &plan{dir: manifest.dir, files: files, manifest: manifest, stale: map[string]bool{}, inTheWay: map[string]bool{}}
	p.folders = map[string]folderState{".": {exists: true}}
	unwanted := maps.Clone(p.manifest.sums)
	for i := range files {
		delete(unwanted, files[i].name)
	}
	for name, sum := range unwanted {
		if p.isAsWritten(name, sum) {
			p.stale[name] = true
		}
	}
	for i := range files {
		p.place(&files[i])
	}
	if p.err == nil && len(p.inTheWay) > 0 {
		p.err = refusal(slices.Sorted(maps.Keys(p.inTheWay)))
	}
	return p, p.err
}

func refusal(names []string) error {
	const most = 5
	list := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return fmt.Errorf("the site needs the place of files that mcpdoc did not write: %s; move them, or choose another folder with --out", list)
}

// isAsWritten reports whether a file is there, and nobody has made it their own.
func (p *plan) isAsWritten(name, sum string) bool {
	if !p.folder(path.Dir(name)).exists {
		return false
	}
	info := p.lstat(name)
	switch {
	case info == nil:
		return true // a killed build may have left its folder
	case !info.Mode().IsRegular():
		return false
	}
	data, err := os.ReadFile(p.path(name))
	return err == nil && checksum(data) == sum
}

func (p *plan) place(file *outputFile) {
	if !isOutputName(file.name) {
		p.err = fmt.Errorf("%q cannot be the name of a file here", file.name)
		return
	}
	folder := p.folder(path.Dir(file.name))
	if folder.blocker != "" && !p.stale[folder.blocker] {
		p.inTheWay[folder.blocker] = true
	}
	if !folder.exists {
		return
	}
	info := p.lstat(file.name)
	sum, listed := p.manifest.sums[file.name]
	switch {
	case info == nil:
	case info.Mode().IsRegular() && listed && sum != absent:
		file.found = builtFile
	case info.Mode().IsRegular() && p.hasSameBytes(file):
		file.found = usersCopy
	case !p.goesAway(file.name, info):
		p.inTheWay[file.name] = true
	}
}

func (p *plan) hasSameBytes(file *outputFile) bool {
	var wanted bytes.Buffer
	return file.render(&wanted) == nil && hasBytes(p.path(file.name), wanted.Bytes(), new(bytes.Buffer))
}

// goesAway reports whether removing the stale files frees a place: a folder has
// only such files, or the file system takes name for one with another case.
func (p *plan) goesAway(name string, info fs.FileInfo) bool {
	if !info.IsDir() {
		for other := range p.stale {
			if strings.EqualFold(name, other) && os.SameFile(info, p.lstat(other)) {
				return true
			}
		}
		return false
	}
	entries, err := os.ReadDir(p.path(name))
	return err == nil && len(entries) > 0 && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		below := name + "/" + entry.Name()
		return !p.stale[below] && (!entry.IsDir() || !p.goesAway(below, info))
	})
}

func (p *plan) folder(name string) folderState {
	state, known := p.folders[name]
	if known {
		return state
	}
	state = p.folder(path.Dir(name))
	if !state.exists {
		return state
	}
	if info := p.lstat(name); info == nil {
		state = folderState{}
	} else if !info.IsDir() {
		state = folderState{blocker: name}
	}
	p.folders[name] = state
	return state
}

// lstat returns nil for what is not there.
func (p *plan) lstat(name string) fs.FileInfo {
	info, err := os.Lstat(p.path(name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.err = err
	}
	return info
}

func (p *plan) path(name string) string {
	return p.dir + string(filepath.Separator) + filepath.FromSlash(name)
}
