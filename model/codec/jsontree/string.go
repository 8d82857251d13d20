package jsontree

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	escapeLetters = `"\/bfnrt`
	escapeValues  = "\"\\/\b\f\n\r\t"
)

// Escape reads the backslash escape that starts text. The size is 0 if it is
// unknown, or half of a surrogate pair.
func Escape(text string) (r rune, size int) {
	if len(text) < 2 {
		return 0, 0
	}
	if i := strings.IndexByte(escapeLetters, text[1]); i >= 0 {
		return rune(escapeValues[i]), 2
	}
	r = codeUnit(text)
	if r < 0 {
		return 0, 0
	}
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	r = utf16.DecodeRune(r, codeUnit(text[6:]))
	if r == utf8.RuneError {
		return 0, 0
	}
	return r, 12
}

// codeUnit reads \uXXXX, or returns -1.
func codeUnit(text string) rune {
	if len(text) < 6 || text[:2] != `\u` {
		return -1
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	if err != nil {
		return -1
	}
	return rune(unit)
}

func unescape(text string) string {
	out := make([]byte, 0, len(text))
	for {
		at := strings.IndexByte(text, '\\')
		if at < 0 {
			return string(append(out, text...))
		}
		r, size := Escape(text[at:])
		out = utf8.AppendRune(append(out, text[:at]...), r)
		text = text[at+size:]
	}
}

// plain marks the bytes that stand for themselves in a string.
var plain = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

// skipPlain returns the offset of the next byte that does not stand for itself.
func skipPlain[Text string | []byte](text Text, pos int) int {
	for uint(pos) < uint(len(text)) && plain[text[pos]] {
		pos++
	}
	return pos
}

// AppendString appends text as a JSON string. It escapes every control
// character and line separator, so the result is one line and safe to print on
// a terminal. A byte that is not UTF-8 becomes U+FFFD.
func AppendString[Text string | []byte](dst []byte, text Text) []byte {
	dst = append(dst, '"')
	for {
		run := skipPlain(text, 0)
		dst, text = append(dst, text[:run]...), text[run:]
		if len(text) == 0 {
			return append(dst, '"')
		}
		r, size := rune(text[0]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(string(text[:min(len(text), utf8.UTFMax)]))
		}
		dst, text = appendRune(dst, r), text[size:]
	}
}

func appendRune(dst []byte, r rune) []byte {
	const digits = "0123456789abcdef"
	if r == '"' || r == '\\' {
		return append(dst, '\\', byte(r))
	}
	if r >= 0xA0 && r != '\u2028' && r != '\u2029' {
		return utf8.AppendRune(dst, r)
	}
	if i := strings.IndexByte(escapeValues, byte(r)); i >= 0 {
		return append(dst, '\\', escapeLetters[i])
	}
	return append(dst, '\\', 'u', digits[r>>12], digits[r>>8&15], digits[r>>4&15], digits[r&15])
}
