package codec

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mcpdoc/model/codec/jsontree"
)

// snbtParser turns SNBT into the bytes of NBT.
type snbtParser struct {
	text string
	pos  int
	out  []byte
}

// parseSNBT appends a root tag, or explains why it cannot.
//
//	root = [quoted ":"] value
func parseSNBT(dst []byte, text string, named bool) (out []byte, problem string) {
	p := snbtParser{text: text, out: append(dst, tagEnd)}
	failed := attempt(func() {
		name := p.rootName()
		if named {
			p.string(name)
		} else if name != "" {
			p.fail(0, "this form of NBT has no name on its root")
		}
		tag := p.value(0)
		p.out[len(dst)] = tag
		if p.peek(); p.pos < len(text) && tag == tagString {
			p.expected("the end of the text (a string with spaces or signs needs quotes of its own)")
		} else if p.pos < len(text) {
			p.expected("the end of the text")
		}
	})
	if failed != nil {
		return dst, "at character " + itoa(utf8.RuneCountInString(text[:failed.offset])+1) + " of the SNBT: " + failed.reason
	}
	return p.out, ""
}

func (p *snbtParser) fail(offset int, reason string) { panic(&failure{offset: offset, reason: reason}) }

func (p *snbtParser) expected(what string) {
	if p.pos == len(p.text) {
		p.fail(p.pos, "expected "+what+", found the end of the text")
	}
	p.fail(p.pos, "expected "+what+", found "+quote(p.text[p.pos:]))
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *snbtParser) peek() byte {
	if p.pos = len(p.text) - len(strings.TrimLeft(p.text[p.pos:], " \t\r\n")); p.pos == len(p.text) {
		return 0
	}
	return p.text[p.pos]
}

func (p *snbtParser) accept(c byte) bool {
	found := p.peek() == c
	if found {
		p.pos++
	}
	return found
}

func (p *snbtParser) atQuote() bool { return p.peek() == '"' || p.peek() == '\'' }

func (p *snbtParser) rootName() string {
	if p.atQuote() {
		if name := p.quoted(); p.accept(':') {
			return name
		}
	}
	p.pos = 0
	return ""
}

func (p *snbtParser) word() string {
	p.peek()
	start := p.pos
	for p.pos < len(p.text) && isBare(p.text[p.pos]) {
		p.pos++
	}
	return p.text[start:p.pos]
}

func (p *snbtParser) quoted() string {
	closer := p.text[p.pos]
	var text []byte
	for p.pos++; p.pos < len(p.text); {
		switch rest := p.text[p.pos:]; {
		case rest[0] == closer:
			p.pos++
			return string(text)
		case strings.HasPrefix(rest, `\'`):
			text, p.pos = append(text, '\''), p.pos+2
		case rest[0] == '\\':
			r, size := jsontree.Escape(rest)
			if size == 0 {
				p.fail(p.pos, "the escape stands for no character")
			}
			text, p.pos = utf8.AppendRune(text, r), p.pos+size
		default:
			text, p.pos = append(text, rest[0]), p.pos+1
		}
	}
	p.expected("a closing quote")
	return ""
}

func (p *snbtParser) string(text string) {
	start := len(p.out)
	p.out = appendModified(append(p.out, 0, 0), text)
	size := int64(len(p.out) - start - 2)
	if !utfLength.fits(size) {
		p.fail(p.pos, "expected a string of at most 65535 bytes, found "+itoa(size))
	}
	utfLength.append(p.out[:start], size)
}

// value appends a payload and returns its type.
//
//	value = compound | list | quoted | word
func (p *snbtParser) value(depth int) byte {
	switch {
	case depth > MaxDepth:
		p.fail(p.pos, tooDeep)
	case len(p.out) > 4*MaxSize:
		p.fail(p.pos, tooLarge)
	case p.accept('{'):
		p.compound(depth + 1)
		return tagCompound
	case p.accept('['):
		return p.list(depth + 1)
	case p.atQuote():
		p.string(p.quoted())
		return tagString
	}
	return p.scalar()
}

