package nbt

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// AppendBytes appends the NBT that SNBT stands for. It reads the grammar that
// the game has had since 1.21.5. The error is a [*SyntaxError].
//
// The type and length of a list come before its elements, but only those tell
// what they are. Moving the elements to make room would cost time for each
// level of nesting, so text with lists is read twice.
func (f Format) AppendBytes(dst []byte, text string) ([]byte, error) {
	p := parser{Format: f, text: text, out: dst, base: len(dst)}
	err := catch[*SyntaxError](func() {
		p.root()
		if len(p.lists) > 0 {
			p.out, p.pos, p.listsMet = p.out[:p.base], 0, 0
			p.root()
		}
	})
	if err != nil {
		return dst, err
	}
	return p.out, nil
}

type parser struct {
	Format
	text     string
	pos      int
	out      []byte
	base     int        // where in out the NBT starts
	lists    []listHead // in the order in which they open
	listsMet int        // in this reading of the text
	scratch  []byte     // holds the last string that was read
}

type listHead struct {
	element Type
	mixed   bool
	length  int32
}

func (p *parser) fail(offset int, format string, args ...any) {
	panic(&SyntaxError{utf8.RuneCountInString(p.text[:offset]) + 1, fmt.Sprintf(format, args...)})
}

func (p *parser) expected(what string) {
	if p.pos == len(p.text) {
		p.fail(p.pos, "expected %s, found the end of the text", what)
	}
	p.fail(p.pos, "expected %s, found %s", what, quote(p.text[p.pos:]))
}

// quote shows a piece of the text in a message.
func quote(text string) []byte {
	const longest = 60
	return jsontree.AppendString(nil, model.Clip(text, longest))
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	p.pos = len(p.text) - len(strings.TrimLeftFunc(p.text[p.pos:], unicode.IsSpace))
	if p.pos == len(p.text) {
		return 0
	}
	return p.text[p.pos]
}

func (p *parser) accept(c byte) bool {
	found := p.peek() == c
	if found {
		p.pos++
	}
	return found
}

func (p *parser) expect(c byte) {
	if !p.accept(c) {
		p.expected(`"` + string(c) + `"`)
	}
}

func (p *parser) atQuote() bool { return p.peek() == '"' || p.peek() == '\'' }

func (p *parser) word() string {
	p.peek()
	start := p.pos
	for p.pos < len(p.text) && isBare(p.text[p.pos]) {
		p.pos++
	}
	return p.text[start:p.pos]
}

// each reads items up to a closing bracket. A last comma is allowed.
func (p *parser) each(closer byte, item func()) (length int32) {
	for ; !p.accept(closer); length++ {
		if len(p.out)-p.base > MaxSize {
			p.fail(p.pos, "the NBT is larger than the limit of 8 MiB")
		}
		item()
		if !p.accept(',') && p.peek() != closer {
			p.expected(`"," or "` + string(closer) + `"`)
		}
	}
	return length
}

// root = [quoted ":"] value
func (p *parser) root() {
	name := p.rootName()
	if p.Root != Named && len(name) > 0 {
		p.fail(0, "this form of NBT has no name on its root")
	}
	var t Type
	switch p.Root {
	case Unnamed:
		t = p.entry(nil, false, 0)
	case Named:
		t = p.entry(name, true, 0)
	case Body:
		if p.peek() != '{' {
			p.expected("a compound")
		}
		t = p.value(0)
	}
	p.peek()
	switch {
	case p.pos == len(p.text):
	case t == String:
		p.expected("the end of the text (a string with spaces or signs needs quotes of its own)")
	default:
		p.expected("the end of the text")
	}
}

func (p *parser) rootName() []byte {
	if p.atQuote() {
		if name := p.quoted(); p.accept(':') {
			return name
		}
	}
	p.pos = 0
	return nil
}

// entry appends a tag that starts with its type.
func (p *parser) entry(name []byte, named bool, depth int) Type {
	typeAt := len(p.out)
	p.out = append(p.out, byte(End))
	if named {
		p.appendString(name)
	}
	t := p.value(depth)
	p.out[typeAt] = byte(t)
	return t
}

// value appends a payload and returns its type.
//
//	value = compound | list | quoted | call | word
func (p *parser) value(depth int) Type {
	switch {
	case depth > MaxDepth:
		p.fail(p.pos, "%s", tooDeep)
	case p.accept('{'):
		p.compound(depth + 1)
		return Compound
	case p.accept('['):
		return p.list(depth + 1)
	case p.atQuote():
		p.appendString(p.quoted())
		return String
	}
	word := p.word()
	start := p.pos - len(word)
	switch {
	case word == "":
		p.expected("a value")
	case p.accept('('):
		return p.call(word, start, depth+1)
	}
	t, v, isNumber := p.number(word, start)
	if !isNumber {
		p.appendString([]byte(word))
		return String
	}
	p.out = p.Dialect.appendNumber(p.out, t, v)
	return t
}

// compound = "{" {(quoted | word) ":" value ","} "}"
func (p *parser) compound(depth int) {
	p.each('}', func() {
		name := p.quotedOrWord(`a name or "}"`)
		p.expect(':')
		p.entry(name, true, depth)
	})
	p.out = append(p.out, byte(End))
}

// list = "[" [word ";"] {value ","} "]"
func (p *parser) list(depth int) Type {
	start := p.pos
	word := p.word()
	if word == "" || !p.accept(';') {
		p.pos = start
		p.elements(End, depth)
		return List
	}
	for t, about := range types {
		switch word {
		case about.letter:
			p.array(Type(t))
			return Type(t)
		case about.name:
			p.elements(Type(t), depth)
			return List
		}
	}
	p.fail(start, "expected B, I, L or the name of a tag type, found %s", quote(word))
	return End
}

// elements appends the payload of a list. On the wire a list has one type, so
// the game writes a mixed one as compounds: each element that is not a compound
// goes into one, under the empty name.
func (p *parser) elements(declared Type, depth int) {
	index := p.listsMet
	p.listsMet++
	if index == len(p.lists) {
		p.lists = append(p.lists, listHead{element: declared})
	}
	head := p.lists[index]
	p.out = p.Dialect.appendNumber(append(p.out, byte(head.element)), Int, int64(head.length))
	length := p.each(']', func() {
		start := p.pos
		if head.mixed && p.peek() != '{' {
			p.entry(nil, true, depth)
			p.out = append(p.out, byte(End))
			return
		}
		switch t := p.value(depth); {
		case head.element == End:
			head.element = t
		case t == head.element:
		case declared != End:
			p.fail(start, "a list of %s tags cannot hold a tag of type %s", declared, t)
		default:
			head.element, head.mixed = Compound, true
		}
	})
	head.length = length
	p.lists[index] = head
}

// array takes integers of its own type or a narrower one.
func (p *parser) array(t Type) {
	element, first := types[t].element, len(p.out)
	length := p.each(']', func() {
		word := p.word()
		start := p.pos - len(word)
		given, v := p.integer(word, start, element)
		if given > element {
			p.fail(start, "an array of %ss cannot hold the %s %s", element, given, quote(word))
		}
		p.out = p.Dialect.appendNumber(p.out, element, v)
	})
	p.out = slices.Insert(p.out, first, p.Dialect.appendNumber(nil, Int, int64(length))...)
}
