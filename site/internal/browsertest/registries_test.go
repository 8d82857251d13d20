package browsertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render/urls"
	"mcpdoc/site"
)

func TestARegistryFiltersAndOpensEntries(t *testing.T) {
	root := Host(t, Project(t, blocksFiles), "/docs")
	tab := Open(t, root+"/mod/3/registries/block_state/?q=500")
	waitForPart(tab, ".entry-rows tbody", "500crop[age=491]")
	retype(tab, ".entry-filter input", "mod:oak_log[wet=false")
	waitForPart(tab, ".entry-filter", "3 matches")
	tab.Do(chromedp.KeyEvent(kb.Enter))
	waitForPart(tab, ".entry-card[open]", "4 in protocol 3")
	waitForPart(tab, ".entry-card tbody", "23–5as trunk, with other properties")
	tab.Do(chromedp.KeyEvent(kb.Escape))
	tab.Wait(`!location.search.includes("entry")`)

	retype(tab, ".entry-filter input", "crop")
	waitForPart(tab, ".entry-filter", "1000 matches")
	tab.Wait(`document.querySelectorAll(".entry-rows tbody tr").length < 100`)
	tab.Wait(`scrollTo(0, 1e6), document.querySelectorAll(".entry-rows tbody tr").length > 100`)

	tab.Go(root + "/mod/1/registries/block/?entry=dirt")
	waitForPart(tab, ".entry-card[open]", "It is not in protocol 1.")
}

func TestARegistryTakesTheWordsOfTheSearch(t *testing.T) {
	tab := Open(t, Host(t, Project(t, blocksFiles), "/docs")+"/mod/3/registries/block_state/?q=air")
	waitForPart(tab, ".entry-filter", "1 match")
	for _, c := range []struct{ query, status, first string }{
		{"OakLog", "6 matches", "3oak_log[axis=x,wet=true]"},
		{"Blocks.STONE", "1 match", "2stone"},
		{"Block{mod:oak_log}[axis=z, wet=false]", "1 match", "8oak_log[axis=z,wet=false]"},
		{"oak lgo", "6 matches", "3oak_log[axis=x,wet=true]"},
		{"log false", "3 matches", "4oak_log[axis=x,wet=false]"},
		{"wet = true", "3 matches", "3oak_log[axis=x,wet=true]"},
		{"block state id 0x10", "1 match", "16crop[age=7]"},
		{"3 protocol=1", "1 match in protocol 1", "3trunk[axis=y]"},
		{"[12:00] Unknown block 'mod:dirt' in chunk", "1 match", "1dirt"},
		{"stone 1.99", "No matches. The protocol has no version 1.99", ""},
	} {
		insert(tab, ".entry-filter input", c.query)
		status := Eval[string](tab, `document.querySelector("#entries [role=status]").textContent`)
		first := Eval[string](tab, `document.querySelector(".entry-rows tbody").firstChild?.textContent ?? ""`)
		if !strings.HasPrefix(status, c.status) || !strings.HasPrefix(first, c.first) {
			t.Errorf("%q gives %q and %q, want %q and %q", c.query, status, first, c.status, c.first)
		}
	}
}

func TestRegistriesAreComparedInAnyTwoVersions(t *testing.T) {
	root := Host(t, Project(t, blocksFiles), "/docs")
	tab := Open(t, root+"/mod/compare/?from=3&to=1")
	waitForPart(tab, "#registries-block", "removes 1, renames 1, renumbers 3")
	openEntry(tab, "#registries-block")
	waitForPart(tab, "#registries-block tbody", "−1dirt#21stone~32trunkrenamed from oak_log#43crop")

	tab.Go(root + "/mod/registries/block_state/?from=2&to=3")
	waitForPart(tab, "#compared tbody", "~3–53–8oak_logrenamed from trunk; gains wet")
}

// The script spells a run from its place in two tables, which must give what Go says.
func TestDrawnRunsAgreeWithDiff(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	from, to := p.Latest(), p.Versions[5]
	e := new(diff.Differ).Registry(p.Registries.Find("block_state"), from, to)
	var want []string
	for run := range e.Runs() {
		want = append(want, diff.IDRange(run.From)+"|"+diff.IDRange(run.To)+"|"+e.Names(run)+strings.Join(e.Remarks(run, false), "; "))
	}
	tab := Open(t, Serve(t, site.Bundled())+"/java/registries/block_state/"+urls.RangeQuery(from, to))
	tab.Wait(`document.querySelector("#compared table")`)
	got := Eval[[]string](tab, `[...document.querySelectorAll("#compared tbody tr")].map((row) => [...row.cells].slice(1).map((cell) => cell.textContent).join("|"))`)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSearchFindsEntriesOfRegistries(t *testing.T) {
	root := Host(t, Project(t, blocksFiles), "/docs")
	tab := Open(t, root+"/mod/3/")
	tab.Do(chromedp.Click(".search-button"))
	for query, want := range map[string]string{
		"mod:oak_log":       "/docs/mod/3/registries/block/?entry=oak_log",
		"oak lgo":           "/docs/mod/3/registries/block/?entry=oak_log",
		"trunk":             "/docs/mod/2/registries/block/?entry=trunk",
		"block state 432 2": "/docs/mod/2/registries/block_state/?entry=crop%5Bage%3D426%5D",
		"block 2":           "/docs/mod/3/registries/block/?entry=stone",
		"biome":             "/docs/mod/3/registries/biome/",
	} {
		retype(tab, ".search input", query)
		tab.Wait(`document.querySelector(".search .result")?.getAttribute("href") === "` + want + `"`)
	}
}
