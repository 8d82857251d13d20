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
		if c := p.text[p.pos]; c != ' ' && c != '\t' && c != '\n' && c != '\r' {
			return c
		}
	}
	return 0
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
	if at == MaxTokens {
		return &Error{p.pos, "the text has more values and keys than the limit of " + strconv.Itoa(MaxTokens)}
	}
	t := token{start: int32(p.pos)}
	p.tokens = append(p.tokens, t)
	switch {
	case first == '"':
		t.kind = String
		t.escaped, err = p.quoted()
	case first == '{':
		t.kind = Object
		t.length, err = p.container("}", depth+1)
	case first == '[':
		t.kind = Array
		t.length, err = p.container("]", depth+1)
	case first == '-' || '0' <= first && first <= '9':
		t.kind = Number
		err = p.number()
	case p.accept("true") || p.accept("false"):
		t.kind = Bool
	case p.accept("null"):
		t.kind = Null
	default:
		err = p.expected("a value")
	}
	t.end, t.next = int32(p.pos), int32(len(p.tokens))
	p.tokens[at] = t
	return err
}

func (p *Parser) container(closer string, depth int) (length int32, err error) {
	if depth > MaxDepth {
		return 0, &Error{p.pos, "values nest deeper than the limit of " + strconv.Itoa(MaxDepth)}
	}
	p.pos++
	for ; p.peek() != closer[0]; length++ {
		if length > 0 && !p.accept(",") {
			return 0, p.expected(`"," or "` + closer + `"`)
		}
		if closer == "}" {
			if err := p.key(); err != nil {
				return 0, err
			}
		}
		if err := p.value(depth); err != nil {
			return 0, err
		}
	}
	p.pos++
	return length, nil
}

func (p *Parser) key() error {
	if p.peek() != '"' {
		return p.expected("a key in double quotes")
	}
	if err := p.value(0); err != nil {
		return err
	}
	p.peek()
	if !p.accept(":") {
		return p.expected(`":"`)
	}
	return nil
}

func (p *Parser) number() error {
	p.accept("-")
	valid := p.accept("0") || p.digits()
	if valid && p.accept(".") {
		valid = p.digits()
	}
	if valid && (p.accept("e") || p.accept("E")) {
		_ = p.accept("+") || p.accept("-")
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

func (p *Parser) quoted() (escaped bool, err error) {
	start := p.pos
	for p.pos++; p.pos < len(p.text) && p.text[p.pos] >= ' '; {
		switch p.text[p.pos] {
		case '"':
			p.pos++
			if !utf8.ValidString(p.text[start:p.pos]) {
				return false, &Error{start, "the string is not UTF-8"}
			}
			return escaped, nil
		case '\\':
			_, size := Escape(p.text[p.pos:])
			if size == 0 {
				return false, &Error{p.pos, "the escape stands for no character"}
			}
			escaped = true
			p.pos += size
		default:
			p.pos++
		}
	}
	return false, p.expected("a closing quote")
}
