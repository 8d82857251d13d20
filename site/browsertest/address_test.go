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

// travel goes back or forward in the tab's history.
func travel(tab *Tab, steps int) {
	tab.t.Helper()
	Eval[bool](tab, fmt.Sprintf("setTimeout(() => history.go(%d)), true", steps))
}

func waitForHash(tab *Tab, hash string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("location.hash === %q", hash))
}

func TestBackBringsBackBytesThatWereReplaced(t *testing.T) {
	const failing = "#hex=0501ffff"
	tab := Open(t, Serve(t, partyProject(t))+partyPath+failing)
	waitForValue(tab, field("size"), "1")
	for _, replace := range []func(){
		func() { retype(tab, field("size"), "3") },
		func() { paste(tab, `"06c800"`) },
		func() { tab.Do(chromedp.Click(`.editor [name="reset"]`)) },
	} {
		replace()
		tab.Wait(fmt.Sprintf("location.hash !== %q", failing))
		travel(tab, -1)
		waitForHash(tab, failing)
		waitForValue(tab, hexBox, "05 01 ff ff")
	}
	travel(tab, 1)
	waitForValue(tab, field("size"), "2")
}

func TestThePacketOutlastsAJumpToAnAnchor(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=06c800")
	waitForValue(tab, field("n"), "200")
	tab.Do(chromedp.Click(`#field-seed th a`))
	tab.Wait(`location.hash === "#field-seed" && history.state`)
	tab.Do(chromedp.Reload())
	waitForValue(tab, field("n"), "200")
}

func TestRefusedTextStaysAndIsNotCopiedSilently(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=0502"+strings.ReplaceAll(seedOne, " ", "")+"0103610d62000107")
	retype(tab, field("size"), "2")
	tab.Do(chromedp.Focus(field("mood.Angry.value")), chromedp.KeyEvent("!"))
	tab.Wait(`/0104(21610d62|610d6221)00/.test(location.hash)`) // the carriage return is still there

	retype(tab, hexBox, "z")
	waitForPart(tab, ".status", "is not hex")
	tab.Do(chromedp.Click(field("Parts of guests")))
	tab.Wait(`!document.querySelector('.row[data-path="guests[0]"]')`)
	waitForValue(tab, hexBox, "z")
	Eval[bool](tab, `navigator.clipboard.write = async () => {}, true`)
	tab.Do(chromedp.Click(`.copies [name="hex"]`))
	waitForPart(tab, ".copies", "without the refused text")
}

func TestAChannelTravelsInPluginMessagesWithoutJavaEdition(t *testing.T) {
	root := Host(t, Project(t, map[string]string{
		"definitions/mod/protocol.toml": `channel = "my:mod"`,
		"definitions/mod/a.nmp":         "Hello(1, 2) -> Client:\n  n: UInt8\n",
	}), "/repo")
	tab := Open(t, root+"/mod/1/clientbound/hello/#hex=0207")
	tab.Do(chromedp.Click(`[name="layer"][value="framed"]`))
	tab.Wait(`document.querySelector('select[name="java"]').value !== ""`)
	Eval[bool](tab, `{ const java = document.querySelector("select[name=java]"); java.value = "763"; java.dispatchEvent(new Event("change")) }`)
	frame := fmt.Sprintf("0a1706%x0207", "my:mod")
	waitForHash(tab, "#hex="+frame+"&as=framed&java=763")
	tab.Go(root + "/mod/workbench/#hex=" + frame)
	waitForValue(tab, field("n"), "7")
}

func TestTheCompareFilterIsInTheAddress(t *testing.T) {
	game := hostHistories(t)
	tab := Open(t, game+"/compare/?from=1&to=4")
	const onlyMove = `[...document.querySelectorAll(".entries > :not([hidden])")].map(({id}) => id).join() === "clientbound-move"`
	tab.Do(chromedp.SendKeys("#filter", "24"), chromedp.Click(`.range [name="swap"]`))
	tab.Wait(onlyMove + ` && location.search === "?from=4&to=1&q=24"`)
	tab.Go(game + "/")
	travel(tab, -1)
	tab.Wait(onlyMove + ` && document.querySelector("#filter").value === "24"`)
}

func TestASinceMarkLeadsToItsRow(t *testing.T) {
	tab := Open(t, hostHistories(t)+"/4/clientbound/move/")
	links := Eval[[]string](tab, `[...document.querySelectorAll("td.since a")].map((a) => a.href)`)
	var rows []string
	for _, link := range links {
		tab.Go(link)
		rows = append(rows, Eval[string](tab, `{ const row = document.querySelector("tr:target"); row.dataset.is + " " + row.id }`))
	}
	if want := []string{"added v4-y", "added v2-speed"}; !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
}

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
