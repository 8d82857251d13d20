package model

import "strings"

// Slug turns a declared name into a URL segment: SpawnEntity is "spawn-entity".
func Slug(name string) string { return strings.ToLower(strings.Join(words(name), "-")) }

// Title turns a declared name into a heading: SpawnEntity is "Spawn Entity".
func Title(name string) string { return strings.Join(words(name), " ") }

// words splits at underscores and where the case changes, keeping acronyms whole.
func words(name string) []string {
	var out []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		start := 0
		for i := 1; i < len(part); i++ {
			endsAcronym := i+1 < len(part) && isLower(part[i+1])
			if isUpper(part[i]) && (!isUpper(part[i-1]) || endsAcronym) {
				out = append(out, part[start:i])
				start = i
			}
		}
		out = append(out, part[start:])
	}
	return out
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// Fold reduces a name to what a reader means by it, dropping case, spaces,
// hyphens and underscores.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-' || r == '_':
			return -1
		case 'A' <= r && r <= 'Z':
			return r + 'a' - 'A'
		}
		return r
	}, name)
}
