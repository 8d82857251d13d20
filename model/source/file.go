// Package source holds the text files that people write, and the diagnostics
// that point into them.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcpdoc/model"
)

// MaxSize is the largest text file that a project may hold, in bytes.
const MaxSize = 4 << 20

// File is a text file of a project.
type File struct {
	Name string // slash-separated, from the project's root
	Text string // UTF-8, with no byte order mark and only "\n" between lines

	once       sync.Once
	lineStarts []int
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read turns a file's bytes into text. The file is empty if it is refused.
func Read(name string, data []byte) (*File, []Diagnostic) {
	refused := &File{Name: name}
	if len(data) > MaxSize {
		return refused, []Diagnostic{refused.Errorf(Span{}, "the file is larger than the limit of %d MiB", MaxSize>>20).
			Suggest("split it into several files")}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return refused, []Diagnostic{refused.Errorf(Span{}, "cannot read the file as text: %v", err)}
	}
	file := &File{Name: name, Text: newlines.Replace(string(text))}
	if at := strings.IndexAny(file.Text, "\x00\uFFFD"); at >= 0 {
		return refused, []Diagnostic{file.Errorf(Span{at, at + 1}, "the file is not UTF-8 text").
			Suggest("save it with the encoding UTF-8")}
	}
	return file, nil
}

// Span is a range of byte offsets in a file's text.
type Span struct{ Start, End int }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// Origin returns the line and column of an offset.
func (f *File) Origin(offset int) model.Origin {
	starts := f.lines()
	line := sort.SearchInts(starts, offset+1)
	return model.Origin{File: f.Name, Line: line, Column: utf8.RuneCountInString(f.Text[starts[line-1]:offset]) + 1}
}

// Offset returns the offset of a line and column, or of the nearest place
// that the file has.
func (f *File) Offset(line, column int) int {
	starts := f.lines()
	offset := starts[min(max(line, 1), len(starts))-1]
	for ; column > 1 && offset < len(f.Text) && f.Text[offset] != '\n'; column-- {
		_, size := utf8.DecodeRuneInString(f.Text[offset:])
		offset += size
	}
	return offset
}

func (f *File) lines() []int {
	f.once.Do(func() {
		f.lineStarts = make([]int, 0, strings.Count(f.Text, "\n")+1)
		offset := 0
		for line := range strings.SplitSeq(f.Text, "\n") {
			f.lineStarts = append(f.lineStarts, offset)
			offset += len(line) + 1
		}
	})
	return f.lineStarts
}
