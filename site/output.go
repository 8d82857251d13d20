package site

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// CheckOutputFolder refuses an output folder that holds a folder of sources, or whose
// files the next build would read as sources.
func (s *Snapshot) CheckOutputFolder(out string) error {
	p := s.project
	if slices.ContainsFunc(s.folders, func(dir string) bool { return holds(out, dir) }) {
		return errors.New("it holds the project's sources; choose another folder with --out")
	}
	if p.IsBundled() || p.lone != "" {
		return nil
	}
	for _, part := range []string{definitionsDir, contentDir, themesDir} {
		dir, err := RealPath(filepath.Join(p.root, part))
		if _, inside := within(dir, out); err == nil && inside || holds(dir, out) {
			return fmt.Errorf("it is part of the project's %s/ folder; choose another with --out", part)
		}
	}
	return nil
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
