package syntax

import (
	"regexp"
	"strings"

	"mcpdoc/model/source"
)

// Directive = "!" Name Text {ContinuedText}
func (p *lineParser) directive() {
	n := p.node
	n.Kind = Directive
	// The text is not made of tokens, so the scanner must not run into it.
	nameStart := p.tok.Span.End
	nameEnd := wordEnd(p.text, nameStart)
	n.Name = Word{p.text[nameStart:nameEnd], source.Span{Start: nameStart, End: nameEnd}}
	if n.Name.Text == "" || len(n.Name.Text) > maxNameLength {
		p.fail(p.tok.Span, "write it with no space, as in !title", "expected a word after !")
	}
	first := p.restOfLine(skipSpace(p.text, nameEnd))
	cut := commentStart(first.Text)
	n.After.Word = p.restOfLine(first.Span.Start + cut)
	lines := []string{trimEnd(first.Text[:cut])}
	end := first.Span.Start + len(lines[0])
	for at := lineEnd(p.text, end) + 1; at < len(p.text); at = lineEnd(p.text, at) + 1 {
		whole := p.restOfLine(at)
		rest, aligned := strings.CutPrefix(whole.Text, p.indent)
		if !aligned || !continuesText(rest) {
			break
		}
		lines, end = append(lines, rest), whole.Span.End
	}
	n.Text = Word{strings.Join(lines, "\n"), source.Span{Start: first.Span.Start, End: end}}
	n.Span.End, p.tok.Span.End = end, end
}

// commentStart finds a "#" that stands alone outside quotes, so that "#12" and
// "a # b" in a JSON string stay text.
func commentStart(text string) int {
	quotesClose := true
	for at := 0; at < len(text); at++ {
		switch {
		case text[at] == '"' && quotesClose:
			end := stringEnd(text, at)
			at, quotesClose = max(at, end-1), end >= 0
		case text[at] == '#' && (at == 0 || text[at-1] == ' ' || text[at-1] == '\t'):
			if after := strings.TrimPrefix(text[at+1:], "#"); after == "" || skipSpace(after, 0) > 0 {
				return at
			}
		}
	}
	return len(text)
}

// A line of code that is indented by mistake must not vanish into a note.
var looksLikeCode = regexp.MustCompile(`^(\([\d.<]+\)\s*)?([#!@]|\.\.\.\w|\w+:\s*[A-Z]\w*(\[.*\])?\s*(#.*)?$|:$)`)

func continuesText(line string) bool {
	if text := line[skipSpace(line, 0):]; text != line {
		return text != "" && !looksLikeCode.MatchString(text)
	}
	return strings.HasPrefix(line, "}") || strings.HasPrefix(line, "]")
}
