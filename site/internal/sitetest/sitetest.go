// Package sitetest makes small projects on disk for tests.
package sitetest

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"mcpdoc/site"
)

// The file of the one packet that most tests need, and its page.
const (
	PingFile = "definitions/demo/ping.nmp"
	PingPage = "demo/1/clientbound/ping/"
)

// Ping is a definition whose page has a description of one's choosing.
func Ping(description string) string {
	return "## " + description + "\nPing(1, 0x00) -> Client:\n  time: SInt64\n"
}

// Files holds texts by their slash-separated names.
type Files = map[string]string

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WriteFiles writes files below a folder.
func WriteFiles(t testing.TB, dir string, texts Files) {
	t.Helper()
	for name, text := range texts {
		path := filepath.Join(dir, name)
		Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		Must(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

// ReadFiles returns the regular files below a folder.
func ReadFiles(t testing.TB, dir string) Files {
	t.Helper()
	texts, root := Files{}, os.DirFS(dir)
	Must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		texts[name] = string(data)
		return err
	}))
	return texts
}

// NewProject writes a project into a temporary folder.
func NewProject(t testing.TB, texts Files) *site.Project {
	t.Helper()
	dir := t.TempDir()
	WriteFiles(t, dir, texts)
	p, err := site.Open(dir)
	Must(t, err)
	return p
}

// Symlink makes a symbolic link, or skips the test where it cannot.
func Symlink(t testing.TB, target, name string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("this test needs symbolic links: %v", err)
	}
}
