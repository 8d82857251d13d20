package site

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func build(t testing.TB, p *Project, out string) Built {
	t.Helper()
	built, problems, err := Build(p, BuildOptions{Out: out})
	if err != nil || problems != nil {
		t.Fatalf("building: %v %v", problems, err)
	}
	return built
}

func builtFiles(t *testing.T, p *Project) files {
	t.Helper()
	out := t.TempDir()
	build(t, p, out)
	return readFiles(t, out)
}

func TestRebuildRemovesOnlyItsOwnFiles(t *testing.T) {
	p := newProject(t, files{pingFile: ping("Stays."), "definitions/demo/pong.nmp": "Pong(1, 0x01) -> Client: None\n"})
	out, own := t.TempDir(), files{"notes.txt": "mine", "CNAME": "example.org", ".git/HEAD": "ref", "demo/1/notes.txt": "mine"}
	writeFiles(t, out, own)
	build(t, p, out)
	gone := filepath.Join(out, "demo/1/clientbound/pong")
	if !isDir(gone) {
		t.Fatal("the first build has no page for Pong")
	}

	must(t, os.Remove(p.Path("definitions/demo/pong.nmp")))
	build(t, p, out)
	want := builtFiles(t, p)
	maps.Copy(want, own)
	if !maps.Equal(readFiles(t, out), want) || isDir(gone) {
		t.Error("the folder is not a fresh build plus the user's files")
	}
}

func TestRebuildRewritesOnlyWhatChanged(t *testing.T) {
	p, out := newProject(t, files{pingFile: ping("Fine."), "content/photo.png": "old"}), t.TempDir()
	if built := build(t, p, out); built.Written != built.Files {
		t.Errorf("a first build gave %+v", built)
	}
	// A hard link shows whether a file is still the same one.
	for _, name := range []string{pingPage + "index.html", manifestName, "photo.png"} {
		must(t, os.Link(filepath.Join(out, name), filepath.Join(out, "kept-"+filepath.Base(name))))
	}
	isSame := func(name string) bool {
		now, _ := os.Stat(filepath.Join(out, name))
		kept, _ := os.Stat(filepath.Join(out, "kept-"+filepath.Base(name)))
		return os.SameFile(now, kept)
	}
	if built := build(t, p, out); built.Written != 0 || !isSame(manifestName) {
		t.Errorf("a build with no change gave %+v", built)
	}
	writeFiles(t, p.root, files{"content/photo.png": "new"})
	if built := build(t, p, out); built.Written != 1 || !isSame(pingPage+"index.html") {
		t.Errorf("a build with one change gave %+v", built)
	}
	if got := readFiles(t, out); got["photo.png"] != "new" || got["kept-photo.png"] != "old" {
		t.Errorf("the photo is %q, and the user's link to the old one %q", got["photo.png"], got["kept-photo.png"])
	}
}

func TestBuildWithMistakesLeavesTheOldSite(t *testing.T) {
	for _, mistake := range []files{
		{pingFile: "Ping(1, 0x00) -> Client:\n  time: Nonsense\n"},
		{pingFile: ping("Changed.") + "  !example {\"time\": []}\n"},
		{"mcpdoc.toml": "titel = 'x'"},
	} {
		p, out := newProject(t, files{pingFile: ping("Fine.")}), t.TempDir()
		build(t, p, out)
		before := readFiles(t, out)
		writeFiles(t, p.root, mistake)
		if _, problems, err := Build(p, BuildOptions{Out: out}); err != nil || len(problems) != 1 || !maps.Equal(readFiles(t, out), before) {
			t.Errorf("%v: got %v and %v, or the site changed", mistake, problems, err)
		}
	}
}

func TestBuildKeepsAwayFromTheSources(t *testing.T) {
	parent := t.TempDir()
	writeFiles(t, parent, files{"project/" + pingFile: ping("Fine."), "project/docs/index.md": "# Home", "project/lone.nmp": ping("Fine.")})
	symlink(t, "project", filepath.Join(parent, "alias"))
	symlink(t, "docs", filepath.Join(parent, "project/content"))
	t.Chdir(filepath.Join(parent, "project"))
	before := readFiles(t, parent)
	for path, outs := range map[string][]string{
		".":        {".", "..", "../alias", "missing/..", "definitions", "definitions/demo/new", "content", "docs", "docs/new", "themes", "../alias/themes/new"},
		"lone.nmp": {".", "..", "../alias"},
	} {
		p, err := Open(path)
		must(t, err)
		for _, out := range outs {
			if _, _, err := Build(p, BuildOptions{Out: out}); err == nil || !strings.Contains(err.Error(), "the project's") {
				t.Errorf("building %s into %s: got %v", path, out, err)
			}
		}
	}
	if !maps.Equal(readFiles(t, parent), before) {
		t.Error("a refused build wrote files")
	}
}

func TestBuildWritesTheHostsFiles(t *testing.T) {
	const own = "/guide/*\n  X-Robots-Tag: noindex\n"
	got := builtFiles(t, newProject(t, files{pingFile: ping("Fine."), "content/_headers": own, "content/game.wasm": "\x00asm"}))
	for _, rule := range []string{
		"/*\n  Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self';",
		"/_assets/*\n  Cache-Control: public, max-age=31536000, immutable\n",
		"/game.wasm\n  Content-Type: application/wasm\n",
		own,
	} {
		if !strings.Contains(got["_headers"], rule) {
			t.Errorf("_headers lacks %q:\n%s", rule, got["_headers"])
		}
	}
	if _, ok := got[".nojekyll"]; !ok {
		t.Error("there is no .nojekyll")
	}
}

func TestBuildAcceptsAnyExistingNoJekyll(t *testing.T) {
	out := t.TempDir()
	writeFiles(t, out, files{noJekyllFile: "\n"})
	build(t, newProject(t, files{pingFile: ping("Fine.")}), out)
	if got := readFiles(t, out)[noJekyllFile]; got != "\n" {
		t.Errorf("it became %q", got)
	}
}

func TestBuildIsDeterministic(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "definitions/openboatutils"), os.DirFS("../definitions/openboatutils")))
	must(t, os.CopyFS(filepath.Join(dir, "definitions/mymod"), os.DirFS("starter/definitions/mymod")))
	p, err := Open(dir)
	must(t, err)
	out := t.TempDir()
	build(t, p, out)
	if again := build(t, p, out); again.Written != 0 || again.Files < 10*batchSize {
		t.Errorf("a second build gave %+v", again)
	}
}
