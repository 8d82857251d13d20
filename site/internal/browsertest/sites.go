package browsertest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"mcpdoc/render"
	"mcpdoc/site"
	"mcpdoc/site/build"
	"mcpdoc/site/serve"
)

// Project makes a project in a temporary folder from texts, by file name.
func Project(t testing.TB, files map[string]string) *site.Project {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		write(t, filepath.Join(dir, name), text)
	}
	project, err := site.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// Save writes a file of a project.
func Save(t testing.TB, project *site.Project, name, text string) {
	t.Helper()
	write(t, project.Path(name), text)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Serve serves a project as mcpdoc serve does, and returns its address with no
// final slash. It renders only what is asked for, so it suits site.Bundled.
func Serve(t testing.TB, project *site.Project) string {
	handler := serve.New(project, serve.Options{})
	t.Cleanup(handler.Close)
	return Listen(t, handler)
}

// Host builds a project and serves the files as a static host does: under a
// base path such as "/repo", with the published content security policy and the
// 404 page. It returns the site's address with no final slash. Each of wrap
// may make the host behave in some other way.
func Host(t testing.TB, project *site.Project, base string, wrap ...func(http.Handler) http.Handler) string {
	t.Helper()
	out := t.TempDir()
	if _, problems, err := build.Run(project, build.Options{Out: out, BaseURL: base}); err != nil || problems != nil {
		t.Fatalf("building: %v %v", problems, err)
	}
	files := http.StripPrefix(base, http.FileServer(http.Dir(out)))
	var host http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", site.ContentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		name, inside := strings.CutPrefix(r.URL.Path, base+"/")
		if name == "" || strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		if _, err := os.Stat(filepath.Join(out, name)); inside && err == nil {
			files.ServeHTTP(w, r)
			return
		}
		page, _ := os.ReadFile(filepath.Join(out, render.NotFoundPath))
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page)
	})
	for _, outer := range wrap {
		host = outer(host)
	}
	return Listen(t, host) + base
}

// usedAddresses are not given out again: the browser still has what an earlier test stored and cached there.
var usedAddresses sync.Map

// Listen serves a handler until the test ends, and returns an address that no earlier test had.
func Listen(t testing.TB, handler http.Handler) string {
	for {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		if _, used := usedAddresses.LoadOrStore(server.URL, true); !used {
			return server.URL
		}
	}
}
