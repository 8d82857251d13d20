package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mcpdoc/site"
	"mcpdoc/site/testenv"
)

func command[P, R any](name cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, name, params)
		return err
	})
}

func colorScheme(scheme string) chromedp.Action[chromedp.Void] {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	return command(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

func waitForPath(tab *Tab, suffix string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf(`location.href.endsWith(%q) && document.readyState === "complete"`, suffix))
}

func shownTexts(tab *Tab, selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent.trim())`, selector))
}

// searchFor types into the open dialog, and returns where its results lead.
func searchFor(tab *Tab, query string) []string {
	tab.t.Helper()
	tab.Wait(`document.activeElement.matches(".search input")`)
	Eval[bool](tab, fmt.Sprintf(`document.activeElement.select(), document.execCommand("insertText", false, %q)`, query))
	tab.Wait(`!document.querySelector(".search [role=status]").textContent.startsWith("Try")`)
	return Eval[[]string](tab, `[...document.querySelectorAll(".result")].map((a) => a.getAttribute("href"))`)
}

func TestSearch(t *testing.T) {
	tab := Open(t, Serve(t, site.Bundled())+"/java/763/")
	tab.Do(chromedp.KeyEvent("/"))
	const damage, vehicle = "/java/763/play/clientbound/damage-event/", "/java/763/play/serverbound/vehicle-move/"
	for query, want := range map[string][]string{
		"24":                           {damage, vehicle},
		"0x18":                         {damage, vehicle},
		"packet 0x18 (24)":             {damage, vehicle},
		"24 serverbound":               {vehicle},
		"damage_event":                 {damage},
		"DAMAGE event":                 {damage},
		"ClientboundDamageEventPacket": {damage},
		"0x0c 1.7.10":                  {"/java/5/play/clientbound/spawn-player/"},
		"spawn entity 47":              {"/java/47/play/clientbound/spawn-entity/"},
		"spawn entity headYaw":         {"/java/763/play/clientbound/spawn-entity/#field-headYaw"},
		"damgae event":                 {damage},
		"item":                         {"/java/763/registries/item/", "/java/metadata/item/", "/java/763/types/slot/"},
		"varint":                       {"/types/vint/"},
		"1.10":                         {"/java/210/"},
		"flags and bits":               {"/manual/language/#flags-and-bits"},
		"s2c 24":                       {damage},
		"minecraft:damage_event":       {damage},
		"1.20.4 to 1.21.5":             {"/java/compare/?from=765&to=770"},
		"765 770":                      {"/java/compare/?from=765&to=770"},
		"slot 1.20.4 -> 1.21.5":        {"/java/types/slot/?from=765&to=770"},
		"5 763":                        {"/java/763/play/clientbound/statistics/"},
		"spawn entity history":         {"/java/play/clientbound/spawn-entity/"},
		"changes in 1.21":              {"/java/767/changes/"},

		"packet 0x18 (or 24) had 3 extra bytes":                                            {damage, vehicle},
		"Packet 0/24 (class_8143) was larger than I expected, found 3 bytes extra":         {damage, vehicle},
		"bad packet id 12 from the server on 1.7.10.":                                      {"/java/5/play/clientbound/spawn-player/"},
		"disconnect: Failed to decode packet 'clientbound/minecraft:damage_event' on 1.21": {"/java/767/play/clientbound/damage-event/"},
		"at net.minecraft.network.protocol.game.ClientboundDamageEventPacket.<init>":       {damage},
	} {
		if got := searchFor(tab, query); len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%q finds %v, want %v first", query, got[:min(len(got), 3)], want)
		}
	}
	if got := searchFor(tab, "<img src=x onerror=alert(1)>"); len(got) > 0 {
		t.Errorf("markup finds %v", got)
	}

	tab.Do(chromedp.KeyEvent(kb.Escape))
	tab.Wait(`!document.querySelector(".search").open`)
	tab.Do(chromedp.KeyEvent("k", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	searchFor(tab, "24")
	tab.Do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.Enter))
	waitForPath(tab, vehicle)
}

var smallProject = map[string]string{
	"definitions/demo/protocol.toml": `versions = [{ number = 1, names = ["1.0"] }, { number = 2, names = ["1.1"] }, { number = 3, names = ["2.0"] }]`,
	"definitions/demo/play/a.nmp":    "Ping(1, 24) -> Client:\n  !alias keep_alive\n  id: VInt\nLate(2, 1) -> Client: None\nPong(1, 0) -> Server: None\n",
	"content/demo/guide.md":          "# Guide\n\nSend [Ping], then [Late].\n",
}

func TestNavigation(t *testing.T) {
	root := Host(t, Project(t, smallProject), "/repo")
	tab := Open(t, root+"/demo/3/play/clientbound/late/")

	tab.Do(chromedp.Click(".picker summary"))
	tab.Wait(`document.querySelector(".picker .absent")?.pathname === "/repo/demo/play/clientbound/late/"`)
	tab.Do(chromedp.Focus(".facts a"))
	tab.Wait(`!document.querySelector(".picker").open`)
	tab.Do(chromedp.Click(".picker summary"), chromedp.Click(`.picker a[href*="/2/"]`))
	waitForPath(tab, "/repo/demo/2/play/clientbound/late/")

	tab.Do(chromedp.SendKeys(".packet-list input", "0x18"))
	waitForShown(tab, ".packet-list a", "0x18Ping")
	tab.Do(chromedp.KeyEvent(kb.Enter))
	waitForPath(tab, "/repo/demo/2/play/clientbound/ping/")

	tab.Go(root + "/demo/1/")
	tab.Do(chromedp.SendKeys(".list-filter input", "Keep Alive"))
	waitForShown(tab, ".listing a", "Ping")

	// The guide has no version, so it keeps the reader's wherever that has the packet.
	tab.Go(root + "/demo/guide/")
	tab.Wait(`document.querySelector(".packet-list")`)
	got := Eval[[]string](tab, `[...document.querySelectorAll("article a")].map((a) => a.pathname)`)
	if want := []string{"/repo/demo/1/play/clientbound/ping/", "/repo/demo/3/play/clientbound/late/"}; !slices.Equal(got, want) {
		t.Errorf("the guide links to %v, want %v", got, want)
	}
	tab.Do(chromedp.Click(".search-button"))
	if got := searchFor(tab, "ping"); got[0] != "/repo/demo/1/play/clientbound/ping/" {
		t.Errorf("search finds %v", got)
	}
}

func TestAddressesThatPeopleGuess(t *testing.T) {
	root := Host(t, Project(t, smallProject), "/repo")
	tab := Open(t, root+"/")
	tab.Allow("404")
	for from, to := range map[string]string{
		"/demo/latest/#play-serverbound":            "/demo/3/#play-serverbound",
		"/demo/1.1/":                                "/demo/2/",
		"/demo/1.1/play/clientbound/ping/#field-id": "/demo/2/play/clientbound/ping/#field-id",
		"/demo/latest/changes":                      "/demo/3/changes/",
		"/demo/1/Keep_Alive":                        "/demo/1/play/clientbound/ping/",
		"/demo/pong":                                "/demo/play/serverbound/pong/",
	} {
		Eval[string](tab, fmt.Sprintf(`location.href = %q`, root+from))
		waitForPath(tab, "/repo"+to)
	}
	for path, reason := range map[string]string{
		"/demo/1.0/play/clientbound/late/": "Late does not exist in 1.0. See its history.",
		"/demo/9.9/play/clientbound/ping/": "has no version 9.9. See all versions.",
		"/demo/2/pin/":                     "There is no page at this address. See the packets of 1.1.",
	} {
		tab.Go(root + path)
		tab.Wait(`document.querySelector("#suggestions a")`)
		if got := shownTexts(tab, "#reason")[0]; !strings.HasSuffix(got, reason) {
			t.Errorf("%s says %q, want %q", path, got, reason)
		}
	}
}

func TestAPhoneWithoutScripts(t *testing.T) {
	root := Host(t, Project(t, smallProject), "/repo")
	tab := Open(t, root+"/demo/3/play/clientbound/ping/", chromedp.EmulateViewport(390, 800), command(emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	if got := shownTexts(tab, ".search-button, .sidebar a"); len(got) > 0 {
		t.Errorf("the page shows %q", got)
	}
	tab.Do(chromedp.Click(".picker summary"), chromedp.Click(".picker a"))
	waitForPath(tab, "/repo/demo/2/play/clientbound/ping/")
	tab.Do(chromedp.Click(".menu-button"), chromedp.Click(".protocol-links li a"))
	waitForPath(tab, "/repo/demo/2/")
}

// samplePages has each kind of page, and the hardest tables.
var samplePages = []string{
	"/", "/nowhere/", "/manual/writing/", "/types/", "/types/nbt/", "/java/", "/java/states/", "/java/47/", "/java/47/types/",
	"/java/765/play/clientbound/boss-bar/", "/java/770/play/clientbound/player-info-update/",
	"/java/770/play/clientbound/declare-commands/", "/java/770/play/clientbound/entity-metadata/",
	"/java/770/types/slot/", "/java/758/types/command-parser/", "/java/play/clientbound/spawn-entity/?from=758&to=773",
	"/java/767/changes/", "/java/compare/?from=766&to=767", "/java/workbench/",
	"/java/metadata/wolf/?from=340&to=769", "/java/block_action/",
	"/java/769/registries/", "/java/340/registries/item/?entry=wool", "/java/769/registries/block_state/", "/java/registries/menu/?from=477&to=769",
	"/openboatutils/ids/", "/openboatutils/19/settings/clientbound/set-step-height/",
}

func TestPagesAreAccessibleAndFitAPhone(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(testenv.NodeModules(t, testenv.Axe), "axe-core", "axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	root := Serve(t, site.Bundled())
	tab := Open(t, root+"/")
	tab.Allow("/nowhere/")
	audit := func(page, options string) {
		for _, fault := range Eval[[]string](tab, `axe.run(`+options+`).then(({ violations }) =>
			violations.map((v) => v.id + " at " + v.nodes[0].target + ": " + v.nodes[0].failureSummary))`) {
			t.Errorf("%s: %s", page, fault)
		}
	}
	for _, page := range samplePages {
		tab.Do(chromedp.EmulateViewport(1280, 900), colorScheme("light"))
		tab.Go(root + page)
		tab.Wait(`document.querySelector(".packet-list") || !document.querySelector(".protocol-links")`)
		Eval[bool](tab, string(axe)+";true")
		audit(page, `{ resultTypes: ["violations"] }`)

		tab.Do(chromedp.EmulateViewport(390, 800), colorScheme("dark"))
		audit(page+" on a dark phone", `{ resultTypes: ["violations"], runOnly: ["color-contrast", "scrollable-region-focusable", "link-in-text-block"] }`)
		if width := Eval[int](tab, `document.documentElement.scrollWidth`); width > 390 {
			t.Errorf("%s is %d px wide on a phone", page, width)
		}
	}
	tab.Do(chromedp.Click(".search-button"))
	searchFor(tab, "step")
	audit("search", "")
}
