package serve

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"mcpdoc/site"
	"mcpdoc/site/build"
	"mcpdoc/site/internal/sitetest"
	"mcpdoc/site/starter"
)

// visitor stands in for a browser with one open page.
type visitor struct {
	t      *testing.T
	ctx    context.Context
	server *Server
	url    string
	socket *websocket.Conn
	latest news
}

func visit(t *testing.T, p *site.Project) *visitor {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // only to end a test that would hang
	t.Cleanup(cancel)
	v := &visitor{t: t, ctx: ctx, server: New(p, Options{Host: "docs.test"})}
	listener := httptest.NewServer(v.server)
	t.Cleanup(listener.Close)
	t.Cleanup(v.server.Close)
	v.url = listener.URL

	var err error
	v.socket, _, err = websocket.Dial(ctx, v.url+liveSocketPath, nil) //nolint:bodyclose // the socket owns the body
	sitetest.Must(t, err)
	t.Cleanup(func() { _ = v.socket.CloseNow() })
	v.next()
	return v
}

// next waits for news, and reports whether it asks for a reload.
func (v *visitor) next() (reload bool) {
	v.t.Helper()
	before := v.latest.Edition
	v.latest = news{}
	sitetest.Must(v.t, wsjson.Read(v.ctx, v.socket, &v.latest))
	return v.latest.Edition != before
}

// awaitText follows the news until a page has some text and there is no mistake.
func (v *visitor) awaitText(path, text string) {
	v.t.Helper()
	for len(v.latest.Problems) > 0 || !strings.Contains(v.text(path), text) {
		v.next()
	}
}

func (v *visitor) request(method, host, target string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	request.Host = host
	v.server.ServeHTTP(response, request)
	return response
}

func (v *visitor) get(target string) *httptest.ResponseRecorder {
	return v.request(http.MethodGet, "localhost:1313", target)
}

func (v *visitor) text(path string) string {
	page, err := goquery.NewDocumentFromReader(v.get("/" + path).Body)
	if err != nil {
		v.t.Error(err)
		return ""
	}
	return page.Text()
}

// saveByRename saves as careful editors do.
func saveByRename(t *testing.T, p *site.Project, name, text string) {
	t.Helper()
	sitetest.Must(t, os.WriteFile(p.Path(name+".tmp"), []byte(text), 0o644))
	sitetest.Must(t, os.Rename(p.Path(name+".tmp"), p.Path(name)))
}

func TestServeGivesWhatBuildWrites(t *testing.T) {
	dir := t.TempDir()
	_, err := starter.Write(t.Context(), dir)
	sitetest.Must(t, err)
	sitetest.WriteFiles(t, dir, sitetest.Files{"content/my photo#1.png": "pixels", "content/own/index.html": "<p>Mine"})
	p, err := site.Open(dir)
	sitetest.Must(t, err)
	v := visit(t, p)
	script := fmt.Sprintf(`<script type="module" src="/_live/reload.js?edition=%s"></script>`, v.latest.Edition)
	out := t.TempDir()
	_, _, err = build.Run(p, build.Options{Out: out})
	sitetest.Must(t, err)
	for name, want := range sitetest.ReadFiles(t, out) {
		if strings.HasPrefix(name, ".mcpdoc-") || name == site.HeadersFile || name == site.NoJekyllFile {
			continue
		}
		path := "/" + strings.NewReplacer(" ", "%20", "#", "%23").Replace(name)
		for _, target := range []string{path, strings.TrimSuffix(path, "index.html")} {
			if got := v.get(target); got.Code != http.StatusOK || strings.Replace(got.Body.String(), script, "", 1) != want {
				t.Errorf("%s has status %d, or differs from the built file", target, got.Code)
			}
		}
	}
}

