package browsertest

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mcpdoc/site"
)

func TestAProtocolsToolsAreAlwaysInReach(t *testing.T) {
	root := Serve(t, site.Bundled())
	tab := Open(t, root+"/")
	for _, page := range []string{"/java/770/types/slot/", "/java/types/slot/", "/java/workbench/"} {
		tab.Go(root + page)
		tab.Wait(`document.querySelector(".packet-list")`)
		if !Eval[bool](tab, `[...document.querySelectorAll(".protocol-links li a, .frame:not(.wide) .packet-list [aria-current]")].every((link) => {
			const {x, y, height} = link.getBoundingClientRect();
			return document.elementFromPoint(x + 5, y + height / 2) === link;
		})`) {
			t.Errorf("%s hides a link of its sidebar", page)
		}
	}
}

func TestTablesOfSentencesCanBeReadOnAPhone(t *testing.T) {
	const code, sentence = "`play/clientbound/set-slot.windowId`", "A sentence of ten words needs room to be read."
	page := fmt.Sprintf("# Tables\n\n| A | B |\n|-|-|\n| %[1]s | %[2]s |\n\n| A | B | C | D |\n|-|-|-|-|\n| %[1]s | 1 | %[2]s | %[2]s |\n", code, sentence)
	root := Serve(t, Project(t, map[string]string{"definitions/demo/party.nmp": partyDefinition, "content/tables.md": page}))
	tab := Open(t, root+"/tables/", chromedp.EmulateViewport(390, 800))
	boxes := Eval[[][2]float64](tab, `[...document.querySelectorAll(".wordy")].map((cell) => cell.getBoundingClientRect()).map(({width, right}) => [width, right])`)
	if len(boxes) != 3 || slices.ContainsFunc(boxes, func(box [2]float64) bool { return box[0] < 150 || box[1] > 390 }) {
		t.Errorf("the sentences have the widths and right edges %v", boxes)
	}
}

func TestAnAuthorsTextStaysTextAndFitsAPhone(t *testing.T) {
	const markup = `</script><img src=x onerror=alert(1)>"'`
	long := strings.Repeat("Wörter", 20)
	const release = "Beta 1.0+x"
	root := Host(t, Project(t, map[string]string{
		"mcpdoc.toml":          fmt.Sprintf("title = %q", markup+long),
		"content/mod/guide.md": "# " + markup + long + "\n\n## 日本語 " + markup + "\n",
		"definitions/mod/protocol.toml": fmt.Sprintf("title = %[1]q\ndescription = %[1]q\nversions = [{ number = 1, names = [%[2]q], note = %[1]q }, { number = 2, names = [%[3]q] }]",
			markup+long, release, strings.Repeat("W", 40)),
		"definitions/mod/a.nmp": fmt.Sprintf("## %[1]s\nHello(1, 0) -> Client:\n  !title %[1]s\n  !alias %[1]s\n  (2) !note %[1]s\n  (..<2) !example {\"text\": %[1]q, \"kind\": \"One\"}\n"+
			"  text: String  ## %[1]s\n  kind: Kind\n  (2) %[2]s: Bool\nKind -> Enum[String]:\n  {%[1]q} One\n", markup+long, strings.Repeat("long", 30)),
	}), "/repo")
	tab := Open(t, root+"/", chromedp.EmulateViewport(390, 800))
	tab.Allow("404")
	query := url.QueryEscape(markup + long)
	for _, page := range [][2]string{
		{"/", "h1"}, {"/mod/", ".packet-list"}, {"/mod/guide/#" + query, ".packet-list"}, {"/mod/1/", ".packet-list"}, {"/mod/2/changes/", ".entry"},
		{"/mod/1/types/kind/", ".packet-list"}, {"/mod/2/clientbound/hello/", ".packet-list"}, {"/mod/2/clientbound/hello/#hex=" + query, ".editor"},
		{"/mod/clientbound/hello/?from=" + url.QueryEscape(release), "#comparison table"}, {"/mod/clientbound/hello/?from=" + query, "#comparison .notice"},
		{"/mod/compare/?from=1#clientbound-hello", ".entry table"}, {"/mod/ids/?version=" + query + "&q=" + query, "output:not(:empty)"},
		{"/mod/workbench/#hex=00017a", ".candidates button"}, {"/mod/9" + query + "/hello/%ff", "h1"},
		{"/mod/" + url.PathEscape(release) + "/hello/", ".facts"},
	} {
		tab.Go("about:blank")
		Eval[string](tab, fmt.Sprintf("location.href = %q", root+page[0]))
		tab.Wait(fmt.Sprintf(`document.readyState === "complete" && document.querySelector(%q)`, page[1]))
		tab.Do(chromedp.Click(".search-button"))
		searchFor(tab, "hello")
		if Eval[bool](tab, `document.querySelector("[onerror], body script") !== null`) {
			t.Errorf("%.40s has an author's markup", page[0])
		}
		if wide := Eval[string](tab, `(document.documentElement.scrollWidth > 390 || document.querySelector(".search [role=listbox]").scrollWidth > 390) &&
			[...document.querySelectorAll("body *")].find((e) => e.checkVisibility() && e.getBoundingClientRect().right > 391)?.outerHTML.slice(0, 80) || ""`); wide != "" {
			t.Errorf("%.40s is too wide at %s", page[0], wide)
		}
	}
}
