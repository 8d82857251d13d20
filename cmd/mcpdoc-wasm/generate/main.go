// Command generate builds the default theme's WebAssembly, and copies the
// wasm_exec.js that belongs to it. All are committed, so that installing mcpdoc
// needs no generator. With -check it writes nothing, and fails if they are stale.
package main

//go:generate go run .

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"mcpdoc/site/testenv"
)

// toolchain is the Go release that builds the wasm, whichever one is installed,
// because only the same release gives the same bytes. The go command fetches it.
const toolchain = "go1.26.8"

// Paths are from this folder, where go generate and go test both run.
const (
	wasmFile    = "../../../themes/default/encoder/codec.wasm.gz"
	captureFile = "../../../themes/default/encoder/capture.wasm.gz"
	loaderFile  = "../../../themes/default/encoder/wasm_exec.js"
)

// programs gives the package of each file.
var programs = map[string]string{wasmFile: "..", captureFile: "../capture"}

func main() {
	log.SetFlags(0)
	onlyCheck := flag.Bool("check", false, "compare with the committed files, and write nothing")
	flag.Parse()
	finish := write
	if *onlyCheck {
		finish = compare
	}
	files, err := generate()
	for name, content := range files {
		err = errors.Join(err, finish(name, content))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate returns the content of each file, before any gzip.
func generate() (files map[string][]byte, err error) {
	goRoot, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	files = map[string][]byte{loaderFile: loader}
	for name, pkg := range programs {
		files[name], err = build(pkg)
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func build(pkg string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "mcpdoc-wasm")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	out := filepath.Join(folder, "program.wasm")
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", out, pkg); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOTOOLCHAIN="+toolchain)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// write compresses with Zopfli, which pigz has as level 11. It takes a minute, and
// spares every reader a twentieth of what Go's gzip would give.
func write(name string, content []byte) error {
	if !strings.HasSuffix(name, ".gz") {
		return os.WriteFile(name, content, 0o644)
	}
	pigz, err := testenv.Pigz.Install(context.Background())
	if err != nil {
		return err
	}
	compress := exec.Command(pigz, "-11", "--iterations", "1", "--no-name")
	compress.Stdin, compress.Stderr = bytes.NewReader(content), os.Stderr
	packed, err := compress.Output()
	if err != nil {
		return fmt.Errorf("pigz: %w", err)
	}
	return os.WriteFile(name, packed, 0o644)
}

// compare looks at a wasm inflated, so that it needs no compressor.
func compare(name string, content []byte) error {
	committed, err := os.ReadFile(name)
	if err == nil && strings.HasSuffix(name, ".gz") {
		committed, err = inflate(committed)
	}
	if err == nil && !bytes.Equal(committed, content) {
		return fmt.Errorf("%s is not what its sources give; run `go generate ./cmd/mcpdoc-wasm/...` and commit it", filepath.Base(name))
	}
	return err
}

func inflate(packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
