package editor

import (
	"errors"
	"strconv"

	"mcpdoc/model/codec"
)

// Copy returns the bytes on show as "hex", or as a "java" or "go" array, the
// packet as "json", or the fragment of a "link".
func (e *Editor) Copy(format string) (string, error) {
	switch format {
	case "hex":
		return string(codec.AppendHex(nil, e.wire)), nil
	case "java":
		return array("new byte[] {", "(byte) ", "    ", e.wire), nil
	case "go":
		return array("[]byte{", "", "\t", e.wire), nil
	case "link":
		return e.Link()
	case "json":
		if !e.content.found {
			return "", errors.New("there is no packet to copy as JSON")
		}
		return string(e.message.AppendJSON(nil)), nil
	}
	return "", errors.New("cannot copy as " + strconv.Quote(format))
}

// array spells bytes as a literal. The cast goes before those over 0x7f.
func array(opening, cast, indent string, data []byte) string {
	const perLine = 12
	text, wraps := []byte(opening), len(data) > perLine
	for i, b := range data {
		if wraps && i%perLine == 0 {
			text = append(append(text, '\n'), indent...)
		} else if i > 0 {
			text = append(text, ' ')
		}
		if b > 0x7F {
			text = append(text, cast...)
		}
		text = codec.AppendHex(append(text, "0x"...), data[i:i+1])
		if wraps || i < len(data)-1 {
			text = append(text, ',')
		}
	}
	if wraps {
		text = append(text, '\n')
	}
	return string(append(text, '}'))
}
