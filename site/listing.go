package site

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxNames is how many names links may give one folder. Links that lead to links
// multiply, so that a few dozen would otherwise make millions.
const maxNames = 100

// lister finds the files of a project that count.
type lister struct {
	project *Project
	*mistakes
	unsaved map[string]string // as in LoadOptions
	targets map[string]string // for each listed file, its name once links are resolved

	folders folders
	onEnter func(dir string) // as Enter in LoadOptions
}

// folders is where on disk a project was read from.
type folders struct {
	entered []string // all in which a change would matter
	listed  []string // those of them in which any new file would become a source
}

// find returns the name that a special file or folder has in a folder, in
// whatever letter case, or "" if there is none.
func (l *lister) find(dir, name string) string {
	found := spellings(l.project.files, dir, name)
	if len(found) == 0 {
		return ""
	}
	for _, other := range found[1:] {
		l.ignoreNamesake(path.Join(dir, other), found[0])
	}
	return path.Join(dir, found[0])
}

// list returns the files below one of the project's top folders, in order. The
// folder may be absent.
func (l *lister) list(top string) []string {
	dir := l.find(".", top)
	if dir == "" {
		return nil
	}
	target, ok := l.follow(dir)
	if !ok {
		return nil
	}
	w := &walk{lister: l, visits: map[string]int{}}
	if !w.folder(dir, []string{target}) {
		return nil
	}
	return l.withNewFiles(w.files, dir, target)
}

// walk is one listing of a top folder.
type walk struct {
	*lister
	files  []string
	visits map[string]int // by the real name of a folder
}

// folder adds the files below dir, and reports whether to go on. trail has the
// real names of the folders that lead there, ending with its own.
func (w *walk) folder(dir string, trail []string) bool {
	here := trail[len(trail)-1]
	w.visits[here]++
	if w.visits[here] > maxNames {
		w.refuse(here, fmt.Sprintf("links give this folder more than the limit of %d names", maxNames), "remove the links that lead to other links")
		return false
	}
	w.enter(here)
	w.folders.listed = append(w.folders.listed, filepath.Join(w.project.root, here))
	entries, err := fs.ReadDir(w.project.files, here)
	if err != nil {
		w.cannotRead(dir, err)
	}
	for _, entry := range entries {
		if IsIgnored(entry.Name()) {
			continue
		}
		name, target, mode := dir+"/"+entry.Name(), path.Join(here, entry.Name()), entry.Type()
		if mode&fs.ModeSymlink != 0 {
			var ok bool
			target, mode, ok = w.resolveLink(name)
			if !ok {
				continue
			}
		}
		switch {
		case mode.IsRegular():
			w.files, w.targets[name] = append(w.files, name), target
		case mode.IsDir() && slices.Contains(trail, target):
			w.refuse(name, "this link leads to a folder that holds it", "")
		case mode.IsDir() && !w.folder(name, append(trail, target)):
			return false
		}
	}
	return true
}

func (l *lister) resolveLink(name string) (target string, mode fs.FileMode, ok bool) {
	target, ok = l.follow(name)
	if !ok {
		return "", 0, false
	}
	info, err := fs.Stat(l.project.files, target)
	if err != nil {
		l.cannotRead(name, err)
		return "", 0, false
	}
	return target, info.Mode(), true
}

// follow returns the name that a file has in the project once links are
// resolved. A link must not publish what lies outside, or in .git or .env.
func (l *lister) follow(name string) (string, bool) {
	if l.project.IsBundled() {
		return name, true
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(l.project.root, name))
	if err != nil {
		l.cannotRead(name, err)
		return "", false
	}
	target, inside := within(l.project.root, resolved)
	if !inside || slices.ContainsFunc(strings.Split(target, "/"), isHidden) {
		l.refuse(name, "this link leads out of the project, or to a hidden file", "put a copy in its place")
		return "", false
	}
	l.enter(path.Dir(target))
	return target, true
}

// enter notes a folder of the project before it is read.
func (l *lister) enter(dir string) {
	if !l.project.IsBundled() {
		l.enterOnDisk(filepath.Join(l.project.root, dir))
	}
}

func (l *lister) enterOnDisk(dir string) {
	l.folders.entered = append(l.folders.entered, dir)
	if l.onEnter != nil {
		l.onEnter(dir)
	}
}
