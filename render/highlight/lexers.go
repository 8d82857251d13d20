package highlight

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// scanningLexer is a chroma lexer that is written by hand. Every packet page
// shows its definition and its Java, and chroma's regular expressions would
// take longer over those than the rest of the build.
type scanningLexer struct {
	config chroma.Config
	// next classifies the token at an offset, and says where it ends.
	next func(text string, at int) (chroma.TokenType, int)
}

func (l *scanningLexer) Config() *chroma.Config                         { return &l.config }
func (l *scanningLexer) SetRegistry(*chroma.LexerRegistry) chroma.Lexer { return l }
func (l *scanningLexer) SetAnalyser(func(string) float32) chroma.Lexer  { return l }
func (l *scanningLexer) AnalyseText(string) float32                     { return 0 }

func (l *scanningLexer) Tokenise(_ *chroma.TokeniseOptions, text string) (chroma.Iterator, error) {
	at := 0
	return func() chroma.Token {
		if at == len(text) {
			return chroma.EOF
		}
		kind, end := l.next(text, at)
		token := chroma.Token{Type: kind, Value: text[at:end]}
		at = end
		return token
	}, nil
}

var (
	nmpLexer  chroma.Lexer = &scanningLexer{chroma.Config{Name: "nmp", Filenames: []string{"*.nmp"}}, nextNMPToken}
	javaLexer chroma.Lexer = &scanningLexer{chroma.Config{Name: "Java", Filenames: []string{"*.java"}}, nextJavaToken}
)

var nmpKeywords = setOf("Struct Enum Flags Bits Client Server None else and or not in true false")

func nextNMPToken(text string, at int) (chroma.TokenType, int) {
	rest := text[at:]
	switch c := rest[0]; {
	case c == '#':
		return chroma.Comment, lineEnd(text, at)
	case c == '"':
		return chroma.String, quotedEnd(text, at)
	case c == '!' && len(rest) > 1 && isWordByte(rest[1]):
		return chroma.NameDecorator, wordEnd(text, at+1)
	case c == ' ' && followsDirective(text, at):
		return chroma.String, directiveEnd(text, at)
	case c == '@':
		return chroma.Keyword, at + 1
	case c == '(':
		if inside := strings.TrimLeft(rest[1:], "0123456789.<"); len(inside) < len(rest)-1 && strings.HasPrefix(inside, ")") {
			return chroma.NameLabel, len(text) - len(inside) + 1
		}
	case isWordByte(c):
		kind, end := word(text, at, nmpKeywords)
		if kind == chroma.Keyword && text[at:end] != "else" && c >= 'a' && strings.HasPrefix(text[end:], ":") {
			kind = chroma.Name // a field that is called "in"
		}
		if isKeywordHere(text[at:end], text[:at], text[end:]) {
			kind = chroma.Keyword
		}
		return kind, end
	}
	return chroma.Text, at + 1
}

// isKeywordHere knows the words that are keywords in one place, and that
// elsewhere are a project's own names.
func isKeywordHere(word, before, after string) bool {
	switch word {
	case "if":
		return strings.HasSuffix(strings.TrimRight(before, " "), "else")
	case "Both":
		header, afterArrow := strings.CutSuffix(strings.TrimRight(before, " "), "->")
		return afterArrow && strings.HasSuffix(strings.TrimRight(header, " "), ")")
	case "Registry", "States", "Legend":
		header, _, _ := strings.Cut(after[:lineEnd(after, 0)], "#")
		return strings.HasSuffix(before, "-> ") && strings.Contains(header, ":")
	case "of":
		last, spaced := strings.CutSuffix(before, " ")
		return spaced && last != "" && (isWordByte(last[len(last)-1]) || strings.HasSuffix(last, "]"))
	}
	return false
}

func followsDirective(text string, at int) bool {
	start := at
	for start > 0 && isWordByte(text[start-1]) {
		start--
	}
	return 0 < start && start < at && text[start-1] == '!'
}

// directiveEnd passes the text of a ! line, which goes on over lines that are
// indented further.
func directiveEnd(text string, at int) int {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	own := indent(text[strings.LastIndexByte(text[:at], '\n')+1:])
	end := lineEnd(text, at)
	if comment := strings.Index(text[at:end], " # "); comment >= 0 && !strings.Contains(text[at+comment:end], `"`) {
		return at + comment + 1
	}
	for end < len(text) && indent(text[end+1:]) > own {
		end = lineEnd(text, end+1)
	}
	return end
}

var javaKeywords = setOf(`abstract assert boolean break byte case catch char class continue default do double
	else enum extends false final finally float for if implements import instanceof int interface long new null package
	permits private protected public record return sealed short static super switch synchronized this throw throws true
	try var void volatile while yield`)

func nextJavaToken(text string, at int) (chroma.TokenType, int) {
	rest := text[at:]
	switch c := rest[0]; {
	case strings.HasPrefix(rest, "//"):
		return chroma.Comment, lineEnd(text, at)
	case strings.HasPrefix(rest, "/*"):
		return chroma.Comment, closedEnd(text, at+2, "*/")
	case strings.HasPrefix(rest, `"""`):
		return chroma.String, closedEnd(text, at+3, `"""`)
	case c == '"' || c == '\'':
		return chroma.String, quotedEnd(text, at)
	case c == '@':
		return chroma.NameDecorator, wordEnd(text, at+1)
	case isWordByte(c):
		return word(text, at, javaKeywords)
	case c != ' ':
		return chroma.Text, punctuationEnd(text, at+1)
	}
	return chroma.Text, at + 1
}

// punctuationEnd passes the signs and spaces that start no other token of Java.
func punctuationEnd(text string, at int) int {
	for ; at < len(text); at++ {
		if c := text[at]; isWordByte(c) || c == '/' || c == '"' || c == '\'' || c == '@' {
			break
		}
	}
	return at
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func word(text string, at int, keywords map[string]bool) (chroma.TokenType, int) {
	end := wordEnd(text, at)
	switch c := text[at]; {
	case '0' <= c && c <= '9':
		return chroma.Number, end
	case keywords[text[at:end]]:
		return chroma.Keyword, end
	case 'A' <= c && c <= 'Z':
		return chroma.NameClass, end
	}
	return chroma.Name, end
}

// isWordByte counts all that is not ASCII, so no token ends inside a character.
func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func wordEnd(text string, at int) int {
	for at < len(text) && isWordByte(text[at]) {
		at++
	}
	return at
}

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

func closedEnd(text string, at int, closing string) int {
	if n := strings.Index(text[at:], closing); n >= 0 {
		return at + n + len(closing)
	}
	return len(text)
}

func quotedEnd(text string, at int) int {
	for i := at + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			return i
		case text[at]:
			return i + 1
		}
	}
	return len(text)
}
