package nbt

import (
	"math"
	"strconv"
	"strings"
)

const (
	binaryDigits  = "01"
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

// number reads a word, unless it is a string. One that starts like a number
// must be one, so that a slip does not silently become a string.
func (p *parser) number(word string, start int) (t Type, v int64, ok bool) {
	switch {
	case strings.EqualFold(word, "true"):
		return Byte, 1, true
	case strings.EqualFold(word, "false"):
		return Byte, 0, true
	}
	digits, t := cutFloatSuffix(word)
	if t != End && (digits == "NaN" || strings.TrimPrefix(digits, "-") == "Infinity") {
		return t, p.float(t, digits, word, start), true
	}
	switch {
	case strings.IndexByte(decimalDigits+"+-.", word[0]) < 0:
		return End, 0, false
	case strings.ContainsAny(word, "xX") || t == End && !strings.ContainsAny(word, ".eE"):
		t, v = p.integer(word, start, Int)
		return t, v, true
	case t == End:
		t = Double
	}
	digits, ok = withoutUnderscores(digits, decimalDigits)
	if !ok || strings.Trim(digits, decimalDigits+"+-.eE") != "" {
		p.fail(start, "expected a %s, found %s", t, quote(word))
	}
	return t, p.float(t, digits, word, start), true
}

// cutFloatSuffix returns End as the type if there is none.
func cutFloatSuffix(word string) (digits string, t Type) {
	switch last := len(word) - 1; word[last] {
	case 'f', 'F':
		return word[:last], Float
	case 'd', 'D':
		return word[:last], Double
	}
	return word, End
}

func (p *parser) float(t Type, digits, word string, start int) int64 {
	f, err := strconv.ParseFloat(digits, types[t].bits)
	if err != nil {
		p.fail(start, "expected a %s, found %s", t, quote(word))
	}
	return bitsOf(t, f)
}

// integer reads a word whose type, if it has no suffix, is given. Hex and
// binary are unsigned unless the suffix says otherwise.
//
//	integer = ["+" | "-"] (decimal | "0x" hex | "0b" binary) [["s" | "u"] ("b" | "s" | "i" | "l")]
func (p *parser) integer(word string, start int, t Type) (Type, int64) {
	rest, negative := strings.CutPrefix(strings.ToLower(word), "-")
	if !negative {
		rest = strings.TrimPrefix(rest, "+")
	}
	base, alphabet := 10, decimalDigits
	switch {
	case strings.HasPrefix(rest, "0x"):
		base, alphabet, rest = 16, hexDigits, rest[2:]
	case strings.HasPrefix(rest, "0b") && rest != "0b": // that is a byte of zero
		base, alphabet, rest = 2, binaryDigits, rest[2:]
	}
	suffix := strings.TrimLeft(rest, alphabet+"_")
	digits, ok := withoutUnderscores(rest[:len(rest)-len(suffix)], alphabet)

	signed, shown := base == 10, word
	if len(suffix) == 2 && (suffix[0] == 's' || suffix[0] == 'u') {
		signed, shown = suffix[0] == 's', word[:len(word)-1]
		suffix = suffix[1:]
	}
	if i := strings.Index("bsil", suffix); len(suffix) == 1 && i >= 0 {
		t, shown = Byte+Type(i), shown[:len(shown)-1]
	} else if suffix != "" {
		ok = false
	}

	bits := types[t].bits
	var furthestBelow, furthestAbove uint64 = 0, math.MaxUint64 >> (64 - bits)
	if signed {
		furthestBelow, furthestAbove = 1<<(bits-1), 1<<(bits-1)-1
	}
	size, err := strconv.ParseUint(digits, base, 64)
	if !ok || err != nil || negative && size > furthestBelow || !negative && size > furthestAbove {
		p.fail(start, "expected an integer from %d to %d, found %s", int64(-furthestBelow), furthestAbove, quote(shown))
	}
	if negative {
		size = -size
	}
	return t, signExtend(size, bits)
}

// withoutUnderscores removes those that stand between digits, and reports
// whether all did.
func withoutUnderscores(text, alphabet string) (string, bool) {
	if !strings.Contains(text, "_") {
		return text, true
	}
	inNumeral := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] == '_' || strings.IndexByte(alphabet, text[i]) >= 0)
	}
	for i := range len(text) {
		if text[i] == '_' && (!inNumeral(i-1) || !inNumeral(i+1)) {
			return text, false
		}
	}
	return strings.ReplaceAll(text, "_", ""), true
}
