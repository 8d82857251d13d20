package render

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/sync/errgroup"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
	"mcpdoc/render/urls"
)

// testProject makes a project of one protocol, demo. Names that start with
// content/ are its content, and the rest are files of the protocol's folder.
func testProject(t *testing.T, files map[string]string) Project {
	t.Helper()
	project := Project{Title: "Docs", BaseURL: "https://example.com/repo/", Files: map[string][]byte{}}
	definitions := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		switch below, isContent := strings.CutPrefix(name, "content/"); {
		case !isContent:
			definitions[name] = files[name]
		case strings.HasSuffix(name, ".md"):
			project.Pages = append(project.Pages, &source.File{Name: name, Text: files[name]})
		default:
			project.Files[below] = []byte(files[name])
		}
	}
	project.Protocols = []*model.Protocol{resolvetest.Must(t, resolvetest.Input(t, "demo", definitions))}
	return project
}

func testSite(t *testing.T, files map[string]string) *Site {
	t.Helper()
	return New(testProject(t, files))
}

func routeBytes(t *testing.T, s *Site, path string) []byte {
	t.Helper()
	routes := s.Routes()
	i := slices.IndexFunc(routes, func(r Route) bool { return r.Path == path })
	if i < 0 {
		t.Fatalf("there is no route %s", path)
	}
	var out bytes.Buffer
	if err := routes[i].Render(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func visit(t *testing.T, s *Site, path string) *goquery.Document {
	t.Helper()
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(routeBytes(t, s, path)))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func oneLine(selection *goquery.Selection) string {
	return strings.Join(strings.Fields(selection.Text()), " ")
}

func wantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n  %s\nwant:\n  %s", what, strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func wantTexts(t *testing.T, page *goquery.Document, selector string, want ...string) {
	t.Helper()
	wantLines(t, selector, page.Find(selector).Map(func(_ int, s *goquery.Selection) string { return oneLine(s) }), want...)
}

func wantAttributes(t *testing.T, page *goquery.Document, selector, name string, want ...string) {
	t.Helper()
	wantLines(t, selector, page.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(name, "") }), want...)
}

var twoStates = map[string]string{
	"protocol.toml": `title = "Demo"
versions = [{ number = 1, names = ["1.0", "1.0.1"] }, { number = 2, names = ["1.1"] }, { number = 5, names = ["2.0", "ids", "Beta 2"] }]`,
	"login/a.nmp": "Ping(1, 0) -> Client: None\n",
	"play/a.nmp": `## Answered by [play/serverbound/ping]. See [Old], [Point] and [the first][login/ping].
##
## More to say.
Ping(1, 0x18 -> 5, 0x19) -> Client:
  !alias keep_alive
  (2) !note Gains a place.
  id: VInt
  (2) place: Place

Ping(1, 0) -> Server: None

## Comes before [Ping].
Old(1, 1 -> 5, None) -> Client:
  at: Point

Moved(1, 2) -> Client:
  (2) !was Shifted
  by: SInt8

Point -> Struct:
  x: SInt8

Place -> Struct:
  points: Array[VInt, Point]
`,
}

func TestPacketPage(t *testing.T) {
	project := testProject(t, twoStates)
	project.Repository = "https://example.com/me/docs.git"
	page := visit(t, New(project), "/demo/2/play/clientbound/ping/")
	wantTexts(t, page, "title", "Ping · Demo 1.1 · Docs")
	wantTexts(t, page, ".facts dd", "0x18 24", "Server → client", "Play", "since 1.1", "History")
	wantAttributes(t, page, `[property="og:description"]`, "content", "Play clientbound packet 0x18 (24) in protocol 2. Answered by Ping (serverbound).")
	wantAttributes(t, page, `[rel="canonical"]`, "href", "https://example.com/repo/demo/2/play/clientbound/ping/")
	wantAttributes(t, page, ".edit a", "href", "https://example.com/me/docs/edit/main/definitions/demo/play/a.nmp")
	wantAttributes(t, page, ".outdated", "href", "/repo/demo/5/play/clientbound/ping/")
	wantAttributes(t, page, ".picker a", "href",
		"/repo/demo/5/play/clientbound/ping/", "/repo/demo/1/play/clientbound/ping/", "/repo/demo/play/clientbound/ping/")
	wantAttributes(t, page, "td.since a", "href", "/repo/demo/play/clientbound/ping/#v2-place")
	wantTexts(t, page, ".fields + .prose", "More to say.")
	wantTexts(t, page, "main > .notice p", "Gains a place.")
}

