package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mcpdoc/site"
)

const (
	partyPath       = "/demo/1/clientbound/party/"
	partyDefinition = `
Mood -> Enum[UInt8]:
  Calm
  Angry: String
Extras -> Flags[UInt8]:
  Music, Cake
Party(1, 0x05) -> Client:
  !example {"size": 2, "seed": "1", "mood": "Calm", "extras": [], "guests": [7]}
  size: UInt8
  seed: SInt64
  mood: Mood
  extras: Extras
  @ extras & Cake:
    candles: UInt8
  count: VInt
  guests: Array[count, UInt8]
Blob(1, 0x06) -> Client:
  n: UInt8
  data: NBT
  numbers: Array[UInt8]
`
	seedOne = "00 00 00 00 00 00 00 01"
	hexBox  = ".hex textarea"
)

func partyProject(t *testing.T) *site.Project {
	t.Helper()
	return Project(t, map[string]string{"definitions/demo/party.nmp": partyDefinition})
}

func field(path string) string { return fmt.Sprintf(`.form [aria-label=%q]`, path) }

func waitForValue(tab *Tab, selector, value string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("document.querySelector(%q).value === %q", selector, value))
}

func waitForPart(tab *Tab, selector, part string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", selector, part))
}

func waitForLit(tab *Tab, bytes string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf(`[...document.querySelectorAll(".mirror .lit")].map((cell) => cell.textContent).join(" ") === %q`, bytes))
}

// retype replaces the text of a box, key by key.
func retype(tab *Tab, selector, text string) {
	tab.t.Helper()
	tab.Do(chromedp.Focus(selector))
	Eval[bool](tab, "document.activeElement.select(), true")
	tab.Do(chromedp.KeyEvent(text))
}

// paste pastes the value of an expression over all the bytes.
func paste(tab *Tab, expression string) {
	tab.t.Helper()
	tab.Do(chromedp.Focus(hexBox))
	Eval[bool](tab, `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", `+expression+`);
		document.activeElement.select();
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
	}`)
}

// hover moves the pointer onto an element, and returns where that is.
func hover(tab *Tab, selector string) [2]float64 {
	tab.t.Helper()
	at := Eval[[2]float64](tab, fmt.Sprintf(`{
		const target = document.querySelector(%q);
		target.scrollIntoView({block: "nearest"});
		const {x, y, width, height} = target.getBoundingClientRect();
		[x + width / 2, y + height / 2];
	}`, selector))
	tab.Do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
	return at
}

func TestEncoderLoadsWhenTheReaderNearsIt(t *testing.T) {
	var requests atomic.Int32
	count := gzipHost(func(w http.ResponseWriter, file []byte) {
		requests.Add(1)
		_, _ = w.Write(file)
	})
	long := strings.Replace(partyDefinition, "Party(", strings.Repeat("## A paragraph.\n##\n", 60)+"Party(", 1)
	tab := Open(t, Host(t, Project(t, map[string]string{"definitions/demo/party.nmp": long}), "/repo", count)+partyPath)
	const loaded = `performance.getEntriesByType("resource").some(({name}) => name.includes("/encoder/"))`
	if Eval[bool](tab, `new Promise((resolve) => setTimeout(() => resolve(`+loaded+`), 200))`) {
		t.Error("the encoder was loaded while its example was far away")
	}
	hover(tab, `tr[data-path="seed"]`)
	waitForText(tab, ".strip .lit", seedOne)
	for deadline := time.Now().Add(patience); requests.Load() < 2; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the wasm and the schema were not asked for before the click")
		}
	}
	tab.Do(chromedp.Click(`tr[data-path="seed"]`))
	tab.Wait(`document.activeElement.ariaLabel === "seed"`)
	waitForValue(tab, hexBox, "05 02 "+seedOne+" 00 00 01 07")
}

