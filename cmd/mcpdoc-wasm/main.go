//go:build js && wasm

// Command mcpdoc-wasm is the editor as WebAssembly. It runs in a web worker, so
// that no packet can hold up the page, and talks to the object "host" that the
// theme's encoder/worker.js provides.
//
// After a change to it or to what it imports, run
//
//	go generate ./cmd/mcpdoc-wasm/...
package main

import (
	"errors"
	"syscall/js"

	"mcpdoc/model/codec"
	"mcpdoc/model/editor"
)

func main() {
	h := host{js.Global().Get("host")}
	e := editor.New(h)
	for {
		request, err := await(h.Call("next"))
		if err != nil {
			return
		}
		h.Call("answer", e.Handle(request.String()))
	}
}

// host uses the browser's own zlib and gzip, as Go's would add 100 KB to the download.
type host struct{ js.Value }

var formats = [...]string{codec.Zlib: "deflate", codec.Gzip: "gzip", codec.RawDeflate: "deflate-raw"}

func (h host) Fetch(url string) ([]byte, error) { return awaitBytes(h.Call("fetch", url)) }

func (h host) Deflate(format codec.Format, plain []byte) ([]byte, error) {
	return awaitBytes(h.Call("deflate", formats[format], toJS(plain)))
}

func (h host) Inflate(format codec.Format, packed []byte, limit int) ([]byte, error) {
	return awaitBytes(h.Call("inflate", formats[format], toJS(packed), limit))
}

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func awaitBytes(promise js.Value) ([]byte, error) {
	array, err := await(promise)
	if err != nil {
		return nil, err
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data, nil
}

// await blocks until a promise settles.
func await(promise js.Value) (result js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(settled)
		return nil
	})
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Get("message").String())
		close(settled)
		return nil
	})
	defer resolve.Release()
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return result, err
}
