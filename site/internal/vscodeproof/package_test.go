package vscodeproof

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"mcpdoc/site/testenv"
)

func TestTheExtensionPacksWithAllThatItNeeds(t *testing.T) {
	t.Parallel()
	testenv.Node(t)
	dir := t.TempDir()
	entries, err := os.ReadDir(extension)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if data, err := os.ReadFile(filepath.Join(extension, entry.Name())); err == nil { // not node_modules
			if err := os.WriteFile(filepath.Join(dir, entry.Name()), data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	pack := exec.CommandContext(t.Context(), "npm", "run", "package")
	pack.Dir = dir
	if output, err := pack.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	packed, err := zip.OpenReader(filepath.Join(dir, "mcpdoc.vsix"))
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	for _, name := range []string{"extension.cjs", "nmp.tmLanguage.json", "language-configuration.json", "node_modules/vscode-languageclient/package.json"} {
		if _, err := fs.Stat(packed, "extension/"+name); err != nil {
			t.Error(err)
		}
	}
	if _, err := fs.Stat(packed, "extension/node_modules/@vscode/vsce"); err == nil {
		t.Error("the packing tool was packed too")
	}
}
