package schema

import (
	"encoding/binary"

	"mcpdoc/model"
)

// A stream moves values in either direction: into a record when writing, and out
// of it when reading. The layout is thus written down once. Writing never
// assigns to the model, which others may be reading.
type stream struct {
	reading bool
	damaged bool // once set, everything reads as zero
	record
	file
}

// record is the one that a stream is in.
type record struct {
	data []byte // what was written of it, or what is left to read
	// These are too many for a record each, and are shared only within one.
	types    table[model.Type]
	listings table[model.Listing]
}

// number writes n and returns it, or else returns the number that it reads.
func (s *stream) number(n int64) int64 {
	if !s.reading {
		s.data = binary.AppendVarint(s.data, n)
		return n
	}
	n, size := binary.Varint(s.data)
	if size <= 0 {
		s.fail()
		return 0
	}
	s.data = s.data[size:]
	return n
}

func (s *stream) fail() { s.damaged, s.data = true, nil }

func (s *stream) err() error {
	if s.damaged {
		return ErrDamaged
	}
	return nil
}

func (s *stream) require(holds bool) {
	if !holds && s.reading {
		s.fail()
	}
}

// length moves a count of things that take at least a byte each.
func (s *stream) length(n int) int {
	count := s.number(int64(n))
	if s.reading && (count < 0 || count > int64(len(s.data))) {
		s.fail()
		return 0
	}
	return int(count)
}

// marker moves a truth value, and returns it.
func (s *stream) marker(b bool) bool {
	if b {
		return s.number(1) != 0
	}
	return s.number(0) != 0
}

func store[T any](s *stream, at *T, value T) {
	if s.reading {
		*at = value
	}
}

func integer[T ~int | ~int64 | ~uint8](s *stream, n *T) { store(s, n, T(s.number(int64(*n)))) }

func (s *stream) bool(b *bool) { store(s, b, s.marker(*b)) }

// flags moves several truth values as one number.
func (s *stream) flags(flags ...*bool) {
	var packed int64
	for i, flag := range flags {
		if *flag {
			packed |= 1 << i
		}
	}
	packed = s.number(packed)
	for i, flag := range flags {
		store(s, flag, packed>>i&1 != 0)
	}
}

func list[T any](s *stream, items *[]T, each func(*T)) {
	if n := s.length(len(*items)); s.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(&(*items)[i])
	}
}

// required returns the value at a pointer, which reading first allocates.
func required[T any](s *stream, at **T) *T {
	if s.reading {
		*at = new(T)
	}
	return *at
}

// optional is like required for a pointer that may be nil.
func optional[T any](s *stream, at **T) *T {
	if !s.marker(*at != nil) {
		return nil
	}
	return required(s, at)
}

// A table lets a value be spelt out once in a record, and later be named by its number.
type table[T any] struct {
	values  []*T       // when reading
	numbers map[*T]int // when writing
}

// move moves a pointer: 0 for nil, -1 for a new value, or else the number of an old
// one. It returns a new value, whose content the caller must move, and otherwise nil.
func (t *table[T]) move(s *stream, at **T) *T {
	number, known := t.numbers[*at]
	if !known && *at != nil {
		number = -1
	}
	switch n := s.number(int64(number)); {
	case n == -1:
		t.add(s, required(s, at))
		return *at
	case !s.reading || n == 0:
	case n < 0 || n > int64(len(t.values)):
		s.fail()
	default:
		*at = t.values[n-1]
	}
	return nil
}

func (t *table[T]) add(s *stream, value *T) {
	if s.reading {
		t.values = append(t.values, value)
		return
	}
	if t.numbers == nil {
		t.numbers = map[*T]int{}
	}
	t.numbers[value] = len(t.numbers) + 1
}
