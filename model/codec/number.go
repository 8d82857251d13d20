package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// number says how an integer is written, and which values it may have. Floats
// and Bools travel as the integers with their bits.
type number struct {
	bits     uint8
	signed   bool
	variable bool
	zigzag   bool
	little   bool
	min, max int64 // a UInt64 is held as the int64 with its bits, so it has the range of one
}

var (
	varInt  = numberOf(&model.Type{Number: model.Number{Bits: 32, Signed: true, Varint: true}})
	oneByte = widthNumber(8, false)
)

func widthNumber(width int, signed bool) number {
	n := number{bits: uint8(width), signed: signed, max: 1<<width - 1}
	if signed || width == 64 {
		n.min, n.max = -1<<(width-1), 1<<(width-1)-1
	}
	return n
}

// numberOf takes a type that has a [model.Number].
func numberOf(t *model.Type) number {
	t = t.Underlying()
	n := widthNumber(t.Number.Bits, t.Number.Signed)
	n.variable, n.zigzag, n.little = t.Number.Varint, t.Number.ZigZag, t.Number.LittleEndian
	if t.Limited {
		n.min, n.max = 0, t.Max
	}
	return n
}

// unsigned returns the number with the same bits and no sign.
func (n number) unsigned() number {
	if n.min < 0 {
		plain := widthNumber(int(n.bits), false)
		n.signed, n.min, n.max = false, plain.min, plain.max
	}
	return n
}

func (n *number) fits(v int64) bool { return n.min <= v && v <= n.max }

// wide reports whether a JavaScript number cannot hold every value.
func (n *number) wide() bool { return n.bits > 53 }

// extend makes a value of the lowest bits of u.
func (n *number) extend(u uint64) int64 {
	spare := (64 - n.bits) & 63
	if n.signed {
		return int64(u<<spare) >> spare
	}
	return int64(u << spare >> spare)
}

func (n *number) truncate(v int64) uint64 {
	spare := (64 - n.bits) & 63
	return uint64(v) << spare >> spare
}

func (n *number) append(dst []byte, v int64) []byte {
	u := n.truncate(v)
	if n.variable {
		if n.zigzag {
			u = n.truncate(int64(u<<1) ^ -int64(u>>(n.bits-1)))
		}
		for ; u >= 0x80; u >>= 7 {
			dst = append(dst, byte(u)|0x80)
		}
		return append(dst, byte(u))
	}
	if n.little {
		u = bits.ReverseBytes64(u) >> (64 - n.bits)
	}
	switch n.bits {
	case 8:
		return append(dst, byte(u))
	case 16:
		return binary.BigEndian.AppendUint16(dst, uint16(u))
	case 32:
		return binary.BigEndian.AppendUint32(dst, uint32(u))
	case 64:
		return binary.BigEndian.AppendUint64(dst, u)
	}
	for shift := int(n.bits) - 8; shift >= 0; shift -= 8 {
		dst = append(dst, byte(u>>shift))
	}
	return dst
}

// readFixed takes exactly the bytes of the number.
func (n *number) readFixed(b []byte) int64 {
	var u uint64
	switch len(b) {
	case 4:
		u = uint64(binary.BigEndian.Uint32(b))
	case 8:
		u = binary.BigEndian.Uint64(b)
	default:
		for _, c := range b {
			u = u<<8 | uint64(c)
		}
	}
	if n.little {
		u = bits.ReverseBytes64(u) >> (64 - n.bits)
	}
	return n.extend(u)
}

// readVariable reads the number that starts b. The size is 0 if it has no end.
// As in the game, padding and bits beyond the width are allowed.
func (n *number) readVariable(b []byte) (v int64, size int, shortest bool) {
	var u uint64
	for shift := uint8(0); shift < n.bits && size < len(b); shift += 7 {
		c := b[size]
		size++
		u |= uint64(c&0x7F) << (shift & 63)
		if c >= 0x80 {
			continue
		}
		if n.zigzag {
			u = n.truncate(int64(u))>>1 ^ -(u & 1)
		}
		return n.extend(u), size, (c != 0 || size == 1) && c>>(n.bits-shift) == 0
	}
	return 0, 0, false
}

