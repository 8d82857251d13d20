package site

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

func TestBundledProjectHasNoMistakes(t *testing.T) {
	for _, problem := range Check(Bundled()) {
		t.Error(problem)
	}
}

func TestFilesAsPeopleSaveThemGiveTheSameSite(t *testing.T) {
	clean := files{
		pingFile:                         ping("Asks for a réponse."),
		"definitions/demo/protocol.toml": "title = \"Démo\"\nversions = [\n  { number = 1 },\n]\n",
		"mcpdoc.toml":                    "title = \"Site\"\n",
		"content/index.md":               "# Home\n\nSome *text*\non two lines.\n",
	}
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	forms := map[string]func(string) string{
		"BOM and CRLF":    func(s string) string { return "\uFEFF" + crlf(s) },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"UTF-16": func(s string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(s))
			return wide
		},
	}
	want := builtFiles(t, newProject(t, clean))
	for name, form := range forms {
		saved := files{}
		for file, text := range clean {
			saved[file] = form(text)
		}
		if !maps.Equal(builtFiles(t, newProject(t, saved)), want) {
			t.Errorf("with %s, the site differs", name)
		}
	}
}

func TestDecomposedAccentsGiveTheSameSite(t *testing.T) {
	composed := files{"content/café.md": "# Café\n\n## Thé\n\n![Crème](crème.png) [Thé](café.md#thé)\n", "content/crème.png": "pixels"}
	decomposed := files{pingFile: ping("Fine.")}
	for name, text := range composed {
		decomposed[norm.NFD.String(name)] = norm.NFD.String(text)
	}
	composed[pingFile] = ping("Fine.")
	if !maps.Equal(builtFiles(t, newProject(t, decomposed)), builtFiles(t, newProject(t, composed))) {
		t.Error("the sites differ")
	}
}

func TestEditorsFilesAreNotRead(t *testing.T) {
	texts := files{pingFile: ping("Fine."), "content/photo.png": "pixels"}
	for _, name := range []string{".ping.nmp.swp", "._ping.nmp", "#ping.nmp#", "ping.nmp~", "ping.nmp.bak", ".git/x.nmp", "Thumbs.db", "4913"} {
		texts["definitions/demo/"+name], texts["content/"+name] = "\x00", "\x00"
	}
	s := newProject(t, texts).newReader().load(nil)
	if published := slices.Sorted(maps.Keys(s.project.Files)); s.problems != nil || !slices.Equal(published, []string{"photo.png"}) {
		t.Errorf("published %q with problems %v", published, s.problems)
	}
}

func TestLinksStayInsideTheProject(t *testing.T) {
	outside := t.TempDir()
	writeFiles(t, outside, files{"private.txt": "private"})
	cases := []struct{ link, target, problem string }{
		{"content/logo.png", "../art/logo.png", ""},
		{"content/art", "../art", ""},
		{"content/a.txt", filepath.Join(outside, "private.txt"), "leads out of the project"},
		{"content/more", outside, "leads out of the project"},
		{"content", outside, "leads out of the project"},
		{"themes/default/custom.css", filepath.Join(outside, "private.txt"), "leads out of the project"},
		{"mcpdoc.toml", filepath.Join(outside, "private.txt"), "leads out of the project"},
		{"content/a.txt", "../.env", "hidden file"},
		{"content/sub/loop", "..", "a folder that holds it"},
		{"content/a.txt", "missing.txt", "cannot read this"},
	}
	for _, c := range cases {
		p := newProject(t, files{pingFile: ping("Fine."), "art/logo.png": "pixels", ".env": "private"})
		symlink(t, c.target, p.Path(c.link))
		s := p.newReader().load(nil)
		switch {
		case c.problem == "" && (s.problems != nil || len(s.project.Files) != 1):
			t.Errorf("%s -> %s: got files %v and problems %v", c.link, c.target, s.project.Files, s.problems)
		case c.problem != "" && (len(s.problems) != 1 || s.problems[0].File != c.link || !strings.Contains(s.problems[0].Message, c.problem)):
			t.Errorf("%s -> %s: got %v, want one problem with %q", c.link, c.target, s.problems, c.problem)
		case c.problem != "" && len(s.assets) > 0:
			t.Errorf("%s -> %s: read %v", c.link, c.target, s.assets)
		}
	}
}

