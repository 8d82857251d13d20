package main

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// The test would hang if an answer waited for more input.
func TestAnswersComeLineByLine(t *testing.T) {
	const bytes, object = "00013fa00000\n", `{"packet":"SetStepHeight","id":1,"fields":{"height":1.25}}` + "\n"
	for _, c := range []struct {
		command          []string
		question, answer string
	}{{[]string{"decode", "--json"}, bytes, object}, {[]string{"encode"}, object, bytes}} {
		stdin, ask := io.Pipe()
		fromCommand, stdout := io.Pipe()
		done := make(chan int)
		go func() {
			done <- run(append(c.command, "--protocol=openboatutils", "--state=settings", "--to=client"), streams{stdin, stdout, io.Discard})
		}()
		answers := bufio.NewReader(fromCommand)
		for range 3 {
			_, _ = io.WriteString(ask, c.question)
			if got, err := answers.ReadString('\n'); got != c.answer {
				t.Fatalf("got %q, %v; want %q", got, err, c.answer)
			}
		}
		_ = ask.Close()
		if code := <-done; code != exitDone {
			t.Errorf("exit code %d", code)
		}
	}
}

func TestLinesEndInAnyWay(t *testing.T) {
	const text = "a\rb\r\nc\n\n\r\r\nd"
	for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text + "\r\n"))} {
		scanner := bufio.NewScanner(in)
		scanner.Split(lineSplitter())
		var got []string
		for scanner.Scan() {
			got = append(got, scanner.Text())
		}
		if !slices.Equal(got, []string{"a", "b", "c", "", "", "", "d"}) {
			t.Errorf("got %q", got)
		}
	}
}
