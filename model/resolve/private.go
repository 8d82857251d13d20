package resolve

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/prose"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// An author's "#" comments, and the HTML comments in descriptions and notes,
// are private. They are cut here, so that no later phase can publish them.

// published returns a description or a note without its comments.
func published(text model.Text) model.Text {
	if comments := prose.Comments(text.Value); comments != nil {
		text.Written, text.Value = text.Value, strings.TrimRight(prose.Without(text.Value, comments), " \t\n")
	}
	return text
}

// listing returns the text of a declaration's lines, to show on its page.
func listing(lines []*line) model.Text {
	var written, public []string
	for _, l := range lines {
		whole := source.Span{Start: l.Span.Start, End: l.End}
		written = append(written, l.file.Source.Slice(whole))
		public = append(public, linesWithout(l.file.Source, whole, privateSpans(l.Node, l.file.Source))...)
	}
	text := model.Text{Value: strings.Join(public, "\n"), At: lines[0].file.Source.Origin(lines[0].Span.Start)}
	if whole := strings.Join(written, "\n"); whole != text.Value {
		text.Written = whole
	}
	return text
}

// linesWithout splits a part of a file into lines, and makes cuts that each lie
// in one line. A line of which nothing is left goes too.
func linesWithout(file *source.File, part source.Span, cuts []source.Span) (kept []string) {
	start := part.Start
	for text := range strings.SplitSeq(file.Slice(part), "\n") {
		var own []source.Span
		for ; len(cuts) > 0 && cuts[0].Start <= start+len(text); cuts = cuts[1:] {
			if cuts[0].Start >= start {
				own = append(own, source.Span{Start: cuts[0].Start - start, End: min(cuts[0].End-start, len(text))})
			}
		}
		start += len(text) + 1
		text = strings.TrimRight(prose.Without(text, own), " \t")
		if own != nil {
			text = strings.TrimRight(strings.TrimSuffix(text, "##"), " \t")
		}
		if own == nil || text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}

// privateSpans lists the comments in and under a line, in order, each cut at the ends of lines.
func privateSpans(root *syntax.Node, file *source.File) (spans []source.Span) {
	addIfPrivate := func(c syntax.Comment) {
		if c.Text != "" && !c.IsDoc() {
			spans = append(spans, c.Span)
		}
	}
	syntax.Walk([]*syntax.Node{root}, func(n *syntax.Node) {
		for _, c := range n.Before {
			addIfPrivate(c)
		}
		addIfPrivate(n.After)
		spans = append(spans, htmlComments(file, docLines(n))...)
		if n.Kind == syntax.Directive && n.Name.Text == "note" {
			spans = append(spans, htmlComments(file, noteLines(n, file))...)
		}
	})
	slices.SortStableFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	return spans
}

// htmlComments finds the comments in Markdown whose lines lie apart in a file.
func htmlComments(file *source.File, lines []source.Span) (spans []source.Span) {
	comments, start := prose.Comments(joinLines(file, lines)), 0
	for _, l := range lines {
		end := start + l.End - l.Start
		for len(comments) > 0 && comments[0].Start < end {
			if from, to := max(comments[0].Start, start), min(comments[0].End, end); from < to {
				spans = append(spans, source.Span{Start: l.Start + from - start, End: l.Start + to - start})
			}
			if comments[0].End > end {
				break
			}
			comments = comments[1:]
		}
		start = end + 1
	}
	return spans
}

func joinLines(file *source.File, lines []source.Span) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = file.Slice(l)
	}
	return strings.Join(texts, "\n")
}

// docOf joins the description above a node with the one at the end of its line.
func docOf(n *syntax.Node, file *syntax.File) model.Text {
	lines := docLines(n)
	if lines == nil {
		return model.Text{}
	}
	return published(model.Text{Value: strings.TrimRight(joinLines(file.Source, lines), "\n"), At: file.Source.Origin(lines[0].Start)})
}

// docLines finds the lines of a node's description. An empty one parts its paragraphs.
func docLines(n *syntax.Node) (lines []source.Span) {
	add := func(c syntax.Comment, paragraph bool) {
		if !c.IsDoc() {
			return
		}
		if paragraph && lines != nil {
			lines = append(lines, source.Span{})
		}
		content := strings.TrimPrefix(c.Text[len("##"):], " ")
		lines = append(lines, source.Span{Start: c.Span.End - len(content), End: c.Span.End})
	}
	for _, c := range n.Before {
		add(c, c.Gap)
	}
	add(n.After, true)
	return lines
}

// noteLines finds the lines of a note's text, each of which is in the next line of the file.
func noteLines(n *syntax.Node, file *source.File) (lines []source.Span) {
	at := n.Text.Span.Start
	for text := range strings.SplitSeq(n.Text.Text, "\n") {
		if lines == nil {
			text = strings.TrimSpace(text)
		}
		written, _, _ := strings.Cut(file.Text[at:], "\n")
		if start := at + strings.Index(written, text); text != "" {
			lines = append(lines, source.Span{Start: start, End: start + len(text)})
		}
		at += len(written) + 1
	}
	return lines
}
