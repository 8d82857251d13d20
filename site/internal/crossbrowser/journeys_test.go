package crossbrowser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"mcpdoc/site/internal/browsertest"
	"mcpdoc/site/internal/sitetest"
)

const (
	packetsFile = "definitions/game/packets.nmp"
	packets     = `
## Moves a player.
Move(1, 0x00 -> 3, 0x18) -> Client:
  (2) !example {"at": {"x": 1}, "speed": 2, "gait": "Walk", "seed": "3"}
  ## Where the player ends up.
  at: Spot
  (2) speed: VInt
  gait: Gait
  seed: SInt64
Chat(1, 0x01) -> Server:
  text: String
Give(1, 0x02) -> Client:
  what: VInt of item
item -> Registry[game]:
  stone, oak_log, birch_log
Spot -> Struct:
  x: VInt
Gait -> Enum[UInt8]:
  Walk
  Ride: String
`
	movePage = "/game/3/clientbound/move/"
	hexBox   = ".hex textarea"
)

var files = sitetest.Files{
	"definitions/game/protocol.toml": `versions = [{ number = 1, names = ["1.0"] }, { number = 2, names = ["1.1"] }, { number = 3, names = ["2.0"] }]`,
	packetsFile:                      packets,
}

// A journey is given the address of the built site, which lies under a base path.
var journeys = []struct {
	name   string
	follow func(r Reader, site string)
}{
	{"Read", read},
	{"ReadInANarrowWindow", readInANarrowWindow},
	{"Search", search},
	{"Compare", compare},
	{"Encode", encode},
	{"CompleteAName", completeAName},
	{"CopyALink", copyALink},
	{"LiveReload", liveReload},
	{"FaultsAreNoticed", faultsAreNoticed},
}

func TestJourneys(t *testing.T) {
	built := browsertest.Host(t, sitetest.NewProject(t, files), "/repo")
	for name, start := range Browsers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			session := start(t)
			for _, journey := range journeys {
				t.Run(journey.name, func(t *testing.T) {
					r := Reader{t, session}
					site := faultless(t, built)
					// The page is left while its server still answers.
					t.Cleanup(func() { r.Go("about:blank") })
					defer r.Screenshot("end")
					r.Resize(1280, 1000)
					journey.follow(r, site)
				})
			}
		})
	}
}

// faultless returns an address for a site at which any fault fails the test.
func faultless(t *testing.T, site string) string {
	return watched(t, site, func(fault string) { t.Error(fault) })
}

func field(path string) string { return fmt.Sprintf(`.form [aria-label=%q]`, path) }

func valueOf(selector string) string {
	return fmt.Sprintf(`document.querySelector(%q).value`, selector)
}

func read(r Reader, site string) {
	r.Go(site + "/game/latest/")
	r.Reach(site + "/game/3/")
	r.Click(`.listing a[href$="/move/"]`)
	r.See(".facts", "0x18")
	r.See("main table", "Where the player ends up.")
	r.See(".packet-list a", "Chat")
	r.Click(".picker summary")
	r.See(".picker a", "1.0")
	r.Screenshot("versions")
	r.Click(`.picker a[href*="/1/"]`)
	r.See(".facts", "0x00")
	r.Back()
	r.See(".facts", "0x18")
}

func readInANarrowWindow(r Reader, site string) {
	r.Resize(500, 900) // the narrowest that Firefox's window gets
	r.Go(site + movePage)
	r.Await(`document.documentElement.scrollWidth <= innerWidth && innerWidth <= 500`, "true")
	r.Await(`document.querySelector(".sidebar").getClientRects().length`, "0")
	r.Click(".menu-button")
	r.See(".packet-list a", "Chat")
	r.Screenshot("menu")
	r.Click(`.packet-list a[href$="/chat/"]`)
	r.Reach(site + "/game/3/serverbound/chat/")
}

func search(r Reader, site string) {
	r.Go(site + "/game/3/")
	r.See(".packet-list a", "Chat") // the script that fills this list also listens for the key
	r.Type("body", "/")
	r.Type(".search input", "0x18")
	r.See(".result", "Move")
	r.Screenshot("results")
	r.Type(".search input", Enter)
	r.Reach(site + movePage)

	r.Click(".search-button")
	r.Type(".search input", "caht 1.0")
	r.Click(`.result[href$="/1/serverbound/chat/"]`)
	r.Reach(site + "/game/1/serverbound/chat/")

	r.Type(".packet-list input", "mov"+Enter)
	r.Reach(site + "/game/1/clientbound/move/")
}

