package nbt

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"mcpdoc/model/codec/jsontree"
)

// appendString takes text that is in the encoding of the dialect.
func (p *parser) appendString(text []byte) {
	if longest := p.Dialect.longestString(); len(text) > longest {
		p.fail(p.pos, "expected a string of at most %d bytes, found %d", longest, len(text))
	}
	p.out = p.Dialect.appendString(p.out, text)
}

func (p *parser) quotedOrWord(what string) []byte {
	if p.atQuote() {
		return p.quoted()
	}
	p.scratch = append(p.scratch[:0], p.word()...)
	if len(p.scratch) == 0 {
		p.expected(what)
	}
	return p.scratch
}

// quoted returns a string in the encoding of the dialect. It is valid until the
// next one is read.
func (p *parser) quoted() []byte {
	closer := rune(p.text[p.pos])
	p.scratch = p.scratch[:0]
	for p.pos++; p.pos < len(p.text); {
		r, size := utf8.DecodeRuneInString(p.text[p.pos:])
		switch r {
		case closer:
			p.pos++
			return p.scratch
		case '\\':
			r, size = p.escape(p.text[p.pos:])
		}
		p.scratch = p.Dialect.appendRune(p.scratch, r)
		p.pos += size
	}
	p.expected("a closing quote")
	return nil
}

// hexEscapes has the number of digits after each letter.
var hexEscapes = map[string]int{`\x`: 2, `\u`: 4, `\U`: 8}

// escape reads those of JSON, and \' \s \xHH \UHHHHHHHH \N{name}.
func (p *parser) escape(text string) (r rune, size int) {
	r, size = jsontree.Escape(text)
	if size > 0 {
		return r, size
	}
	switch opening := text[:min(2, len(text))]; opening {
	case `\'`:
		return '\'', 2
	case `\s`:
		return ' ', 2
	case `\N`:
		if name, _, closed := strings.Cut(text[2:], "}"); closed && strings.HasPrefix(name, "{") {
			named, err := runeNamed(name[1:])
			if err != nil {
				p.fail(p.pos, "%v", err)
			}
			return named, len(opening) + len(name) + len("}")
		}
	default:
		size = len(opening) + hexEscapes[opening]
		code, err := strconv.ParseUint(text[len(opening):min(size, len(text))], 16, 31)
		// Only Java's strings can hold half of a surrogate pair.
		r = rune(code)
		if err == nil && size <= len(text) && (utf8.ValidRune(r) || utf16.IsSurrogate(r) && p.Dialect == Java) {
			return r, size
		}
	}
	p.fail(p.pos, "the escape stands for no character")
	return 0, 0
}