func TestServeAnswersOnlyForTheSite(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "mcpdoc.toml": "# hush-hush", ".env": "hush-hush", "content/.secret": "hush-hush"})
	v := visit(t, p)
	for _, c := range []struct {
		method, host, target string
		status               int
	}{
		{"GET", "127.0.0.1:1313", "/" + sitetest.PingPage, 200},
		{"HEAD", "[::1]:1313", "/" + sitetest.PingPage, 200},
		{"GET", "docs.test", "/" + sitetest.PingPage, 200},
		{"GET", "other.test:1313", "/" + sitetest.PingPage, 403},
		{"GET", "localhost.other.test", liveSocketPath, 403},
		{"POST", "localhost", "/" + sitetest.PingPage, 405},
		{"GET", "localhost", "/demo/9/", 404},
		{"GET", "localhost", "/mcpdoc.toml", 404},
		{"GET", "localhost", "/.secret", 404},
		{"GET", "localhost", "/" + sitetest.PingFile, 404},
		{"GET", "localhost", "/../.env", 404},
		{"GET", "localhost", "/%2e%2e/.env", 404},
		{"GET", "localhost", "/_live/../../.env", 400},
	} {
		if got := v.request(c.method, c.host, c.target); got.Code != c.status || strings.Contains(got.Body.String(), "hush-hush") {
			t.Errorf("%s %s%s: got %d, want %d", c.method, c.host, c.target, got.Code, c.status)
		}
	}
	if got := v.get("/demo/clientbound/ping?from=1").Header().Get("Location"); got != "/demo/clientbound/ping/?from=1" {
		t.Errorf("a page without its slash leads to %q", got)
	}

	foreign := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"https://other.test"}}}
	_, response, _ := websocket.Dial(v.ctx, v.url+liveSocketPath, foreign)
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusForbidden {
		t.Errorf("a page of another origin got %s: %s", response.Status, body)
	}
}

func TestEachSaveIsOneReload(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Save 0.")})
	v := visit(t, p)
	for i := 1; i <= 3; i++ {
		// None of these may cause news of its own, which would come first.
		sitetest.WriteFiles(t, p.Path("."), sitetest.Files{"definitions/demo/.ping.nmp.swp": fmt.Sprint(i), "notes.txt": fmt.Sprint(i)})
		sitetest.Must(t, os.Chmod(p.Path(sitetest.PingFile), 0o600))
		saveByRename(t, p, sitetest.PingFile, sitetest.Ping(fmt.Sprintf("Save %d.", i-1)))
		time.Sleep(2 * longestBurst)

		want := fmt.Sprintf("Save %d.", i)
		saveByRename(t, p, sitetest.PingFile, sitetest.Ping(want))
		if !v.next() || v.latest.Edition != v.server.current().edition.id || !strings.Contains(v.text(sitetest.PingPage), want) {
			t.Fatalf("after save %d, the news is %+v", i, v.latest)
		}
	}
}

func TestEveryPartOfAProjectIsWatched(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), "README.md": "# Linked"})
	v := visit(t, p)
	save := func(name, text, path, want string) {
		t.Helper()
		sitetest.WriteFiles(t, p.Path("."), sitetest.Files{name: text})
		v.awaitText(path, want)
	}
	save("definitions/new/deep/a.nmp", sitetest.Ping("In a new folder."), "new/1/deep/clientbound/ping/", "In a new folder.")
	save("mcpdoc.toml", `title = "Renamed"`, sitetest.PingPage, "Renamed")
	save("content/a/b/page.md", "# First", "a/b/page/", "First")
	save("content/photo.txt", "one", "photo.txt", "one")
	save("content/photo.txt", "two", "photo.txt", "two")

	sitetest.Must(t, os.Rename(p.Path("content/a"), p.Path("content/moved")))
	v.awaitText("moved/b/page/", "First")
	save("content/moved/b/page.md", "# Second", "moved/b/page/", "Second")

	sitetest.Must(t, os.RemoveAll(p.Path("definitions")))
	save(sitetest.PingFile, sitetest.Ping("Checked out again."), sitetest.PingPage, "Checked out again.")
	save(sitetest.PingFile, sitetest.Ping("And edited."), sitetest.PingPage, "And edited.")

	sitetest.WriteFiles(t, p.Path("."), sitetest.Files{"themes/default/custom.css": "p {}"})
	for string(v.server.current().edition.snapshot.Input.Theme["custom.css"]) != "p {}" {
		v.next()
	}

	sitetest.Symlink(t, "../README.md", p.Path("content/index.md"))
	v.awaitText("", "Linked")
	save("README.md", "# Relinked", "", "Relinked")
}

func TestALoneFileIsWatched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "demo.nmp")
	sitetest.Must(t, os.WriteFile(path, []byte(sitetest.Ping("Before.")), 0o644))
	p, err := site.Open(path)
	sitetest.Must(t, err)
	v := visit(t, p)
	saveByRename(t, p, "demo.nmp", sitetest.Ping("After."))
	v.awaitText(sitetest.PingPage, "After.")
}

