package codec

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

// checkUnits explains why a string is too long for the op, if it is.
func (o *op) checkUnits(text string) (problem string) {
	var units int64
	for _, r := range text {
		units += int64(utf16.RuneLen(r))
	}
	if units <= o.maxUnits {
		return ""
	}
	return "expected at most " + counted(o.maxUnits, "UTF-16 unit") + ", found " + itoa(units)
}

// Modified UTF-8 is Java's: NUL takes two bytes, and a character beyond U+FFFF
// is two surrogates of three bytes each.

func plainASCII(text []byte) bool {
	for _, c := range text {
		if c-1 >= 0x7F {
			return false
		}
	}
	return true
}

// validModified reports whether text is exactly what Java writes for well-formed text.
func validModified(text []byte) bool {
	return plainASCII(text) || bytes.Equal(appendModified(nil, string(fromModified(text))), text)
}

func appendModified(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r == 0:
			dst = append(dst, 0xC0, 0x80)
		case r > 0xFFFF:
			high, low := utf16.EncodeRune(r)
			dst = appendSurrogate(appendSurrogate(dst, high), low)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}

func appendSurrogate(dst []byte, r rune) []byte {
	return append(dst, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
}

// surrogate returns the one that starts text, or 0.
func surrogate(text []byte) rune {
	if len(text) < 3 || text[0] != 0xED || text[1]&0xE0 != 0xA0 || text[2]&0xC0 != 0x80 {
		return 0
	}
	return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F)
}

// fromModified returns text as UTF-8, with U+FFFD for what is malformed.
func fromModified(text []byte) []byte {
	if plainASCII(text) {
		return text
	}
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if high := surrogate(text); high != 0 {
			if r, size = utf16.DecodeRune(high, surrogate(text[3:])), 6; r == utf8.RuneError {
				size = 3
			}
		} else if len(text) > 1 && text[0] == 0xC0 && text[1] == 0x80 {
			r, size = 0, 2
		}
		out, text = utf8.AppendRune(out, r), text[size:]
	}
	return out
}

const hexDigits = "0123456789abcdef"

// AppendHex appends bytes as lower-case hex, as encoding/hex would if it did
// not import fmt.
func AppendHex(dst, data []byte) []byte {
	start := len(dst)
	dst = append(dst, make([]byte, 2*len(data))...)
	out := dst[start:]
	for i, c := range data {
		out[2*i], out[2*i+1] = hexDigits[c>>4], hexDigits[c&15]
	}
	return dst
}

// SpacedHex spells bytes as "0a 1b".
func SpacedHex(data []byte) string {
	text := make([]byte, 0, 3*len(data))
	for i := range data {
		if i > 0 {
			text = append(text, ' ')
		}
		text = AppendHex(text, data[i:i+1])
	}
	return string(text)
}

func appendUUID(dst, id []byte) []byte {
	for _, size := range [...]int{4, 2, 2, 2} {
		dst, id = append(AppendHex(dst, id[:size]), '-'), id[size:]
	}
	return AppendHex(dst, id)
}
