package source

import (
	"github.com/agnivade/levenshtein"

	"mcpdoc/model"
)

// DidYouMean proposes the candidate nearest to a mistyped word, or returns ""
// if none is near.
func DidYouMean(word string, candidates []string) string {
	folded := model.Fold(word)
	best, limit := "", min(len(folded)/3+1, 3)+1
	for _, candidate := range candidates {
		other := model.Fold(candidate)
		if candidate == word || max(len(other)-len(folded), len(folded)-len(other)) >= limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(folded, other); distance < min(limit, len(folded)) {
			best, limit = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return "did you mean " + best + "?"
}