func TestEncoderByKeyboard(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath)
	tab.Do(chromedp.Focus(".example button"), chromedp.KeyEvent(kb.Enter))
	tab.Wait(`document.activeElement.ariaLabel === "Bytes, in hex"`)
	retype(tab, field("size"), "256")
	waitForPart(tab, `[data-path="size"] .error`, "255")
	tab.Do(chromedp.KeyEvent(kb.Backspace + kb.Tab + "9007199254740993" + kb.Tab + kb.ArrowDown))
	tab.Wait(`document.querySelector('[data-path="mood.Angry.value"]') && !document.querySelector(".error")`)
	tab.Do(chromedp.KeyEvent(kb.Tab + "hi" + kb.Tab + kb.Tab + " "))
	waitForValue(tab, field("candles"), "0")
	tab.Do(chromedp.KeyEvent(kb.Tab + "3" + kb.Tab + kb.Tab + kb.Tab + kb.Enter))
	waitForValue(tab, field("count"), "2")
	tab.Do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	const bytes = "05 19 00 20 00 00 00 00 00 01 01 02 68 69 02 03 01 00"
	waitForValue(tab, hexBox, bytes)

	tab.Wait(fmt.Sprintf("location.hash === %q", "#hex="+strings.ReplaceAll(bytes, " ", "")))
	tab.Do(chromedp.Reload())
	waitForValue(tab, field("seed"), "9007199254740993")
	tab.Do(chromedp.Focus(field("Remove guests[0]")), chromedp.KeyEvent(kb.Enter))
	tab.Wait(`document.activeElement.ariaLabel === "Add to guests"`)
	tab.Do(chromedp.Click(`.editor [name="reset"]`))
	tab.Wait(`location.hash === ""`)
	waitForValue(tab, field("size"), "2")
}

func TestEncoderLinksBytesAndFields(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=050200000000000000010000010a")
	waitForValue(tab, field("guests[0]"), "10")
	hover(tab, `.row[data-path="seed"] label`)
	waitForLit(tab, seedOne)
	hover(tab, ".mirror :nth-last-child(1 of [data-offset])")
	waitForText(tab, ".row.lit label", "[0]")
	tab.Do(chromedp.Focus(field("size")))
	waitForLit(tab, "02")

	retype(tab, hexBox, "05 09 "+seedOne+" 01 7f 61")
	waitForValue(tab, field("size"), "9")
	waitForPart(tab, ".row.unread .error", "127 bytes")
	waitForText(tab, ".row.unread label", "mood.Angry.value")
	tab.Do(chromedp.KeyEvent("z"))
	waitForPart(tab, ".status", "is not hex")

	paste(tab, `"[5, -1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]"`)
	waitForValue(tab, hexBox, "05 ff "+seedOne+" 00 00 00")
	waitForText(tab, ".status", "")
	tab.Do(chromedp.Click(`[name="layer"][value="framed"]`), chromedp.SendKeys(`[name="threshold"]`, "0"))
	waitForPart(tab, `[data-path="$zlib data"] code`, "78 9c")
	waitForValue(tab, field("size"), "255")
}

func TestEncoderCopies(t *testing.T) {
	url := Serve(t, partyProject(t)) + partyPath + "#hex=06c800"
	tab := Open(t, url)
	waitForValue(tab, field("n"), "200")
	watchClipboard(tab)
	for format, text := range map[string]string{"java": "new byte[] {0x06, (byte) 0xc8, 0x00}", "link": url} {
		tab.Do(chromedp.Click(`.copies [name="` + format + `"]`))
		tab.Wait(fmt.Sprintf("window.copied === %q", text))
	}
	Eval[bool](tab, `navigator.clipboard.write = () => Promise.reject(new Error("denied")), true`)
	tab.Do(chromedp.Click(`.copies [name="hex"]`))
	waitForValue(tab, ".by-hand:focus", "06c800")
}

func TestEncoderShowsMarkupAsText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	tab := Open(t, Serve(t, partyProject(t))+partyPath+fmt.Sprintf("#hex=05020000000000000001%02x%02x%x0000", 1, len(markup), markup))
	waitForValue(tab, field("mood.Angry.value"), markup)
	tab.Do(chromedp.Click(field("Parts of mood")))
	paste(tab, fmt.Sprintf("%q", markup))
	waitForPart(tab, ".status", "<img")
	Eval[string](tab, `location.hash = "#hex=</script>"`)
	waitForPart(tab, ".status", "Cannot open the link")
	if Eval[bool](tab, `document.querySelector(".editor :is(img, script)") !== null`) {
		t.Error("the text became markup")
	}
}

