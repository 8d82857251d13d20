package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mcpdoc/site"
)

func TestTheIDTableLeadsIntoAVersion(t *testing.T) {
	game := hostHistories(t)
	tab := Open(t, game+"/ids/?version=1.3")
	tab.Wait(`document.querySelector("td.chosen")`)
	tab.Do(chromedp.Click("#clientbound-move th a"))
	waitForPath(tab, "/game/3/clientbound/move/")
	tab.Go(game + "/ids/")
	tab.Wait(`document.querySelector("output").value`)
	tab.Do(chromedp.Click("#clientbound-move td:last-child"))
	waitForPath(tab, "/game/1/clientbound/move/")
}

func TestSwitchingVersionKeepsTheAnchorOrSaysWhyNot(t *testing.T) {
	game := hostHistories(t)
	tab := Open(t, game+"/4/clientbound/move/#field-speed")
	tab.Do(chromedp.Click(".picker summary"), chromedp.Click(`.picker a[href*="/2/"]`))
	waitForPath(tab, "/game/2/clientbound/move/#field-speed")

	tab.Go(game + "/4/clientbound/late/")
	tab.Do(chromedp.Click(".picker summary"), chromedp.Click(`.picker .absent[href$="=1"]`))
	waitForText(tab, ".absence", "Not in 1.0 (1). It comes in 1.3 (3).")
}

func TestArrowKeysInTheRangeMakeOneEntry(t *testing.T) {
	tab := Open(t, hostHistories(t)+"/compare/?from=4&to=4")
	tab.Wait(`!document.querySelector("#verdict").hidden`)
	tab.Do(chromedp.Focus(`.range [name="from"]`), chromedp.KeyEvent(strings.Repeat(kb.ArrowDown, 3)))
	tab.Wait(`location.search === "?from=1&to=4"`)
	travel(tab, -1)
	tab.Wait(`location.search === "?from=4&to=4" && !document.querySelector("#verdict").hidden`)
}

func TestFilteringNeverDependsOnTheAddress(t *testing.T) {
	game := hostHistories(t)
	tab := Open(t, game+"/")
	for _, filter := range [][3]string{{"/ids/", `[name="q"]`, `[scope="row"]`}, {"/compare/?from=1&to=4", "#filter", ".entries > details > summary > b"}} {
		tab.Go(game + filter[0])
		tab.Wait(fmt.Sprintf(`document.querySelector(%q)`, filter[2]))
		Eval[bool](tab, `window.tries = 0, history.replaceState = () => { tries++; throw new DOMException("", "SecurityError") }, true`)
		const query = "walk, to the client, in the protocol"
		tab.Do(chromedp.SendKeys(filter[1], query))
		waitForShown(tab, filter[2], "Move")
		if tries := Eval[int](tab, `delete history.replaceState, tries`); tries >= len(query) {
			t.Errorf("%s rewrote the address %d times", filter[0], tries)
		}
		tab.Wait(fmt.Sprintf(`new URLSearchParams(location.search).get("q") === %q`, query))
	}
}

func TestCompareFindsEveryChangedFieldAndTypeOnTheWay(t *testing.T) {
	root := Host(t, Project(t, map[string]string{
		"definitions/game/protocol.toml": "versions = [{ number = 1 }, { number = 2 }]",
		"definitions/game/packets.nmp": `
Wide(1, 0) -> Client:
  (2):
    one: Bool
    two: Bool
    three: Bool
    four: Bool
    zulu: Bool
Deep(1, 1) -> Client:
  outer: Outer
Outer -> Struct:
  inner: Core
Core -> Struct:
  x: VInt
  (2) y: VInt
`}), "")
	tab := Open(t, root+"/game/compare/?from=1&to=2&q=zulu")
	waitForShown(tab, ".entries > details > summary > b", "Wide")
	retype(tab, "#filter", "core clientbound")
	waitForShown(tab, ".entries > details > summary > b", "Deep")
}

// openEntry opens a row of the compare page. A pointer could miss it, as rows get
// their true heights only once they have been scrolled into view.
func openEntry(tab *Tab, selector string) {
	summary := `document.querySelector("` + selector + ` > summary")`
	tab.Wait(summary)
	Eval[bool](tab, summary+`.scrollIntoView(), `+summary+`.click(), true`)
}

func TestCompareKeepsTheFilterAndThePlace(t *testing.T) {
	java := Serve(t, site.Bundled()) + "/java"
	const row = "#play-clientbound-spawn-entity"
	tab := Open(t, java+"/compare/?from=47&to=763&q=entity")
	tab.Wait(`document.querySelector(".entries > [hidden]")`)
	// An unload listener keeps the page out of the browser's cache, which would hide the fault.
	Eval[bool](tab, `window.stayed = true, addEventListener("unload", () => {}), true`)
	openEntry(tab, row)
	tab.Wait(`document.querySelector("` + row + ` .permalink")`)
	Eval[bool](tab, `document.querySelector("`+row+` .permalink").click(), true`)
	tab.Wait(`window.stayed && document.querySelector("tr:target") && location.search.endsWith("q=entity")`)

	y := Eval[float64](tab, `scrollBy(0, -150), scrollY`)
	Eval[bool](tab, `document.querySelector("`+row+` .entry-links a").click(), true`)
	tab.Wait(`document.querySelector(".timeline")`)
	travel(tab, -1)
	tab.Wait(fmt.Sprintf(`document.querySelector("%s[open] table") && document.querySelector("#filter").value === "entity" && Math.abs(scrollY - %f) < 2`, row, y))

	// A link that is pasted into the open tab changes only the anchor. The filter hides this one.
	Eval[bool](tab, `location.hash = "play-clientbound-respawn--difficulty", true`)
	tab.Wait(`document.querySelector("#play-clientbound-respawn--difficulty:target")?.checkVisibility()`)
}

func TestALongTypeHasAFilter(t *testing.T) {
	var members strings.Builder
	for i := range 30 {
		fmt.Fprintf(&members, "  Member%c%c:\n    first%d: VInt\n    second%d: Bool\n", 'A'+i/6, 'a'+i%6, i, i)
	}
	tab := Open(t, Host(t, Project(t, map[string]string{"definitions/game/a.nmp": "Use(1, 0) -> Client:\n  it: Long\nLong -> Enum[VInt]:\n" + members.String()}), "")+"/game/1/types/long/")
	tab.Wait(`performance.getEntriesByType("resource").some((file) => file.name.includes("field-filter.js"))`)
	const names = ".fields tbody th a"
	retype(tab, ".list-filter input", "minecraft:member_ab")
	waitForShown(tab, names, "MemberAb", "first1", "second1")
	retype(tab, ".list-filter input", "second29")
	waitForShown(tab, names, "MemberEf", "second29")
	retype(tab, ".list-filter input", "0x10")
	waitForShown(tab, names, "MemberCe", "first16", "second16")
}
