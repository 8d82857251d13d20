package paste

import (
	"errors"
	"iter"
	"strconv"
	"strings"
)

// appendHex reads hex digits in groups: 0a1b, 0A 1B, 0a:1b, 0x0a, 0x1b and \x0a\x1b.
func appendHex(dst []byte, text string) ([]byte, error) {
	if literal, isBytes := strings.CutPrefix(text, "b"); isBytes && isQuoted(literal) {
		return appendLiteral(dst, literal[1:len(literal)-1])
	}
	if isAbridged(text) {
		return nil, errAbridged
	}
	if isQuoted(text) {
		text = text[1 : len(text)-1]
	}
	if strings.Contains(text, `\`) {
		return appendEscapes(dst, text)
	}
	text = strings.ReplaceAll(text, "(byte)", " ")
	if err := checkBase(text); err != nil {
		return nil, err
	}
	out, err := appendGroups(dst, text)
	if err == nil || !strings.Contains(text, "\n") {
		return out, err
	}
	// A terminal or a chat program may have wrapped the line in the middle of a byte.
	var joined strings.Builder
	for line := range strings.Lines(text) {
		joined.WriteString(strings.TrimSpace(line))
	}
	if out, stillWrong := appendGroups(dst, joined.String()); stillWrong == nil {
		return out, nil
	}
	return nil, err
}

func isQuoted(text string) bool {
	return len(text) >= 2 && strings.ContainsAny(text[:1], "\"'`") && text[0] == text[len(text)-1]
}

func groupsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return isSpace(r) || r == ',' || r == ':' })
}

func appendGroups(dst []byte, text string) ([]byte, error) {
	for group := range groupsOf(text) {
		digits, marked := cutHexMark(group)
		if marked && len(digits) == 1 {
			digits = "0" + digits
		}
		if !marked && len(digits) > 2 && digits[2] == '-' { // as .NET prints bytes
			digits = strings.ReplaceAll(digits, "-", "")
		}
		out, ok := AppendPlain(dst, digits)
		switch {
		case ok && digits != "":
			dst = out
		case allHex(digits):
			return nil, errors.New(quote(group) + " has an odd number of hex digits; each byte needs two")
		default:
			return nil, errors.New(quote(group) + " is not hex")
		}
	}
	return dst, nil
}

func cutHexMark(text string) (digits string, marked bool) {
	if len(text) >= 2 && text[0] == '0' && text[1]|0x20 == 'x' {
		return text[2:], true
	}
	return text, false
}

// checkBase refuses numbers that could as well be decimal.
func checkBase(text string) error {
	if !strings.Contains(text, ",") {
		return nil
	}
	anyDecimal := false
	for group := range groupsOf(text) {
		if _, marked := cutHexMark(group); marked {
			continue
		}
		padded := len(group) > 1 && group[0] == '0'
		if padded || len(group) > 4 || !allDecimal(strings.TrimPrefix(group, "-")) {
			return nil
		}
		anyDecimal = true
	}
	if anyDecimal {
		return errors.New("the numbers could be decimal or hex; put decimal bytes in brackets, as in [10, 27], or start each hex byte with 0x")
	}
	return nil
}

var errLiteral = errors.New(`the text mixes \x escapes with other characters, which could be hex digits or letters; write every byte as \xNN`)

func appendEscapes(dst []byte, text string) ([]byte, error) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeft(text[4:], " \t\n\",") {
		if len(text) < 4 || text[:2] != `\x` || !allHex(text[2:4]) {
			return nil, errLiteral
		}
		dst, _ = AppendPlain(dst, text[2:4])
	}
	return dst, nil
}

// appendLiteral reads the inside of b'…' as Python and Rust print it, where a
// character stands for its own byte.
func appendLiteral(dst []byte, text string) ([]byte, error) {
	if text != "" && !strings.Contains(text, `\`) { // it may be hex that was turned into bytes
		return nil, errLiteral
	}
	for text != "" {
		switch {
		case strings.HasPrefix(text, `\'`), strings.HasPrefix(text, `\"`):
			dst, text = append(dst, text[1]), text[2:]
		case strings.HasPrefix(text, `\0`): // Rust's; neither prints octal
			if len(text) > 2 && allDecimal(text[2:3]) {
				return nil, errors.New(quote(text) + ` could be octal, or a zero and a digit; write the zero as \x00`)
			}
			dst, text = append(dst, 0), text[2:]
		case strings.HasPrefix(text, "' b'"), strings.HasPrefix(text, `" b"`), text[0] == '\n':
			return nil, errors.New("the text holds more than one string of bytes; give one at a time")
		default:
			c, wide, rest, err := strconv.UnquoteChar(text, 0)
			if err != nil || wide {
				return nil, errors.New(quote(text) + " does not start with a byte")
			}
			dst, text = append(dst, byte(c)), rest
		}
	}
	return dst, nil
}
