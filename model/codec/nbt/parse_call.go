package nbt

import "strings"

// call = ("bool" | "uuid") "(" argument [","] ")"
func (p *parser) call(name string, start, depth int) Type {
	var t Type
	switch name {
	case "bool":
		t = p.boolArgument(depth)
	case "uuid":
		t = p.uuidArgument()
	default:
		p.fail(start, "expected the operation bool or uuid, found %s", quote(name))
	}
	p.accept(',')
	p.expect(')')
	return t
}

// boolArgument appends whether a number is other than zero.
func (p *parser) boolArgument(depth int) Type {
	p.peek()
	start, mark := p.pos, len(p.out)
	t := p.value(depth)
	if types[t].bits == 0 {
		p.fail(start, "expected a number, true or false, found a %s", t)
	}
	argument := scanner{dialect: p.Dialect, data: p.out[mark:]}
	v := argument.number(t)
	truth := byte(1)
	if v == 0 || t >= Float && floatOf(t, v) == 0 {
		truth = 0
	}
	p.out = append(p.out[:mark], truth)
	return Byte
}

// uuidArgument appends a UUID as four ints. As in Java, a group of digits may
// lack its leading zeros.
func (p *parser) uuidArgument() Type {
	p.peek()
	start := p.pos
	text := string(p.quotedOrWord("a UUID"))
	groups := strings.SplitN(text, "-", 5)
	var digits string
	for i, width := range []int{8, 4, 4, 4, 12} {
		if i >= len(groups) || groups[i] == "" || len(groups[i]) > width || strings.Trim(groups[i], hexDigits) != "" {
			p.fail(start, "expected a UUID with its dashes, found %s", quote(text))
		}
		digits += strings.Repeat("0", width-len(groups[i])) + groups[i]
	}
	p.out = p.Dialect.appendNumber(p.out, Int, 4)
	for ; digits != ""; digits = digits[8:] {
		_, v := p.integer("0x"+digits[:8], start, Int)
		p.out = p.Dialect.appendNumber(p.out, Int, v)
	}
	return IntArray
}
