package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcpdoc/model/codec"
)

const (
	longestLine = 256 << 20
	pipeBuffer  = 64 << 10
)

// lineStream is a command that answers its input line by line. Its output is
// buffered only while more input is at hand, so it is both quick on a file and
// prompt in a conversation.
type lineStream struct {
	in     io.Reader
	out    *bufio.Writer
	stderr io.Writer
	// The first of each.
	broken, failed error
}

func newLineStream(cmd *cobra.Command) *lineStream {
	return &lineStream{in: cmd.InOrStdin(), out: bufio.NewWriterSize(cmd.OutOrStdout(), pipeBuffer), stderr: cmd.ErrOrStderr()}
}

// Read flushes the answers so far before it waits for input.
func (s *lineStream) Read(into []byte) (int, error) {
	if err := s.out.Flush(); err != nil {
		return 0, err
	}
	return s.in.Read(into)
}

// lines yields the lines of standard input, numbered from 1.
func (s *lineStream) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		scanner := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(s, pipeBuffer), unicode.BOMOverride(transform.Nop)))
		scanner.Buffer(make([]byte, pipeBuffer), longestLine)
		scanner.Split(lineSplitter())
		number := 1
		for ; scanner.Scan(); number++ {
			if !yield(number, scanner.Text()) {
				return
			}
		}
		if s.broken = scanner.Err(); errors.Is(s.broken, bufio.ErrTooLong) {
			s.broken = fmt.Errorf("line %d is longer than the limit of %d MiB", number, longestLine>>20)
		}
	}
}

// lineSplitter is bufio.ScanLines without its search from the start of a long
// line after every read.
func lineSplitter() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if advance, _, _ := bufio.ScanLines(data[searched:], false); advance == 0 && !atEOF {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}

// write passes on an error through the next Read, or through finish.
func (s *lineStream) write(text []byte) { _, _ = s.out.Write(text) }

func (s *lineStream) tell(format string, args ...any) {
	_ = s.out.Flush()
	fmt.Fprintf(s.stderr, format+"\n", args...)
}

// fail reports a line of standard input, and lets the later ones run.
func (s *lineStream) fail(number int, line string, err error) {
	column := 1
	if refusal := asRefusal(err); refusal.InJSON {
		column += utf8.RuneCountInString(line[:min(refusal.Offset, len(line))])
	}
	s.tell("<stdin>:%d:%d: %v", number, column, err)
	s.failed = errReported
}

// finish returns what ends the command.
func (s *lineStream) finish(err error) error { return cmp.Or(s.out.Flush(), s.broken, err, s.failed) }

// asRefusal gives any error the shape of the codec's, for a failed line.
func asRefusal(err error) *codec.Error {
	if refusal, ok := errors.AsType[*codec.Error](err); ok {
		return refusal
	}
	return &codec.Error{InJSON: true, Reason: err.Error()}
}
