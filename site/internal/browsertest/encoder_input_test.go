package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// shortcut presses a letter with Control.
func shortcut(tab *Tab, letter string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(letter, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

// pasteHere pastes wherever the focus is.
func pasteHere(tab *Tab, text string) {
	tab.t.Helper()
	Eval[bool](tab, fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	}`, text))
}

// watchClipboard has what the page copies put in window.copied.
func watchClipboard(tab *Tab) {
	tab.t.Helper()
	Eval[bool](tab, `navigator.clipboard.write = async ([item]) => { window.copied = await (await item.getType("text/plain")).text() }, true`)
}

func TestAPasteAfterTheButtonReplacesTheBytes(t *testing.T) {
	release := make(chan struct{})
	tab := Open(t, Host(t, partyProject(t), "", gzipHost(func(w http.ResponseWriter, file []byte) {
		<-release
		_, _ = w.Write(file)
	}))+partyPath)
	func() {
		defer close(release)
		tab.Do(chromedp.Click(".example button"))
		pasteHere(tab, "060100") // while it loads
	}()
	waitForValue(tab, field("n"), "1")
	shortcut(tab, "a")
	pasteHere(tab, "060200")
	waitForValue(tab, hexBox, "06 02 00")
	tab.Do(chromedp.Focus(`[name="layer"]`))
	pasteHere(tab, "060300")
	waitForValue(tab, hexBox, "06 03 00")
}

func TestHalfATypedNumberReachesNoCopyOrAddress(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=060700")
	waitForValue(tab, field("n"), "7")
	watchClipboard(tab)
	retype(tab, field("n"), "99")
	waitForHash(tab, "#hex=066300")
	tab.Do(chromedp.KeyEvent("9"))
	waitForHash(tab, "#hex=060700")
	tab.Do(chromedp.Click(`.copies [name="hex"]`))
	waitForPart(tab, ".copies", "mend or undo n first")
	tab.Do(chromedp.Click(`.copies [name="undo"]`), chromedp.Click(`.copies [name="hex"]`))
	tab.Wait(`window.copied === "060700"`)
	waitForValue(tab, field("n"), "7")
}

func TestSelectingAllTakesEveryPageOfBytes(t *testing.T) {
	packet := "060000" + strings.Repeat("ab", 395)
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex="+packet)
	waitForValue(tab, field("n"), "0")
	watchClipboard(tab)
	tab.Do(chromedp.Click(hexBox))
	shortcut(tab, "a")
	waitForPart(tab, ".hex .footer", "All 398 bytes selected")
	shortcut(tab, "c")
	tab.Wait(fmt.Sprintf("window.copied === %q", packet))
	tab.Do(chromedp.KeyEvent(kb.Delete))
	waitForHash(tab, "#hex=")
	shortcut(tab, "z")
	waitForHash(tab, "#hex="+packet)
	shortcut(tab, "a")
	tab.Do(chromedp.KeyEvent("06 01 00"))
	waitForHash(tab, "#hex=060100")
}

func TestADoubleClickRemovesOneElementAndCanBeUndone(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=060000010203")
	waitForValue(tab, field("numbers[2]"), "3")
	at := hover(tab, field("Remove numbers[0]"))
	tab.Do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	retype(tab, field("n"), "9")
	waitForValue(tab, hexBox, "06 09 00 02 03")
	shortcut(tab, "z")
	shortcut(tab, "z")
	waitForValue(tab, hexBox, "06 00 00 01 02 03")
	waitForValue(tab, field("n"), "0")
	shortcut(tab, "y")
	waitForValue(tab, hexBox, "06 00 00 02 03")
}

func TestARefusedThresholdDoesNotLockTheLayer(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=03060700&as=framed")
	waitForValue(tab, field("n"), "7")
	retype(tab, `[name="threshold"]`, "-1")
	waitForPart(tab, ".status", "threshold")
	tab.Do(chromedp.Click(`[name="layer"][value="packet"]`))
	waitForValue(tab, hexBox, "06 07 00")
	tab.Do(chromedp.Click(`[name="layer"][value="framed"]`))
	waitForValue(tab, hexBox, "03 06 07 00")
}

func TestEncoderStaysOpenAcrossASave(t *testing.T) {
	project := partyProject(t)
	tab := Open(t, Serve(t, project)+partyPath)
	tab.Do(chromedp.Click(".example button"))
	waitForValue(tab, field("size"), "2")
	Save(t, project, "definitions/demo/party.nmp", strings.ReplaceAll(partyDefinition, "size", "mass"))
	waitForValue(tab, field("mass"), "2")

	// Timers are held up, so that the address has not caught up when the page reloads.
	Eval[bool](tab, `window.setTimeout = () => 1, true`)
	retype(tab, field("mass"), "9")
	waitForValue(tab, hexBox, "05 09 "+seedOne+" 00 00 01 07")
	Save(t, project, "definitions/demo/party.nmp", partyDefinition)
	waitForValue(tab, field("size"), "9")

	Save(t, project, "definitions/demo/party.nmp", strings.Replace(partyDefinition, "  seed:", "  notInTheExample: Bool\n  seed:", 1))
	tab.Wait(liveOverlay)
	waitForValue(tab, field("size"), "9")
}

func TestTypingSeldomRewritesTheAddress(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=0502"+strings.ReplaceAll(seedOne, " ", "")+"0100000107")
	waitForValue(tab, field("size"), "2")
	Eval[bool](tab, `{
		const replace = history.replaceState.bind(history);
		window.times = [];
		history.replaceState = (...args) => { times.push(performance.now()); replace(...args) };
		true;
	}`)
	retype(tab, field("mood.Angry.value"), strings.Repeat("a", 30))
	tab.Wait(`location.hash.includes("011e61")`)
	if !Eval[bool](tab, `times.every((time, i) => i === 0 || time - times[i - 1] >= 300)`) {
		t.Errorf("Safari allows a change every 300 ms, and these came at %v", Eval[[]float64](tab, "times"))
	}
}
