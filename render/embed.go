package render

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"

	"mcpdoc/model"
)

// embedLanguage marks a fenced block whose lines each ask for a table or a diff.
const embedLanguage = "embed"

// embed is a field table or, when it has a version to start from, a diff.
type embed struct {
	named
	from, to *model.Version
}

func (d *doc) addEmbeds(at setting, block *ast.FencedCodeBlock) {
	var embeds []embed
	for _, segment := range block.Lines().Sliced(0, block.Lines().Len()) {
		line := string(bytes.TrimSpace(segment.Value(d.source)))
		if line == "" {
			continue
		}
		d.embedCount++
		if d.embedCount > maxEmbeds {
			if d.embedCount == maxEmbeds+1 {
				message := fmt.Sprintf("this page embeds more than the limit of %d tables and diffs", maxEmbeds)
				d.mistakes = append(d.mistakes, mistake{segment.Start, line, message, "split the page"})
			}
			break
		}
		if e, failure := at.readEmbed(strings.Fields(line)); failure != nil {
			failure.offset, failure.text = segment.Start, line
			d.mistakes = append(d.mistakes, *failure)
		} else {
			embeds = append(embeds, e)
		}
	}
	if d.embeds == nil {
		d.embeds = map[*ast.FencedCodeBlock][]embed{}
	}
	d.embeds[block] = embeds
}

func (at setting) readEmbed(words []string) (e embed, failure *mistake) {
	if at.page == "" {
		return e, &mistake{message: "only a Markdown page can embed a table or a diff", suggestion: "link to it as [Name]"}
	}
	isTable := words[0] == "table" && (len(words) == 2 || len(words) == 3)
	if isDiff := words[0] == "diff" && len(words) == 4; !isTable && !isDiff {
		return e, &mistake{message: "cannot read this embed", suggestion: "write table NAME, table NAME VERSION or diff NAME FROM TO"}
	}
	if e.named, failure = at.find(words[1]); failure != nil {
		return e, failure
	}
	if e.builtin != "" {
		return e, &mistake{message: e.builtin + " is built in, so it has no table", suggestion: "link to it as [" + e.builtin + "]"}
	}
	e.to = e.target.newest(e.protocol)
	for i, word := range words[2:] {
		v, err := e.protocol.FindVersion(word)
		if err != nil {
			return e, &mistake{message: err.Error()}
		}
		if i > 0 {
			e.from = e.to
		}
		e.to = v
	}
	if isTable && e.target.in(e.to) == nil {
		return e, &mistake{message: words[1] + " does not exist in that version", suggestion: "leave the version out for the newest that has it"}
	}
	return e, nil
}

func (d *doc) embedsDiff() bool {
	for _, embeds := range d.embeds {
		for _, e := range embeds {
			if e.from != nil {
				return true
			}
		}
	}
	return false
}
