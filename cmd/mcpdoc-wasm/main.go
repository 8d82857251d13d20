//go:build js && wasm

// Command mcpdoc-wasm is the editor as WebAssembly.
//
// After a change to it or to what it imports, run
//
//	go generate ./cmd/mcpdoc-wasm/...
package main

import (
	"mcpdoc/cmd/mcpdoc-wasm/internal/worker"
	"mcpdoc/model/editor"
)

func main() {
	host := worker.Connect()
	host.Serve(editor.New(host).Handle)
}
