// Package prose guards the Markdown that authors write, before any page or
// export is made from it.
//
// Two things in a text must not get further. An HTML comment is private, yet a
// description is also published as it stands, in protocol.json and in diffs, so
// hiding comments when HTML is drawn would be too late. And Markdown has short
// texts that cost gigabytes or minutes to parse, such as a wide table of empty
// rows. [Comments] finds the first kind, and [Check] refuses the second.
package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"mcpdoc/model/source"
)

const commentStart, commentEnd = "<!--", "-->"

// Comments finds the HTML comments that stand outside code, in order. It errs
// towards privacy: a comment may span paragraphs or table cells, and one that is
// never closed hides the rest of its paragraph, or of the text if it starts a line.
func Comments(markdown string) []source.Span {
	if !strings.Contains(markdown, commentStart) {
		return nil
	}
	code, lastEnd := codeIn(markdown), strings.LastIndex(markdown, commentEnd)
	var comments []source.Span
	for at := 0; at < len(markdown); {
		switch {
		case len(code) > 0 && code[0].Start <= at:
			at, code = max(at, code[0].End), code[1:]
		case markdown[at] == '\\':
			at += 2
		case strings.HasPrefix(markdown[at:], commentStart):
			comment := source.Span{Start: at, End: endOfComment(markdown, at, lastEnd)}
			comments, at = append(comments, withSpaceBefore(markdown, comment)), comment.End
		default:
			at++
		}
	}
	return comments
}

var blankLine = regexp.MustCompile(`\n[ \t]*\n`)

func endOfComment(markdown string, start, lastEnd int) int {
	// The dashes of the start count, as they do in HTML: "<!-->" is a whole comment.
	if inside := start + len("<!"); inside <= lastEnd {
		return inside + strings.Index(markdown[inside:], commentEnd) + len(commentEnd)
	}
	before := strings.TrimRight(markdown[:start], " \t")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	if blank := blankLine.FindStringIndex(markdown[start:]); blank != nil && !startsLine {
		return start + blank[0]
	}
	return len(markdown)
}

// withSpaceBefore widens a comment over spaces that would be left dangling. Two
// at the end of a line would break it.
func withSpaceBefore(markdown string, comment source.Span) source.Span {
	before := strings.TrimRight(markdown[:comment.Start], " \t")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	if after := markdown[comment.End:]; after == "" || after[0] == '\n' || after[0] == ' ' && !startsLine {
		comment.Start = len(before)
	}
	return comment
}

var commonMark = goldmark.DefaultParser()

// codeIn lists the text of code spans and code blocks, in order. A text that is
// too costly to parse counts as having none.
func codeIn(markdown string) []source.Span {
	if Check(markdown) != nil {
		return nil
	}
	var segments []text.Segment
	for _, n := range Nodes(commonMark.Parse(text.NewReader([]byte(markdown)))) {
		switch n := n.(type) {
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			segments = append(segments, n.Lines().Sliced(0, n.Lines().Len())...)
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				segments = append(segments, n.Segment)
			}
		}
	}
	spans := make([]source.Span, len(segments))
	for i, segment := range segments {
		spans[i] = source.Span{Start: segment.Start, End: segment.Stop}
	}
	return spans
}

// Without returns a text with some spans cut out. They are in order and do not overlap.
func Without(whole string, cuts []source.Span) string {
	if len(cuts) == 0 {
		return whole
	}
	var kept strings.Builder
	at := 0
	for _, cut := range slices.Concat(cuts, []source.Span{{Start: len(whole), End: len(whole)}}) {
		kept.WriteString(whole[at:cut.Start])
		at = cut.End
	}
	return kept.String()
}

// OffsetBefore turns an offset in the result of [Without] into one in the whole text.
func OffsetBefore(cuts []source.Span, offset int) int {
	for _, cut := range cuts {
		if cut.Start > offset {
			break
		}
		offset += cut.End - cut.Start
	}
	return offset
}

// Nodes lists a node and all below it, so that the tree can then be changed.
func Nodes(root ast.Node) []ast.Node {
	var nodes []ast.Node
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			nodes = append(nodes, n)
		}
		return ast.WalkContinue, nil
	})
	return nodes
}
