// Package deflate gives the codec zlib and gzip from the standard library. It
// stands apart because those are too large for the browser, which has its own.
package deflate

import (
	"bytes"
	"compress/flate"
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
	codec.RawDeflate: {New: func() any {
		w, _ := flate.NewWriter(nil, flate.DefaultCompression) // only a wrong level fails
		return w
	}},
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

// inflater is reused too: a reader has a window of 32 KB, and a stream has many small packets.
type inflater struct {
	source bytes.Reader
	zlib   io.Reader
	gzip   gzip.Reader
	plain  bytes.Buffer
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

func (in *inflater) open(format codec.Format) (io.Reader, error) {
	if format == codec.Gzip {
		return &in.gzip, in.gzip.Reset(&in.source)
	}
	if format == codec.RawDeflate {
		return flate.NewReader(&in.source), nil
	}
	if in.zlib != nil {
		return in.zlib, in.zlib.(zlib.Resetter).Reset(&in.source, nil)
	}
	r, err := zlib.NewReader(&in.source)
	in.zlib = r
	return r, err
}

// Inflate returns the first limit bytes of what packed holds.
func (Standard) Inflate(format codec.Format, packed []byte, limit int) ([]byte, error) {
	in := inflaters.Get().(*inflater)
	defer inflaters.Put(in)
	in.source.Reset(packed)
	r, err := in.open(format)
	if err != nil {
		return nil, err
	}
	in.plain.Reset()
	_, err = in.plain.ReadFrom(io.LimitReader(r, int64(limit)))
	if err == nil && in.plain.Len() < limit && in.source.Len() > 0 {
		err = errors.New("bytes follow the end of the stream")
	}
	return bytes.Clone(in.plain.Bytes()), err
}
