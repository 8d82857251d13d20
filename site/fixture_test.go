package site

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

const (
	pingFile = "definitions/demo/ping.nmp"
	pingPage = "demo/1/clientbound/ping/"
)

// ping is a definition whose page has a description of one's choosing.
func ping(description string) string {
	return "## " + description + "\nPing(1, 0x00) -> Client:\n  time: SInt64\n"
}

type files = map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t testing.TB, dir string, texts files) {
	t.Helper()
	for name, text := range texts {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

// readFiles returns the regular files below a folder.
func readFiles(t testing.TB, dir string) files {
	t.Helper()
	texts, root := files{}, os.DirFS(dir)
	must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		texts[name] = string(data)
		return err
	}))
	return texts
}

func newProject(t testing.TB, texts files) *Project {
	t.Helper()
	dir := t.TempDir()
	writeFiles(t, dir, texts)
	p, err := Open(dir)
	must(t, err)
	return p
}

func symlink(t testing.TB, target, name string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("this test needs symbolic links: %v", err)
	}
}
