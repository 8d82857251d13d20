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
const largeText = 64 << 10

// Error is a mistake in JSON text.
type Error struct {
	Offset int // in bytes
	Reason string
}

func (e *Error) Error() string { return e.Reason + " at offset " + strconv.Itoa(e.Offset) }

// Parser reads one text after another into the same memory.
type Parser struct {
	text   string
	pos    int
	tokens []token
}

// Parse reads a text that holds one JSON value.
func Parse(text string) (Value, error) { return new(Parser).Parse(text) }

// Parse reads a text that holds one JSON value, which is valid until the next call.
func (p *Parser) Parse(text string) (Value, error) {
	p.text, p.pos, p.tokens = text, 0, p.tokens[:0]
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
	if err := p.value(0); err != nil {
		return Value{}, err
	}
	p.peek()
	if p.pos < len(text) {
		return Value{}, p.expected("the end of the text")
	}
	return Value{parser: p}, nil
}

func (p *Parser) expected(what string) error {
	found := "the end of the text"
	if p.pos < len(p.text) {
		_, size := utf8.DecodeRuneInString(p.text[p.pos:])
		found = string(AppendString(nil, p.text[p.pos:p.pos+size]))
	}
	return &Error{p.pos, "expected " + what + ", found " + found}
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *Parser) peek() byte {
	for ; p.pos < len(p.text); p.pos++ {
		if c := p.text[p.pos]; c > ' ' || c != ' ' && c != '\t' && c != '\n' && c != '\r' {
			return c
		}
	}
	return 0
}

// take moves past a byte if it is the next.
func (p *Parser) take(c byte) bool {
	found := p.pos < len(p.text) && p.text[p.pos] == c
	if found {
		p.pos++
	}
	return found
}

func (p *Parser) accept(word string) bool {
	found := strings.HasPrefix(p.text[p.pos:], word)
	if found {
		p.pos += len(word)
	}
	return found
}

func (p *Parser) value(depth int) (err error) {
	first, at := p.peek(), len(p.tokens)
	if at >= MaxTokens {
		return &Error{p.pos, "the text has more values and keys than the limit of " + strconv.Itoa(MaxTokens)}
	}
	start := p.pos
	var kind Kind
	switch {
	case first == '"':
		return p.quoted()
	case first == '{':
		return p.container(Object, '}', depth+1)
	case first == '[':
		return p.container(Array, ']', depth+1)
	case first == '-' || '0' <= first && first <= '9':
		kind, err = Number, p.number()
	case p.accept("true") || p.accept("false"):
		kind = Bool
	case p.accept("null"):
		kind = Null
	default:
		return p.expected("a value")
	}
	p.add(kind, start)
	return err
}

// add appends a token that ends here, and so far contains nothing.
func (p *Parser) add(kind Kind, start int) *token {
	p.tokens = append(p.tokens, token{})
	t := &p.tokens[len(p.tokens)-1]
	t.kind, t.start, t.end, t.next = kind, int32(start), int32(p.pos), int32(len(p.tokens))
	return t
}

func (p *Parser) container(kind Kind, closer byte, depth int) error {
	if depth > MaxDepth {
		return &Error{p.pos, "values nest deeper than the limit of " + strconv.Itoa(MaxDepth)}
	}
	at, length := len(p.tokens), int32(0)
	p.add(kind, p.pos)
	for p.pos++; p.peek() != closer; length++ {
		if length > 0 && !p.take(',') {
			return p.expected(`"," or "` + string(closer) + `"`)
		}
		if kind == Object {
			if err := p.key(); err != nil {
				return err
			}
		}
		if err := p.value(depth); err != nil {
			return err
		}
	}
	p.pos++
	t := &p.tokens[at]
	t.end, t.next, t.length = int32(p.pos), int32(len(p.tokens)), length
	return nil
}

func (p *Parser) key() error {
	if p.peek() != '"' {
		return p.expected("a key in double quotes")
	}
	if err := p.quoted(); err != nil {
		return err
	}
	p.peek()
	if !p.take(':') {
		return p.expected(`":"`)
	}
	return nil
}

func (p *Parser) number() error {
	p.take('-')
	valid := p.take('0') || p.digits()
	if valid && p.take('.') {
		valid = p.digits()
	}
	if valid && (p.take('e') || p.take('E')) {
		_ = p.take('+') || p.take('-')
		valid = p.digits()
	}
	if !valid {
		return p.expected("a digit")
	}
	return nil
}

func (p *Parser) digits() bool {
	start := p.pos
	for p.pos < len(p.text) && '0' <= p.text[p.pos] && p.text[p.pos] <= '9' {
		p.pos++
	}
	return p.pos > start
}

func (p *Parser) quoted() error {
	start, escaped := p.pos, false
	for p.pos++; ; {
		p.pos += plainPrefix(p.text[p.pos:])
		switch rest := p.text[p.pos:]; {
		case rest == "" || rest[0] < ' ':
			return p.expected("a closing quote")
		case rest[0] == '"':
			p.pos++
			p.add(String, start).escaped = escaped
			return nil
		case rest[0] == '\\':
			_, size := Escape(rest)
			if size == 0 {
				return &Error{p.pos, "the escape stands for no character"}
			}
			escaped = true
			p.pos += size
		default:
			r, size := utf8.DecodeRuneInString(rest)
			if r == utf8.RuneError && size == 1 {
				return &Error{start, "the string is not UTF-8"}
			}
			p.pos += size
		}
	}
}