// each reads items up to a closing bracket. A last comma is allowed.
func (p *snbtParser) each(closer byte, item func()) (length int64) {
	for ; !p.accept(closer); length++ {
		if item(); !p.accept(',') && p.peek() != closer {
			p.expected(`"," or "` + string(closer) + `"`)
		}
	}
	return length
}

// compound = "{" {(quoted | word) ":" value ","} "}"
func (p *snbtParser) compound(depth int) {
	p.each('}', func() {
		typeAt := len(p.out)
		p.out = append(p.out, tagEnd)
		if p.atQuote() {
			p.string(p.quoted())
		} else if name := p.word(); name != "" {
			p.string(name)
		} else {
			p.expected(`a name or "}"`)
		}
		if !p.accept(':') {
			p.expected(`":"`)
		}
		tag := p.value(depth)
		p.out[typeAt] = tag
	})
	p.out = append(p.out, tagEnd)
}

// list = "[" [word ";"] {value ","} "]"
func (p *snbtParser) list(depth int) byte {
	start, element := p.pos, tagEnd
	if word := p.word(); word == "" || !p.accept(';') {
		p.pos = start
	} else if array := slices.Index(arrayLetters[:], word); array >= 0 {
		p.array(&tagOps[array])
		return byte(array)
	} else if named := slices.Index(tagNames[:], word); named >= 0 {
		element = byte(named)
	} else {
		p.fail(start, "expected B, I, L or the name of a tag type, found "+quote(word))
	}
	head := len(p.out)
	p.out = append(p.out, 0, 0, 0, 0, 0)
	length := p.each(']', func() {
		start := p.pos
		if tag := p.value(depth); element == tagEnd {
			element = tag
		} else if tag != element {
			p.fail(start, "a list of "+tagNames[element]+" tags cannot hold a tag of type "+tagNames[tag])
		}
	})
	nbtLength.append(append(p.out[:head], element), length)
	return tagList
}

func (p *snbtParser) array(o *op) {
	head := len(p.out)
	p.out = append(p.out, 0, 0, 0, 0)
	length := p.each(']', func() {
		word, suffix := p.word(), tagSuffixes[o.nbtTag]
		if cut := len(word) - len(suffix); cut > 0 && strings.EqualFold(word[cut:], suffix) {
			word = word[:cut]
		}
		p.integer(o, word)
	})
	nbtLength.append(p.out[:head], length)
}

func (p *snbtParser) integer(o *op, digits string) {
	v, ok := o.num.parse(strings.TrimPrefix(digits, "+"))
	if !ok || strings.ContainsAny(digits, "xX.") {
		p.fail(p.pos-len(digits), o.num.outOfRange(quote(digits)))
	}
	p.out = o.num.append(p.out, v)
}

// scalar reads a word. One that starts like a number must be one, so that a
// slip does not silently become a string.
func (p *snbtParser) scalar() byte {
	word := p.word()
	if word == "" {
		p.expected("a value")
	}
	if truth := slices.Index([]string{"false", "true"}, word); truth >= 0 {
		p.out = append(p.out, byte(truth))
		return tagByte
	}
	digits, tag := cutNumberSuffix(word)
	special := tag >= tagFloat && (digits == "NaN" || digits == "Infinity")
	switch o := &tagOps[tag]; {
	case !special && strings.IndexByte("0123456789+-.", word[0]) < 0:
		p.string(word)
		return tagString
	case o.code == codeInt:
		p.integer(o, digits)
	default:
		v, err := o.num.parseFloat(digits)
		if err != nil {
			p.fail(p.pos-len(word), "expected a "+tagNames[tag]+", found "+quote(word))
		}
		p.out = o.num.append(p.out, v)
	}
	return tag
}

// cutNumberSuffix returns the type that a word has if it is a number.
func cutNumberSuffix(word string) (digits string, tag byte) {
	last := len(word) - 1
	for tag = tagByte; tag <= tagDouble; tag++ {
		if strings.EqualFold(word[last:], tagSuffixes[tag]) {
			return word[:last], tag
		}
	}
	if strings.ContainsAny(word, ".eE") {
		return word, tagDouble
	}
	return word, tagInt
}
