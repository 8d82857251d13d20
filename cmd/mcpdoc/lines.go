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

const (
	pipeBuffer = 64 << 10
	// hugeLine is the length past which a line takes much memory to answer.
	hugeLine = 1 << 20
)

// lineStream is a command that answers its input line by line. Its output is
// buffered only while more input is at hand, so it is both quick on a file and
// prompt in a conversation.
type lineStream struct {
	in          io.Reader
	out         *bufio.Writer
	stderr      io.Writer
	longestLine int
	lineCount   int // of those that have had their turn
	// beforeWaiting sends the answers so far on their way.
	beforeWaiting func() error
	// The first of each.
	broken, failed error
}

func newLineStream(cmd *cobra.Command, longestLine int) *lineStream {
	out := bufio.NewWriterSize(cmd.OutOrStdout(), pipeBuffer)
	return &lineStream{in: cmd.InOrStdin(), out: out, stderr: cmd.ErrOrStderr(), longestLine: longestLine, beforeWaiting: out.Flush}
}

func (s *lineStream) Read(into []byte) (int, error) {
	if err := s.beforeWaiting(); err != nil {
		return 0, err
	}
	return s.in.Read(into)
}

// pieces yields standard input in runs of whole lines. Each is valid until the next.
func (s *lineStream) pieces() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		scanner := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(s, pipeBuffer), unicode.BOMOverride(transform.Nop)))
		scanner.Buffer(make([]byte, pipeBuffer), s.longestLine)
		scanner.Split(wholeLines())
		whileStreaming.set()
		for scanner.Scan() {
			if len(scanner.Bytes()) > hugeLine {
				withHugeLines.set()
			}
			if !yield(scanner.Bytes()) {
				return
			}
		}
		s.broken = scanner.Err()
	}
}

// lines yields the lines of standard input, numbered from 1.
func (s *lineStream) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for piece := range s.pieces() {
			for start, end := range lineSpans(piece) {
				if !yield(s.countLine(), string(piece[start:end])) {
					return
				}
			}
		}
	}
}

// countLine returns the number of the next line.
func (s *lineStream) countLine() int {
	s.lineCount++
	return s.lineCount
}

// wholeLines takes all the whole lines that are at hand as one piece. A line ends at
// "\n", "\r\n" or "\r", and it does not wait for what follows a "\r". It searches
// each byte of a long line only once.
func wholeLines() bufio.SplitFunc {
	searched, afterReturn := 0, false
	return func(data []byte, atEOF bool) (advance int, lines []byte, err error) {
		start := 0
		if afterReturn && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		from := max(start, searched)
		end := from + lastLineEnd(data[from:]) + 1
		if atEOF {
			end = len(data)
		}
		if end == start || end == from && !atEOF {
			searched = len(data)
			return 0, nil, nil
		}
		searched, afterReturn = 0, data[end-1] == '\r'
		return end, data[start:end], nil
	}
}

// lastLineEnd returns -1 if there is none. It finds that out by searching forwards,
// which is many times quicker inside a long line.
func lastLineEnd(data []byte) int {
	last := -1
	for _, end := range []byte("\n\r") {
		if bytes.IndexByte(data[last+1:], end) >= 0 {
			last = bytes.LastIndexByte(data, end)
		}
	}
	return last
}

// lineSpans yields where each line of a piece starts and ends.
func lineSpans(piece []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		next := func(from int, c byte) int {
			if at := bytes.IndexByte(piece[from:], c); at >= 0 {
				return from + at
			}
			return len(piece)
		}
		for start, newline, carriageReturn := 0, -1, -1; start < len(piece); {
			if newline < start {
				newline = next(start, '\n')
			}
			if carriageReturn < start {
				carriageReturn = next(start, '\r')
			}
			end := min(newline, carriageReturn)
			if !yield(start, end) {
				return
			}
			start = end + 1
			if newline == start {
				start++
			}
		}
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
func (s *lineStream) finish(err error) error {
	if errors.Is(s.broken, bufio.ErrTooLong) {
		s.broken = fmt.Errorf("line %d is longer than the limit of %d MiB", s.lineCount+1, s.longestLine>>20)
	}
	return cmp.Or(s.out.Flush(), s.broken, err, s.failed)
}

// asRefusal gives any error the shape of the codec's, for a failed line.
func asRefusal(err error) *codec.Error {
	if refusal, ok := errors.AsType[*codec.Error](err); ok {
		return refusal
	}
	return &codec.Error{InJSON: true, Reason: err.Error()}
}
