package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"mcpdoc/site/testenv"
)

func TestEncoderIsAccessibleAndFitsAPhone(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(testenv.NodeModules(t, testenv.Axe), "axe-core", "axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	// An enum with a body, flags, a list, and then a byte too many.
	const link = "#hex=05020000000000000001010161020301077f"
	url := Serve(t, partyProject(t))
	for page, scheme := range map[string]string{partyPath: "light", "/demo/workbench/": "dark"} {
		tab := Open(t, url+page+link, chromedp.EmulateViewport(390, 800), colorScheme(scheme))
		waitForPart(tab, ".row.unread", "left over")
		Eval[bool](tab, string(axe)+";true")
		for _, fault := range Eval[[]string](tab, `axe.run("main").then(({violations}) => violations.map((v) => v.id + ": " + v.nodes[0].html))`) {
			t.Errorf("%s: %s", page, fault)
		}
		tab.Wait(`document.documentElement.scrollWidth <= 390`)
	}
}
