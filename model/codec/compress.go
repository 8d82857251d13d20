package codec

import "errors"

// Format is a wrapping of deflated data.
type Format uint8

// The formats.
const (
	Zlib       Format = iota // of compressed frames
	Gzip                     // of GzipNBT
	RawDeflate               // of batches
)

// Compressor deflates and inflates for the codec. Package deflate has the one
// for native programs.
type Compressor interface {
	Deflate(format Format, plain []byte) ([]byte, error)
	// Inflate may stop, without an error, once it has limit bytes.
	Inflate(format Format, packed []byte, limit int) ([]byte, error)
}

type noCompressor struct{}

var errNoCompressor = errors.New("compression is not available here")

func (noCompressor) Deflate(Format, []byte) ([]byte, error)      { return nil, errNoCompressor }
func (noCompressor) Inflate(Format, []byte, int) ([]byte, error) { return nil, errNoCompressor }