func compare(r Reader, site string) {
	r.Go(site + "/game/compare/?from=1.0&to=2.0#clientbound-move")
	r.See(`#clientbound-move [data-is="added"]`, "speed")
	r.Screenshot("versions")

	r.Go(site + "/game/clientbound/move/?from=2&to=3")
	r.See("#comparison > p", "The layout is the same")
	r.Type(`.range [name="from"]`, End)
	r.See("#comparison > p", "The ID changes: 0x00 → 0x18.")
	r.See(`#comparison [data-is="added"]`, "speed")
	r.Click(`.range [name="swap"]`)
	r.See(`#comparison [data-is="removed"]`, "speed")
	r.Back()
	r.See(`#comparison [data-is="added"]`, "speed")
}

func encode(r Reader, site string) {
	r.Go(site + movePage)
	r.Click(".example button")
	r.Await(valueOf(hexBox), "18 01 02 00 00 00 00 00 00 00 00 03")
	r.Retype(field("seed"), "9007199254740993") // a double cannot hold it
	r.Await(valueOf(hexBox), "18 01 02 00 00 20 00 00 00 00 00 01")
	r.Retype(hexBox, "18 ac 02 07 01 02 68 69 ff ff ff ff ff ff ff ff")
	r.Await(valueOf(field("at.x")), "300")
	r.Await(valueOf(field("gait.Ride.value")), "hi")
	r.Await(valueOf(field("seed")), "-1")
	r.Screenshot("packet")

	// The browser compresses, each to bytes of its own, and inflates them again after a reload.
	r.Click(`label:has([name="layer"][value="framed"])`)
	r.Type(`[name="threshold"]`, "0")
	r.See(`[data-path="$zlib data"] code`, "78 ")
	r.Await(`location.hash.includes("threshold=0")`, "true")
	r.Reload()
	r.See(`[data-path="$zlib data"] code`, "78 ")
	r.Await(valueOf(field("at.x")), "300")
}

func completeAName(r Reader, site string) {
	r.Go(site + "/game/3/clientbound/give/#hex=0200")
	r.Retype(field("what"), "log")
	r.See(".completions", "birch_log")
	r.Screenshot("names")
	r.Await(`(() => {
		const list = document.querySelector(".completions");
		const [above, below] = [document.activeElement, list].map((e) => e.getBoundingClientRect());
		return Math.hypot(below.left - above.left, below.top - above.bottom) < 8;
	})()`, "true")
	r.Click(".completions li")
	r.Await(valueOf(hexBox), "02 01")
}

// copyALink pastes into the search box, as a page may not read the clipboard.
func copyALink(r Reader, site string) {
	awaitClipboard := func(want string) {
		r.Helper()
		r.Click(".search-button")
		r.Type(".search input", Paste)
		r.Await(valueOf(".search input"), want)
	}
	r.Go(site + "/game/clientbound/move/?from=1.0&to=2.0")
	r.Click(`.range [name="copy"]`)
	r.See(".range output", "Copied")
	awaitClipboard(site + "/game/clientbound/move/?from=1&to=3")

	r.Go(site + "/game/3/serverbound/chat/#hex=0100")
	r.Type(field("text"), "hi")
	r.Await(valueOf(hexBox), "01 02 68 69")
	r.Click(`.copies [name="link"]`)
	r.See(".copies", "Copied Link")
	link := site + "/game/3/serverbound/chat/#hex=01026869"
	awaitClipboard(link)
	r.Go("about:blank")
	r.Go(link)
	r.Await(valueOf(field("text")), "hi")
}

func liveReload(r Reader, _ string) {
	project := sitetest.NewProject(r, files)
	r.Go(faultless(r.T, browsertest.Serve(r, project)) + movePage)
	r.See("main", "Moves a player.")
	browsertest.Save(r, project, packetsFile, strings.Replace(packets, "x: VInt", "x: VIntt", 1))
	r.See("#live-overlay", "did you mean VInt?")
	r.Screenshot("mistake")
	browsertest.Save(r, project, packetsFile, strings.Replace(packets, "a player", "a boat", 1))
	r.See("main", "Moves a boat.")
	r.Await(`document.querySelector("#live-overlay")`, "null")
}

// faultsAreNoticed shows that the other journeys would not miss one.
func faultsAreNoticed(r Reader, _ string) {
	site := browsertest.Serve(r, sitetest.NewProject(r, files))
	faults := make(chan string, 10)
	r.Go(watched(r.T, site, func(fault string) { faults <- fault }) + movePage)
	r.Run(`document.body.append(Object.assign(document.createElement("script"), {src: "missing.js"}))`)
	select {
	case fault := <-faults:
		if !strings.Contains(fault, "missing.js") {
			r.Errorf("the fault is %q", fault)
		}
	case <-time.After(patience):
		r.Error("a script failed to load, and the page did not tell")
	}
}
