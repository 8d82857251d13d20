// Package starter holds the small project that a new user begins with.
package starter

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcpdoc/model/author/save"
)

//go:embed all:project
var project embed.FS

// Write writes the project into a folder, and returns the paths of its files.
// If any of them exists it writes nothing, except that it leaves a .gitignore
// as it is and writes the others.
func Write(ctx context.Context, dir string) ([]string, error) {
	dir = filepath.Clean(dir)
	if err := save.Repair(dir); err != nil {
		return nil, err
	}
	var changes []save.Change
	var paths, taken []string
	err := fs.WalkDir(project, "project", func(embedded string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, exists := spellAsIn(dir, strings.TrimPrefix(embedded, "project/"))
		switch {
		case !exists:
			data, err := project.ReadFile(embedded)
			changes = append(changes, save.Create(name, data))
			paths = append(paths, filepath.Join(dir, name))
			return err
		case entry.Name() != ".gitignore":
			taken = append(taken, filepath.Join(dir, name))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(taken) > 0 {
		return nil, fmt.Errorf("nothing was written, because these files exist: %s", strings.Join(taken, ", "))
	}
	return paths, save.All(ctx, dir, changes)
}

// spellAsIn gives each part of a name the letter case that it already has in a
// folder, since a project takes Content/ and content/ for the same.
func spellAsIn(dir, name string) (spelt string, exists bool) {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		entries, _ := os.ReadDir(filepath.Join(dir, filepath.Join(parts[:i]...)))
		found := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == part })
		if found < 0 {
			found = slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), part) })
		}
		if found < 0 {
			return strings.Join(parts, "/"), false
		}
		parts[i] = entries[found].Name()
	}
	return strings.Join(parts, "/"), true
}
