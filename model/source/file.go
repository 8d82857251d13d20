// Package source holds the text files that people write, and the diagnostics
// that point into them.
//
// Editors save the same text in several encodings and with several line endings.
// A [File] has it in one form, so that a place in it is a plain byte offset for all
// later phases. A [Diagnostic] is data, which the terminal, JSON, the browser and
// the language server each show in their own way.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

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
