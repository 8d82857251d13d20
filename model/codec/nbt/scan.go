package nbt

import (
	"fmt"
	"math"

	"mcpdoc/model"
)

// Tag describes one tag. Its slices are parts of the bytes that are scanned.
type Tag struct {
	Type Type
	// Named is set for an entry of a compound, and for a root that has a name.
	Named bool
	// Name is in the encoding of the dialect: see [Dialect.UTF8].
	Name []byte
	// Start is the offset of its first byte, which may be that of its type.
	Start int
	// Number is an integer, or the bits of a float.
	Number int64
	// Data is the bytes of a string or an array, without the length.
	Data []byte
	// Element and Length describe a list or an array.
	Element Type
	Length  int
}

// Visitor is told of each tag, in wire order.
type Visitor interface {
	// Open is called once all of a tag is read, but for the tags inside it.
	Open(tag Tag)
	// Close ends the innermost open tag, at an offset. If the scan fails, the
	// tags around the fault stay open.
	Close(end int)
}

// Loss is what SNBT cannot keep of some bytes.
type Loss uint8

// The losses.
const (
	Exact         Loss = iota // the text gives the same bytes back
	UnusualNaN                // a NaN other than the one that Java writes
	MalformedText             // a name or a string that is not in the dialect's encoding
	PaddedVarint              // a varint that is not in its shortest form
)

// Summary is what a scan found.
type Summary struct {
	// Size counts the bytes that were read.
	Size int
	// Loss is the last that was met.
	Loss Loss
}

// Scan checks the NBT that starts data, and tells a visitor, which may be nil,
// of its tags. Depth is how many levels of [MaxDepth] the values around it have
// used. The error is an [*Error].
func (f Format) Scan(data []byte, depth int, visitor Visitor) (Summary, error) {
	s := scanner{dialect: f.Dialect, data: data, depth: depth, visitor: visitor}
	fault := catch[*Error](func() { s.root(f.Root) })
	if fault == nil {
		return Summary{s.pos, s.loss}, nil
	}
	// Reading up to the fault again spares sound bytes the cost of a path.
	path := pathFinder{dialect: f.Dialect}
	again := scanner{dialect: f.Dialect, data: data, depth: depth, visitor: &path}
	_ = catch[*Error](func() { again.root(f.Root) })
	fault.Path = path.to(s.name)
	return Summary{s.pos, s.loss}, fault
}

type scanner struct {
	dialect Dialect
	data    []byte
	visitor Visitor
	pos     int
	depth   int
	loss    Loss
	// Of the tag that is being read:
	start int
	name  []byte // nil until it is known
}

func (s *scanner) fail(offset int, format string, args ...any) {
	panic(&Error{Offset: offset, Reason: fmt.Sprintf(format, args...)})
}

func (s *scanner) root(root Root) {
	if root == Body {
		s.payload(Tag{Type: Compound})
	} else {
		s.entry(root == Named)
	}
}

func (s *scanner) left() int64 { return int64(len(s.data) - s.pos) }

func (s *scanner) take(size int64) []byte {
	if size > s.left() {
		s.fail(s.start, "%s needed, %d left", model.Plural(size, "byte"), s.left())
	}
	s.pos += int(size)
	return s.data[s.pos-int(size) : s.pos]
}

// varint reads an unsigned varint. As in the game, padding and bits beyond the
// width are allowed.
func (s *scanner) varint(bits int) (u uint64) {
	for shift := 0; shift < bits; shift += 7 {
		c := s.take(1)[0]
		u |= uint64(c&0x7F) << shift
		if c >= 0x80 {
			continue
		}
		if c == 0 && shift > 0 || c>>(bits-shift) != 0 {
			s.loss = PaddedVarint
		}
		return u & (math.MaxUint64 >> (64 - bits))
	}
	s.fail(s.start, "a variable-length integer of %d bits takes at most %d bytes, but this one goes on", bits, (bits+6)/7)
	return 0
}

