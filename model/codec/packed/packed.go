// Package packed reads and writes numbers of a few bits each that share words.
//
// A word is an integer of some bytes. Its first value is in its lowest bits,
// whichever way round its bytes are. When the next value does not fit in what is
// left of a word, it either spans two words or starts a new one:
//
//	5-bit values a, b, c in 8-bit words     spanning  bbbaaaaa .cccccbb
//	                                        not       ...aaaaa ...bbbbb ...ccccc
package packed

import (
	"encoding/binary"
	"slices"

	"mcpdoc/model"
)

// Layout says how values lie in words.
type Layout struct {
	Len      int // how many values there are
	Bits     int // of each; with 0, every value is 0 and there are no words
	Word     model.Number
	Spanning bool
}

// Valid reports whether values can have the layout's width.
func (l Layout) Valid() bool {
	return 0 <= l.Bits && l.Bits <= model.MaxPackedBits && (l.Spanning || l.Bits <= l.Word.Bits)
}

// Size counts the bytes that the values take.
func (l Layout) Size() int {
	var words int
	switch {
	case l.Bits == 0:
	case l.Spanning:
		words = (l.Len*l.Bits + l.Word.Bits - 1) / l.Word.Bits
	default:
		perWord := l.Word.Bits / l.Bits
		words = (l.Len + perWord - 1) / perWord
	}
	return words * l.Word.Bits / 8
}

func readWord(format *model.Number, data []byte) (word uint64) {
	switch {
	case format.Bits == 64 && format.LittleEndian:
		return binary.LittleEndian.Uint64(data)
	case format.Bits == 64:
		return binary.BigEndian.Uint64(data)
	}
	for i, b := range data[:format.Bits/8] {
		word |= uint64(b) << shiftOfByte(format, i)
	}
	return word
}

func shiftOfByte(format *model.Number, i int) int {
	if format.LittleEndian {
		return 8 * i
	}
	return format.Bits - 8 - 8*i
}

// Unpack appends the values in data, which has at least Size bytes.
func (l Layout) Unpack(dst []uint32, data []byte) []uint32 {
	dst = slices.Grow(dst, l.Len)[:len(dst)+l.Len]
	values := dst[len(dst)-l.Len:]
	switch {
	case l.Bits == 0:
		clear(values)
	case l.Spanning && l.Word.Bits%l.Bits != 0:
		l.unpackSpanning(values, data)
	default:
		l.inLongWords().unpackWhole(values, data)
	}
	return dst
}

// inLongWords returns the same layout in fewer words, where there is one. Full
// words that have their low bytes first are the same bytes when eight are joined.
func (l Layout) inLongWords() Layout {
	lowBytesFirst := l.Word.LittleEndian || l.Word.Bits == 8
	if lowBytesFirst && l.Word.Bits%l.Bits == 0 && 64%l.Bits == 0 && l.Size()%8 == 0 {
		l.Word = model.Number{Bits: 64, LittleEndian: true}
	}
	return l
}

func (l Layout) unpackWhole(values []uint32, data []byte) {
	perWord, width, mask := l.Word.Bits/l.Bits, uint(l.Bits)%64, uint64(1)<<l.Bits-1
	for ; len(values) > 0; data = data[l.Word.Bits/8:] {
		word, inWord := readWord(&l.Word, data), values[:min(perWord, len(values))]
		for i := range inWord {
			inWord[i] = uint32(word & mask)
			word >>= width
		}
		values = values[len(inWord):]
	}
}

func (l Layout) unpackSpanning(values []uint32, data []byte) {
	var word uint64
	left, mask := 0, uint64(1)<<l.Bits-1 // the bits of the word that are not yet read
	for i := range values {
		value, have := word, left
		word, left = word>>l.Bits, left-l.Bits
		for left < 0 {
			next := readWord(&l.Word, data)
			value |= next << have
			word, left = next>>-left, left+l.Word.Bits
			have, data = have+l.Word.Bits, data[l.Word.Bits/8:]
		}
		values[i] = uint32(value & mask)
	}
}

// Pack appends the words of Len values, each of which fits in Bits.
func (l Layout) Pack(dst []byte, values []uint32) []byte {
	var word uint64
	used := 0
	flush := func() {
		for i := range l.Word.Bits / 8 {
			dst = append(dst, byte(word>>shiftOfByte(&l.Word, i)))
		}
		word, used = 0, 0
	}
	for _, value := range values {
		if !l.Spanning && used+l.Bits > l.Word.Bits {
			flush()
		}
		for written := 0; written < l.Bits; {
			taken := min(l.Bits-written, l.Word.Bits-used)
			word |= uint64(value>>written) << used
			written, used = written+taken, used+taken
			if used == l.Word.Bits {
				flush()
			}
		}
	}
	if used > 0 {
		flush()
	}
	return dst
}
