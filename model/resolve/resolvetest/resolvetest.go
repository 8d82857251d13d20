// Package resolvetest resolves definitions for the tests of other packages.
package resolvetest

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// Text resolves one file as the protocol "test".
func Text(t testing.TB, definitions string) *model.Protocol {
	t.Helper()
	return Files(t, map[string]string{"test.nmp": definitions})
}

// Files resolves the protocol "test" from files named as inside its folder,
// such as "protocol.toml" and "play/chat.nmp".
func Files(t testing.TB, files map[string]string) *model.Protocol {
	t.Helper()
	return Must(t, Input(t, "test", files))
}

// Bundled resolves a protocol of this repository's definitions folder.
func Bundled(t testing.TB, name string) *model.Protocol {
	t.Helper()
	return Must(t, Input(t, name, BundledFiles(t, name)))
}

// BundledFiles reads the files of a bundled protocol.
func BundledFiles(t testing.TB, name string) map[string]string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	folder, files := os.DirFS(filepath.Join(here, "../../../../definitions", name)), map[string]string{}
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, file)
		files[file] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Input turns the texts of a protocol's files into what the resolver takes.
func Input(t testing.TB, name string, files map[string]string) resolve.Input {
	t.Helper()
	in := resolve.Input{Name: name, Dir: "definitions/" + name}
	for _, local := range slices.Sorted(maps.Keys(files)) {
		file, mistakes := source.Read(in.Dir+"/"+local, []byte(files[local]))
		stopOn(t, mistakes)
		if local == "protocol.toml" {
			in.Manifest = file
		} else if path.Ext(local) == ".nmp" {
			in.Files = append(in.Files, file)
		}
	}
	return in
}

// Must resolves a protocol, and stops the test if it has mistakes.
func Must(t testing.TB, in resolve.Input) *model.Protocol {
	t.Helper()
	protocol, mistakes := resolve.Protocol(in)
	stopOn(t, mistakes)
	return protocol
}

func stopOn(t testing.TB, mistakes []source.Diagnostic) {
	t.Helper()
	for _, mistake := range mistakes {
		t.Error(mistake)
	}
	if len(mistakes) > 0 {
		t.FailNow()
	}
}
