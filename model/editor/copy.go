package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Copy returns the bytes on show as "hex", or as a "java" or "go" array, the
// packet as "json", or the fragment of a "link". It fails while a box holds
// refused text, since the copy would not be what the reader sees.
func (e *Editor) Copy(format string) (string, error) {
	if e.refusedBox() != "" {
		return "", errors.New("mend or undo the refused text first")
	}
	if path, found := e.firstDraft(); found {
		return "", fmt.Errorf("mend or undo %s first", clipStart(path))
	}
	switch format {
	case "hex":
		return fmt.Sprintf("%x", e.wire), nil
	case "java":
		return array("new byte[] {", "(byte) ", "    ", e.wire), nil
	case "go":
		return array("[]byte{", "", "\t", e.wire), nil
	case "link":
		return e.link()
	case "json":
		if !e.content.Found {
			return "", errors.New("there is no packet to copy as JSON")
		}
		return string(e.message.AppendJSON(nil)), nil
	}
	return "", fmt.Errorf("cannot copy as %q", format)
}

// array spells bytes as a literal. The cast goes before those over 0x7f.
func array(opening, cast, indent string, data []byte) string {
	const perLine = 12
	var lines []string
	for line := range slices.Chunk(data, perLine) {
		spelled := make([]string, len(line))
		for i, b := range line {
			spelled[i] = fmt.Sprintf("0x%02x", b)
			if b > 0x7F {
				spelled[i] = cast + spelled[i]
			}
		}
		lines = append(lines, strings.Join(spelled, ", "))
	}
	if len(lines) <= 1 {
		return opening + strings.Join(lines, "") + "}"
	}
	return opening + "\n" + indent + strings.Join(lines, ",\n"+indent) + ",\n}"
}
