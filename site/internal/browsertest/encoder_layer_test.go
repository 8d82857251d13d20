package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var tilesFiles = map[string]string{"definitions/mod/packets.nmp": `Terrain(1, 0x00) -> Client:
  !example {"data": "00 01 01"}
  data: Bytes as Tiles

Tiles -> Struct:
  bits: UInt8
  palette: Array[UInt8, UInt8 of tile]
  places: Packed[2 * 2 * 2, bits, UInt8, palette]

tile -> Registry[mod]:
  air, rock, moss
`}

func TestTheMapPaintsALayer(t *testing.T) {
	const places = "data.$reading.places"
	tab := Open(t, Host(t, Project(t, tilesFiles), "/docs")+"/mod/1/clientbound/terrain/#hex=00000101")
	waitForPart(tab, `[data-path="`+places+`"]`, "all mod:rock")
	tab.Do(chromedp.Click(`[data-path="` + places + `"] .fold`))
	retype(tab, field(places+".$brush"), "moss")
	tab.Do(chromedp.Click(".cells button:nth-child(2)"))
	waitForValue(tab, hexBox, "00 01 02 01 02 02")

	tab.Do(chromedp.Focus(".layer input"), chromedp.KeyEvent(kb.ArrowRight))
	waitForPart(tab, ".layer .level", "y 1")
	tab.Do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.Enter))
	waitForValue(tab, hexBox, "00 01 02 01 02 42")
	waitForPart(tab, ".pointed-cell", "x 0, z 1: moss")
}
