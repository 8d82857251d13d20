package nbt

import (
	"encoding/binary"
	"math"
	"unicode/utf8"
)

// Dialect says how numbers and text are written.
type Dialect uint8

// The dialects.
const (
	// Java is big-endian, with text in modified UTF-8.
	Java Dialect = iota
	// Little is little-endian, with text in UTF-8, as in Bedrock Edition's files.
	Little
	// Varint is Bedrock Edition's network form. It differs from Little in that
	// ints, longs and the lengths of lists and arrays are zigzag varints, and
	// the lengths of strings are unsigned varints.
	Varint
)

// Java writes these for every NaN.
const (
	nan32 = 0x7FC00000
	nan64 = 0x7FF8000000000000
)

// variable reports whether numbers of a type are varints.
func (d Dialect) variable(t Type) bool { return d == Varint && (t == Int || t == Long) }

// fixed reads a signed number from exactly its bytes.
func (d Dialect) fixed(data []byte) int64 {
	var u uint64
	for i, c := range data {
		if d == Java {
			u = u<<8 | uint64(c)
		} else {
			u |= uint64(c) << (8 * i)
		}
	}
	return signExtend(u, 8*len(data))
}

func signExtend(u uint64, bits int) int64 { return int64(u<<(64-bits)) >> (64 - bits) }

// appendNumber appends an integer, or the bits of a float.
func (d Dialect) appendNumber(dst []byte, t Type, v int64) []byte {
	if d.variable(t) {
		return binary.AppendVarint(dst, v)
	}
	bits := types[t].bits
	for shift := 0; shift < bits; shift += 8 {
		if d == Java {
			dst = append(dst, byte(v>>(bits-8-shift)))
		} else {
			dst = append(dst, byte(v>>shift))
		}
	}
	return dst
}

// longestString is in bytes.
func (d Dialect) longestString() int {
	if d == Varint {
		return MaxSize
	}
	return math.MaxUint16
}

// appendString takes text that is in the encoding of the dialect.
func (d Dialect) appendString(dst, text []byte) []byte {
	if d == Varint {
		dst = binary.AppendUvarint(dst, uint64(len(text)))
	} else {
		dst = d.appendNumber(dst, Short, int64(len(text)))
	}
	return append(dst, text...)
}

func (d Dialect) appendRune(dst []byte, r rune) []byte {
	if d == Java {
		return appendModifiedRune(dst, r)
	}
	return utf8.AppendRune(dst, r)
}

func (d Dialect) validText(text []byte) bool {
	if d == Java {
		return ValidModified(text)
	}
	return utf8.Valid(text)
}

// UTF8 converts the bytes of a name or a string, with U+FFFD for what is
// malformed. The result may share memory with them.
func (d Dialect) UTF8(text []byte) []byte {
	switch {
	case d == Java:
		return FromModified(text)
	case utf8.Valid(text):
		return text
	}
	return []byte(string([]rune(string(text))))
}

func floatOf(t Type, bits int64) float64 {
	if t == Float {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(uint64(bits))
}

func bitsOf(t Type, f float64) int64 {
	switch {
	case t == Float && math.IsNaN(f):
		return nan32
	case t == Float:
		return int64(int32(math.Float32bits(float32(f))))
	case math.IsNaN(f):
		return nan64
	}
	return int64(math.Float64bits(f))
}
