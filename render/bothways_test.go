package render

import (
	"bytes"
	"slices"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

func TestPacketThatGoesBothWaysLinksToItsOtherDirection(t *testing.T) {
	s := testSite(t, map[string]string{"a.nmp": "Ping(1, 0) -> Both: None\n"})
	const link = `.facts a[href$="/demo/1/serverbound/ping/"]`
	if got := oneLine(visit(t, s, "/demo/1/clientbound/ping/").Find(link).Parent()); got != "Goes both ways: also serverbound" {
		t.Errorf("the page says %q", got)
	}
}

func TestPacketThatWentBothWaysShowsTheDeclarationOfEachVersion(t *testing.T) {
	const both, oneWay = "Ping(1, 0 -> 2, None) -> Both: None", "Ping(2, 0) -> Client: None"
	s := testSite(t, map[string]string{"a.nmp": both + "\n" + oneWay + "\n"})
	routes := s.Routes() // the pages of one table share what they draw
	for path, want := range map[string]string{"/demo/1/clientbound/ping/": both, "/demo/2/clientbound/ping/": oneWay} {
		var out bytes.Buffer
		if err := routes[slices.IndexFunc(routes, func(r Route) bool { return r.Path == path })].Render(&out); err != nil {
			t.Fatal(err)
		}
		page, err := goquery.NewDocumentFromReader(&out)
		if err != nil {
			t.Fatal(err)
		}
		if got := oneLine(page.Find("#definition").Parent().Find("pre")); got != want {
			t.Errorf("%s shows %q", path, got)
		}
	}
}
