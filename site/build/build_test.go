package build

import (
	"maps"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func build(t testing.TB, p *site.Project, out string) Result {
	t.Helper()
	built, problems, err := Run(p, Options{Out: out})
	if err != nil || problems != nil {
		t.Fatalf("building: %v %v", problems, err)
	}
	return built
}

func builtFiles(t *testing.T, p *site.Project) sitetest.Files {
	t.Helper()
	out := t.TempDir()
	build(t, p, out)
	return sitetest.ReadFiles(t, out)
}

func TestRebuildRemovesOnlyItsOwnFiles(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Stays."), "definitions/demo/pong.nmp": "Pong(1, 0x01) -> Client: None\n"})
	out, own := t.TempDir(), sitetest.Files{"notes.txt": "mine", "CNAME": "example.org", ".git/HEAD": "ref", "demo/1/notes.txt": "mine"}
	sitetest.WriteFiles(t, out, own)
	build(t, p, out)
	gone := filepath.Join(out, "demo/1/clientbound/pong")
	if _, err := os.Stat(gone); err != nil {
		t.Fatal("the first build has no page for Pong")
	}

	sitetest.Must(t, os.Remove(p.Path("definitions/demo/pong.nmp")))
	build(t, p, out)
	want := builtFiles(t, p)
	maps.Copy(want, own)
	if _, err := os.Stat(gone); err == nil || !maps.Equal(sitetest.ReadFiles(t, out), want) {
		t.Error("the folder is not a fresh build plus the user's files")
	}
}

func TestRebuildRewritesOnlyWhatChanged(t *testing.T) {
	p, out := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "content/photo.png": "old"}), t.TempDir()
	if built := build(t, p, out); built.Written != built.Files {
		t.Errorf("a first build gave %+v", built)
	}
	// A hard link shows whether a file is still the same one.
	for _, name := range []string{sitetest.PingPage + "index.html", manifestName, "photo.png"} {
		sitetest.Must(t, os.Link(filepath.Join(out, name), filepath.Join(out, "kept-"+filepath.Base(name))))
	}
	isSame := func(name string) bool {
		now, _ := os.Stat(filepath.Join(out, name))
		kept, _ := os.Stat(filepath.Join(out, "kept-"+filepath.Base(name)))
		return os.SameFile(now, kept)
	}
	if built := build(t, p, out); built.Written != 0 || !isSame(manifestName) {
		t.Errorf("a build with no change gave %+v", built)
	}
	sitetest.WriteFiles(t, p.Path("."), sitetest.Files{"content/photo.png": "new"})
	if built := build(t, p, out); built.Written != 1 || !isSame(sitetest.PingPage+"index.html") {
		t.Errorf("a build with one change gave %+v", built)
	}
	if got := sitetest.ReadFiles(t, out); got["photo.png"] != "new" || got["kept-photo.png"] != "old" {
		t.Errorf("the photo is %q, and the user's link to the old one %q", got["photo.png"], got["kept-photo.png"])
	}
}

func TestBuildWithMistakesLeavesTheOldSite(t *testing.T) {
	for _, mistake := range []sitetest.Files{
		{sitetest.PingFile: "Ping(1, 0x00) -> Client:\n  time: Nonsense\n"},
		{sitetest.PingFile: sitetest.Ping("Changed.") + "  !example {\"time\": []}\n"},
		{"mcpdoc.toml": "titel = 'x'"},
	} {
		p, out := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine.")}), t.TempDir()
		build(t, p, out)
		before := sitetest.ReadFiles(t, out)
		sitetest.WriteFiles(t, p.Path("."), mistake)
		if _, problems, err := Run(p, Options{Out: out}); err != nil || len(problems) != 1 || !maps.Equal(sitetest.ReadFiles(t, out), before) {
			t.Errorf("%v: got %v and %v, or the site changed", mistake, problems, err)
		}
	}
}

func TestBuildKeepsAwayFromTheSources(t *testing.T) {
	parent := t.TempDir()
	sitetest.WriteFiles(t, parent, sitetest.Files{"project/" + sitetest.PingFile: sitetest.Ping("Fine."), "project/docs/index.md": "# Home", "project/lone.nmp": sitetest.Ping("Fine.")})
	sitetest.Symlink(t, "project", filepath.Join(parent, "alias"))
	sitetest.Symlink(t, "docs", filepath.Join(parent, "project/content"))
	t.Chdir(filepath.Join(parent, "project"))
	before := sitetest.ReadFiles(t, parent)
	for path, outs := range map[string][]string{
		".":        {".", "..", "../alias", "missing/..", "definitions", "definitions/demo/new", "content", "docs", "docs/new", "themes", "Content/new", "../alias/themes/new"},
		"lone.nmp": {".", "..", "../alias"},
	} {
		p, err := site.Open(path)
		sitetest.Must(t, err)
		for _, out := range outs {
			if _, _, err := Run(p, Options{Out: out}); err == nil || !strings.Contains(err.Error(), "the project's") {
				t.Errorf("building %s into %s: got %v", path, out, err)
			}
		}
	}
	if !maps.Equal(sitetest.ReadFiles(t, parent), before) {
		t.Error("a refused build wrote files")
	}
}

func TestBuildWritesTheHostsFiles(t *testing.T) {
	const own = "/guide/*\n  X-Robots-Tag: noindex\n"
	got := builtFiles(t, sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "content/_headers": own, "content/game.wasm": "\x00asm"}))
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
	sitetest.WriteFiles(t, out, sitetest.Files{site.NoJekyllFile: "\n"})
	build(t, sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine.")}), out)
	if got := sitetest.ReadFiles(t, out)[site.NoJekyllFile]; got != "\n" {
		t.Errorf("it became %q", got)
	}
}

func TestBuildIsDeterministic(t *testing.T) {
	dir := t.TempDir()
	sitetest.Must(t, os.CopyFS(filepath.Join(dir, "definitions/openboatutils"), os.DirFS("../../definitions/openboatutils")))
	sitetest.Must(t, os.CopyFS(filepath.Join(dir, "definitions/mymod"), os.DirFS("../starter/project/definitions/mymod")))
	p, err := site.Open(dir)
	sitetest.Must(t, err)
	out := t.TempDir()
	build(t, p, out)
	if again := build(t, p, out); again.Written != 0 || again.Files < 10*batchSize {
		t.Errorf("a second build gave %+v", again)
	}
}
