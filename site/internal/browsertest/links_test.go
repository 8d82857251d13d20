package browsertest

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"html"
	"io/fs"
	"iter"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mcpdoc/site"
	"mcpdoc/site/build"
)

// builtFile is what the tests of the whole site remember of one file.
type builtFile struct {
	path string // as a browser asks for it, below the base
	size int
	ids  map[string]bool
}

func TestBundledSite(t *testing.T) {
	t.Parallel()
	const origin, base = "https://example.com", "/repo"
	dir := t.TempDir()
	if _, problems, err := build.Run(site.Bundled(), build.Options{Out: dir, BaseURL: origin + base}); err != nil || problems != nil {
		t.Fatal(problems, err)
	}
	out := os.DirFS(dir)
	files, links, total := map[string]*builtFile{}, map[string]string{}, 0
	err := fs.WalkDir(out, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(out, name)
		file := &builtFile{path: strings.TrimSuffix("/"+name, "index.html"), size: len(data), ids: map[string]bool{}}
		files[file.path], total = file, total+len(data)
		if strings.HasSuffix(name, ".html") {
			file.scan(t, data, links)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	t.Run("is small enough for any host", func(t *testing.T) {
		t.Logf("%d files, %d MB", len(files), total/1e6)
		if len(files) > 50_000 || total > 700e6 {
			t.Error("the limits are 50,000 files and 700 MB")
		}
	})
	t.Run("has no broken link or anchor", func(t *testing.T) {
		followed := map[string]bool{"/": true}
		for link, from := range links {
			address, err := url.Parse(strings.TrimPrefix(html.UnescapeString(link), origin))
			if err != nil {
				t.Fatalf("%s: %v", from, err)
			}
			path, inside := strings.CutPrefix(address.Path, base)
			hasAnchor := address.Fragment != "" && !strings.HasPrefix(address.Fragment, "hex=") // that is for the encoder
			if file := files[path]; address.Scheme == "" && (!inside || file == nil || hasAnchor && !file.ids[address.Fragment]) {
				t.Errorf("%s links to %s", from, link)
			}
			followed[path] = followed[path] || !strings.HasPrefix(link, origin)
		}
		for path, file := range files {
			if file.ids["site-main"] && strings.HasSuffix(path, "/") && !followed[path] {
				t.Errorf("no page links to %s", path)
			}
		}
	})
	t.Run("sends a packet page in 40 KB", func(t *testing.T) { checkPageWeight(t, out, files) })
}

// scan notes a page's ids, and adds its links with a page that has them.
func (f *builtFile) scan(t *testing.T, page []byte, links map[string]string) {
	for id := range attributeValues(page, "id") {
		f.ids[html.UnescapeString(string(id))] = true
	}
	for _, name := range []string{"href", "src"} {
		for link := range attributeValues(page, name) {
			anchor, isLocal := bytes.CutPrefix(link, []byte("#"))
			switch {
			case isLocal && !f.ids[string(anchor)], bytes.HasPrefix(link, []byte("about:")):
				t.Errorf("%s links to %s", f.path, link)
			case !isLocal && link[0] != '?' && links[string(link)] == "":
				links[string(link)] = f.path
			}
		}
	}
}

// attributeValues searches bytes, as parsing the whole site would take minutes
// under the race detector. A quote in a page's text is always escaped.
func attributeValues(page []byte, name string) iter.Seq[[]byte] {
	opening := []byte(name + `="`)
	return func(yield func([]byte) bool) {
		for before, rest, found := bytes.Cut(page, opening); found; before, rest, found = bytes.Cut(rest, opening) {
			if bytes.HasSuffix(before, []byte(" ")) && !yield(rest[:bytes.IndexByte(rest, '"')]) {
				return
			}
		}
	}
}

var packetPage = regexp.MustCompile(`^/[^/]+/\d+/(.+/)?(client|server)bound/[^/]+/$`)

// checkPageWeight opens the heaviest packet page, and adds up all that the browser fetches.
func checkPageWeight(t *testing.T, out fs.FS, files map[string]*builtFile) {
	var pages []*builtFile
	for path, file := range files {
		if packetPage.MatchString(path) {
			pages = append(pages, file)
		}
	}
	slices.SortFunc(pages, func(a, b *builtFile) int { return cmp.Or(b.size-a.size, cmp.Compare(b.path, a.path)) })
	heaviest, weight := pages[0], 0
	for _, page := range pages[:100] {
		if size := gzipSize(t, out, page.path); size > weight {
			heaviest, weight = page, size
		}
	}
	tab := Open(t, Listen(t, http.StripPrefix("/repo", http.FileServerFS(out)))+"/repo"+heaviest.path)
	tab.Wait(`document.querySelector(".packet-list")`)
	for _, path := range Eval[[]string](tab, `[...new Set(performance.getEntriesByType("resource").map((r) => new URL(r.name).pathname))]`) {
		weight += gzipSize(t, out, strings.TrimPrefix(path, "/repo"))
	}
	t.Logf("%s: %d bytes", heaviest.path, weight)
	if weight > 40_000 {
		t.Error("it is over 40 KB")
	}
}

func gzipSize(t *testing.T, out fs.FS, path string) int {
	if strings.HasSuffix(path, "/") {
		path += "index.html"
	}
	data, err := fs.ReadFile(out, path[1:])
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, written := w.Write(data)
	if err := cmp.Or(err, written, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Len()
}
