package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Formatting gives the text of the command fmt. A file with a syntax error, which
// that refuses, has its other declarations formatted.
func (s *server) Formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	q := s.about(params.TextDocument)
	if q == nil || !q.isDefinition() {
		return []protocol.TextEdit{}, nil
	}
	alone := *q.inputOf(q.File)
	alone.Files = []*source.File{q.File}
	formatted, _ := resolve.Format(alone)
	if formatted == nil {
		formatted = []string{formatSoundParts(q.File)}
	}
	if formatted[0] == q.Text {
		return []protocol.TextEdit{}, nil
	}
	return []protocol.TextEdit{q.edit(changedLines(q.Text, formatted[0]))}, nil
}

// formatSoundParts formats each declaration that parses by itself, and leaves the
// others, and the blank lines between them all, as they are.
func formatSoundParts(file *source.File) string {
	tree, mistakes := syntax.Parse(file)
	var fixes []source.Fix
	for _, n := range tree.Decls {
		if n.Kind == syntax.Remark {
			continue
		}
		span := source.Span{Start: lineStart(file.Text, n.Span.Start), End: max(n.End, n.Span.End)}
		hasMistake := slices.ContainsFunc(mistakes, func(d source.Diagnostic) bool { return holds(span, file.Offset(d.Line, d.Column)) })
		alone, own := syntax.Parse(&source.File{Text: file.Slice(span)})
		if !hasMistake && len(own) == 0 {
			fixes = append(fixes, source.Fix{Span: span, Text: strings.TrimSuffix(syntax.Format(alone), "\n")})
		}
	}
	return applyAll(file.Text, fixes)
}

// changedLines leaves out the lines that two texts start and end with, so that the cursor stays put there.
func changedLines(old, text string) source.Fix {
	start, shorter := 0, min(len(old), len(text))
	for start < shorter && old[start] == text[start] {
		start++
	}
	start = lineStart(old, start)
	same := 0
	for same < shorter-start && old[len(old)-1-same] == text[len(text)-1-same] {
		same++
	}
	_, wholeLines, _ := strings.Cut(old[len(old)-same:], "\n")
	return source.Fix{Span: source.Span{Start: start, End: len(old) - len(wholeLines)}, Text: text[start : len(text)-len(wholeLines)]}
}