func TestLinksFollowTheVersion(t *testing.T) {
	s := testSite(t, twoStates)
	// The two versions share one layout, and so one cached description.
	wantAttributes(t, visit(t, s, "/demo/2/play/clientbound/ping/"), ".prose a", "href",
		"/repo/demo/2/play/serverbound/ping/", "/repo/demo/2/play/clientbound/old/", "/repo/demo/2/types/point/", "/repo/demo/2/login/clientbound/ping/")
	wantAttributes(t, visit(t, s, "/demo/5/play/clientbound/ping/"), ".prose a", "href",
		"/repo/demo/5/play/serverbound/ping/", "/repo/demo/play/clientbound/old/", "/repo/demo/5/types/point/", "/repo/demo/5/login/clientbound/ping/")
	old := visit(t, s, "/demo/1/play/clientbound/old/")
	wantAttributes(t, old, ".prose a", "href", "/repo/demo/1/play/clientbound/ping/")
	wantTexts(t, old, ".outdated", "Not in the latest version")
	wantTexts(t, visit(t, s, "/demo/5/play/clientbound/ping/"), ".outdated")
}

func TestUsedBy(t *testing.T) {
	s := testSite(t, twoStates)
	const lists = "section:has(#used-by) h3, section:has(#used-by) a"
	wantTexts(t, visit(t, s, "/demo/1/types/point/"), lists, "Packets", "Old")
	wantTexts(t, visit(t, s, "/demo/2/types/point/"), lists, "Packets", "Old", "Types", "Place", "Packets, through other types", "Ping")
}

func TestRedirects(t *testing.T) {
	s := testSite(t, twoStates)
	for from, to := range map[string]string{
		"/demo/latest/":                     "/repo/demo/5/",
		"/demo/beta-2/":                     "/repo/demo/5/",
		"/demo/1.0.1/":                      "/repo/demo/1/",
		"/demo/1/play/clientbound/shifted/": "/repo/demo/1/play/clientbound/moved/",
		"/demo/play/clientbound/shifted/":   "/repo/demo/play/clientbound/moved/",
	} {
		wantAttributes(t, visit(t, s, from), "body > a", "href", to)
	}
	if problems := checkSite(s); len(problems) > 0 {
		t.Errorf("a redirect took a page's place: %v", problems)
	}
}

