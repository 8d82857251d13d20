//go:build js && wasm

// Command capture is the workbench's list of a capture, as WebAssembly. It is a
// program of its own so that only those who open a capture download it.
package main

import (
	"mcpdoc/cmd/mcpdoc-wasm/internal/worker"
	"mcpdoc/model/listing"
)

func main() {
	host := worker.Connect()
	server := listing.Server{Host: host}
	host.Serve(server.Handle)
}
