// Package starter holds the small project that a new user begins with.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

//go:embed all:project
var project embed.FS

// Write writes a small project into a folder, and returns the paths of its
// files. If any of them exists it writes nothing, except that it leaves a
// .gitignore as it is and writes the others.
func Write(dir string) ([]string, error) {
	var paths, taken []string
	contents := map[string][]byte{}
	err := fs.WalkDir(project, "project", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.Join(dir, strings.TrimPrefix(name, "project/"))
		switch _, err = os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
			paths = append(paths, path)
			contents[path], err = project.ReadFile(name)
		case err == nil && entry.Name() != ".gitignore":
			taken = append(taken, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(taken) > 0 {
		return nil, fmt.Errorf("nothing was written, because these files exist: %s", strings.Join(taken, ", "))
	}

	for i, path := range paths {
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = os.WriteFile(path, contents[path], 0o666)
		}
		if err != nil {
			// Half a project would make the next attempt refuse.
			for _, written := range paths[:i] {
				_ = os.Remove(written)
			}
			return nil, err
		}
	}
	return paths, nil
}
