package jsontree

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// MaxDepth is how deep arrays and objects may nest.
	MaxDepth = 4096
	// MaxTokens is the most values and keys in a text. It bounds memory, which
	// is ten times the text for a list of digits.
	MaxTokens = 1 << 24
)

// largeText is the size from which counting tokens costs less than growing their list.
const largeText = 1 << 20

// Error is a mistake in JSON text.
type Error struct {
	Offset int // in bytes
	Reason string
}

func (e *Error) Error() string { return e.Reason + " at offset " + strconv.Itoa(e.Offset) }

// Parser reads one text after another into the same memory.
type Parser struct {
	text   string
	tokens []token
}

// Parse reads a text that holds one JSON value.
func Parse(text string) (Value, error) { return new(Parser).Parse(text) }

// Parse reads a text that holds one JSON value, which is valid until the next call.
func (p *Parser) Parse(text string) (Value, error) {
	p.text, p.tokens = text, p.tokens[:0]
	if len(text) > math.MaxInt32 {
		return Value{}, &Error{Reason: "the text is larger than 2 GiB"}
	}
	if len(text) > largeText {
		// Every token but the first follows one of these.
		most := min(strings.Count(text, ",")+strings.Count(text, ":")+strings.Count(text, "{")+strings.Count(text, "[")+1, MaxTokens)
		if most > cap(p.tokens) {
			p.tokens = make([]token, 0, most)
		}
	}
	end, err := p.value(0, 0)
	if err != nil {
		return Value{}, err
	}
	if pos, _ := skipSpace(text, end); pos < len(text) {
		return Value{}, p.expected(pos, "the end of the text")
	}
	return p.valueAt(0), nil
}

func (p *Parser) expected(pos int, what string) *Error {
	found := "the end of the text"
	if pos < len(p.text) {
		_, size := utf8.DecodeRuneInString(p.text[pos:])
		found = string(AppendString(nil, p.text[pos:pos+size]))
	}
	return &Error{pos, "expected " + what + ", found " + found}
}

// Each step below takes the offset at which it starts, and returns that of its end.

// skipSpace also returns the byte at which it stops, or 0 at the end of the text.
func skipSpace(text string, pos int) (int, byte) {
	for ; pos < len(text); pos++ {
		if c := text[pos]; c > ' ' || c != ' ' && c != '\t' && c != '\n' && c != '\r' {
			return pos, c
		}
	}
	return pos, 0
}

func (p *Parser) value(pos, depth int) (int, *Error) {
	pos, first := skipSpace(p.text, pos)
	switch {
	case len(p.tokens) >= MaxTokens:
		return 0, &Error{pos, "the text has more values and keys than the limit of " + strconv.Itoa(MaxTokens)}
	case first == '-' || isDigit(first):
		return p.number(pos)
	case first == '"':
		return p.quoted(pos)
	case first == '{':
		return p.container(pos, Object, '}', depth+1)
	case first == '[':
		return p.container(pos, Array, ']', depth+1)
	}
	return p.word(pos)
}

func (p *Parser) word(pos int) (int, *Error) {
	kind, end := Bool, pos
	switch rest := p.text[pos:]; {
	case strings.HasPrefix(rest, "false"):
		end += len("false")
	case strings.HasPrefix(rest, "true"):
		end += len("true")
	case strings.HasPrefix(rest, "null"):
		kind, end = Null, end+len("null")
	default:
		return 0, p.expected(pos, "a value")
	}
	p.add(kind, pos, end)
	return end, nil
}

// add appends a token that so far contains nothing.
func (p *Parser) add(kind Kind, start, end int) *token {
	p.tokens = append(p.tokens, token{})
	t := &p.tokens[len(p.tokens)-1]
	t.kind, t.start, t.end, t.next = kind, int32(start), int32(end), int32(len(p.tokens))
	return t
}

func (p *Parser) container(pos int, kind Kind, closer byte, depth int) (int, *Error) {
	if depth > MaxDepth {
		return 0, &Error{pos, "values nest deeper than the limit of " + strconv.Itoa(MaxDepth)}
	}
	at, length := len(p.tokens), int32(0)
	p.add(kind, pos, pos)
	pos, next := skipSpace(p.text, pos+1)
	for ; next != closer; length++ {
		if length > 0 {
			if next != ',' {
				return 0, p.expected(pos, `"," or "`+string(closer)+`"`)
			}
			pos++
		}
		var err *Error
		if kind == Object {
			pos, err = p.key(pos, at)
		}
		if err == nil {
			pos, err = p.value(pos, depth)
		}
		if err != nil {
			return 0, err
		}
		pos, next = skipSpace(p.text, pos)
	}
	t := &p.tokens[at]
	t.end, t.next, t.length = int32(pos+1), int32(len(p.tokens)), length
	return pos + 1, nil
}

// key reads a key of the object at a token, and the colon after it.
func (p *Parser) key(pos, object int) (int, *Error) {
	start, next := skipSpace(p.text, pos)
	if next != '"' {
		return 0, p.expected(start, "a key in double quotes")
	}
	pos, err := p.quoted(start)
	if err != nil {
		return 0, err
	}
	if first := p.text[start+1]; first == '$' || first == '\\' && strings.HasPrefix(p.text[start+1:], `\u0024`) {
		p.tokens[object].dollars = true
	}
	pos, next = skipSpace(p.text, pos)
	if next != ':' {
		return 0, p.expected(pos, `":"`)
	}
	return pos + 1, nil
}

func (p *Parser) number(start int) (int, *Error) {
	text, pos := p.text, start
	if text[pos] == '-' {
		pos++
	}
	end := pos + 1
	if byteAt(text, pos) != '0' {
		end = skipDigits(text, pos)
	}
	if end > pos && byteAt(text, end) == '.' {
		pos = end + 1
		end = skipDigits(text, pos)
	}
	if next := byteAt(text, end); end > pos && (next == 'e' || next == 'E') {
		pos = end + 1
		if sign := byteAt(text, pos); sign == '+' || sign == '-' {
			pos++
		}
		end = skipDigits(text, pos)
	}
	if end == pos {
		return 0, p.expected(pos, "a digit")
	}
	p.add(Number, start, end)
	return end, nil
}

// byteAt returns 0 at the end of the text.
func byteAt(text string, pos int) byte {
	if pos < len(text) {
		return text[pos]
	}
	return 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func skipDigits(text string, pos int) int {
	for pos < len(text) && isDigit(text[pos]) {
		pos++
	}
	return pos
}

func (p *Parser) quoted(start int) (int, *Error) {
	text, escaped := p.text, false
	for pos := start + 1; ; {
		pos = skipPlain(text, pos)
		switch c := byteAt(text, pos); {
		case c == '"':
			p.add(String, start, pos+1).escaped = escaped
			return pos + 1, nil
		case c < ' ':
			return 0, p.expected(pos, "a closing quote")
		case c == '\\':
			_, size := Escape(text[pos:])
			if size == 0 {
				return 0, &Error{pos, "the escape stands for no character"}
			}
			escaped = true
			pos += size
		default:
			r, size := utf8.DecodeRuneInString(text[pos:])
			if r == utf8.RuneError && size == 1 {
				return 0, &Error{start, "the string is not UTF-8"}
			}
			pos += size
		}
	}
}
