// Package paste reads bytes as people paste them: hex in any common spelling,
// an array from source code or a log, or a dump with offsets and a text column.
// What could be read in two ways gets an error, not a guess.
//
// Like the codec, it runs as WebAssembly and does without fmt.
package paste

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Parse returns the bytes that text spells.
func Parse(text string) ([]byte, error) { return Append(nil, text) }

// Append appends the bytes that text spells.
func Append(dst []byte, text string) ([]byte, error) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if out, ok := AppendPlain(dst, text); ok {
		return out, nil
	}
	if out, isDump, err := appendDump(dst, text); isDump {
		return out, err
	}
	if strings.HasPrefix(text, "<Buffer") && strings.HasSuffix(text, ">") {
		return appendHex(dst, text[len("<Buffer"):len(text)-1])
	}
	if open := strings.LastIndexAny(text, "[{"); open >= 0 {
		return appendArray(dst, text, open)
	}
	return appendHex(dst, text)
}

const notHex = 0xFF

var hexValues = func() (table [256]byte) {
	for c := range table {
		table[c] = notHex
	}
	for i := range byte(16) {
		table["0123456789abcdef"[i]], table["0123456789ABCDEF"[i]] = i, i
	}
	return table
}()

// AppendPlain appends the bytes of text if it is nothing but pairs of hex digits.
func AppendPlain(dst []byte, text string) (out []byte, ok bool) {
	if len(text)%2 != 0 {
		return dst, false
	}
	out = slices.Grow(dst, len(text)/2)[:len(dst)+len(text)/2]
	added := out[len(dst):]
	for i := range added {
		high, low := hexValues[text[2*i]], hexValues[text[2*i+1]]
		if high|low == notHex {
			return dst, false
		}
		added[i] = high<<4 | low
	}
	return out, true
}

func allHex(text string) bool {
	for i := range len(text) {
		if hexValues[text[i]] == notHex {
			return false
		}
	}
	return text != ""
}

func allDecimal(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' || r == '\u00A0' }

func quote(text string) string {
	const longest = 24
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}

var errAbridged = errors.New("the bytes were abridged where they were printed; print them all, as with buffer.toString('hex')")

// appendHex reads hex digits in groups: 0a1b, 0A 1B, 0a:1b, 0x0a, 0x1b and \x0a\x1b.
func appendHex(dst []byte, text string) ([]byte, error) {
	if strings.Contains(text, "...") || strings.Contains(text, "…") {
		return nil, errAbridged
	}
	if literal := strings.TrimPrefix(text, "b"); len(literal) >= 2 && strings.ContainsAny(literal[:1], "\"'`") && literal[0] == literal[len(literal)-1] {
		if len(literal) < len(text) && !strings.HasPrefix(literal[1:], `\x`) && len(literal) > 2 {
			return nil, errLiteral
		}
		text = literal[1 : len(literal)-1]
	}
	if strings.Contains(text, `\`) {
		return appendEscapes(dst, text)
	}
	groups := strings.FieldsFunc(strings.ReplaceAll(text, "(byte)", " "), func(r rune) bool { return isSpace(r) || r == ',' || r == ':' })
	if err := checkBase(text, groups); err != nil {
		return nil, err
	}
	for _, group := range groups {
		digits, marked := cutHexMark(group)
		if marked && len(digits) == 1 {
			digits = "0" + digits
		}
		if !marked && len(digits) > 2 && digits[2] == '-' { // as .NET prints bytes
			digits = strings.ReplaceAll(digits, "-", "")
		}
		var ok bool
		if dst, ok = AppendPlain(dst, digits); ok && digits != "" {
			continue
		}
		if allHex(digits) {
			return nil, errors.New(quote(group) + " has an odd number of hex digits; each byte needs two")
		}
		return nil, errors.New(quote(group) + " is not hex")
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
func checkBase(text string, groups []string) error {
	var decimal, marked, padded int
	for _, group := range groups {
		if _, isMarked := cutHexMark(group); isMarked {
			marked++
		} else if allDecimal(strings.TrimPrefix(group, "-")) && len(group) <= 4 {
			decimal++
			if len(group) > 1 && group[0] == '0' {
				padded++
			}
		}
	}
	if strings.Contains(text, ",") && padded == 0 && decimal > 0 && decimal+marked == len(groups) {
		return errors.New("the numbers could be decimal or hex; put decimal bytes in brackets, as in [10, 27], or start each hex byte with 0x")
	}
	return nil
}

var errLiteral = errors.New(`the text mixes \x escapes with other characters, which could be hex digits or letters; write every byte as \xNN`)

func appendEscapes(dst []byte, text string) ([]byte, error) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeft(text[4:], " \t\r\n\",") {
		ok := len(text) >= 4 && text[:2] == `\x`
		if ok {
			dst, ok = AppendPlain(dst, text[2:4])
		}
		if !ok {
			return nil, errLiteral
		}
	}
	return dst, nil
}

// appendArray reads [10, 27] or {0x0a, (byte) 0x9b}, after any type or declaration.
func appendArray(dst []byte, text string, open int) ([]byte, error) {
	closer := map[byte]string{'[': "]", '{': "}"}[text[open]]
	inside, after, closed := strings.Cut(text[open+1:], closer)
	switch {
	case !closed:
		return nil, errors.New("the array has no closing " + closer)
	case strings.Trim(after, ");, \t\r\n") != "":
		return nil, errors.New(quote(after) + " follows the array")
	case !declares(text[:open]):
		return nil, errors.New(quote(text[:open]) + " stands before the array")
	case strings.Contains(inside, "..."):
		return nil, errAbridged
	}
	items := strings.FieldsFunc(strings.ReplaceAll(inside, "(byte)", " "), func(r rune) bool { return isSpace(r) || r == ',' })
	if len(items) > 1 && !strings.Contains(inside, ",") && !slices.ContainsFunc(items, func(item string) bool { return len(item) != 2 || !allHex(item) }) {
		return nil, errors.New("the numbers could be decimal or hex; put commas between decimal bytes, or drop the brackets around hex")
	}
	for _, item := range items {
		digits, marked := cutHexMark(item)
		base := 10
		if marked {
			base = 16
		} else if allHex(item) && (!allDecimal(item) || len(item) > 1 && item[0] == '0') {
			return nil, errors.New("numbers in brackets are decimal, but " + quote(item) + " looks like hex; drop the brackets, or start each byte with 0x")
		}
		n, err := strconv.ParseInt(digits, base, 16)
		if err != nil || n < -128 || n > 255 {
			return nil, errors.New(quote(item) + " is not a byte from -128 to 255")
		}
		dst = append(dst, byte(n))
	}
	return dst, nil
}

// declares reports whether text could lead an array in source code, and so
// holds none of the bytes.
func declares(text string) bool {
	text = strings.TrimSpace(text)
	for _, ending := range []string{"=", "(", "[]", "byte", "uint8", "vec!", "&"} {
		if strings.HasSuffix(text, ending) {
			return true
		}
	}
	return text == "" || strings.HasPrefix(text, "Uint8Array(") && strings.HasSuffix(text, ")")
}
