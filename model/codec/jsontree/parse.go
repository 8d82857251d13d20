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
	case depth == MaxDepth && (first == '{' || first == '['):
		return 0, &Error{pos, "values nest deeper than the limit of " + strconv.Itoa(MaxDepth)}
	case first == '{':
		return p.object(pos, depth+1)
	case first == '[':
		return p.array(pos, depth+1)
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

func (p *Parser) array(pos, depth int) (_ int, err *Error) {
	at, length := len(p.tokens), 0
	p.add(Array, pos, pos)
	pos, next := skipSpace(p.text, pos+1)
	for ; next != ']'; length++ {
		if length > 0 {
			if next != ',' {
				return 0, p.expected(pos, `"," or "]"`)
			}
			pos++
		}
		pos, err = p.value(pos, depth)
		if err != nil {
			return 0, err
		}
		pos, next = skipSpace(p.text, pos)
	}
	return p.close(at, length, pos+1), nil
}

func (p *Parser) object(pos, depth int) (_ int, err *Error) {
	text, at, length := p.text, len(p.tokens), 0
	p.add(Object, pos, pos)
	pos, next := skipSpace(text, pos+1)
	for ; next != '}'; length++ {
		if length > 0 {
			if next != ',' {
				return 0, p.expected(pos, `"," or "}"`)
			}
			pos, next = skipSpace(text, pos+1)
		}
		if next != '"' {
			return 0, p.expected(pos, "a key in double quotes")
		}
		// Keys are half of a text, and nearly all are plain names.
		if end := skipPlain(text, pos+1); byteAt(text, end) == '"' && text[pos+1] != '$' {
			p.add(String, pos, end+1)
			pos = end + 1
		} else {
			pos, err = p.otherKey(pos, at)
			if err != nil {
				return 0, err
			}
		}
		pos, next = skipSpace(text, pos)
		if next != ':' {
			return 0, p.expected(pos, `":"`)
		}
		pos, err = p.value(pos+1, depth)
		if err != nil {
			return 0, err
		}
		pos, next = skipSpace(text, pos)
	}
	return p.close(at, length, pos+1), nil
}

// close completes the token of an array or an object.
func (p *Parser) close(at, length, end int) int {
	t := &p.tokens[at]
	t.end, t.next, t.number = int32(end), int32(len(p.tokens)), int32(length)
	return end
}

// otherKey reads any key of the object at a token.
func (p *Parser) otherKey(start, object int) (int, *Error) {
	if key := p.text[start+1:]; strings.HasPrefix(key, "$") || strings.HasPrefix(key, `\u0024`) {
		p.tokens[object].dollars = true
	}
	return p.quoted(start)
}

func (p *Parser) number(start int) (int, *Error) {
	text, first, sign := p.text, start, int32(1)
	if text[first] == '-' {
		first, sign = first+1, -1
	}
	pos, whole := first, int32(0)
	for pos < len(text) && isDigit(text[pos]) {
		pos, whole = pos+1, whole*10+int32(text[pos]-'0')
	}
	switch next := byteAt(text, pos); {
	case pos == first:
		return 0, p.expected(pos, "a digit")
	case text[first] == '0' && pos > first+1:
		pos, whole = first+1, 0 // no digit may follow a zero
	case next == '.' || next == 'e' || next == 'E':
		return p.fraction(start, pos)
	}
	const mostDigits = 9
	t := p.add(Number, start, pos)
	t.small, t.number = pos-first <= mostDigits, sign*whole
	return pos, nil
}

// fraction reads the rest of a number, from the end of its whole part.
func (p *Parser) fraction(start, end int) (int, *Error) {
	text, digits := p.text, start
	if text[end] == '.' {
		digits = end + 1
		end = skipDigits(text, digits)
	}
	if next := byteAt(text, end); end > digits && (next == 'e' || next == 'E') {
		digits = end + 1
		if sign := byteAt(text, digits); sign == '+' || sign == '-' {
			digits++
		}
		end = skipDigits(text, digits)
	}
	if end == digits {
		return 0, p.expected(end, "a digit")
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
