package schema

import (
	"bytes"
	"encoding/binary"
	"slices"

	"mcpdoc/model"
)

// A file is numbered records, with their sizes in front, so that any one can be read
// without those before it. The first is where reading starts. Each text has a record,
// as has each value that several others share, and they are mentioned by its number.
// The number 0 stands for nil, or for an empty text.

// magic ends in a number that changes with the format.
const magic = "mcpdoc schema 3\n"

// file is what the records of a stream have in common.
type file struct {
	records [][]byte
	total   int         // the size of all the records, when reading
	numbers map[any]int // when writing, the record of each text and shared value
	values  []any       // when reading, the text or shared value of each record that was read

	// postponed has what each version was given by [stream.postpone].
	postponed map[*model.Version][]part
	listed    map[*model.Version][]listed
	outlines  []outline
}

// part reads a record that was put off.
type part func() error

func writeFile(content func(*stream)) []byte {
	s := &stream{file: file{numbers: map[any]int{}}}
	s.inRecord(s.newRecord(), func() { content(s) })
	data := binary.AppendVarint([]byte(magic), int64(len(s.records)))
	for _, record := range s.records {
		data = binary.AppendVarint(data, int64(len(record)))
	}
	return append(data, slices.Concat(s.records...)...)
}

// readFile reads the first record, and whatever that mentions and does not postpone.
func readFile(data []byte, content func(*stream)) (*stream, error) {
	data, found := bytes.CutPrefix(data, []byte(magic))
	if !found {
		return nil, ErrForeign
	}
	s := &stream{reading: true, record: record{data: data}, file: file{postponed: map[*model.Version][]part{}, listed: map[*model.Version][]listed{}}}
	sizes := make([]int, s.length(0))
	for i := range sizes {
		sizes[i] = s.length(0)
		s.total += sizes[i]
	}
	if s.damaged || s.total != len(s.data) {
		return nil, ErrDamaged
	}
	s.records, s.values = make([][]byte, len(sizes)), make([]any, len(sizes))
	for i, size := range sizes {
		s.records[i], s.data = s.data[:size], s.data[size:]
	}
	s.inRecord(1, func() { content(s) })
	return s, s.err()
}

func (s *stream) newRecord() (number int) {
	s.records = append(s.records, nil)
	return len(s.records)
}

// inRecord moves the content of a record, and then returns to the one that it was in.
func (s *stream) inRecord(number int, content func()) {
	s.require(1 <= number && number <= len(s.records))
	if s.damaged {
		return
	}
	outer := s.record
	s.record = record{data: s.records[number-1]}
	content()
	s.require(len(s.data) == 0)
	if !s.reading {
		s.records[number-1] = s.data
	}
	if !s.damaged {
		s.record = outer
	}
}

// mention moves the number of a value's record, and reports whether this is its first
// mention. When writing, the value is nil for the number 0.
func (s *stream) mention(value any) (number int, isFirst bool) {
	if s.reading {
		number = int(s.number(0))
		s.require(0 <= number && number <= len(s.records))
		if s.damaged || number == 0 {
			return 0, false
		}
		return number, s.values[number-1] == nil
	}
	number, known := s.numbers[value]
	isFirst = !known && value != nil
	if isFirst {
		number = s.newRecord()
		s.numbers[value] = number
	}
	s.number(int64(number))
	return number, isFirst
}

func (s *stream) string(text *string) {
	var value any
	if *text != "" {
		value = *text
	}
	number, isFirst := s.mention(value)
	switch {
	case isFirst && s.reading:
		s.values[number-1] = string(s.records[number-1])
	case isFirst:
		s.records[number-1] = []byte(*text)
	}
	recall(s, number, text)
}

// shared moves a pointer, which may be nil, and at its first mention what it points at.
// The value has its number by then, so its content may mention it.
func shared[T any](s *stream, at **T, content func(*T)) {
	var value any
	if *at != nil {
		value = *at
	}
	number, isFirst := s.mention(value)
	if isFirst && s.reading {
		s.values[number-1] = new(T)
	}
	recall(s, number, at)
	if isFirst {
		s.inRecord(number, func() { content(*at) })
	}
}

// recall stores what was read of a record.
func recall[T any](s *stream, number int, at *T) {
	if s.reading && number > 0 {
		value, isOfKind := s.values[number-1].(T)
		s.require(isOfKind)
		*at = value
	}
}

// postpone gives content a record of its own, which is read only when a version is unpacked.
func (s *stream) postpone(v *model.Version, content func()) {
	if !s.reading {
		number := s.newRecord()
		s.number(int64(number))
		s.inRecord(number, content)
		return
	}
	number := int(s.number(0))
	s.postponed[v] = append(s.postponed[v], func() error {
		s.inRecord(number, content)
		return s.err()
	})
}

// mentionLater moves one mention of a shared value, which is read only when the result is called.
func (s *stream) mentionLater(move func()) part {
	if !s.reading {
		move()
		return nil
	}
	mention := s.data
	s.number(0)
	return func() error {
		s.record = record{data: mention}
		move()
		return s.err()
	}
}
