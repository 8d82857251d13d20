// Package paste reads bytes as people paste them: hex in any common spelling,
// an array from source code, a line of a log, or a dump with offsets and a text
// column. What could be read in two ways gets an error, not a guess, and so
// does text that shows that some of its bytes are missing.
package paste

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// MaxText is the length of the longest text, in bytes. It has room for the
// largest packet as a dump or as an array.
const MaxText = 64 << 20

// Parse returns the bytes that text spells.
func Parse(text string) ([]byte, error) { return Append(nil, text) }

// Append appends the bytes that text spells.
func Append(dst []byte, text string) ([]byte, error) {
	if len(text) > MaxText {
		return nil, errors.New("the text is longer than the limit of 64 MiB")
	}
	text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if out, ok := AppendPlain(dst, text); ok {
		return out, nil
	}
	text = plainSpacing(text)
	if out, isDump, err := appendDump(dst, text); isDump {
		return out, err
	}
	line, err := cutLogLine(text)
	if err != nil {
		return nil, err
	}
	out, err := line.spelling(dst, line.bytes)
	if err != nil {
		return nil, err
	}
	return out, checkSize(line.size, len(out)-len(dst))
}

// plainSpacing gives line ends and spaces one spelling each. Most texts have that, and are not copied.
func plainSpacing(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	return strings.ReplaceAll(text, "\u00A0", " ")
}

// unstated is the size of bytes whose text gives none.
const unstated = -1

// checkSize compares the number of bytes that a text announces with those in it.
func checkSize(stated, found int) error {
	if stated == unstated || stated == found {
		return nil
	}
	return errors.New("the text speaks of " + strconv.Itoa(stated) + " bytes, but has " + strconv.Itoa(found))
}

const notHex = 0xFF

var hexValues = func() (table [256]byte) {
	for c := range table {
		table[c] = notHex
	}
	for i := range byte(16) {
		table["0123456789abcdef"[i]], table["0123456789ABCDEF"[i]] = i, i
	}
	return table
}()

// AppendPlain appends the bytes of text if it is nothing but pairs of hex digits.
func AppendPlain(dst []byte, text string) (out []byte, ok bool) {
	out, err := hex.AppendDecode(dst, []byte(text))
	if err != nil {
		return dst, false
	}
	return out, true
}

func allHex[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if hexValues[text[i]] == notHex {
			return false
		}
	}
	return len(text) > 0
}

func allDecimal(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

func quote(text string) string {
	const longest = 24
	return strconv.Quote(model.Clip(text, longest))
}

var errAbridged = errors.New("the bytes were abridged where they were printed; print them all, as with buffer.toString('hex')")

func isAbridged(text string) bool {
	return strings.Contains(text, "...") || strings.Contains(text, "…")
}
