package main

import (
	"os"
	"testing"
)

func TestWasmIsSmall(t *testing.T) {
	const limit = 1_500_000
	file, err := os.Stat(wasmFile)
	if err != nil {
		t.Fatal(err)
	}
	if file.Size() > limit {
		t.Errorf("the wasm takes %d bytes gzipped, and the limit is %d", file.Size(), limit)
	}
}