func TestEncoderTakesHugeAndDeepPackets(t *testing.T) {
	tab := Open(t, Serve(t, partyProject(t))+partyPath+"#hex=060000")
	waitForValue(tab, field("n"), "0")
	paste(tab, `"060000" + "ab".repeat(2 << 20)`)
	waitForPart(tab, `[data-path="numbers"]`, "2097152 elements")
	waitForPart(tab, ".status:not([role])", "256 KiB")
	tab.Do(chromedp.Click(`[aria-label="Later bytes"]`), chromedp.WaitVisible(`.mirror [data-offset="256"]`), chromedp.Click(".letters"))
	waitForValue(tab, `[data-path^="numbers[3"] input`, "171")
	if size := Eval[int](tab, `document.querySelectorAll(".editor *").length`); size > 2000 {
		t.Errorf("the encoder has %d elements", size)
	}

	paste(tab, `"06010a" + "0a0000".repeat(1000) + "00".repeat(1001)`)
	waitForValue(tab, field("n"), "1")
	retype(tab, field("n"), "2")
	tab.Wait(`location.hash.startsWith("#hex=06020a0a0000")`)
	paste(tab, `"06010a" + "0a0000".repeat(10000)`)
	waitForPart(tab, ".status", "deeper than the limit")
}

func TestEncoderFollowsASavedDefinition(t *testing.T) {
	project := partyProject(t)
	tab := Open(t, Serve(t, project)+partyPath+"#hex=05ff00000000000000010000010a")
	waitForValue(tab, field("size"), "255")
	Save(t, project, "definitions/demo/party.nmp", strings.NewReplacer("size: UInt8", "mass: SInt8", `"size"`, `"mass"`).Replace(partyDefinition))
	waitForValue(tab, field("mass"), "-1")
}

func TestWorkbenchKeepsWhatIsTypedWhileItLoads(t *testing.T) {
	typed := make(chan struct{})
	tab := Open(t, Host(t, partyProject(t), "", gzipHost(func(w http.ResponseWriter, file []byte) {
		<-typed
		_, _ = w.Write(file)
	}))+"/demo/workbench/")
	func() {
		defer close(typed)
		retype(tab, hexBox, "06 c8 00")
	}()
	waitForValue(tab, field("n"), "200")
	waitForValue(tab, hexBox, "06 c8 00")
}

func TestWorkbench(t *testing.T) {
	url := Serve(t, site.Bundled())
	tab := Open(t, url+"/java/workbench/")
	paste(tab, `"<Buffer 23 00 00 00 00 00 00 00 c8>"`)
	tab.Wait(`document.querySelectorAll(".candidates button").length > 1`)
	Eval[bool](tab, `{
		const scope = document.querySelector("form.scope");
		scope.version.value = "763";
		scope.receiver.value = "client";
		scope.dispatchEvent(new Event("change"));
	}`)
	waitForText(tab, ".caption a", "Keep Alive")
	tab.Do(chromedp.Click(".candidates button"))
	tab.Wait(`location.hash === "#hex=2300000000000000c8&version=763&state=play&to=client"`)
	tab.Do(chromedp.Reload())
	waitForValue(tab, `[name="state"]`, "play")
	waitForValue(tab, ".form input", "200")

	tab.Go(url + "/openboatutils/workbench/#hex=00013fa00000")
	tab.Do(chromedp.Click(`[name="layer"][value="plugin"]`))
	tab.Wait(`document.querySelector('select[name="java"]').value !== ""`)
	Eval[bool](tab, `{ const java = document.querySelector("select[name=java]"); java.value = "763"; java.dispatchEvent(new Event("change")) }`)
	tab.Wait(fmt.Sprintf(`location.hash.startsWith("#hex=1716%x00013fa00000&")`, "openboatutils:settings"))
}
