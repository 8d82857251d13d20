package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mcpdoc/site"
)

func choose(tab *Tab, selector, value string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("document.querySelector(%q)", selector))
	Eval[bool](tab, fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change", {bubbles: true}))`, selector, value))
}

func TestBedrockEdition(t *testing.T) {
	root := Serve(t, site.Bundled())

	t.Run("a search stays in the reader's edition", func(t *testing.T) {
		for page, edition := range map[string]string{"/": "/java/", "/java/763/": "/java/", "/bedrock/joining/": "/bedrock/"} {
			tab := Open(t, root+page)
			tab.Do(chromedp.KeyEvent("/"))
			for query, want := range map[string]string{
				"766": edition + "766/", "1.21.2": edition, "0x46": edition, "disconnect": edition, "respawn 776": edition + "776/",
				"766 to 776": edition + "compare/", "disconect": edition, "player": edition,
				"1.21.50": "/bedrock/766/", "bedrock 766": "/bedrock/766/", "set score 1.26.44": "/bedrock/1.26.44/game/", "1.20.4": "/java/765/",
			} {
				if got := searchFor(tab, query); len(got) == 0 || !strings.HasPrefix(got[0], want) {
					t.Errorf("on %s, %q finds %q, want %s first", page, query, got, want)
				}
			}
		}
	})

	t.Run("so do the guesses for a missing page", func(t *testing.T) {
		tab := Open(t, root+"/")
		tab.Allow("404")
		for page, edition := range map[string]string{"/respawn/": "/java/", "/java/766/respaw/": "/java/766/", "/bedrock/766/respaw/": "/bedrock/766/"} {
			tab.Go(root + page)
			tab.Wait(fmt.Sprintf(`document.querySelector("#suggestions a")?.pathname.startsWith(%q)`, edition))
		}
	})

	t.Run("a revision is a version of its own", func(t *testing.T) {
		const setScore = "game/clientbound/set-score/"
		tab := Open(t, root+"/bedrock/2168/"+setScore)
		tab.Do(chromedp.Click(".picker summary"))
		tab.Wait(`document.querySelectorAll(".picker a").length > 30`)
		tab.Do(chromedp.Click(`.picker a[href="/bedrock/1.26.44/` + setScore + `"]`))
		tab.Wait(`document.querySelector('.sidebar a[href="/bedrock/1.26.44/game/clientbound/text/"]')`)
		tab.Go(root + "/bedrock/compare/?from=2168&to=1.26.44")
		tab.Wait(`document.querySelector("select[name=to]").value === "1.26.44"`)
		tab.Wait(`[...document.querySelectorAll("summary")].some((row) => row.checkVisibility() && row.textContent.includes("Set Score"))`)
	})

	t.Run("the workbench edits one packet of a deflated batch", func(t *testing.T) {
		tab := Open(t, root+"/bedrock/workbench/")
		tab.Wait(`document.querySelector("` + hexBox + `")`)
		paste(tab, `"fe006365626060606072e30200"`)
		choose(tab, "select[name=packet]", "2")
		tab.Wait(fmt.Sprintf("document.querySelector(%q)", field("radius")))
		retype(tab, field("radius"), "6")
		choose(tab, "select[name=compression]", "snappy")
		waitForValue(tab, hexBox, "fe 01 09 20 05 02 00 00 00 00 02 46 0c")
	})
}
