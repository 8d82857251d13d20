package render

import (
	"strings"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
)

func TestExampleAnnotatesItsBytes(t *testing.T) {
	p := resolvetest.Text(t, `
Greet(1, 0x05 -> 2, 0x80) -> Client:
  !example {"text": "<i>", "at": {"x": 1, "y": 2, "z": 3}}
  text: String
  at: Vec3[UInt8]
`)
	for version, id := range map[string]string{"1": "05", "2": "80 01"} {
		doc := historyDoc(t, p, "/test/"+version+"/clientbound/greet/")
		wantWords(t, doc, ".example .strip", id+" 03 3c 69 3e 01 02 03")
		wantWords(t, doc, ".example .strip u", "03")
		wantWords(t, doc, ".example td:first-child", id, "03 3c 69 3e", "", "01", "02", "03")
		wantWords(t, doc, ".example [data-path] td:last-child", `"<i>"`, "", "1", "2", "3")
		wantWords(t, doc, ".example td[data-depth='1']", "x", "y", "z")
		if got, want := doc.Find(".example").AttrOr("data-example", ""), strings.ReplaceAll(id, " ", "")+"033c693e010203"; got != want {
			t.Errorf("the encoder of version %s starts from %q, want %q", version, got, want)
		}
	}
}

func TestExampleFollowsTheIDsOfNestedPackets(t *testing.T) {
	p := resolvetest.Text(t, `
Box(1, 0) -> Client:
  !example {"inner": {"packet": "Toy", "fields": {}}}
  inner: Optional[Packet[Client]]
Toy(1, 1 -> 2, 7) -> Client: None
`)
	pages := renderAll(t, p)
	for version, want := range map[string]string{"1": "000101", "2": "000107"} {
		wantAttributes(t, pages["/test/"+version+"/clientbound/box/"], ".example", "data-example", want)
	}
}

func TestExampleFollowsItsRegistry(t *testing.T) {
	pages := renderAll(t, resolvetest.Text(t, `
Give(1, 0) -> Client:
  !example {"item": 1}
  item: VInt of item
item -> Registry[minecraft]:
  air, (2) dirt, stone
`))
	wantWords(t, pages["/test/1/clientbound/give/"], ".example [data-path] td:last-child", "1 (minecraft:stone)")
	wantWords(t, pages["/test/2/clientbound/give/"], ".example [data-path] td:last-child", "1 (minecraft:dirt)")
}

func TestALargeExampleIsCutShort(t *testing.T) {
	doc := historyDoc(t, resolvetest.Text(t, "Big(1, 0) -> Client:\n  blob: Bytes[60000]\n  list: Array[100, Bool]\n"), "/test/1/clientbound/big/")
	wantWords(t, doc, ".example .bar span", "60101 bytes")
	wantWords(t, doc, ".example .strip small", "and 59844 more bytes")
	wantWords(t, doc, ".example tbody tr:last-child", "and 62 more values")
	if html, err := doc.Find(".example").Parent().Html(); err != nil || len(html) > 8<<10 {
		t.Errorf("the example takes %d bytes of the page (%v)", len(html), err)
	}
}
