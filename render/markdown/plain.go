package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"mcpdoc/model"
	"mcpdoc/model/prose"
)

func plainText(root ast.Node, source []byte) string {
	var out strings.Builder
	for _, n := range prose.Nodes(root) {
		out.WriteString(leafText(n, source))
	}
	return prose.OneLine(out.String())
}

// leafText is the text that a node holds itself, and not in its children.
func leafText(n ast.Node, source []byte) string {
	switch n := n.(type) {
	case *ast.Text:
		text := string(n.Value(source))
		if !n.IsRaw() {
			text = unescapeMarkdown(n.Value(source))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			return text + " "
		}
		return text
	case *ast.String:
		return string(n.Value)
	case *ast.AutoLink:
		return string(n.Label(source))
	case *ast.RawHTML:
		return string(n.Segments.Value(source))
	case *ast.HTMLBlock:
		if n.HasClosure() {
			return string(n.Lines().Value(source)) + string(n.ClosureLine.Value(source))
		}
		return string(n.Lines().Value(source))
	}
	return ""
}

func unescapeMarkdown(text []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text))))
}

// firstSentence stops at a full stop that is followed by a capital, so that
// "1.20" and "e.g. this" go on.
func firstSentence(text string) string {
	for i := range len(text) - 2 {
		if text[i] == '.' && text[i+1] == ' ' && unicode.IsUpper(rune(text[i+2])) && !strings.HasSuffix(text[:i], "e.g") {
			return text[:i+1]
		}
	}
	return text
}

// maxSummary bounds the text that lists and tables repeat for each mention of a thing.
const maxSummary = 500

func clip(text string) string { return model.Clip(text, maxSummary) }

// flattenImages leaves only text inside each image, as that becomes an attribute.
func flattenImages(root ast.Node, source []byte) {
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && n.Kind() == ast.KindImage {
			alt := ast.NewString([]byte(plainText(n, source)))
			alt.SetRaw(true)
			n.RemoveChildren(n)
			n.AppendChild(n, alt)
		}
		return ast.WalkContinue, nil
	})
}
