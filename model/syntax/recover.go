package syntax

import (
	"regexp"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// maxMistakes keeps a file that is not a definition at all from burying the rest.
const maxMistakes = 1000

// report notes a mistake, unless its line has one already: what follows a
// mistake in a line is seldom read as it was meant.
func (p *parser) report(span source.Span, advice, format string, args ...any) {
	end := lineEnd(p.text, span.Start)
	if len(p.mistakes) > 0 && end == p.reportedUpTo {
		return
	}
	p.reportedUpTo = end
	switch {
	case len(p.mistakes) < maxMistakes:
		p.mistakes = append(p.mistakes, p.file.Errorf(span, format, args...).Suggest(advice))
	case len(p.mistakes) == maxMistakes:
		p.mistakes = append(p.mistakes, p.file.Errorf(span, "more than %d mistakes in this file; the rest are not shown", maxMistakes))
	}
}

// abandonLine unwinds from a mistake to the start of the line's parser.
type abandonLine struct{}

// fail reports a mistake, and gives up on the line.
func (p *parser) fail(span source.Span, advice, format string, args ...any) {
	p.report(span, advice, format, args...)
	panic(abandonLine{})
}

// failWithFix is fail for a mistake that an edit is sure to mend.
func (p *parser) failWithFix(span source.Span, fix source.Fix, advice, format string, args ...any) {
	before := len(p.mistakes)
	p.report(span, advice, format, args...)
	if before < min(len(p.mistakes), maxMistakes) {
		p.mistakes[before].Fix = fix
	}
	panic(abandonLine{})
}

// nearestFix replaces a word by the choice nearest to it, if any is near.
func nearestFix(word Word, choices []string) source.Fix {
	if nearest := model.Nearest(word.Text, choices); nearest != "" {
		return source.Fix{Span: word.Span, Text: nearest}
	}
	return source.Fix{}
}

// salvage notes what a broken line may have meant, and keeps its block from
// being read as something that it is not.
func (p *lineParser) salvage(in context) {
	n, start := p.node, p.start
	if n.Kind == Packet {
		p.skipRestOfHeader()
	}
	names := p.noteUnread(start, n.Span.End)
	has := func(words []string) bool {
		return slices.ContainsFunc(names, func(name Word) bool { return slices.Contains(words, name.Text) })
	}
	text := afterMarker(p.restOfLine(start).Text)
	switch {
	case has(Directions) || len(n.IDs) > 0:
	case n.Kind == Type && strings.HasPrefix(strings.TrimLeft(p.text[n.Name.Span.End:], " "), "->"):
	case n.Kind == Packet:
		p.lostType, p.under = true, skipped
	case strings.Contains(p.restOfLine(start).Text, "->") || in == declarations && (has(Forms) || startsLikeType.MatchString(text)):
		p.lostType = true
	}
	if p.under == attributes {
		p.under = skipped
	}
}

// skipRestOfHeader passes the lines over which a broken header is wrapped, which
// would otherwise be read as fields.
func (p *lineParser) skipRestOfHeader() {
	for {
		p.nextLine(lineEnd(p.text, p.tok.Span.End) + 1)
		if p.line.eof {
			return
		}
		next := p.restOfLine(p.line.start)
		code, _, _ := strings.Cut(next.Text, "#")
		isIndented := len(p.line.indent) > len(p.indent)
		holdsSteps := strings.Contains(code, "->") && !strings.Contains(code, "!")
		if !continuesHeader(code) && (!isIndented || !holdsSteps) {
			return
		}
		p.tok.Span, p.node.Span.End = next.Span, next.Span.End
	}
}

var (
	startsLikeType = regexp.MustCompile(`^[A-Z]`)
	nameInText     = regexp.MustCompile(`#.*|\w+`)
)

// noteUnread records and returns the names from an offset to the end of the
// line that holds another.
func (p *parser) noteUnread(start, last int) []Word {
	before := len(p.unreadNames)
	for _, at := range nameInText.FindAllStringIndex(p.text[start:lineEnd(p.text, last)], maxUnreadNames) {
		span := source.Span{Start: start + at[0], End: start + at[1]}
		if isLetter(p.text[span.Start]) {
			p.unreadNames = append(p.unreadNames, Word{p.file.Slice(span), span})
		}
	}
	return p.unreadNames[before:]
}

// maxUnreadNames is more than a line of definitions holds.
const maxUnreadNames = 1024
