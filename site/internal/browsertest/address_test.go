package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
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
	waitForPart(tab, ".status", "seed at offset 2")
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

func TestRefusedTextStaysAndIsNotCopied(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=0502"+strings.ReplaceAll(seedOne, " ", "")+"0103610d62000107")
	retype(tab, field("size"), "2")
	tab.Do(chromedp.Focus(field("mood.Angry.value")), chromedp.KeyEvent("!"))
	tab.Wait(`/0104(21610d62|610d6221)00/.test(location.hash)`) // the carriage return is still there

	retype(tab, hexBox, "z"+kb.Tab)
	waitForPart(tab, ".status", "is not hex")
	tab.Do(chromedp.Click(field("Parts of guests")))
	tab.Wait(`!document.querySelector('.row[data-path="guests[0]"]')`)
	waitForValue(tab, hexBox, "z")
	Eval[bool](tab, `navigator.clipboard.write = async () => {}, true`)
	tab.Do(chromedp.Click(`.copies [name="hex"]`))
	waitForPart(tab, ".copies", "Cannot copy: mend or undo")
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
