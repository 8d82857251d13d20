package site

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// An editor knows a project by one of its files, and holds texts that the disk
// does not have yet.

// Holding returns the project that a file is part of, whether or not the file has
// been saved. A definition outside any project is a lone one. Any other file
// there gives nil.
func Holding(file string) *Project {
	p := &Project{dir: nearestProject(filepath.Dir(file))}
	if p.dir == "" || !readsFile(p.dir, file) {
		if !isDefinition(file) {
			return nil
		}
		p.dir, p.lone = placeLoneFile(file)
	}
	root, err := RealPath(p.dir)
	if err != nil {
		return nil
	}
	p.root, p.files = root, os.DirFS(root)
	return p
}

// readsFile reports whether the project in a folder would read a file.
func readsFile(dir, file string) bool {
	root, _ := RealPath(dir)
	folder, _ := RealPath(filepath.Dir(file))
	name, inside := within(root, filepath.Join(folder, filepath.Base(file)))
	parts := strings.Split(strings.ToLower(name), "/")
	isSource := parts[0] == definitionsDir || parts[0] == configFile || parts[0] == contentDir && !isDefinition(name)
	return inside && isSource && !slices.ContainsFunc(parts, IsIgnored)
}

// ID is the same for all values that stand for one project.
func (p *Project) ID() string { return filepath.Join(p.root, p.lone) }

// unsavedText returns what an editor holds of a file.
func (l *lister) unsavedText(name string) (string, bool) {
	if len(l.unsaved) == 0 {
		return "", false
	}
	text, held := l.unsaved[l.realPath(name)]
	return text, held
}

// realPath asks the disk only about a file that no listing has led to.
func (l *lister) realPath(name string) string {
	if target, listed := l.targets[name]; listed {
		return filepath.Join(l.project.root, target)
	}
	onDisk, _ := RealPath(filepath.Join(l.project.root, name))
	return onDisk
}

// withNewFiles adds to the listing of a folder the files that only an editor has.
func (l *lister) withNewFiles(files []string, dir, target string) []string {
	listed := len(files)
	for onDisk := range l.unsaved {
		below, inside := within(filepath.Join(l.project.root, target), onDisk)
		if !inside || slices.ContainsFunc(strings.Split(below, "/"), IsIgnored) {
			continue
		}
		if _, err := fs.Stat(l.project.files, path.Join(target, below)); err != nil {
			files = append(files, dir+"/"+below)
		}
	}
	if len(files) > listed {
		slices.SortFunc(files, func(a, b string) int { return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/")) })
	}
	return files
}

// Definitions returns the files of each protocol, whatever their mistakes. A later
// snapshot gives the same pointer while a protocol is unchanged.
func (s *Snapshot) Definitions() []*resolve.Input {
	inputs := make([]*resolve.Input, len(s.resolved))
	for i, r := range s.resolved {
		inputs[i] = &r.input
	}
	return inputs
}

// Texts returns the text files that were read, under their names on disk.
func (s *Snapshot) Texts() (texts []*source.File) {
	for _, file := range s.files {
		if file.text != nil {
			texts = append(texts, file.text)
		}
	}
	return texts
}

// PageName returns the name that a text file has among the pages of
// [Snapshot.Input], or "" if it is not a page.
func (s *Snapshot) PageName(onDisk string) string {
	i := slices.IndexFunc(s.content.pages, func(page *source.File) bool { return s.content.onDisk[page.Name] == onDisk })
	if i < 0 {
		return ""
	}
	return s.content.pages[i].Name
}
