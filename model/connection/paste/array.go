package paste

import (
	"errors"
	"iter"
	"strconv"
	"strings"
)

var closers = map[byte]string{'[': "]", '{': "}"}

// appendArray reads [10, 27] or {0x0a, (byte) 0x9b}.
func appendArray(dst []byte, text string) ([]byte, error) {
	inside, after, closed := strings.Cut(text[1:], closers[text[0]])
	switch {
	case !closed:
		return nil, errors.New("the array has no closing " + closers[text[0]])
	case strings.Trim(after, trailers) != "":
		return nil, errors.New(quote(after) + " follows the array")
	case isAbridged(inside):
		return nil, errAbridged
	case hasEmptyItem(inside):
		return nil, errors.New("the array has a comma with no number before it")
	}
	inside = strings.ReplaceAll(inside, "(byte)", " ")
	if !strings.Contains(inside, ",") && arePairs(inside) {
		return nil, errors.New("the numbers could be decimal or hex; put commas between decimal bytes, or drop the brackets around hex")
	}
	for item := range itemsOf(inside) {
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

func itemsOf(inside string) iter.Seq[string] {
	return strings.FieldsFuncSeq(inside, func(r rune) bool { return isSpace(r) || r == ',' })
}

func hasEmptyItem(inside string) bool {
	for {
		item, rest, more := strings.Cut(inside, ",")
		if !more || strings.TrimSpace(item) == "" {
			return more
		}
		inside = rest
	}
}

// arePairs reports whether there are several items, each of two hex digits.
func arePairs(inside string) bool {
	count := 0
	for item := range itemsOf(inside) {
		if len(item) != 2 || !allHex(item) {
			return false
		}
		count++
	}
	return count > 1
}
