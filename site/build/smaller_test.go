package build

import (
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"mcpdoc/site/internal/sitetest"
)

func TestASmallerSiteHasNoBrokenLink(t *testing.T) {
	p := sitetest.NewProject(t, sitetest.Files{
		sitetest.PingFile:       sitetest.Ping("Answered by [big/Pong]."),
		"definitions/big/a.nmp": "Pong(1, 0) -> Client:\n  (2) at: Place\nPlace -> Struct:\n  x: VInt\n",
		"mcpdoc.toml":           `navigation = [{ title = "Big", url = "/big/" }, { title = "Demo", url = "/demo/" }]`,
		"content/big/guide.md":  "# Guide",
		"content/big/map.png":   "pixels",
		"content/index.md": "# Home\n\n[Pong], [a guide](big/guide.md), [JSON](/big/latest/protocol.json), [a field](/big/2/clientbound/pong/#field-at), " +
			"![a map](big/map.png)\n\n```embed\ntable Pong\ndiff Pong 1 2\n```\n",
	})
	out := t.TempDir()
	if _, problems, err := Run(p, Options{Out: out, BaseURL: "/docs/", Protocols: []string{"demo"}}); err != nil || problems != nil {
		t.Fatal(problems, err)
	}
	built := sitetest.ReadFiles(t, out)
	for name, text := range built {
		if strings.HasPrefix(name, "big/") && name != "big/index.html" && name != "big/map.png" {
			t.Errorf("%s was built", name)
		}
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		page, err := goquery.NewDocumentFromReader(strings.NewReader(text))
		sitetest.Must(t, err)
		for _, element := range page.Find("[href], [src]").EachIter() {
			link, err := (&url.URL{Path: "/docs/" + name}).Parse(element.AttrOr("href", element.AttrOr("src", "")))
			sitetest.Must(t, err)
			file := strings.TrimPrefix(link.Path, "/docs/")
			if built[file] == "" && built[file+"index.html"] == "" {
				t.Errorf("%s links to %s", name, link)
			}
		}
		if name == "index.html" && page.Find(`img[src="/docs/big/map.png"], figure table`).Length() < 2 {
			t.Error("the home page has lost its image or its table")
		}
	}
}
