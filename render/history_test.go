package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
	"mcpdoc/render/samples/javasample"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

const historyDefinitions = `
Move(1, 0x00 -> 2, 0x05 -> 4, None -> 5, 0x05) -> Client:
  (3) !note Packs <b>it</b>.
  (3) speed: LpVec3
  at: Spot
  (..<3) speed: VInt
  name: String
  (3) @ name == "<img src=x>":
    extra: Bool
Stay(1, 0x01 -> 3, 0x02) -> Client:
  at: Spot
Spot -> Struct:
  x: VInt
  (5) y: VInt
`

// historyDoc renders a page of the protocol "test", hosted under /repo.
func historyDoc(t *testing.T, p *model.Protocol, path string, pages ...*source.File) *goquery.Document {
	t.Helper()
	routes := New(Project{BaseURL: "/repo/", Protocols: []*model.Protocol{p}, Pages: pages}).Routes()
	i := slices.IndexFunc(routes, func(r Route) bool { return r.Path == path })
	if i < 0 {
		t.Fatalf("there is no page %s", path)
	}
	var out bytes.Buffer
	if err := routes[i].Render(&out); err != nil {
		t.Fatal(err)
	}
	doc, err := goquery.NewDocumentFromReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// renderAll draws a protocol's pages from one table of routes, so that they share their caches as in a build.
func renderAll(t *testing.T, p *model.Protocol) map[string]*goquery.Document {
	t.Helper()
	pages := map[string]*goquery.Document{}
	for _, route := range New(Project{Protocols: []*model.Protocol{p}}).Routes() {
		var out bytes.Buffer
		if err := route.Render(&out); err != nil {
			t.Fatal(err)
		}
		page, err := goquery.NewDocumentFromReader(&out)
		if err != nil {
			t.Fatal(err)
		}
		pages[route.Path] = page
	}
	return pages
}

func wantWords(t *testing.T, doc *goquery.Document, selector string, want ...string) {
	t.Helper()
	got := doc.Find(selector).Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

func TestHistoryShowsEveryStep(t *testing.T) {
	doc := historyDoc(t, resolvetest.Text(t, historyDefinitions), "/test/clientbound/move/")
	wantWords(t, doc, ".steps header > span:not(.versions)", "Added", "Removed", "Layout changed", "New ID", "In the first version")
	wantWords(t, doc, ".steps header > code", "0x05", "0x05", "0x05", "0x00 → 0x05", "0x00")
	wantWords(t, doc, ".timeline code", "0x00", "0x05", "0x05", "none", "0x05")
	wantWords(t, doc, ".versions a", "5", "3", "2", "1")
	wantWords(t, doc, "#v3 .change-note p", "Packs <b>it</b>.")
	wantWords(t, doc, "#v3 td:nth-child(2) b", "at", "speed", "name")
	wantWords(t, doc, "#v3 td:nth-child(3) b", "speed", "at", "name", "extra")
	wantWords(t, doc, "#v3-extra small", `if name == "<img src=x>"`)
	wantWords(t, doc, `#v3-speed td:has(a[href="#v3-speed"])`, "moved before at; type changed from VInt to LpVec3 link")
}

func TestHistoryLinksToASharedType(t *testing.T) {
	doc := historyDoc(t, resolvetest.Text(t, historyDefinitions), "/test/clientbound/stay/")
	wantWords(t, doc, `#v5-at .chain:has(a[href="/repo/test/types/spot/?from=4&to=5"])`, "through Spot adds y")
	if preview := doc.Find(`meta[property="og:description"]`).AttrOr("content", ""); !strings.HasSuffix(preview, "Last changed in 5: through Spot.") {
		t.Errorf("the preview is %q", preview)
	}
}

func TestChangesKeepsKindsApart(t *testing.T) {
	p := resolvetest.Text(t, historyDefinitions)
	doc := historyDoc(t, p, "/test/3/changes/")
	wantWords(t, doc, "#changed-packets summary b", "Move")
	wantWords(t, doc, "#renumbered-packets summary code", "0x01 → 0x02")
	wantWords(t, historyDoc(t, p, "/test/1/changes/"), "main .lead, .group", "This is the first version, so there is nothing before it to compare.")
}

func TestIDTable(t *testing.T) {
	doc := historyDoc(t, resolvetest.Text(t, historyDefinitions), "/test/ids/")
	wantWords(t, doc, "thead a", "5", "4", "3", "2", "1")
	wantWords(t, doc, "#clientbound-move td", "0x05", "", "0x05", "0x05", "0x00")
	wantWords(t, doc, "#clientbound-stay td.set", "0x02", "0x01")
}

func TestMarkdownEmbedsADiff(t *testing.T) {
	guide, _ := source.Read("content/guide.md", []byte("# Guide\n\n```embed\ndiff Move 1 3\ndiff Stay 1 2\n```\n"))
	doc := historyDoc(t, resolvetest.Text(t, historyDefinitions), "/guide/", guide)
	wantWords(t, doc, `.embedded-diff a[href="/repo/test/clientbound/move/?from=1&to=3"]`, "Move: 1 → 3")
	wantWords(t, doc, ".embedded-diff tr[data-change] td:nth-child(3) b", "speed", "extra")
	wantWords(t, doc, ".embedded-diff > p", "The layout is the same in both.")
}

// The cells of diffs are shared between pages, and these two read the same.
func TestTypeParameterIsNotTheTypeOfItsName(t *testing.T) {
	p := resolvetest.Text(t, "T -> Bool\nBox -> Struct[T]:\n  value: T\nP(1, 0) -> Client:\n  value: T\n  box: Box[VInt]\n")
	pages := renderAll(t, p)
	for path, want := range map[string]int{"/test/clientbound/p/": 1, "/test/types/box/": 0} {
		doc := pages[path]
		if got := doc.Find("#v1-value code a").Length(); got != want || doc.Find("#v1-value code").Text() != "T" {
			t.Errorf("%s has %d links to T, want %d", path, got, want)
		}
	}
}

func TestPairsStopAtTheLimit(t *testing.T) {
	const maxPairedLayouts = 64
	for layouts, want := range map[int]int{maxPairedLayouts: maxPairedLayouts + 1, maxPairedLayouts + 1: 0} {
		text := "P(1, 0) -> Client:\n"
		for v := 1; v <= layouts; v++ {
			text += fmt.Sprintf("  (%d) a: Bytes[%d]\n", v, v)
		}
		doc := historyDoc(t, resolvetest.Text(t, text), "/test/clientbound/p/")
		var data struct{ Table []any }
		if err := json.Unmarshal([]byte(doc.Find("#pairs").AttrOr("data-pairs", "")), &data); err != nil {
			t.Fatal(err)
		}
		if steps := doc.Find(".steps > li").Length(); len(data.Table) != want || steps != layouts {
			t.Errorf("%d layouts give a table of %d rows and %d steps", layouts, len(data.Table), steps)
		}
	}
}

// A page's sample is shared between versions, and must still be that of its own.
func TestJavaSampleIsThatOfTheVersion(t *testing.T) {
	p := resolvetest.Text(t, "Wrap(1, 0 -> 2, 7) -> Client:\n  inner: Packet[Client]\nPlain(1, 1 -> 3, 0) -> Client:\n  on: Bool\n  @ on:\n    a: VInt\n  (3) b: Bool\n")
	pages := renderAll(t, p)
	for _, v := range p.Versions {
		for _, packet := range v.Packets {
			doc := pages[urls.Subject(p, v, subject.OfPacket(packet.History))]
			sample, _ := javasample.New(packet)
			if got := doc.Find("[data-api=streams] pre").Text() + "\n"; got != sample.Code(javasample.Streams, packet) {
				t.Errorf("%s in %d:\n%s", packet.Name, v.Number, got)
			}
		}
	}
}

func TestANoteIsAChange(t *testing.T) {
	p := resolvetest.Text(t, "Wait(1, 0 -> 2, 5) -> Client:\n  (2) !note In *ticks*. Twenty a second.\n  a: VInt\n"+
		"Apply(1, 1) -> Client:\n  e: Effect\nEffect -> VInt\n  (2) !note From 0.\n")
	changes := historyDoc(t, p, "/test/2/changes/")
	wantWords(t, changes, "#noted-packets summary .gists", "Note In ticks. Twenty a second.")
	wantWords(t, changes, "#through-packets summary .gists", "Note See Effect.")
	wantWords(t, changes, "#through-packets .change-note p", "From 0.")
	wantWords(t, historyDoc(t, p, "/test/clientbound/apply/"), "#v2 .change-note a, #v2 .change-note p", "Effect", "From 0.")
	guide, _ := source.Read("content/guide.md", []byte("```embed\ndiff Wait 2 1\n```\n"))
	wantWords(t, historyDoc(t, p, "/guide/", guide), ".change-note b > :not([hidden])", "Undoes", "2")
}
