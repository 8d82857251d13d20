package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mcpdoc"
)

var (
	tutorialStep = regexp.MustCompile("(?s)Save this as `([^`]+)`:\n\n```\\w+\n(.*?)```|```console\n(.*?)```")
	shellWord    = regexp.MustCompile(`'([^']*)'|(\S+)`)
)

// TestTutorial saves the tutorial's files and runs its commands, in its order.
func TestTutorial(t *testing.T) {
	tutorial, err := fs.ReadFile(mcpdoc.Bundled, "content/manual/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	runTranscript(t, "$ mcpdoc init mymod\n")
	t.Chdir("mymod")
	for _, step := range tutorialStep.FindAllStringSubmatch(string(tutorial), -1) {
		if step[1] == "" {
			runTranscript(t, step[3])
			continue
		}
		if err := os.MkdirAll(filepath.Dir(step[1]), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(step[1], []byte(step[2]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, address := range regexp.MustCompile("`(/race/[^`?]*)").FindAllStringSubmatch(string(tutorial), -1) {
		if _, err := os.Stat(filepath.Join("public", address[1], "index.html")); err != nil {
			t.Error(err)
		}
	}
}

// TestManualTranscripts runs the commands whose output the manual shows.
func TestManualTranscripts(t *testing.T) {
	pages, _ := fs.Glob(mcpdoc.Bundled, "content/manual/*.md")
	t.Chdir(t.TempDir())
	found := 0
	for _, page := range pages {
		text, _ := fs.ReadFile(mcpdoc.Bundled, page)
		for _, step := range tutorialStep.FindAllStringSubmatch(string(text), -1) {
			if !strings.HasSuffix(page, "/tutorial.md") {
				runTranscript(t, step[3])
				found++
			}
		}
	}
	if found == 0 {
		t.Error("found no transcript")
	}
}

// runTranscript wants each command to succeed, with the output under it if any is shown.
func runTranscript(t *testing.T, transcript string) {
	t.Helper()
	for _, entry := range strings.Split("\n"+transcript, "\n$ mcpdoc ")[1:] {
		command, want, _ := strings.Cut(entry, "\n")
		var args []string
		for _, word := range shellWord.FindAllStringSubmatch(command, -1) {
			args = append(args, word[1]+word[2])
		}
		var out, messages bytes.Buffer
		code := run(args, streams{strings.NewReader(""), &out, &messages})
		want = strings.TrimSpace(want)
		if code != exitDone || want != "" && strings.TrimSpace(out.String()) != want {
			t.Errorf("mcpdoc %s: exit code %d\n%s%s\nwant:\n%s", command, code, &out, &messages, want)
		}
	}
}
