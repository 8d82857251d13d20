package prose

import (
	"path"
	"regexp"
	"strings"
)

// A match is a code span; or brackets, with the character before them and any address or name after.
var bracketed = regexp.MustCompile("`[^`]*`|(^|[^\\w\\]\\\\])\\[([^\\[\\]]+)\\](\\([^()]*\\)|\\[[^\\[\\]]*\\])?")

// Unlinked returns a description with its links to packets, types and pages turned
// into their text, for a site that does not have those. Links to other sites stay.
func Unlinked(markdown string) string {
	return bracketed.ReplaceAllStringFunc(markdown, func(match string) string {
		parts := bracketed.FindStringSubmatch(match)
		before, text, target := parts[1], parts[2], parts[3]
		switch {
		case text == "" || strings.Contains(target, "://"):
			return match
		case target != "":
			return before + text
		case linkName.MatchString(text):
			return before + path.Base(text)
		}
		return match
	})
}

var linkName = regexp.MustCompile("^`?[A-Za-z_][\\w/ -]+`?$")
