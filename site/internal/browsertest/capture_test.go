package browsertest

import (
	"encoding/hex"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/site"
	"mcpdoc/site/serve"
)

func TestTheWorkbenchListsACapture(t *testing.T) {
	const status, rows = ".capture .status", ".capture li"
	protocols, _ := site.Bundled().Protocols("java")
	secret := []byte("0123456789abcdef")
	talk := capturetest.NewTalk(protocols[0], "1.21.4").Greet().Say("EncryptionRequest", "EncryptionResponse").Encrypt(secret).Compress(256)
	talk.Join(`RegistryData {"registry":"damage_type","entries":[{"name":"mod:frost","data":null}]}`)
	talk.Say("DamageEvent", "BundleDelimiter", `SpawnEntity {"entityId":7,"type":"zombie"}`,
		`EntityMetadata {"entityId":7,"metadata":[{"index":9,"value":{"Float":{"value":20}}}]}`, "BundleDelimiter",
		`play/clientbound/PluginMessage {"channel":"a:large","data":"`+strings.Repeat("00", 300_000)+`"}`)
	talk.Frame(capturetest.Write{To: model.Clientbound, Data: []byte{0x27, 1, 2}})
	short := *talk
	ping := talk.Packet("play/clientbound/KeepAlive", "{}")
	for range 100_000 - 1 - len(talk.Writes) {
		talk.Frame(ping)
	}
	talk.Say(`play/clientbound/Disconnect {"reason":"\"<b>bye</b>\""}`)
	file := filepath.Join(t.TempDir(), "game.pcap")
	if err := os.WriteFile(file, talk.Pcap(), 0o644); err != nil {
		t.Fatal(err)
	}

	var mu sync.Mutex
	var requests []string
	server := serve.New(site.Bundled(), serve.Options{})
	t.Cleanup(server.Close)
	url := Listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		requests = append(requests, r.Method+" "+r.URL.String())
		mu.Unlock()
		server.ServeHTTP(w, r)
	}))
	requested := func(matches func(string) bool) bool {
		mu.Lock()
		defer mu.Unlock()
		return slices.ContainsFunc(requests, matches)
	}
	tab := Open(t, url+"/java/workbench/#hex=00&version=769&state=status&to=server")
	waitForPart(tab, ".editor .caption", "Status Request")
	if requested(func(r string) bool { return strings.Contains(r, "capture") }) {
		t.Error("the code for captures was loaded without one")
	}

	tab.Do(chromedp.SetUploadFiles(`[name="capture"]`, []string{file}))
	waitForPart(tab, ".capture ol", "encryption begins at byte")
	tab.Do(chromedp.SendKeys(`[name="secret"]`, hex.EncodeToString(secret)+kb.Enter))
	waitForPart(tab, status, "100,000 packets in 1 connection, 1 failure.")

	choose := func(text string) {
		tab.Wait(fmt.Sprintf(`(row => (row?.querySelector("button").click(), row))([...document.querySelectorAll(%q)].find(row => row.textContent.includes(%q)))`, rows, text))
	}
	narrow := func(query string) {
		Eval[bool](tab, fmt.Sprintf(`(box => (box.value = %q, box.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector('.capture [type="search"]'))`, query))
	}
	choose("damageType=0 (mod:frost)")
	waitForValue(tab, field("damageType"), "mod:frost")
	choose("a:large")
	waitForValue(tab, field("channel"), "a:large")
	choose("9 (health)")
	waitForPart(tab, ".editor .caption", "Entity Metadata")
	waitForPart(tab, `.capture li:has([aria-pressed="true"]) a[href="/java/769/play/clientbound/entity-metadata/"]`, "page")
	tab.Wait(`location.hash.includes("zombie")`)

	Eval[int](tab, `document.querySelector(".capture .packets").scrollTop = 1e9`)
	waitForPart(tab, rows+":last-child", "<b>bye</b>")
	if drawn := Eval[int](tab, `document.querySelectorAll(".capture li").length`); drawn > 200 {
		t.Errorf("%d rows are in the page", drawn)
	}
	for query, want := range map[string]string{
		"EntitySpawnS2CPacket":                    "Spawn Entity",
		"0x01, play, to the client":               "Spawn Entity",
		"spwan entity":                            "Spawn Entity",
		"entity -meta -damage #1 | login success": "Login Success,Spawn Entity",
		"spawn -entiyt -":                         "Spawn Entity",
		"login C2S":                               "Login Start,Encryption Response,Login Acknowledged",
		"spawn #2":                                "",
		"Failed to decode packet 'clientbound/minecraft:set_entity_data'": "Entity Metadata",
	} {
		narrow("disconnect")
		waitForPart(tab, rows, "<b>bye</b>")
		narrow(query)
		tab.Wait(fmt.Sprintf(`[...document.querySelectorAll(".capture .title")].map(title => title.textContent).join() === %q`, want))
	}
	narrow("entity -meta -damage | keep 0x27")
	waitForPart(tab, status, "99,984 rows shown")
	tab.Do(chromedp.Click(`.capture [type="checkbox"]`))
	waitForPart(tab, status, "1 row shown")
	choose("Keep Alive")
	waitForPart(tab, ".editor .status", "id at offset 1")

	tab.Do(chromedp.Click(".connection summary"))
	Eval[string](tab, fmt.Sprintf(`(form => (form.toServer.value = "%x", form.toClient.value = "% x"))(document.querySelector(".connection"))`,
		short.Bytes(model.Serverbound), short.Bytes(model.Clientbound)))
	tab.Do(chromedp.Click(`[name="stream"]`))
	waitForPart(tab, status, "17 packets in 1 connection")

	Eval[bool](tab, `(data => (data.items.add(new File(["text"], "a.txt")), dispatchEvent(new DragEvent("drop", {dataTransfer: data}))))(new DataTransfer())`)
	waitForPart(tab, status, "this is no pcap or pcapng file")
	if requested(func(r string) bool { return !strings.HasPrefix(r, "GET ") || strings.Contains(r, "3031") }) {
		t.Errorf("something was uploaded: %q", requests)
	}
}
