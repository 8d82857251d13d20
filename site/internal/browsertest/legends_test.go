package browsertest

import (
	"slices"
	"testing"
)

func hostLegend(t *testing.T) string {
	return Host(t, Project(t, map[string]string{
		"definitions/game/protocol.toml": `versions = [
  { number = 1, names = ["1.0"] }, { number = 2, names = ["1.1"] }, { number = 3, names = ["1.2"] },
]`,
		"definitions/game/packets.nmp": `
Update(1, 0) -> Client:
  index: UInt8 of data
  value: Value
Value -> Enum[UInt8]:
  Byte: UInt8
mob -> Registry:
  cow, (3) bee
data -> Legend[mob]:
  !title Mob data
  !types Value
  Mob:
    (3) !for bee
    (2) !note Air comes first.
    (2) air: Byte
  Cow:
    !extends Mob
    !for cow
    milk: Byte
`}), "/repo") + "/game/"
}

func TestALegendFollowsTheReadersVersion(t *testing.T) {
	url := hostLegend(t)
	tab := Open(t, url+"1/clientbound/update/")
	expect := func(selector string, want ...string) {
		t.Helper()
		got := Eval[[]string](tab, `[...document.querySelectorAll("`+selector+`")].filter(e => e.checkVisibility()).map(e => e.textContent.trim())`)
		if !slices.Equal(got, want) {
			t.Errorf("%s shows %q, want %q", selector, got, want)
		}
	}
	expect("#field-index a[href='/repo/game/data/']", "Mob data")

	tab.Go(url + "data/cow/")
	expect(".rows tbody th", "0 milk")
	expect("#field-milk .kind a[href='/repo/game/1/types/value/#field-Byte']", "Byte")
	tab.Go(url + "data/cow/?version=1.1")
	expect(".rows tbody th", "0 air", "1 milk")
	expect("#field-milk th", "1 milk")
	waitForSidebar := func(version string) {
		t.Helper()
		tab.Wait(`document.querySelector(".packet-list a").pathname === "/repo/game/` + version + `/clientbound/update/"`)
	}
	waitForSidebar("2")
	Eval[bool](tab, `(list => (list.value = "3", list.dispatchEvent(new Event("change"))))(document.getElementById("version"))`)
	waitForSidebar("3")
	tab.Go(url + "data/cow/?version=9.9")
	expect("main .notice", "game has no version “9.9”. This is 1.2 (3).")
	tab.Go(url + "data/?version=v1.0")
	waitForSidebar("1")
	expect("#subjects a[href$='/cow/?version=1']", "cow")

	// The reader's version lacks bees, so the page opens in one that has them.
	tab.Go(url + "data/bee/")
	expect(".rows tbody th", "0 air")
	tab.Go(url + "data/bee/?version=1")
	expect("main .notice, .rows", "It is not in this version.")

	tab.Go(url + "data/cow/?from=3&to=1.0")
	expect("#comparison td:last-child", "removed", "renumbered")
	expect("#comparison .change-note > *", "Undoes 1.1", "Air comes first.")
	tab.Go(url + "data/cow/?from=2&to=3")
	expect("#comparison > *", "Nothing differs.")

	tab.Go(url + "data/?from=1&to=3")
	expect(".steps .class th", "Cow", "Mob")
	tab.Go(url + "data/?from=2&to=3")
	expect(".steps > li, #verdict", "Nothing differs.")
}
