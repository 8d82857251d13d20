package paste

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// Stream reads the bytes of one direction of a connection. They are one text in
// any spelling that [Parse] takes, or several, each on lines of its own.
func Stream(text string) ([]byte, error) {
	data, whole := Parse(text)
	if whole == nil || len(text) > MaxText {
		return data, whole
	}
	lines := func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if !yield(number, strings.TrimRight(line, "\r\n")) {
				return
			}
		}
	}
	data = nil
	for number, piece := range Packets(lines) {
		more, err := Parse(piece)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		data = append(data, more...)
	}
	return data, nil
}

// IsText reports whether a file that starts with some bytes spells a stream, rather
// than being one. The first frames of any connection have IDs that are control characters.
func IsText(start []byte) bool {
	if bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")) {
		return len(start) > 3 && (start[2] == 0) != (start[3] == 0) && start[2]+start[3] >= '\t' // UTF-16, as PowerShell writes
	}
	const legacyPing = 0xFE
	isControl := func(b byte) bool { return b < '\t' || b == legacyPing }
	return !slices.ContainsFunc(start, isControl)
}
