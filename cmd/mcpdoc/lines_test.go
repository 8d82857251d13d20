package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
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
		scanner.Split(wholeLines())
		var got []string
		for scanner.Scan() {
			for start, end := range lineSpans(scanner.Bytes()) {
				got = append(got, scanner.Text()[start:end])
			}
		}
		if !slices.Equal(got, []string{"a", "b", "c", "", "", "", "d"}) {
			t.Errorf("got %q", got)
		}
	}
}

// Faults stand between good lines, in many batches.
func TestALongStreamIsAnsweredInOrder(t *testing.T) {
	var hex, json, wantHex, wantJSON, wantErrors strings.Builder
	for i := range 20_000 {
		good := fmt.Sprintf(`{"packet":"SetCoyoteTime","id":19,"fields":{"ticks":%d}}`, i)
		if i%997 == 0 {
			hex.WriteString("001300\n")
			json.WriteString("{1\n")
			wantHex.WriteString(`{"error":"invalid JSON: expected a key in double quotes, found \"1\" at offset 1","offset":1}` + "\n")
			wantJSON.WriteString(`{"error":"ticks at offset 2: 4 bytes needed, 1 left","offset":2,"path":"ticks","packet":"SetCoyoteTime","id":19,"fields":{}}` + "\n")
			fmt.Fprintf(&wantErrors, "<stdin>:%d:", i+1)
			continue
		}
		for _, out := range []*strings.Builder{&hex, &wantHex} {
			fmt.Fprintf(out, "0013%08x\n", i)
		}
		for _, out := range []*strings.Builder{&json, &wantJSON} {
			out.WriteString(good + "\n")
		}
	}
	for command, c := range map[string]struct{ input, want string }{
		"decode --json": {hex.String(), wantJSON.String()},
		"encode":        {json.String(), wantHex.String()},
	} {
		var stdout, stderr strings.Builder
		args := strings.Fields(command + " --protocol=openboatutils --state=settings --to=client")
		if code := run(args, streams{strings.NewReader(c.input), &stdout, &stderr}); code == exitDone || stdout.String() != c.want {
			t.Errorf("%s exits with %d, and writes %.300s", command, code, &stdout)
		}
		if lines := regexp.MustCompile(`<stdin>:\d+:`).FindAllString(stderr.String(), -1); strings.Join(lines, "") != wantErrors.String() {
			t.Errorf("%s reports %q", command, lines)
		}
	}
}

// The bare length that ends a dump is a packet too, where it stands alone.
func TestALongStreamMayMixSpellingsAndLineEnds(t *testing.T) {
	source := filepath.Join(t.TempDir(), "any.nmp")
	if err := os.WriteFile(source, []byte("Any(1, 0) -> Client:\n  v: Bytes\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	spellings := []struct{ text, bytes string }{
		{"00aabb", "aabb"},
		{"00 cc dd", "ccdd"},
		{"12:00:01 DEBUG payload=00ee", "ee"},
		{"00000000: 0041 42  .AB", "4142"},
		{"00000000  00 33 44  |.3D|\n00000003", "3344"},
		{"01\n00000003", "000003"}, // after a fault
	}
	random := rand.New(rand.NewPCG(1, 2))
	var input, want, wantErrors strings.Builder
	lines := 0
	for range 50_000 {
		spelling := spellings[random.IntN(len(spellings))]
		if strings.HasPrefix(spelling.text, "01") {
			want.WriteString("fault\n")
			fmt.Fprintf(&wantErrors, "<stdin>:%d:", lines+1)
		}
		fmt.Fprintf(&want, `{"packet":"Any","id":0,"fields":{"v":%q}}`+"\n", spelling.bytes)
		input.WriteString(strings.ReplaceAll(spelling.text, "\n", []string{"\n", "\r\n", "\r"}[random.IntN(3)]))
		end := []string{"\n", "\r\n", "\r", "\r\n\n"}[random.IntN(4)]
		input.WriteString(end)
		lines += strings.Count(spelling.text, "\n") + max(1, strings.Count(end, "\n"))
	}
	var stdout, stderr strings.Builder
	run([]string{"decode", "--json", "--source", source}, streams{strings.NewReader(input.String()), &stdout, &stderr})
	if got := regexp.MustCompile(`\{"error".*`).ReplaceAllString(stdout.String(), "fault"); got != want.String() {
		t.Errorf("writes\n%.600s\nwant\n%.600s", got, &want)
	}
	if got := regexp.MustCompile(`<stdin>:\d+:`).FindAllString(stderr.String(), -1); strings.Join(got, "") != wantErrors.String() {
		t.Errorf("reports the lines %.20q, want %.200s", got, &wantErrors)
	}
}
