package model

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Number says how an integer, or the bits of a float, are written.
type Number struct {
	Bits         int // the width of the value, at most 64
	Signed       bool
	Varint       bool // seven bits a byte, least significant first
	ZigZag       bool // with Varint: the sign is the lowest bit
	LittleEndian bool
	Packed       bool // it is a part of the integer of a Bits, and has no bytes of its own
}

// Largest returns the greatest value of an integer type, or the greatest int64
// if that is less.
func (t *Type) Largest() int64 {
	t = t.Underlying()
	switch {
	case t.Limited:
		return t.Max
	case t.Kind == KindTypeParam:
		return math.MaxInt64
	}
	bits := t.Number.Bits
	if t.Number.Signed {
		bits--
	}
	return math.MaxInt64 >> (63 - min(bits, 63))
}

// Encoding says how characters become bytes.
type Encoding uint8

// The encodings.
const (
	UTF8         Encoding = iota
	ModifiedUTF8          // Java's: U+0000 takes two bytes, and each surrogate three
	UTF16BE
	UTF16LE
	Latin1
)

// Encodings names the encodings as the language does, in order.
var Encodings = []string{UTF8: "UTF8", ModifiedUTF8: "ModifiedUTF8", UTF16BE: "UTF16BE", UTF16LE: "UTF16LE", Latin1: "Latin1"}

func (e Encoding) String() string { return Encodings[e] }

// UnitSize is the bytes in one code unit, which is what the Count of a text counts.
func (e Encoding) UnitSize() int {
	if e == UTF16BE || e == UTF16LE {
		return 2
	}
	return 1
}

// Units counts the code units that a text takes.
func (e Encoding) Units(text string) (units int64) {
	for _, r := range text {
		switch {
		case e == Latin1:
			units++
		case e.UnitSize() == 2:
			units += int64(utf16.RuneLen(r))
		case e == ModifiedUTF8 && (r == 0 || utf16.RuneLen(r) == 2):
			units += int64(utf8.RuneLen(r)) + int64(utf16.RuneLen(r))
		default:
			units += int64(utf8.RuneLen(r))
		}
	}
	return units
}

// MaxBits is the most bits in a bit set.
const MaxBits = 1024

// AnyLength is the Max of a text that has no limit of its own.
const AnyLength = math.MaxInt32

// NBTFormat says how a tree of NBT tags is written.
type NBTFormat struct {
	NamedRoot    bool // a name follows the type of the root
	BodyOnly     bool // the root is a compound without its type or name
	LittleEndian bool // numbers are, and text is UTF-8 in place of Java's modified form
	Varint       bool // with LittleEndian: ints, longs and all lengths are varints
	Gzipped      bool // an SInt16 count of bytes, or -1 for none, stands before the gzipped tags
}

// Ending is how a reader learns where a list, bytes, a text or a sized value ends.
type Ending uint8

// The endings, each with the field of [Count] that it uses.
const (
	Fixed      Ending = iota // there are always N
	Prefixed                 // the integer Prefix comes first
	Computed                 // Expr follows from earlier fields
	Rest                     // with the packet, or with the Sized around it
	Terminated               // End stands where an element would start
	Chained                  // the top bit of each element's first byte is not its own, and says that another follows
)

// Count says how many elements, bytes or code units there are.
type Count struct {
	Ending Ending
	End    byte
	Each   bool // Expr is the length of a list, whose name stands for its element at the same index
	N      int64
	Prefix *Type
	Expr   *Expr
}

// Range returns the fewest and the most that a count allows. Either may be [Unbounded].
func (c *Count) Range() (fewest, most int64) {
	switch c.Ending {
	case Fixed:
		return c.N, c.N
	case Prefixed:
		return 0, min(c.Prefix.Largest(), Unbounded)
	case Chained:
		return 1, Unbounded
	case Computed, Rest, Terminated:
		return 0, Unbounded
	}
	panic(Unhandled(c.Ending))
}

// Linear is a count that follows from one field, as Field × Scale + Offset.
// The field can then be worked out from the count.
type Linear struct {
	Field         *Expr
	Scale, Offset int64
}

// Linear reports whether the count follows from one field, and how.
func (c *Count) Linear() (Linear, bool) {
	if c == nil || c.Ending != Computed {
		return Linear{}, false
	}
	line, e := Linear{Scale: 1}, c.Expr
	if (e.Op == OpAdd || e.Op == OpSubtract) && e.Args[1].Op == OpInt {
		line.Offset = e.Args[1].Int
		if e.Op == OpSubtract {
			line.Offset = -line.Offset
		}
		e = e.Args[0]
	}
	if e.Op == OpMultiply && e.Args[1].Op == OpInt && e.Args[1].Int > 0 {
		line.Scale, e = e.Args[1].Int, e.Args[0]
	} else if e.Op == OpMultiply && e.Args[0].Op == OpInt && e.Args[0].Int > 0 {
		line.Scale, e = e.Args[0].Int, e.Args[1]
	}
	line.Field = e
	return line, e.Op == OpField
}

// Refuses says why a text type cannot hold a text, apart from its count, or
// returns "" if it can.
func (t *Type) Refuses(text string) (reason string) {
	switch {
	case t.Encoding == Latin1 && strings.ContainsFunc(text, beyondLatin1):
		char, _ := utf8.DecodeRuneInString(text[strings.IndexFunc(text, beyondLatin1):])
		return fmt.Sprintf("Latin-1 has no %q", char)
	case t.endsAtMark() && t.Count.End < utf8.RuneSelf && t.Encoding != ModifiedUTF8 && strings.ContainsRune(text, rune(t.Count.End)):
		return "the value holds " + Hex(int64(t.Count.End)) + ", which would end it early"
	case int64(len(text)) > t.Max && UTF16BE.Units(text) > t.Max:
		return fmt.Sprintf("expected at most %s, found %d", Plural(t.Max, "UTF-16 unit"), UTF16BE.Units(text))
	}
	return ""
}

func beyondLatin1(char rune) bool { return char > unicode.MaxLatin1 }

// endsAtMark reports whether a terminator or padding follows a text.
func (t *Type) endsAtMark() bool { return t.Count.Ending == Terminated || t.Count.Ending == Fixed }