// unended explains why readVariable found no end in the bytes that are left.
func (n *number) unended(left int) string {
	if longest := (int(n.bits) + 6) / 7; left >= longest {
		return fmt.Sprintf("a variable-length integer of %d bits takes at most %s, but this one goes on", int(n.bits), model.Plural(longest, "byte"))
	}
	return shortage(int64(left)+1, left)
}

func shortage(needed int64, left int) string {
	return fmt.Sprintf("%s needed, %d left", model.Plural(needed, "byte"), left)
}

func (n *number) appendDecimal(dst []byte, v int64) []byte {
	if n.signed {
		return strconv.AppendInt(dst, v, 10)
	}
	return strconv.AppendUint(dst, uint64(v), 10)
}

func (n *number) decimal(v int64) string {
	if n.signed {
		return strconv.FormatInt(v, 10)
	}
	return strconv.FormatUint(uint64(v), 10)
}

// bounds spells the range: "0 to 255".
func (n *number) bounds() string {
	if !n.signed && n.min < 0 {
		return "0 to " + n.decimal(-1)
	}
	return fmt.Sprintf("%d to %d", n.min, n.max)
}

func (n *number) outOfRange(found string) string {
	return "expected an integer from " + n.bounds() + ", found " + found
}

// read takes an integer from a number or a string.
func (n *number) read(given jsontree.Value) (v int64, ok bool) {
	if v, isSmall := given.SmallInt(); isSmall {
		return v, (n.signed || v >= 0) && n.fits(v)
	}
	return n.parse(given.Text())
}

// parse reads decimal digits, with a fraction of zero at most, or 0x and hex digits.
func (n *number) parse(text string) (v int64, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	base := 10
	if len(digits) > 2 && digits[0] == '0' && digits[1]|0x20 == 'x' {
		digits, base = digits[2:], 16
	} else if whole, fraction, found := strings.Cut(digits, "."); found && strings.Trim(fraction, "0") == "" {
		digits = whole
	}
	u, err := strconv.ParseUint(digits, base, 64)
	v = int64(u)
	if negative {
		v = -v
	}
	if negative && u != 0 {
		ok = n.signed && v < 0
	} else {
		ok = !n.signed || v >= 0
	}
	return v, ok && err == nil && n.fits(v)
}

// Java writes these for every NaN.
const (
	nan32 = 0x7FC00000
	nan64 = 0x7FF8000000000000
)

func (n *number) float(v int64) float64 {
	if n.bits == 32 {
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(uint64(v))
}

func (n *number) floatBits(f float64) int64 {
	switch {
	case n.bits == 32 && math.IsNaN(f):
		return nan32
	case n.bits == 32:
		return int64(math.Float32bits(float32(f)))
	case math.IsNaN(f):
		return nan64
	}
	return int64(math.Float64bits(f))
}

// unusualNaN reports whether the bits are a NaN that text cannot tell from Java's.
func (n *number) unusualNaN(v int64) bool { return math.IsNaN(n.float(v)) && v != nan32 && v != nan64 }

// appendFloat appends the shortest text that reads back as the same float.
func (n *number) appendFloat(dst []byte, v int64) []byte {
	return jsontree.AppendFloat(dst, n.float(v), int(n.bits))
}

// parseFloat returns [strconv.ErrRange] for a number too large for the width.
func (n *number) parseFloat(text string) (int64, error) {
	if !isDecimal(text) && text != "NaN" && strings.TrimPrefix(text, "-") != "Infinity" {
		return 0, strconv.ErrSyntax
	}
	f, err := strconv.ParseFloat(text, int(n.bits))
	return n.floatBits(f), errors.Unwrap(err)
}

// isDecimal rules out the other spellings that strconv takes, such as "inf" and "0x1p2".
func isDecimal(text string) bool {
	for _, c := range []byte(text) {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return false
		}
	}
	return true
}
