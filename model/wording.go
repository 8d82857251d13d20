package model

import "strings"

// Plural spells a number of things: "1 byte", "2 bytes", "2 entries".
func Plural[N int | int64](n N, thing string) string {
	stem, endsInY := strings.CutSuffix(thing, "y")
	switch {
	case n == 1:
	case endsInY && strings.TrimRight(stem, "aeiou") == stem:
		thing = stem + "ies"
	default:
		thing += "s"
	}
	return itoa(int64(n)) + " " + thing
}

// Clip cuts a text to a number of bytes, between two characters, and marks the cut.
func Clip(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
