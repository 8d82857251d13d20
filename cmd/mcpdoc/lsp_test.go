package main

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"mcpdoc"
	"mcpdoc/site"
	"mcpdoc/site/testenv"
)

func TestNeovimWorksWithTheManualsLines(t *testing.T) {
	nvim, home := testenv.Conda(t, testenv.Neovim), t.TempDir()
	page, err := fs.ReadFile(mcpdoc.Bundled, "content/manual/editors.md")
	if err != nil {
		t.Fatal(err)
	}
	project := filepath.Join(home, "my möd")
	for name, text := range map[string]string{
		"init.lua": string(regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(page)[1]),

		"my möd/definitions/mod/protocol.toml": "versions = [{ number = 1 }]\n",
		"my möd/definitions/mod/packets.nmp":   "\uFEFF## 😀 Goes to a [Point].\r\nMove(1, 0x00) -> Client:\r\n  to: Point\r\n",
		"my möd/definitions/mod/types.nmp":     "## A place.\nPoint -> Struct:\n  x: SInt32\n",
		"my möd/content/index.md":              "# Mod\n\nSee [Point].\n",
	} {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	session, err := filepath.Abs("testdata/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvim, "--headless", "-n", "-u", filepath.Join(home, "init.lua"), "-l", session)
	cmd.Dir, cmd.Env = project, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	const want = "\uFEFF## 😀 Goes to a [Spot].\r\nMove(1, 0x00) -> Client:\r\n  to: Spot\r\n  from: Spot\r\n"
	if saved, _ := os.ReadFile(filepath.Join(project, "definitions/mod/packets.nmp")); string(saved) != want {
		t.Errorf("saved %q, want %q", saved, want)
	}
	edited, err := site.Open(project)
	if err != nil {
		t.Fatal(err)
	}
	if mistakes := site.Check(edited); len(mistakes) > 0 {
		t.Error(mistakes)
	}
}
