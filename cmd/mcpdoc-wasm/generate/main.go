// Command generate builds the default theme's WebAssembly, and copies the
// wasm_exec.js that belongs to it. The same Go release gives the same bytes.
package main

//go:generate go run .

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Paths are from this folder, where go generate and go test both run.
const (
	root       = "../../.."
	wasmFile   = root + "/themes/default/encoder/codec.wasm.gz"
	loaderFile = root + "/themes/default/encoder/wasm_exec.js"
)

func main() {
	if err := generate(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context) error {
	goRoot, err := goTool(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(goRoot), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	wasm, err := compile(ctx)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return err
	}
	if w.Comment, err = stamp(os.DirFS(root), loader); err != nil {
		return err
	}
	_, err = w.Write(wasm)
	if err := errors.Join(err, w.Close()); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(wasmFile, packed.Bytes(), 0o644), os.WriteFile(loaderFile, loader, 0o644))
}

// compile builds for size: with no inlining, no bounds checks inside Go's own
// runtime, and the older and smaller garbage collector.
func compile(ctx context.Context) ([]byte, error) {
	folder, err := os.MkdirTemp("", "mcpdoc-wasm")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	out := filepath.Join(folder, "codec.wasm")
	_, err = goTool(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=",
		"-gcflags=all=-l", "-gcflags=runtime=-l -B", "-o", out, "..")
	if err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(out)
	if err != nil {
		return nil, err
	}
	return joinData(wasm)
}

func goTool(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOEXPERIMENT=nogreenteagc"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}