func (s *scanner) number(t Type) int64 {
	if s.dialect.variable(t) {
		u := s.varint(types[t].bits)
		return int64(u>>1) ^ -int64(u&1)
	}
	return s.dialect.fixed(s.take(int64(types[t].bits / 8)))
}

func (s *scanner) length() int64 {
	length := s.number(Int)
	if length < 0 {
		s.fail(s.start, "expected a length, found %d", length)
	}
	return length
}

func (s *scanner) text() []byte {
	var size int64
	if s.dialect == Varint {
		size = int64(s.varint(32))
	} else {
		size = int64(uint16(s.number(Short)))
	}
	text := s.take(size)
	if !s.dialect.validText(text) {
		s.loss = MalformedText
	}
	return text
}

func (s *scanner) tagType() Type {
	if s.left() == 0 {
		s.fail(s.pos, "expected the type of an NBT tag: 1 byte needed, 0 left")
	}
	t := Type(s.data[s.pos])
	if t > LongArray {
		s.fail(s.pos, "expected an NBT tag type from 0 to 12, found %d", uint8(t))
	}
	s.pos++
	return t
}

// entry reads a tag that starts with its type, unless that is the end tag.
func (s *scanner) entry(named bool) bool {
	s.start, s.name = s.pos, nil
	tag := Tag{Start: s.pos, Named: named}
	tag.Type = s.tagType()
	if tag.Type == End {
		return false
	}
	if named {
		tag.Name = s.text()
	}
	s.payload(tag)
	return true
}

func (s *scanner) payload(tag Tag) {
	s.start, s.name = tag.Start, tag.Name
	if (tag.Type == List || tag.Type == Compound) && s.depth >= MaxDepth {
		s.fail(s.start, "%s", tooDeep)
	}
	s.head(&tag)
	if s.visitor != nil {
		s.visitor.Open(tag)
	}
	s.depth++
	if tag.Type == List {
		for range tag.Length {
			s.payload(Tag{Type: tag.Element, Start: s.pos})
		}
	}
	for more := tag.Type == Compound; more; {
		more = s.entry(true)
	}
	s.depth--
	if s.visitor != nil {
		s.visitor.Close(s.pos)
	}
}

// head reads a payload up to the first tag inside it.
func (s *scanner) head(tag *Tag) {
	switch tag.Type {
	case Byte, Short, Int, Long:
		tag.Number = s.number(tag.Type)
	case Float, Double:
		tag.Number = s.number(tag.Type)
		if f := floatOf(tag.Type, tag.Number); math.IsNaN(f) && tag.Number != bitsOf(tag.Type, f) {
			s.loss = UnusualNaN
		}
	case String:
		tag.Data = s.text()
	case ByteArray, IntArray, LongArray:
		s.array(tag)
	case List:
		tag.Element = s.tagType()
		length := s.length()
		if tag.Element == End && length > 0 {
			s.fail(s.start, "an NBT list of %s has no element type", model.Plural(length, "element"))
		}
		s.checkClaim(length)
		tag.Length = int(length)
	case Compound, End:
	}
}

// checkClaim refuses a count at once if the bytes that are left cannot meet it.
func (s *scanner) checkClaim(length int64) {
	if length > s.left() {
		s.fail(s.start, "%s claimed, but only %s left", model.Plural(length, "element"), model.Plural(s.left(), "byte"))
	}
}

func (s *scanner) array(tag *Tag) {
	length := s.length()
	tag.Element, tag.Length = types[tag.Type].element, int(length)
	if !s.dialect.variable(tag.Element) {
		tag.Data = s.take(length * int64(types[tag.Element].bits/8))
		return
	}
	s.checkClaim(length)
	first := s.pos
	for range length {
		s.number(tag.Element)
	}
	tag.Data = s.data[first:s.pos]
}

// NameOf returns, as UTF-8, the name of the named tag that starts data. The tag
// must have passed a scan.
func (d Dialect) NameOf(data []byte) []byte {
	s := scanner{dialect: d, data: data, pos: 1}
	return d.UTF8(s.text())
}
