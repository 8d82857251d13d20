package markdown

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"

	"mcpdoc/model/source"
	"mcpdoc/render/highlight"
)

// embedLanguage marks a fenced block whose lines each ask for a table or a diff.
const embedLanguage = "embed"

const maxEmbeds = 100

// Chroma's lexers are slow, and some take time in the square of a block's length.
// Code past these sizes is shown without colours.
const (
	maxHighlightedBlock = 16 << 10
	maxHighlighted      = 256 << 10
	minHighlightCost    = 512 // finding a lexer costs as much as running it over this
)

// fences reads the fenced blocks of one text, and counts what they cost.
type fences struct {
	at                  place
	doc                 *Doc
	embeds, highlighted int
}

func (f *fences) add(block *ast.FencedCodeBlock) {
	if f.doc.tree.fenced == nil {
		f.doc.tree.fenced = map[*ast.FencedCodeBlock]templ.Component{}
	}
	language, code := string(block.Language(f.doc.tree.source)), string(block.Lines().Value(f.doc.tree.source))
	if language == embedLanguage {
		f.doc.tree.fenced[block] = f.at.Draw(f.readEmbeds(block))
		return
	}
	if cost := max(len(code), minHighlightCost); cost <= min(maxHighlightedBlock, maxHighlighted-f.highlighted) {
		f.highlighted += cost
	} else {
		language = ""
	}
	f.doc.tree.fenced[block] = templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return highlight.Block(language, code).Render(ctx, w)
	})
}

func (f *fences) readEmbeds(block *ast.FencedCodeBlock) (embeds []Embed) {
	for _, segment := range block.Lines().Sliced(0, block.Lines().Len()) {
		line := string(bytes.TrimSpace(segment.Value(f.doc.tree.source)))
		if line == "" || f.embeds > maxEmbeds {
			continue
		}
		f.embeds++
		e, failure := f.at.readEmbed(strings.Fields(line))
		if f.embeds > maxEmbeds {
			failure = &Mistake{Message: fmt.Sprintf("this page embeds more than the limit of %d tables and diffs", maxEmbeds), Suggestion: "split the page"}
		}
		if failure != nil {
			failure.Offset, failure.Text = segment.Start, line
			f.doc.mistakes = append(f.doc.mistakes, *failure)
			continue
		}
		embeds = append(embeds, e)
		f.doc.EmbedsDiff = f.doc.EmbedsDiff || e.Kind == EmbedDiff
		if e.Kind == EmbedTransitions {
			continue
		}
		name, written := strings.Fields(line)[1], string(segment.Value(f.doc.tree.source))
		afterVerb := strings.Index(written, line) + len(strings.Fields(line)[0])
		start := segment.Start + afterVerb + strings.Index(written[afterVerb:], name)
		f.doc.mention(source.Span{Start: start, End: start + len(name)}, referent{Protocol: e.Protocol, Ref: e.Ref})
	}
	return embeds
}

func (at place) readEmbed(words []string) (e Embed, failure *Mistake) {
	if !at.isPage {
		return e, &Mistake{Message: "only a Markdown page can embed a table or a diff", Suggestion: "link to it as [Name]"}
	}
	if words[0] == "transitions" && len(words) == 2 {
		e = Embed{Kind: EmbedTransitions, Protocol: at.protocolNamed(words[1])}
		if e.Protocol == nil {
			return e, &Mistake{Message: "there is no protocol " + words[1]}
		}
		return e, nil
	}
	isTable := words[0] == "table" && (len(words) == 2 || len(words) == 3)
	if isDiff := words[0] == "diff" && len(words) == 4; !isTable && !isDiff {
		return e, &Mistake{Message: "cannot read this embed", Suggestion: "write table NAME, table NAME VERSION, diff NAME FROM TO or transitions PROTOCOL"}
	}
	found, failure := at.find(words[1])
	if failure != nil {
		return e, failure
	}
	if found.builtin != "" {
		return e, &Mistake{Message: found.builtin + " is built in, so it has no table", Suggestion: "link to it as [" + found.builtin + "]"}
	}
	if r := found.Ref.Registry; r != nil {
		return e, &Mistake{Message: r.Name + " is a registry, which cannot be embedded", Suggestion: "link to it as [" + r.Name + "]"}
	}
	e = Embed{Kind: EmbedTable, Protocol: found.Protocol, Ref: found.Ref, To: found.Ref.Newest(found.Protocol)}
	for i, word := range words[2:] {
		v, err := e.Protocol.FindVersion(word)
		if err != nil {
			return e, &Mistake{Message: err.Error()}
		}
		if i > 0 {
			e.Kind, e.From = EmbedDiff, e.To
		}
		e.To = v
	}
	if isTable && e.Ref.In(e.To) == nil {
		return e, &Mistake{Message: words[1] + " does not exist in that version", Suggestion: "leave the version out for the newest that has it"}
	}
	return e, nil
}
