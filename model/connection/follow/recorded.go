package follow

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcpdoc/model/connection/paste"
)

// BytesOrHex gives the bytes that a file holds or spells, for [Follower.Merge].
func BytesOrHex(file io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(file)
	start, err := buffered.Peek(buffered.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !paste.IsText(start) {
		return buffered, nil
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), paste.MaxText+1))
	if err != nil {
		return nil, err
	}
	data, err := paste.Stream(string(text))
	return bytes.NewReader(data), err
}
