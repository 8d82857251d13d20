package site_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpdoc/render"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
)

func TestBundledProjectHasNoMistakes(t *testing.T) {
	for _, problem := range site.Check(site.Bundled()) {
		t.Error(problem)
	}
}

func TestEditorsFilesAreNotRead(t *testing.T) {
	texts := sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "content/world.save": "", "content/.well-known/x": ""}
	for _, name := range []string{".ping.nmp.swp", "._ping.nmp", "#ping.nmp#", "ping.nmp~", "ping.nmp.bak", ".git/x.nmp", "thumbs.DB", "4913", "guide.md.save", "guide.md.save.1", "~$notes.docx"} {
		texts["definitions/demo/"+name], texts["content/"+name] = "\x00", "\x00"
	}
	s := sitetest.NewProject(t, texts).Load(site.LoadOptions{})
	if published := slices.Sorted(maps.Keys(s.Input.Files)); s.Problems != nil || !slices.Equal(published, []string{".well-known/x", "world.save"}) {
		t.Errorf("published %q with problems %v", published, s.Problems)
	}
}

func TestLinksStayInsideTheProject(t *testing.T) {
	outside := t.TempDir()
	sitetest.WriteFiles(t, outside, sitetest.Files{"private.txt": "private"})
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
		p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "art/logo.png": "pixels", ".env": "private"})
		sitetest.Symlink(t, c.target, p.Path(c.link))
		s := p.Load(site.LoadOptions{})
		switch {
		case c.problem == "" && (s.Problems != nil || len(s.Input.Files) != 1):
			t.Errorf("%s -> %s: got files %v and problems %v", c.link, c.target, s.Input.Files, s.Problems)
		case c.problem != "" && (len(s.Problems) != 1 || s.Problems[0].File != c.link || !strings.Contains(s.Problems[0].Message, c.problem)):
			t.Errorf("%s -> %s: got %v, want one problem with %q", c.link, c.target, s.Problems, c.problem)
		case c.problem != "" && len(s.Input.Files[strings.TrimPrefix(c.link, "content/")]) > 0:
			t.Errorf("%s -> %s: read %v", c.link, c.target, s.Input.Files)
		}
	}
}

func TestOversizedFilesAreRefusedUnread(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "content/film.mp4": "", "definitions/demo/huge.nmp": ""})
	sitetest.Must(t, os.Truncate(p.Path("content/film.mp4"), 100<<20+1))
	sitetest.Must(t, os.Truncate(p.Path("definitions/demo/huge.nmp"), 100<<20))
	problems := site.Check(p)
	if len(problems) != 2 || !strings.Contains(problems[0].Message, "limit of 100 MiB") || !strings.Contains(problems[1].Message, "limit of 4 MiB") {
		t.Errorf("got %v", problems)
	}
}

func TestProtocolsAreNamedForURLs(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{"definitions/My Mod/a.nmp": sitetest.Ping("Fine."), "definitions/notes/todo.txt": "", "Seed (v2).NMP": sitetest.Ping("Fine.")})
	lone, err := site.Open(p.Path("Seed (v2).NMP"))
	sitetest.Must(t, err)
	if got := append(p.ProtocolNames(), lone.ProtocolNames()...); !slices.Equal(got, []string{"my-mod", "seed-v2"}) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTheNamedProtocolIsRead(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "definitions/other/a.nmp": "\x00"})
	if protocols, problems := p.Protocols("demo"); len(protocols) != 1 || problems != nil {
		t.Errorf("got %d protocols and problems %v", len(protocols), problems)
	}
}

func TestOnlyTheChangedProtocolIsResolvedAgain(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Before."), "definitions/other/a.nmp": sitetest.Ping("Still.")})
	before := p.Load(site.LoadOptions{})
	sitetest.WriteFiles(t, p.Path("."), sitetest.Files{sitetest.PingFile: sitetest.Ping("Afters.")})
	after := p.Load(site.LoadOptions{Earlier: before})
	if got := after.Input.Protocols[0].Latest().Packets[0].Doc.Value; got != "Afters." {
		t.Errorf("the changed protocol says %q", got)
	}
	if after.Input.Protocols[1] != before.Input.Protocols[1] {
		t.Error("the unchanged protocol was resolved again")
	}
}

func TestThemeOverridesFileByFile(t *testing.T) {
	themes := sitetest.Files{
		sitetest.PingFile: sitetest.Ping("Fine."), "themes/default/colors.css": "default", "themes/default/logo.svg": "default",
		"themes/red/colors.css": "red", "themes/red/fonts/a.woff2": "red",
	}
	for setting, want := range map[string]string{"": "red", `theme = "red"`: "red", `theme = "default"`: "default"} {
		themes["mcpdoc.toml"] = setting
		theme := sitetest.NewProject(t, themes).Load(site.LoadOptions{}).Input.Theme
		_, hasFont := theme["fonts/a.woff2"]
		if string(theme["colors.css"]) != want || string(theme["logo.svg"]) != "default" || len(theme["base.css"]) == 0 || hasFont != (want == "red") {
			t.Errorf("with %q, colors.css is %q among %q", setting, theme["colors.css"], slices.Sorted(maps.Keys(theme)))
		}
	}
}

