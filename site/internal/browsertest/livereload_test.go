package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

const (
	liveFile    = "definitions/demo/ping.nmp"
	livePage    = "/demo/1/clientbound/ping/"
	liveOverlay = `document.querySelector("#live-overlay[open]")`
)

// liveDefinition gives a page that is long enough to scroll.
func liveDefinition(description string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "## %s\nPing(1, 0x00) -> Client:\n", description)
	for i := range 60 {
		fmt.Fprintf(&text, "  field%d: Bool\n", i)
	}
	return text.String()
}

func mainSays(text string) string {
	return fmt.Sprintf(`document.readyState === "complete" && document.querySelector("main").textContent.includes(%q)`, text)
}

func TestSaveReloadsAndKeepsTheScrollPosition(t *testing.T) {
	project := Project(t, map[string]string{liveFile: liveDefinition("Save 0.")})
	tab := Open(t, Serve(t, project)+livePage+"#main")
	Eval[any](tab, `scrollTo({top: 700, behavior: "instant"})`)
	tab.Wait(`scrollY === 700`)
	for _, text := range []string{"Save 1.", "Save 2."} {
		Save(t, project, liveFile, liveDefinition(text))
		tab.Wait(mainSays(text) + ` && scrollY === 700`)
	}
}

func TestErrorOverlayComesAndGoes(t *testing.T) {
	const hostile = `  é😀: <img src=x onerror="window.ran = true"></script>`
	project := Project(t, map[string]string{liveFile: liveDefinition("Broken.") + "  late: VIntt\n"})
	tab := Open(t, Serve(t, project)+livePage)
	tab.Allow("503")
	tab.Wait(liveOverlay + `.querySelector("mark").textContent === "VIntt"`)
	if text := Eval[string](tab, liveOverlay+".textContent"); !strings.Contains(text, liveFile+":63:9") || !strings.Contains(text, "did you mean VInt?") {
		t.Errorf("the overlay says %q", text)
	}

	Save(t, project, liveFile, liveDefinition("Good."))
	tab.Wait(mainSays("Good.") + " && !" + liveOverlay)

	Save(t, project, liveFile, liveDefinition("Broken again.")+hostile)
	tab.Wait(fmt.Sprintf(`%s.querySelector("pre").textContent === %q && %s`, liveOverlay, hostile, mainSays("Good.")))
	if Eval[bool](tab, liveOverlay+`.querySelector("img") !== null`) {
		t.Error("a source line became markup")
	}
	tab.Do(chromedp.Click("#live-overlay button"))
	tab.Wait("!" + liveOverlay)

	Save(t, project, liveFile, liveDefinition("Broken again.")+"  late: Nope\n")
	tab.Wait(liveOverlay)
	Save(t, project, liveFile, liveDefinition("Mended."))
	tab.Wait(mainSays("Mended.") + " && !" + liveOverlay)
}

func TestLiveReloadReachesMoreTabsThanAHostHasConnections(t *testing.T) {
	project := Project(t, map[string]string{liveFile: liveDefinition("Before.")})
	url := Serve(t, project)
	var tabs []*Tab
	for range 8 {
		tabs = append(tabs, Open(t, url+livePage))
	}
	Save(t, project, liveFile, liveDefinition("After."))
	for _, tab := range tabs {
		tab.Wait(mainSays("After."))
	}
}
