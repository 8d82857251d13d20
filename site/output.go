package site

import (
	"errors"
	"slices"
	"strings"
)

// CheckOutputFolder refuses an output folder that holds a folder of sources, or whose
// files the next build would read as sources.
func (s *Snapshot) CheckOutputFolder(out string) error {
	p := s.project
	if slices.ContainsFunc(s.folders.entered, func(dir string) bool { return holds(out, dir) }) {
		return errors.New("it holds the project's sources; choose another folder with --out")
	}
	if p.IsBundled() || p.lone != "" {
		return nil
	}
	below, _ := within(p.root, out)
	first, _, _ := strings.Cut(strings.ToLower(below), "/")
	isInSourceFolder := first == definitionsDir || first == contentDir || first == themesDir
	if isInSourceFolder || slices.ContainsFunc(s.folders.listed, func(dir string) bool { return holds(dir, out) }) {
		return errors.New("it is among the project's sources, so the next build would read it; choose another folder with --out")
	}
	return nil
}
