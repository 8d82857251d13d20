// Command generate builds the default theme's WebAssembly, and copies the
// wasm_exec.js that belongs to it. Both are committed, so that installing mcpdoc
// needs no generator. With -check it writes nothing, and fails if they are stale.
package main

//go:generate go run .

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// toolchain is the Go release that builds the wasm, whichever one is installed,
// because only the same release gives the same bytes. The go command fetches it.
const toolchain = "go1.26.8"

// Paths are from this folder, where go generate and go test both run.
const (
	wasmFile   = "../../../themes/default/encoder/codec.wasm.gz"
	loaderFile = "../../../themes/default/encoder/wasm_exec.js"
)

func main() {
	log.SetFlags(0)
	onlyCheck := flag.Bool("check", false, "compare with the committed files, and write nothing")
	flag.Parse()
	finish := write
	if *onlyCheck {
		finish = compare
	}
	wasm, loader, err := build()
	if err == nil {
		err = finish(wasm, loader)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func build() (wasm, loader []byte, err error) {
	folder, err := os.MkdirTemp("", "mcpdoc-wasm")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	out := filepath.Join(folder, "codec.wasm")
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", out, ".."); err != nil {
		return nil, nil, err
	}
	goRoot, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	wasm, wasmErr := os.ReadFile(out)
	loader, loaderErr := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	return wasm, loader, errors.Join(wasmErr, loaderErr)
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

func write(wasm, loader []byte) error {
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return err
	}
	_, err = w.Write(wasm)
	if err := errors.Join(err, w.Close()); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(wasmFile, packed.Bytes(), 0o644), os.WriteFile(loaderFile, loader, 0o644))
}

// compare looks at the wasm inflated, as gzip's output differs between Go releases.
func compare(wasm, loader []byte) error {
	packed, err := os.ReadFile(wasmFile)
	if err != nil {
		return err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	committedWasm, wasmErr := io.ReadAll(r)
	committedLoader, loaderErr := os.ReadFile(loaderFile)
	if err := errors.Join(wasmErr, loaderErr); err != nil {
		return err
	}
	if !bytes.Equal(committedWasm, wasm) || !bytes.Equal(committedLoader, loader) {
		return errors.New("the wasm is not what its sources give; run `go generate ./cmd/mcpdoc-wasm/...` and commit it")
	}
	return nil
}
