package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"runtime"
	"strings"
	"testing"
)

func TestNoticesNameEachLibraryOnce(t *testing.T) {
	notices, err := target{runtime.GOOS, runtime.GOARCH}.notices()
	if err != nil {
		t.Fatal(err)
	}
	for module, want := range map[string]int{"Go": 1, "github.com/yuin/goldmark": 1, "mcpdoc": 0, "github.com/chromedp/chromedp": 0} {
		if got := strings.Count(string(notices), "==== "+module+" ===="); got != want {
			t.Errorf("%s has %d notices, want %d", module, got, want)
		}
	}
}

// .ci/try-install unpacks and runs the other kind of archive.
func TestZipHoldsItsFiles(t *testing.T) {
	packed, err := packZip([]file{{"folder/mcpdoc.exe", 0o755, []byte("program")}})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(archive, "folder/mcpdoc.exe"); string(data) != "program" {
		t.Errorf("got %q, %v", data, err)
	}
}
