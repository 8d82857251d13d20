package browsertest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site"
)

// hostHistories builds a small project under a base path, and returns the address of its protocol.
func hostHistories(t *testing.T) string {
	return Host(t, Project(t, map[string]string{
		"definitions/game/protocol.toml": `title = "Game"
versions = [
  { number = 1, names = ["1.0"] }, { number = 2, names = ["1.1", "1.2"] },
  { number = 3, names = ["1.3"] }, { number = 4, names = ["1.10"] },
]`,
		"definitions/game/packets.nmp": `
Move(1, 0x00 -> 3, 0x18) -> Client:
  !alias walk
  at: Spot
  (2) !note Gains a speed.
  (2) speed: VInt
Detour(1, 0x01) -> Client:
  (2..<3) once: Bool
Late(3, 0x02) -> Client: None
Spot -> Struct:
  x: VInt
  (4) y: VInt
`}), "/repo") + "/game"
}

func waitForText(tab *Tab, selector, text string) {
	tab.Wait(fmt.Sprintf("document.querySelector(%q).textContent === %q", selector, text))
}

func TestHistoryVerdicts(t *testing.T) {
	url := hostHistories(t) + "/clientbound/"
	tab := Open(t, url+"move/")
	for query, want := range map[string]string{
		"move/?from=1.0&to=1.3":  "The layout changes. The ID changes: 0x00 → 0x18.",
		"move/?from=latest&to=3": "The layout changes only through a shared type. The ID is 0x18 in both.",
		"move/?to=1.3":           "The layout is the same in 1.1–1.2 (2) and 1.3 (3). The ID changes: 0x00 → 0x18.",
		"move/?from=1.1&to=1.2":  "Both ends are 1.1–1.2 (2), so there is nothing to compare.",
		"move/?from=1&to=<b>9":   "Game has no version “<b>9”. Pick one from the lists.",
		"detour/?from=1":         "The layout is the same in 1.0 (1) and 1.10 (4), though it differs in between. The ID is 0x01 in both.",
		"late/?from=1&to=2":      "Late is in neither 1.0 (1) nor 1.1–1.2 (2).",
		"late/?from=1&to=1.10":   "Late is not in 1.0 (1). It is in 1.10 (4), with the ID 0x02.",
		"late/?from=3&to=1":      "Late is not in 1.0 (1). It is in 1.3 (3), with the ID 0x02.",
	} {
		tab.Go(url + query)
		waitForText(tab, "#comparison > p", want)
	}
}

func TestHistoryPicksAndShares(t *testing.T) {
	url := hostHistories(t) + "/clientbound/move/"
	tab := Open(t, url)
	tab.Do(chromedp.Click(`.timeline a[href="#v4"]`))
	tab.Wait(`location.search === "?from=3&to=4"`)
	tab.Do(chromedp.Click(`.timeline a[href="#v1"]`))
	tab.Wait(`location.search === "?from=1&to=4" && document.querySelector("#change-speed").dataset.is === "added"`)
	waitForText(tab, "#comparison .change-note p", "Gains a speed.")

	// The shared type opens in place, and its change has a link of its own.
	tab.Do(chromedp.Click("#change-Spot--y .permalink"))
	Eval[bool](tab, `(navigator.clipboard.writeText = async (text) => { window.copied = text }, true)`)
	tab.Do(chromedp.Click(`.range [name="copy"]`))
	waitForText(tab, ".range output", "Copied")
	link := Eval[string](tab, "window.copied")
	if link != url+"?from=1&to=4#change-Spot--y" {
		t.Errorf("copied %s", link)
	}
	Open(t, link).Wait(`document.querySelector(":target").id === "change-Spot--y"`)
}

func TestHistorySwapsAndGoesBack(t *testing.T) {
	tab := Open(t, hostHistories(t)+"/clientbound/move/?from=1&to=2")
	tab.Do(chromedp.Click(`.range [name="swap"]`))
	tab.Wait(`location.search === "?from=2&to=1" && document.querySelector("#change-speed").dataset.is === "removed"`)
	Eval[bool](tab, "(history.back(), true)")
	tab.Wait(`document.querySelector("#change-speed").dataset.is === "added" && document.querySelector(".range").elements.to.value === "2"`)
}

func TestIDTableFilters(t *testing.T) {
	url := hostHistories(t) + "/ids/"
	tab := Open(t, url)
	shown := `[...document.querySelectorAll("tr[id]:not([hidden])")].map((row) => row.id).join() === `
	tab.Do(chromedp.SendKeys(`[name="q"]`, "WALK"), chromedp.Click(`[name="decimal"]`))
	tab.Wait(shown + `"clientbound-move" && location.search === "?q=WALK&decimal=on"`)
	waitForText(tab, "#clientbound-move td", "24")
	for query, want := range map[string]string{"q=24": "clientbound-move", "q=0x18&version=1.2": "", "version=1": "clientbound-detour,clientbound-move"} {
		tab.Go(url + "?" + query)
		tab.Wait(shown + strconv.Quote(want))
	}
}

