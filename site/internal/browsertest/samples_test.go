package browsertest

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheSampleForNettyLoadsAndStaysChosen(t *testing.T) {
	long := "Big -> Enum[VInt]:\n"
	for i := range 30 {
		long += fmt.Sprintf("  M%d: VInt\n", i)
	}
	address := Host(t, Project(t, map[string]string{
		"definitions/demo/p.nmp": "Ping(1, 1 -> 2, 5) -> Client:\n  time: SInt64\n  mark: Const[CString, \"<b>\"]\n  (3) big: Big\n" + long,
	}), "/docs")
	tab := Open(t, address+"/demo/1/clientbound/ping/")
	wantShown := func(parts ...string) {
		t.Helper()
		tab.Wait(fmt.Sprintf(`[...document.querySelectorAll(".java-sample pre")].some((e) => e.checkVisibility() && e.textContent.includes(%q))`, parts[0]))
		shown := shownTexts(tab, ".java-sample pre")
		for _, part := range parts {
			if len(shown) != 1 || !strings.Contains(shown[0], part) {
				t.Errorf("got %q, want one sample with %q", shown, part)
			}
		}
	}
	wantShown("DataOutputStream out", "ID = 0x01")
	Eval[bool](tab, `document.querySelector(".sample-apis [value=netty]").click(), true`)
	wantShown("ByteBuf out", "ID = 0x01", `"<b>"`)

	tab.Go(address + "/demo/2/clientbound/ping/")
	wantShown("ByteBuf out", "ID = 0x05")
	Eval[bool](tab, `history.back(), true`)
	tab.Wait(`location.pathname.includes("/demo/1/")`)
	wantShown("ByteBuf out", "ID = 0x01")

	tab.Go(address + "/demo/3/clientbound/ping/")
	wantShown("Types.Big big", "ByteBuf out")
	shared := Eval[string](tab, `fetch([...document.querySelectorAll(".java-sample a")].find((a) => a.checkVisibility()).href).then((r) => r.text())`)
	if !strings.Contains(shared, "static Big read(ByteBuf in, int tag)") {
		t.Errorf("the shared file is %q", shared)
	}
}
