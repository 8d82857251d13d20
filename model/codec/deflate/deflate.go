// Package deflate gives the codec zlib and gzip from the standard library. It
// stands apart because those are too large for the browser, which has its own.
package deflate

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"sync"

	"mcpdoc/model/codec"
)

// Standard is the [codec.Compressor] for native programs.
type Standard struct{}

type writer interface {
	io.WriteCloser
	Reset(io.Writer)
}

// A writer takes about a megabyte to set up, so they are reused.
var writers = [...]sync.Pool{
	codec.Zlib: {New: func() any { return zlib.NewWriter(nil) }},
	codec.Gzip: {New: func() any { return gzip.NewWriter(nil) }},
}

// Deflate compresses plain.
func (Standard) Deflate(format codec.Format, plain []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := writers[format].Get().(writer)
	defer writers[format].Put(w)
	w.Reset(&packed)
	_, err := w.Write(plain)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// Inflate returns the first limit bytes of what packed holds.
func (Standard) Inflate(format codec.Format, packed []byte, limit int) ([]byte, error) {
	source := bytes.NewReader(packed)
	var r io.Reader
	var err error
	if format == codec.Gzip {
		r, err = gzip.NewReader(source)
	} else {
		r, err = zlib.NewReader(source)
	}
	if err != nil {
		return nil, err
	}
	plain, err := io.ReadAll(io.LimitReader(r, int64(limit)))
	if err == nil && len(plain) < limit && source.Len() > 0 {
		err = errors.New("bytes follow the end of the stream")
	}
	return plain, err
}