func TestCompareShowsNotes(t *testing.T) {
	url := Serve(t, site.Bundled()) + "/java/compare/"
	tab := Open(t, url+"?from=774&to=775&q=chunk+data")
	const row = `document.querySelector("#play-clientbound-chunk-data:not([hidden])")`
	tab.Wait(row + `.querySelector(".gists").innerText.match(/^Note Each section.*two bytes/)`)
	tab.Go(url + "?from=775&to=774#play-clientbound-chunk-data")
	tab.Wait(row + `.querySelector(".gists").textContent.startsWith("Undoes Each section")`)
	tab.Wait(row + `.querySelector(".change-note").innerText.startsWith("Undoes 26.1")`)
}

func TestCompareFiltersByAlias(t *testing.T) {
	Open(t, hostHistories(t)+"/compare/?from=1&to=4&q=walk").
		Wait(`[...document.querySelectorAll(".entries > .entry:not([hidden])")].map((entry) => entry.id).join() === "clientbound-move"`)
}

// The build draws a step's table whole, and a pair's from numbered rows.
func TestPairsHaveTheRowsOfTheirSteps(t *testing.T) {
	url := Serve(t, site.Bundled()) + "/java/"
	tab := Open(t, url)
	const rows = `[...document.querySelectorAll(%q)].map((row) => [...row.cells].slice(0, 3).map((cell) => cell.textContent).join("|"))`
	for _, page := range []string{"play/clientbound/join-game/?to=766", "types/particle/?to=765", "types/item-component/?to=770"} {
		tab.Go(url + page)
		tab.Wait(`document.querySelector("#comparison > table")`)
		got := Eval[[]string](tab, fmt.Sprintf(rows, "#comparison > table > tbody > tr"))
		want := Eval[[]string](tab, fmt.Sprintf(rows, "#v"+page[len(page)-3:]+" tbody > tr"))
		if len(want) < 10 || !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", page, got, want)
		}
	}
}

func TestTooManyLayoutsToPair(t *testing.T) {
	text := "P(10, 0) -> Client:\n"
	for v := 1; v <= 70; v++ {
		text += fmt.Sprintf("  (%d0) a: Bytes[%d]\n", v, v)
	}
	// Without a list of versions, a number in between selects the one before it.
	tab := Open(t, Serve(t, Project(t, map[string]string{"definitions/game/p.nmp": text}))+"/game/compare/?from=15&to=700#clientbound-p")
	tab.Wait(`document.querySelector("#changed-packets .verdict").textContent.includes("too many layouts") && document.title.startsWith("10 → 700")`)
}

// TestCompareAgreesWithDiff holds what the browser picks to what Go computes for the diff command.
func TestCompareAgreesWithDiff(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	url := Serve(t, site.Bundled()) + "/java/compare/"
	tab := Open(t, url)
	for _, ends := range [][2]string{{"1.20.4", "1.21.5"}, {"latest", "47"}, {"754", "756"}, {"764", "763"}, {"773", "775"}} {
		from, _ := p.FindVersion(ends[0])
		to, _ := p.FindVersion(ends[1])
		var want []string
		groups := new(diff.Differ).Protocol(p, from, to).Groups()
		for _, group := range groups {
			for _, e := range group.Entries {
				var ids []string
				for _, id := range slices.Compact([]int{e.FromID, e.ToID}) {
					if id != diff.NoID {
						ids = append(ids, model.Hex(int64(id)))
					}
				}
				want = append(want, strings.Join([]string{e.Status.String(), strings.ReplaceAll(e.Path(), "/", "-"), strings.Join(ids, " → "), e.Summary()}, "|"))
			}
		}
		for _, e := range new(diff.Differ).Registries(p, from, to) {
			want = append(want, "changed|registries-"+e.Registry.Name+"||"+e.Summary())
		}
		tab.Go(url + "?from=" + ends[0] + "&to=" + ends[1])
		tab.Wait(`!document.querySelector("#comparison").hidden`)
		got := Eval[[]string](tab, `[...document.querySelectorAll(".entries > .entry")].map((entry) => [
			entry.closest(".group").dataset.is, entry.id, entry.querySelector("summary code")?.textContent, entry.querySelector("span").textContent,
		].join("|"))`)
		if !slices.Equal(got, want) {
			t.Fatalf("%v:\n got %q\nwant %q", ends, got, want)
		}

		tab.Do(chromedp.Click("#changed-packets button"))
		for _, e := range groups[0].Entries {
			selector := "#" + strings.ReplaceAll(e.Path(), "/", "-") + " > div > table"
			tab.Wait(fmt.Sprintf("document.querySelector(%q)", selector))
			got := Eval[[]string](tab, fmt.Sprintf("[...document.querySelectorAll(%q)].map((row) => row.dataset.change)", selector+" [data-change]"))
			var want []string
			for _, row := range e.Rows() {
				if row.Differs() {
					want = append(want, row.Line().Key)
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%v %s: got %q, want %q", ends, e.Path(), got, want)
			}
		}
	}
}