func TestCheckBaseURL(t *testing.T) {
	for _, good := range []string{"", "/", "/repo", "/my docs/", "https://example.org", "http://localhost:8000/a/b/"} {
		if err := site.CheckBaseURL(good); err != nil {
			t.Errorf("%q: %v", good, err)
		}
	}
	for _, bad := range []string{
		"repo", "example.org/docs", "//example.org", `/\example.org`, "javascript:alert(1)", "ftp://example.org/",
		"https://", "/a?b", "/a#b", "/a/../b", "https://me:secret@example.org/", "/a\nb", "/a/ ",
	} {
		if site.CheckBaseURL(bad) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestLinksThatMultiplyAreRefused(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "content/d22/a.md": "# A"})
	for level := range 22 {
		for _, name := range []string{"left", "right"} {
			sitetest.Symlink(t, fmt.Sprint("../d", level+1), p.Path(fmt.Sprint("content/d", level, "/", name)))
		}
	}
	if problems := site.Check(p); len(problems) != 1 || !strings.Contains(problems[0].Message, "limit of 100 names") {
		t.Errorf("got %v", problems)
	}
}

func TestANamesakeInAnotherCaseIsReported(t *testing.T) {
	for _, pair := range [][2]string{
		{"mcpdoc.toml", "MCPDOC.toml"},
		{"definitions/demo/protocol.toml", "definitions/demo/Protocol.toml"},
		{"content/a.md", "Content/b.md"},
		{"content/_headers", "content/_Headers"},
		{"themes/default/custom.css", "themes/default/Custom.css"},
	} {
		p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), pair[0]: ""})
		if _, err := os.Stat(p.Path("DEFINITIONS")); err == nil {
			t.Skip("this file system has no names that differ only in case")
		}
		sitetest.WriteFiles(t, p.Path("."), sitetest.Files{pair[1]: ""})
		if problems := site.Check(p); len(problems) != 1 || !problems[0].Tolerable || !strings.HasPrefix(pair[1], problems[0].File) {
			t.Errorf("%v: got %v", pair, problems)
		}
	}
}

func TestCheckRefusesWhatNoFolderCouldHold(t *testing.T) {
	long := strings.Repeat("n", 200)
	for _, c := range []struct{ names, want string }{
		{"demo/ids.md", "the address /demo/ids/ is already taken by a page that is generated"},
		{"index.html", "the address /index.html is already taken by a page that is generated"},
		{"Types", "the address /Types is already taken by a page that is generated"},
		{"a.md a/index.md", "the address /a/ is already taken by content/a"},
		{"_headers.md", "the address /_headers/ is already taken"},
		{"_headers/x.txt", "the address /_headers/x.txt is already taken"},
		{"404.html.md", "the address /404.html/ is already taken"},
		{"a.md a/index.html/x.txt", "is already taken by content/a"},
		{"demo/1/index.html.md", "the address /demo/1/index.html/ is already taken"},
		{strings.Repeat("Ⱥ", 120) + ".md", "limit of 255 bytes"}, // its lower case is a byte longer
		{strings.Repeat(long+"/", 4) + "x.txt", "limit of 800 bytes"},
	} {
		texts := sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine.")}
		for name := range strings.FieldsSeq(c.names) {
			texts["content/"+name] = ""
		}
		if problems := site.Check(sitetest.NewProject(t, texts)); len(problems) != 1 || !strings.Contains(problems[0].Message, c.want) {
			t.Errorf("%s: got %v", c.names, problems)
		}
	}
}

func TestALinkFromAnUnchangedProtocolIsFollowedAgain(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{
		sitetest.PingFile:         sitetest.Ping("See [the guide](/guide/)."),
		"definitions/third/a.nmp": sitetest.Ping("See [other/Pong]."),
		"definitions/other/a.nmp": "Pong(1, 0) -> Client: None\n",
		"content/guide.md":        "# Guide",
	})
	var s *site.Snapshot
	check := func(want int) {
		t.Helper()
		s = p.Load(site.LoadOptions{Earlier: s})
		pages := render.New(s.Input)
		if problems := s.Check(pages, pages.Routes()); len(problems) != want {
			t.Errorf("got %v, want %d", problems, want)
		}
	}
	check(0)
	sitetest.Must(t, os.Remove(p.Path("content/guide.md")))
	check(1)
	sitetest.WriteFiles(t, p.Path("."), sitetest.Files{"definitions/other/a.nmp": "Pang(1, 0) -> Client: None\n"})
	check(2)
	check(2)
}

func TestAWrongDefaultIsFoundWhereverItsFieldStands(t *testing.T) {
	for name, definitions := range map[string]string{
		"branch":   "A(1, 0) -> Client:\n  on: Bool\n  @ on:\n    b: Bool\n      !default 7\n",
		"member":   "A(1, 0) -> Client:\n  e: E\nE -> Enum[VInt]:\n  One:\n    b: Bool\n      !default 7\n",
		"splice":   "A(1, 0) -> Client:\n  ...S\nS -> Struct:\n  b: Bool\n    !default 7\n",
		"instance": "A(1, 0) -> Client:\n  a: Box[VInt]\n  b: Box[Bool]\nBox[T] -> Struct:\n  b: T\n    !default 7\n",
	} {
		problems := site.Check(sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: definitions}))
		if len(problems) != 1 || !strings.Contains(problems[0].Message, "the default does not encode") {
			t.Errorf("%s: got %v", name, problems)
		}
	}
}
