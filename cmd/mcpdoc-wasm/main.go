//go:build js && wasm

// Command mcpdoc-wasm is the editor as WebAssembly.
//
// After a change to it or to what it imports, run
//
//	go generate ./cmd/mcpdoc-wasm/...
package main

import (
	"runtime/debug"

	"mcpdoc/cmd/mcpdoc-wasm/internal/worker"
	"mcpdoc/model/editor"
)

func main() {
	// With one thread, each collection holds up a keystroke, and at the usual pace the first
	// comes before the first view. The limit brings them back for the largest packets.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)
	host := worker.Connect()
	host.Serve(editor.New(host).Handle)
}