func TestAFormerNameThatIsReusedKeepsItsPage(t *testing.T) {
	s := testSite(t, map[string]string{"a.nmp": "New(1, 0) -> Client:\n  (2) !was Name\n  a: Bool\nName(2, 1) -> Client: None\n"})
	wantAttributes(t, visit(t, s, "/demo/1/clientbound/name/"), "body > a", "href", "/repo/demo/1/clientbound/new/")
	wantTexts(t, visit(t, s, "/demo/clientbound/name/"), "body > a")
	if problems := checkSite(s); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestSitemapNeedsAHost(t *testing.T) {
	project := testProject(t, twoStates)
	listed := visit(t, New(project), urls.Sitemap).Find("loc").Map(func(_ int, s *goquery.Selection) string { return s.Text() })
	if !slices.Contains(listed, "https://example.com/repo/demo/2/types/point/") || slices.Contains(listed, "https://example.com/repo/demo/latest/") {
		t.Errorf("the sitemap should list pages and no redirects: %v", listed)
	}
	project.BaseURL = "/repo"
	s := New(project)
	wantTexts(t, visit(t, s, "/"), `[rel="canonical"]`)
	if slices.ContainsFunc(s.Routes(), func(r Route) bool { return r.Path == urls.Sitemap }) {
		t.Error("a site without a host has a sitemap")
	}
}

func TestALargeSitemapIsSplit(t *testing.T) {
	routes := New(Project{BaseURL: "https://example.com"}).sitemapRoutes(slices.Repeat([]Route{{Path: "/a/"}}, maxSitemapURLs+1))
	var counts []int
	for _, route := range routes[maxSitemapURLs+1:] {
		var out bytes.Buffer
		if err := route.Render(&out); err != nil {
			t.Fatal(err)
		}
		counts = append(counts, bytes.Count(out.Bytes(), []byte("<loc>")))
	}
	if want := []int{maxSitemapURLs, 1, 2}; !slices.Equal(counts, want) {
		t.Errorf("the parts and their index list %v addresses, want %v", counts, want)
	}
}

func TestTheme(t *testing.T) {
	project := testProject(t, twoStates)
	project.Theme = map[string][]byte{"logo.svg": nil, "logo.png": nil, "custom.css": []byte("a {}")}
	s := New(project)
	page := visit(t, s, "/demo/1/play/clientbound/old/")
	wantAttributes(t, page, ".brand img", "src", s.layout.Asset("logo.png"))
	wantAttributes(t, page, `link[rel="stylesheet"]:last-of-type`, "href", s.layout.Asset("custom.css"))
	project.Theme["custom.css"] = []byte("b {}")
	if New(project).layout.Asset("custom.css") == s.layout.Asset("custom.css") {
		t.Error("a changed file kept its address, which is cached for ever")
	}
}

func TestPagesDoNotGrowWithTheSite(t *testing.T) {
	sizeWith := func(others int) int {
		var text strings.Builder
		text.WriteString("First(1000, 0) -> Client: None\n")
		for i := range others {
			text.WriteString("P" + model.Hex(int64(i)) + "(" + model.Hex(int64(1001+i)) + ", " + model.Hex(int64(i+1)) + ") -> Client: None\n")
		}
		return len(routeBytes(t, testSite(t, map[string]string{"a.nmp": text.String()}), "/demo/1000/clientbound/first/"))
	}
	if small, large := sizeWith(10), sizeWith(90); large > small+20 {
		t.Errorf("a page of %d bytes has %d with 80 more packets and versions", small, large)
	}
}

// Caches fill in whatever order pages are asked for, which must not show.
func TestOrderOfRenderingDoesNotMatter(t *testing.T) {
	files := maps.Clone(twoStates)
	files["play/b.nmp"] = "Tree(1, 9) -> Client:\n  a: A\n  b: B\nA -> Struct:\n  n: SInt64\n  b: Optional[B]\nB -> Struct:\n  a: A\n"
	project := testProject(t, files)
	routes := New(project).Routes()
	together := make([]bytes.Buffer, len(routes))
	var group errgroup.Group
	for i, route := range slices.Backward(routes) {
		group.Go(func() error { return route.Render(&together[i]) })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	for i, route := range routes {
		if !bytes.Equal(together[i].Bytes(), routeBytes(t, New(project), route.Path)) {
			t.Errorf("%s depends on the pages rendered before it", route.Path)
		}
	}
}

func TestAuthorsTextStaysText(t *testing.T) {
	const markup = `</script></title><img src=x onerror=alert(1)>`
	project := testProject(t, map[string]string{
		"protocol.toml": "title = '" + markup + "'\ndescription = '" + markup + "'\nchannel = 'a:b'\nversions = [{ number = 1 }, { number = 2, note = '" + markup + "' }]",
		"a.nmp": "## " + markup + "\nA(1, 0) -> Client:\n  !title " + markup + "\n  !alias " + markup + "\n  (2) !note " + markup +
			"\n  s: String  ## a " + markup + "\n    !default \"" + markup + "\"\n  e: E\n  @ s == \"" + markup + "\":\n    b: Bool\n" +
			"E -> Enum[String]:\n  {\"" + markup + "\"} M\n",
		"content/p.md": "# " + markup + "\n\n## a " + markup + "\n\n" + markup + "\n\n[x](javascript:alert(1))\n\n```" + markup + "\n" + markup + "\n```\n",
	})
	project.Title, project.Navigation = markup, []Link{{Title: markup, URL: "javascript:alert(1)"}}
	s := New(project)
	for _, route := range s.Routes() {
		if strings.HasSuffix(route.File(), ".html") {
			if visit(t, s, route.Path).Find(`[onerror], [style], script:not([src]):not([type="application/json"]), [href^="javascript"]`).Length() > 0 {
				t.Errorf("%s runs what an author wrote", route.Path)
			}
		}
	}
	wantTexts(t, visit(t, s, "/demo/1/clientbound/a/"), "h1, main > .prose p", markup, markup)
}

func checkSite(s *Site) []source.Diagnostic { return s.Check(s.Routes()) }

func TestCommentsAreInNoFile(t *testing.T) {
	s := testSite(t, map[string]string{
		"protocol.toml": "channel = 'a:b'  # SECRET",
		"a.nmp": "## One <!-- SECRET -->\nA(1, 0) -> Client:  # SECRET\n  # SECRET\n  (2) !note Two <!-- SECRET -->\n" +
			"  e: E  ## <!-- SECRET\nE -> Enum[VInt]:\n  M  ## Three <!-- SECRET -->\n",
		"content/p.md": "# A <!-- SECRET -->\n\nB <!-- SECRET\n\nSECRET --> ![<!-- SECRET -->](//a.b/c)\n\n| <!-- SECRET | SECRET --> |\n|-|\n",
	})
	for _, route := range s.Routes() {
		if bytes.Contains(routeBytes(t, s, route.Path), []byte("SECRET")) {
			t.Errorf("%s has a comment", route.Path)
		}
	}
}
