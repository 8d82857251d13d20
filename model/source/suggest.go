package source

import (
	"strings"

	"mcpdoc/model"
)

// DidYouMean proposes the [model.Nearest] candidate, or returns "" if there is none.
func DidYouMean(word string, candidates []string) string {
	if nearest := model.Nearest(word, candidates); nearest != "" {
		return didYouMean(nearest)
	}
	return ""
}

func didYouMean(word string) string { return "did you mean " + word + "?" }

// Advise proposes the nearest of a few choices, or else lists them all.
func Advise(word string, choices []string) string {
	if near := DidYouMean(word, choices); near != "" || len(choices) == 0 {
		return near
	}
	return "use one of " + strings.Join(choices, ", ")
}
