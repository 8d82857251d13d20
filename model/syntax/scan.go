package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"mcpdoc/model/source"
)

const maxNameLength = 128

type tokenKind uint8

const (
	endOfLine tokenKind = iota
	nameToken
	numberToken
	stringToken
	symbolToken
)

type token struct {
	kind tokenKind
	Word
}

func (t token) describe() string {
	if t.kind == endOfLine {
		return "the end of the line"
	}
	return strconv.Quote(t.Text)
}

// Longer symbols come first, so that the longest one matches.
var symbols = []string{"...", "..<", "->", "==", "!=", "<=", ">="}

const shortSymbols = "()[]{},:@!&<>+-*/"

// noBreakSpace is what web pages put in place of spaces in copied code.
const noBreakSpace = "\u00a0"

func skipSpace(text string, at int) int {
	for {
		switch {
		case at < len(text) && (text[at] == ' ' || text[at] == '\t'):
			at++
		case strings.HasPrefix(text[at:], noBreakSpace):
			at += len(noBreakSpace)
		default:
			return at
		}
	}
}

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

func trimEnd(text string) string { return strings.TrimRight(text, " \t"+noBreakSpace) }

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// wordEnd finds the end of a name or number. Dots and hyphens inside it are
// taken too, so that a message can speak of the whole of "1.20.4" or "a-b".
func wordEnd(text string, at int) int {
	for ; at < len(text); at++ {
		c := text[at]
		joins := at+1 < len(text) && (c == '.' && isDigit(text[at+1]) || (c == '.' || c == '-') && isLetter(text[at+1]))
		if !isLetter(c) && !isDigit(c) && !joins {
			break
		}
	}
	return at
}

// stringEnd finds the offset after the quote that closes the one at start, or -1.
func stringEnd(text string, start int) int {
	for at := start + 1; at < len(text) && text[at] != '\n'; at++ {
		if text[at] == '"' {
			return at + 1
		}
		if text[at] == '\\' && !strings.HasPrefix(text[at+1:], "\n") {
			at++
		}
	}
	return -1
}

// advance moves to the next token of the line. A comment counts as its end.
func (p *parser) advance() {
	p.lastEnd = p.tok.Span.End
	start := skipSpace(p.text, p.tok.Span.End)
	kind, end := p.scan(start)
	p.tok = token{kind, Word{p.text[start:end], source.Span{Start: start, End: end}}}
	if kind != stringToken && len(p.tok.Text) > maxNameLength {
		p.fail(p.tok.Span, "", "this word is longer than the limit of %d characters", maxNameLength)
	}
}

func (p *parser) scan(start int) (tokenKind, int) {
	rest := p.text[start:]
	switch {
	case rest == "" || rest[0] == '\n' || rest[0] == '#':
		return endOfLine, start
	case isLetter(rest[0]):
		return nameToken, wordEnd(p.text, start)
	case isDigit(rest[0]):
		return numberToken, wordEnd(p.text, start)
	case rest[0] == '"':
		end := stringEnd(p.text, start)
		if end < 0 {
			p.fail(source.Span{Start: start, End: lineEnd(p.text, start)}, `end it with "`, "this string is not closed")
		}
		return stringToken, end
	}
	for _, symbol := range symbols {
		if rest[0] == symbol[0] && strings.HasPrefix(rest, symbol) {
			return symbolToken, start + len(symbol)
		}
	}
	foreignComment := strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*")
	if strings.IndexByte(shortSymbols, rest[0]) < 0 || foreignComment {
		r, size := utf8.DecodeRuneInString(rest)
		span, fix := source.Span{Start: start, End: start + size}, source.Fix{}
		if text, known := strayFixes[r]; known {
			fix = source.Fix{Span: span, Text: text}
		}
		p.failWithFix(span, fix, strayAdvice[r], "unexpected character %q", r)
	}
	return symbolToken, start + 1
}

var strayAdvice = map[rune]string{
	'=': "compare with ==", '|': "join whole conditions with or, as in a & X or a & Y", '/': "a comment starts with #", ';': "lines need no semicolon",
	'.': "a range is written (107..<759), and a splice ...Name", '→': "write ->", '–': "write ->", '—': "write ->",
	'\'': `use straight double quotes: "`, '“': `use straight double quotes: "`, '”': `use straight double quotes: "`,
	'…': "write three full stops: ...", '?': "write Optional[T]",
}

var strayFixes = map[rune]string{'→': "->", '…': "..."}

// line is the next line that holds more than a comment.
type line struct {
	indent   string
	start    int
	gap      bool
	comments []Comment // those between it and the line before
	eof      bool
}

// nextLine looks for a line, starting with the one that begins at offset at.
func (p *parser) nextLine(at int) {
	p.line = line{}
	for ; at < len(p.text); at = lineEnd(p.text, at) + 1 {
		start := skipSpace(p.text, at)
		indent := strings.ReplaceAll(p.text[at:start], noBreakSpace, " ")
		switch {
		case start == len(p.text) || p.text[start] == '\n':
			p.line.gap = true
		case p.text[start] == '#':
			p.line.comments = append(p.line.comments, Comment{p.restOfLine(start), p.line.gap, indent})
			p.line.gap = false
		default:
			p.line.indent, p.line.start = indent, start
			return
		}
	}
	p.line.eof = true
}

func (p *parser) restOfLine(start int) Word {
	text := trimEnd(p.text[start:lineEnd(p.text, start)])
	return Word{text, source.Span{Start: start, End: start + len(text)}}
}

// afterMarker returns the text of a line from its first word on.
func afterMarker(line string) string {
	if strings.HasPrefix(line, "(") {
		_, line, _ = strings.Cut(line, ")")
	}
	return line[skipSpace(line, 0):]
}

// atDeclaration reports whether the next line starts a packet or a type, which
// is what ends a body that stands flush left.
func (p *parser) atDeclaration() bool {
	text := afterMarker(p.restOfLine(p.line.start).Text)
	nameEnd := wordEnd(text, 0)
	rest := text[skipSpace(text, nameEnd):]
	isGeneric := strings.HasPrefix(rest, "[") && strings.Contains(rest, "->")
	return nameEnd > 0 && (strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "->") || isGeneric)
}
