package model

import (
	"iter"
	"strings"
)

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

// Runs yields the first and the last of each stretch of versions that has no gap.
// The versions are of one protocol, oldest first.
func Runs(versions []*Version) iter.Seq2[*Version, *Version] {
	return RunsFunc(versions, func(v, next *Version) bool { return next.Index == v.Index+1 })
}

// RunsFunc is like [Runs], where adjacent says whether two versions have no gap between them.
func RunsFunc(versions []*Version, adjacent func(v, next *Version) bool) iter.Seq2[*Version, *Version] {
	return func(yield func(first, last *Version) bool) {
		start := 0
		for i, v := range versions {
			if i+1 < len(versions) && adjacent(v, versions[i+1]) {
				continue
			}
			if !yield(versions[start], v) {
				return
			}
			start = i + 1
		}
	}
}
