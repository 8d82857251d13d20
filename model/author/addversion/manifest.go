package addversion

import (
	"errors"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"mcpdoc/model/source"
)

// listVersion adds a version to protocol.toml. Encoding the file anew would
// lose its comments, so the entry is put into the text, at the first place
// where the decoder then finds it at the end of the list.
func listVersion(manifest *source.File, request Request) (*source.File, error) {
	keys := []string{"number = " + strconv.Itoa(request.Number)}
	if len(request.Names) > 0 {
		quoted := make([]string, len(request.Names))
		for i, name := range request.Names {
			quoted[i] = strconv.Quote(name)
		}
		keys = append(keys, "names = ["+strings.Join(quoted, ", ")+"]")
	}
	text, inline := manifest.Text, "{ "+strings.Join(keys, ", ")+" }"
	attempts := func(yield func(string) bool) {
		if !yield(strings.TrimRight(text, "\n") + "\n\n[[versions]]\n" + strings.Join(keys, "\n") + "\n") {
			return
		}
		for end := len(text); end > 0; end-- {
			if text[end-1] != '}' {
				continue
			}
			restOfLine, after, _ := strings.Cut(text[end:], "\n")
			ownLine := text[:end] + "," + strings.TrimPrefix(restOfLine, ",") + "\n  " + inline + ",\n" + after
			if !yield(ownLine) || !yield(text[:end]+", "+inline+text[end:]) {
				return
			}
		}
	}
	for attempt := range attempts {
		var decoded struct{ Versions []struct{ Number int } }
		if toml.Unmarshal([]byte(attempt), &decoded) == nil && decoded.Versions[len(decoded.Versions)-1].Number == request.Number {
			return &source.File{Name: manifest.Name, Text: attempt}, nil
		}
	}
	return nil, errors.New("cannot add this version to the list in " + manifest.Name)
}
