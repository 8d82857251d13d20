package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheEncoderFollowsTheChosenGame(t *testing.T) {
	url := Host(t, Project(t, map[string]string{
		"definitions/mod/protocol.toml": `runs_on = "1.13.2..1.20.1"`,
		"definitions/mod/packets.nmp": `Mark(1, "mod:mark" -> 2, "mod:flag") -> Client:
  !example {"at": {"x": 1, "y": 2, "z": 3}}
  at: Position

Clear(1, "mod:clear") -> Client: None
`,
	}), "/docs")
	inPluginMessage := func(tab *Tab, want string) {
		tab.Do(chromedp.Click(".example .bar button"), chromedp.Click(`[name="layer"][value="plugin"]`))
		tab.Wait(fmt.Sprintf(`location.hash.startsWith("#hex=%s&")`, want))
	}
	tab := Open(t, url+"/mod/1/clientbound/mark/")
	inPluginMessage(tab, fmt.Sprintf("1708%x0000004000003002", "mod:mark"))

	tab.Do(chromedp.Click(".games a"))
	tab.Wait(`document.querySelector(".games b")?.textContent === "1.13.2" && document.readyState === "complete"`)
	inPluginMessage(tab, fmt.Sprintf("1908%x0000004008000003", "mod:mark"))

	// The workbench knows a plugin message by its channel's older name, and keeps a chosen channel.
	tab.Go(url + fmt.Sprintf("/mod/workbench/#hex=1708%x0000004000003002", "mod:mark"))
	waitForValue(tab, field("at.y"), "2")
	Eval[bool](tab, `{ const state = document.querySelector("select[name=state]"); state.value = "mod:flag"; state.dispatchEvent(new Event("change", { bubbles: true })) }`)
	tab.Wait(`decodeURIComponent(location.hash).includes("state=mod:flag")`)
	waitForValue(tab, field("at.z"), "3")
}

func TestAPluginMessageHoldsTheLayoutOfItsGame(t *testing.T) {
	url := Serve(t, Project(t, map[string]string{
		"definitions/java/protocol.toml": `versions = [{ number = 1, names = ["1.0"] }, { number = 2, names = ["2.0"] }]`,
		"definitions/java/game.nmp": `PluginMessage(1, 7 -> 2, 8) -> Client:
  channel: String
  data: Bytes as Channel[channel]

Spot -> Struct:
  (..<2) y: UInt8
  x: UInt8
  (2) y: UInt8
Move(1, 0) -> Client:
  to: Spot
`,
		"definitions/mod/protocol.toml": `runs_on = "1..2"`,
		"definitions/mod/packets.nmp":   "Mark(1, \"mod:mark\") -> Client:\n  at: Spot\n",
	}))
	tab := Open(t, url+fmt.Sprintf("/java/1/clientbound/plugin-message/#hex=0708%x0509", "mod:mark"))
	waitForValue(tab, field("data.$reading.fields.at.y"), "5")
	tab.Go(url + fmt.Sprintf("/java/workbench/#hex=0808%x0509", "mod:mark"))
	waitForValue(tab, field("data.$reading.fields.at.y"), "9")
}
