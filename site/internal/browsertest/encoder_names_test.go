package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// blocksFiles is a mod with registries, which its versions 2 and 3 change.
var blocksFiles = map[string]string{"definitions/mod/packets.nmp": `Place(1, 0x00) -> Client:
  !example {"state": "stone", "biome": 1}
  state: VInt of block_state
  biome: VInt of biome

## What a world is made of.
block -> Registry[mod]:
  air, (2) dirt, stone
  ## Grows on [block_state]s.
  oak_log
    (3) !was trunk
  crop

block_state -> States[block]:
  oak_log:
    axis: x, [y], z
    (3) wet: true, [false]
  crop:
    age: [0], 1..999

biome -> Registry:
  !sent Place
`}

func TestTheFormCompletesNames(t *testing.T) {
	tab := Open(t, Host(t, Project(t, blocksFiles), "/docs")+"/mod/3/clientbound/place/#hex=000201")
	waitForValue(tab, field("state"), "stone")
	waitForPart(tab, `[data-path="biome"]`, "each server sends its own biome registry")
	// Each text goes in at once, or the list could still be that of an earlier key.
	insert(tab, field("state"), "log")
	waitForPart(tab, ".completions:popover-open", "oak_log")
	tab.Do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.Enter))
	waitForValue(tab, hexBox, "00 06 01")
	insert(tab, field("state"), "oak_log[z")
	waitForPart(tab, ".completions:popover-open", "axis=z")
	tab.Do(chromedp.Click(".completions li"))
	waitForValue(tab, hexBox, "00 08 01")
}
