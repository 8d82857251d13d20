package main

import (
	"bufio"
	"bytes"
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

const pipeBuffer = 64 << 10

// lineStream is a command that answers its input line by line. Its output is
// buffered only while more input is at hand, so it is both quick on a file and
// prompt in a conversation.
type lineStream struct {
	in          io.Reader
	out         *bufio.Writer
	stderr      io.Writer
	longestLine int
	// The first of each.
	broken, failed error
}

func newLineStream(cmd *cobra.Command, longestLine int) *lineStream {
	return &lineStream{in: cmd.InOrStdin(), out: bufio.NewWriterSize(cmd.OutOrStdout(), pipeBuffer), stderr: cmd.ErrOrStderr(), longestLine: longestLine}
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
		scanner.Buffer(make([]byte, pipeBuffer), s.longestLine)
		scanner.Split(lineSplitter())
		number := 1
		for ; scanner.Scan(); number++ {
			if !yield(number, scanner.Text()) {
				return
			}
		}
		s.broken = scanner.Err()
		if errors.Is(s.broken, bufio.ErrTooLong) {
			s.broken = fmt.Errorf("line %d is longer than the limit of %d MiB", number, s.longestLine>>20)
		}
	}
}

// lineSplitter ends a line at "\n", "\r\n" or "\r", without waiting for what
// follows a "\r". It searches each byte of a long line only once.
func lineSplitter() bufio.SplitFunc {
	searched, afterReturn := 0, false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		start := 0
		if afterReturn && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		from := max(start, searched)
		rest, _, ended := bytes.Cut(data[from:], []byte("\n"))
		rest, _, returned := bytes.Cut(rest, []byte("\r"))
		end := from + len(rest)
		if !ended && !returned && (!atEOF || end == start) {
			searched = end
			return 0, nil, nil
		}
		searched, afterReturn = 0, returned
		return min(end+1, len(data)), data[start:end], nil
	}
}

// write passes on an error through the next Read, or through finish.
func (s *lineStream) write(text []byte) { _, _ = s.out.Write(text) }

func (s *lineStream) tell(format string, args ...any) {
	_ = s.out.Flush()
	fmt.Fprintln(s.stderr, harmless(fmt.Sprintf(format, args...)))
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