func TestMistakesLieOverTheLastGoodSite(t *testing.T) {
	broken := sitetest.Ping("Broken.") + "  more: <b>\n"
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: broken})
	v := visit(t, p)
	if got := v.get("/"); got.Code != http.StatusServiceUnavailable || !strings.Contains(v.text(""), "more: <b>") {
		t.Fatalf("broken at the start, the server answers %d: %s", got.Code, got.Body)
	}
	saveByRename(t, p, sitetest.PingFile, sitetest.Ping("Good."))
	v.awaitText(sitetest.PingPage, "Good.")

	saveByRename(t, p, sitetest.PingFile, broken)
	if v.next() || len(v.latest.Problems) != 1 || v.latest.Problems[0].Line != 4 || !strings.Contains(v.text(sitetest.PingPage), "Good.") {
		t.Fatalf("after a mistake, the news is %+v", v.latest)
	}
	saveByRename(t, p, sitetest.PingFile, sitetest.Ping("Good."))
	if v.next() || len(v.latest.Problems) != 0 {
		t.Fatalf("after undoing it, the news is %+v", v.latest)
	}

	saveByRename(t, p, sitetest.PingFile, sitetest.Ping("Good.")+"  !example {\"time\": []}\n")
	for len(v.latest.Problems) == 0 {
		v.next()
	}
	if message := v.latest.Problems[0].Message; !strings.Contains(message, "the example does not encode") {
		t.Fatalf("got %q", message)
	}
}

func TestAnExampleThatNoLongerEncodesLeavesTheLastGoodPage(t *testing.T) {
	const example = "  !example {\"time\": 1}\n"
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Good.") + example})
	v := visit(t, p)
	saveByRename(t, p, sitetest.PingFile, sitetest.Ping("Longer.")+"  more: Bool\n"+example)
	if v.next() || len(v.latest.Problems) != 1 || !strings.Contains(v.text(sitetest.PingPage), "Good.") {
		t.Fatalf("the news is %+v", v.latest)
	}
}

func TestAUsableProjectOpensWholeUnderItsMistakes(t *testing.T) {
	for name, mistake := range map[string]sitetest.Files{
		"an example": {"definitions/demo/pong.nmp": "Pong(1, 1) -> Client:\n  a: Bool\n  !example {}\n"},
		"a file":     {"content/_headers": "/caf\xe9/*\n"},
	} {
		t.Run(name, func(t *testing.T) {
			mistake[sitetest.PingFile] = sitetest.Ping("First.")
			p := sitetest.NewProject(t, mistake)
			v := visit(t, p)
			for _, text := range []string{"First.", "Second."} {
				saveByRename(t, p, sitetest.PingFile, sitetest.Ping(text))
				for len(v.latest.Problems) != 1 || !strings.Contains(v.text(sitetest.PingPage), text) {
					v.next()
				}
			}
		})
	}
}

// The follower is driven by hand, so that the test does not race its timer.
func TestHalfASaveIsHeldBack(t *testing.T) {
	pong := "definitions/demo/pong.nmp"
	for name, halfSave := range map[string]func(path string) error{
		"emptied":   func(path string) error { return os.Truncate(path, 0) },
		"cut short": func(path string) error { return os.Truncate(path, 8) },
		"set aside": func(path string) error { return os.Rename(path, path+"~") },
	} {
		p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine."), pong: "Pong(1, 0x01) -> Client: None\n"})
		f := &follower{project: p, watcher: newWatcher(), state: &state{replaced: make(chan struct{})}}
		t.Cleanup(f.watcher.close)
		f.poll()
		before := f.current()
		sitetest.Must(t, halfSave(p.Path(pong)))
		if !f.poll() || f.current() != before {
			t.Errorf("a file that was %s was missed, or shown at once", name)
		}
		if f.acceptLatest(); (f.current() == before) != (name == "cut short") {
			t.Errorf("when a file stays %s, the site must change unless it is broken", name)
		}
	}
}

// A write through a hard link elsewhere sends the project's folders no event.
func TestChangesWithoutEventsAreFound(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Before."), "content/a.txt": "AAAA"})
	elsewhere, longAgo := t.TempDir(), time.Unix(1e9, 0)
	sitetest.Must(t, os.Link(p.Path(sitetest.PingFile), filepath.Join(elsewhere, "ping")))
	sitetest.Must(t, os.Link(p.Path("content/a.txt"), filepath.Join(elsewhere, "a")))
	sitetest.Must(t, os.Chtimes(p.Path("content/a.txt"), longAgo, longAgo))
	v := visit(t, p)
	sitetest.WriteFiles(t, elsewhere, sitetest.Files{"a": "BBBB"})
	sitetest.Must(t, os.Chtimes(filepath.Join(elsewhere, "a"), longAgo, longAgo))
	sitetest.WriteFiles(t, elsewhere, sitetest.Files{"ping": sitetest.Ping("After.")})
	v.awaitText(sitetest.PingPage, "After.")
	v.awaitText("a.txt", "BBBB")
}
