//go:build js && wasm

// Package worker talks to the object "host" that the theme's encoder/worker.js
// provides. The programs run in a web worker, so that no packet can hold up the page.
package worker

import (
	"errors"
	"io"
	"syscall/js"

	"mcpdoc/model/codec"
)

// Connect returns the host.
func Connect() Host { return Host{js.Global().Get("host")} }

// Serve answers the page's requests, one at a time.
func (h Host) Serve(handle func(request string) string) {
	for {
		request, err := await(h.Call("next"))
		if err != nil {
			return
		}
		h.Call("answer", handle(request.String()))
	}
}

// Host lends the browser's network, and its zlib and gzip, as Go's would add 100 KB to the download.
type Host struct{ js.Value }

var formats = [...]string{codec.Zlib: "deflate", codec.Gzip: "gzip", codec.RawDeflate: "deflate-raw"}

// Fetch returns a file of the site.
func (h Host) Fetch(url string) ([]byte, error) { return awaitBytes(h.Call("fetch", url)) }

// Deflate is for [codec.Compressor].
func (h Host) Deflate(format codec.Format, plain []byte) ([]byte, error) {
	return awaitBytes(h.Call("deflate", formats[format], toJS(plain)))
}

// Inflate is for [codec.Compressor].
func (h Host) Inflate(format codec.Format, packed []byte, limit int) ([]byte, error) {
	return awaitBytes(h.Call("inflate", formats[format], toJS(packed), limit))
}

// Files returns those that came with the request.
func (h Host) Files() (files []io.Reader) {
	blobs := h.Get("files")
	for i := range blobs.Length() {
		files = append(files, &file{blob: blobs.Index(i)})
	}
	return files
}

// file reads a Blob a piece at a time, so that it is never in memory as a whole.
type file struct {
	blob   js.Value
	offset int
}

func (f *file) Read(into []byte) (int, error) {
	piece, err := await(f.blob.Call("slice", f.offset, f.offset+len(into)).Call("arrayBuffer"))
	if err != nil {
		return 0, err
	}
	n := js.CopyBytesToGo(into, js.Global().Get("Uint8Array").New(piece))
	if n == 0 && len(into) > 0 {
		return 0, io.EOF
	}
	f.offset += n
	return n, nil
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
