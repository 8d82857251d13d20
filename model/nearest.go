package model

import "github.com/agnivade/levenshtein"

// Nearest returns the candidate nearest to a mistyped word, or "" if none is near.
func Nearest(word string, candidates []string) string {
	folded := Fold(word)
	best, limit := "", min(len(folded)/3+1, 3)+1
	for _, candidate := range candidates {
		other := Fold(candidate)
		if candidate == word || max(len(other)-len(folded), len(folded)-len(other)) >= limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(folded, other); distance < min(limit, len(folded)) {
			best, limit = candidate, distance
		}
	}
	return best
}
