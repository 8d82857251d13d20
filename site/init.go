package site

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

//go:embed all:starter
var starter embed.FS

// Init writes a small project into a folder, and returns the paths of its
// files. If any of them exists it writes nothing, except that it leaves a
// .gitignore as it is and writes the others.
func Init(dir string) ([]string, error) {
	var paths, taken []string
	contents := map[string][]byte{}
	err := fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.Join(dir, strings.TrimPrefix(name, "starter/"))
		switch _, err = os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
			paths = append(paths, path)
			contents[path], err = starter.ReadFile(name)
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
			err = create(path, contents[path])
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
