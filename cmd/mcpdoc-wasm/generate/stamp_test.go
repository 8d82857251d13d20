package main

import (
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"testing"
	"testing/fstest"
)

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWasmIsAsNewAsItsSources(t *testing.T) {
	packed, err := gzip.NewReader(bytes.NewReader(read(t, wasmFile)))
	if err != nil {
		t.Fatal(err)
	}
	want, err := stamp(os.DirFS(root), read(t, loaderFile))
	if err != nil {
		t.Fatal(err)
	}
	if packed.Comment != want {
		t.Error("the wasm is older than its sources; run: go generate ./cmd/mcpdoc-wasm/...")
	}
}

func TestWasmIsSmall(t *testing.T) {
	if size := len(read(t, wasmFile)); size > 800_000 {
		t.Errorf("the wasm takes %d bytes gzipped, and the limit is 800,000; does something import fmt or reflect?", size)
	}
}

func TestStampFollowsImportedCode(t *testing.T) {
	module := fstest.MapFS{
		"cmd/mcpdoc-wasm/main.go": {Data: []byte("//go:build js\n\npackage main\nimport \"mcpdoc/used\"\n")},
		"used/a.go":               {Data: []byte("package used\nconst A = 1\n")},
	}
	before, err := stamp(module, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		file, text string
		counts     bool
	}{
		{"used/a.go", "package used\nconst A = 2\n", true},
		{"used/b.go", "package used\n", true},
		{"used/a.go", "package used\r\n\r\n// A is one.\r\nconst A = 1\r\n", false},
		{"used/a_test.go", "package used\n", false},
		{"used/a_linux.go", "package used\n", false},
		{"unused/a.go", "package unused\n", false},
	} {
		changed := maps.Clone(module)
		changed[c.file] = &fstest.MapFile{Data: []byte(c.text)}
		if after, err := stamp(changed, nil); err != nil || (after != before) != c.counts {
			t.Errorf("%s as %q: changed is %t, with the error %v", c.file, c.text, after != before, err)
		}
	}
}
