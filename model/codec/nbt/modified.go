package nbt

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

// AppendModified appends text in Java's modified UTF-8, where NUL takes two
// bytes, and a character beyond U+FFFF is two surrogates of three bytes each.
func AppendModified(dst []byte, text string) []byte {
	for _, r := range text {
		dst = appendModifiedRune(dst, r)
	}
	return dst
}

func appendModifiedRune(dst []byte, r rune) []byte {
	switch {
	case r == 0:
		return append(dst, 0xC0, 0x80)
	case r > 0xFFFF:
		high, low := utf16.EncodeRune(r)
		return appendModifiedRune(appendModifiedRune(dst, high), low)
	case utf16.IsSurrogate(r):
		return append(dst, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(dst, r)
}

// ValidModified reports whether text is exactly what Java writes for
// well-formed text.
func ValidModified(text []byte) bool {
	return plainASCII(text) || bytes.Equal(AppendModified(nil, string(FromModified(text))), text)
}

// FromModified returns text as UTF-8, with U+FFFD for what is malformed. The
// result may share memory with it.
func FromModified(text []byte) []byte {
	if plainASCII(text) {
		return text
	}
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		r, size := decodeModified(text)
		out, text = utf8.AppendRune(out, r), text[size:]
	}
	return out
}

func decodeModified(text []byte) (r rune, size int) {
	if len(text) > 1 && text[0] == 0xC0 && text[1] == 0x80 {
		return 0, 2
	}
	high := surrogate(text)
	if high == 0 {
		return utf8.DecodeRune(text)
	}
	if paired := utf16.DecodeRune(high, surrogate(text[3:])); paired != utf8.RuneError {
		return paired, 6
	}
	return utf8.RuneError, 3
}

// surrogate returns the one that starts text, or 0.
func surrogate(text []byte) rune {
	if len(text) < 3 || text[0] != 0xED || text[1]&0xE0 != 0xA0 || text[2]&0xC0 != 0x80 {
		return 0
	}
	return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F)
}

// plainASCII reports whether text is the same in both encodings, byte for byte.
func plainASCII(text []byte) bool {
	for _, c := range text {
		if c == 0 || c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
