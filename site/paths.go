package site

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// spellings returns the entries of a folder that have a name in any letter case,
// the exact one first. macOS and Windows take them all for that name, and a
// project is to mean the same everywhere.
func spellings(files fs.FS, dir, name string) (found []string) {
	entries, _ := fs.ReadDir(files, dir)
	for _, entry := range entries {
		if entry.Name() == name {
			found = append([]string{name}, found...)
		} else if strings.EqualFold(entry.Name(), name) {
			found = append(found, entry.Name())
		}
	}
	return found
}

// RealPath makes a path absolute and resolves its links. Its end need not exist.
func RealPath(name string) (string, error) {
	resolved, err := filepath.EvalSymlinks(name)
	if clean := filepath.Clean(name); errors.Is(err, fs.ErrNotExist) && filepath.Dir(clean) != name {
		resolved, err = RealPath(filepath.Dir(clean))
		return filepath.Join(resolved, filepath.Base(clean)), err
	}
	if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	// The shell's name for the current folder may itself lead through links.
	current, err := os.Getwd()
	if err == nil {
		current, err = filepath.EvalSymlinks(current)
	}
	return filepath.Join(current, resolved), err
}

// within returns the slash-separated path from a folder down to name, if name
// is that folder or lies inside it.
func within(dir, name string) (string, bool) {
	relative, err := filepath.Rel(dir, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// holds reports whether name is dir or lies below it, however each is spelt.
func holds(dir, name string) bool {
	outer, err := os.Stat(dir)
	for ; err == nil; name = filepath.Dir(name) {
		if inner, err := os.Stat(name); err == nil && os.SameFile(outer, inner) {
			return true
		}
		if name == filepath.Dir(name) {
			break
		}
	}
	return false
}

func hasEntry(dir, name string) bool { return len(spellings(os.DirFS(dir), ".", name)) > 0 }

// upwards yields a folder and then those above it, each as a short path that
// leads there from the current folder.
func upwards(start string) iter.Seq[string] {
	return func(yield func(string) bool) {
		dir := start
		resolved, err := RealPath(start)
		for yield(dir) && err == nil && resolved != filepath.Dir(resolved) {
			dir, resolved = filepath.Join(dir, ".."), filepath.Dir(resolved)
			// Cutting off the last name does not lead to the folder above a link's target.
			if same, _ := RealPath(dir); same != resolved {
				dir = resolved
			}
		}
	}
}