func TestOversizedFilesAreRefusedUnread(t *testing.T) {
	p := newProject(t, files{pingFile: ping("Fine."), "content/film.mp4": "", "definitions/demo/huge.nmp": ""})
	must(t, os.Truncate(p.Path("content/film.mp4"), maxAssetSize+1))
	must(t, os.Truncate(p.Path("definitions/demo/huge.nmp"), maxAssetSize))
	problems := Check(p)
	if len(problems) != 2 || !strings.Contains(problems[0].Message, "limit of 100 MiB") || !strings.Contains(problems[1].Message, "limit of 4 MiB") {
		t.Errorf("got %v", problems)
	}
}

func TestProtocolsAreNamedForURLs(t *testing.T) {
	p := newProject(t, files{"definitions/My Mod/a.nmp": ping("Fine."), "definitions/notes/todo.txt": "", "Seed (v2).NMP": ping("Fine.")})
	lone, err := Open(p.Path("Seed (v2).NMP"))
	must(t, err)
	if got := append(p.ProtocolNames(), lone.ProtocolNames()...); !slices.Equal(got, []string{"my-mod", "seed-v2"}) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTheNamedProtocolIsRead(t *testing.T) {
	p := newProject(t, files{pingFile: ping("Fine."), "definitions/other/a.nmp": "\x00"})
	if protocols, problems := p.Protocols("demo"); len(protocols) != 1 || problems != nil {
		t.Errorf("got %d protocols and problems %v", len(protocols), problems)
	}
}

func TestOnlyTheChangedProtocolIsResolvedAgain(t *testing.T) {
	p := newProject(t, files{pingFile: ping("Before."), "definitions/other/a.nmp": ping("Still.")})
	before := p.newReader().load(nil)
	writeFiles(t, p.root, files{pingFile: ping("Afters.")})
	after := p.newReader().load(before)
	if got := after.project.Protocols[0].Latest().Packets[0].Doc.Value; got != "Afters." {
		t.Errorf("the changed protocol says %q", got)
	}
	if after.project.Protocols[1] != before.project.Protocols[1] {
		t.Error("the unchanged protocol was resolved again")
	}
}

func TestThemeOverridesFileByFile(t *testing.T) {
	themes := files{
		pingFile: ping("Fine."), "themes/default/colors.css": "default", "themes/default/logo.svg": "default",
		"themes/red/colors.css": "red", "themes/red/fonts/a.woff2": "red",
	}
	for setting, want := range map[string]string{"": "red", `theme = "red"`: "red", `theme = "default"`: "default"} {
		themes["mcpdoc.toml"] = setting
		theme := newProject(t, themes).newReader().load(nil).project.Theme
		_, hasFont := theme["fonts/a.woff2"]
		if string(theme["colors.css"]) != want || string(theme["logo.svg"]) != "default" || len(theme["base.css"]) == 0 || hasFont != (want == "red") {
			t.Errorf("with %q, colors.css is %q among %q", setting, theme["colors.css"], slices.Sorted(maps.Keys(theme)))
		}
	}
}

func TestCheckBaseURL(t *testing.T) {
	for _, good := range []string{"", "/", "/repo", "/my docs/", "https://example.org", "http://localhost:8000/a/b/"} {
		if err := CheckBaseURL(good); err != nil {
			t.Errorf("%q: %v", good, err)
		}
	}
	for _, bad := range []string{
		"repo", "example.org/docs", "//example.org", `/\example.org`, "javascript:alert(1)", "ftp://example.org/",
		"https://", "/a?b", "/a#b", "/a/../b", "https://me:secret@example.org/", "/a\nb", "/a/ ",
	} {
		if CheckBaseURL(bad) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestReplaceFileKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must(t, os.WriteFile(file, []byte("old"), 0o640))
	symlink(t, "file", link)
	before, err := os.Stat(file)
	must(t, err)
	must(t, ReplaceFile(link, []byte("new")))
	after, err := os.Stat(file)
	must(t, err)
	if got := readFiles(t, dir); !maps.Equal(got, files{"file": "new"}) || after.Mode() != before.Mode() {
		t.Errorf("got %v with mode %v", got, after.Mode())
	}
}
