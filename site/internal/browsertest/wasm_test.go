package browsertest

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site"
)

// agreement has the wasm decode each example's bytes, and encode its JSON, and
// lists what differs from the native codec.
const agreement = `async (schema, examples) => {
	const {Client} = await import(new URL("client.js", document.querySelector("script[src$='/workbench.js']").src));
	const client = new Client(), differences = [];
	for (const {version, packet, hex, json} of examples) {
		await client.ask({op: "open", schema, version, packet, fragment: "hex=" + hex});
		const decoded = await client.ask({op: "copy", format: "json"});
		await client.ask({op: "paste", text: ""});
		await client.ask({op: "paste", text: json});
		const encoded = await client.ask({op: "copy", format: "hex"});
		if (decoded.text !== json || encoded.text !== hex) differences.push(JSON.stringify({version, packet, decoded, json, encoded, hex}));
	}
	return differences;
}`

func TestWasmAgreesWithTheNativeCodec(t *testing.T) {
	tab := Open(t, Serve(t, site.Bundled())+"/java/workbench/")
	c := codec.New(deflate.Standard{})
	for _, name := range []string{"java", "openboatutils"} {
		var examples []map[string]string
		for _, history := range resolvetest.Bundled(t, name).Packets {
			seen := map[any]bool{}
			for _, packet := range history.In {
				if packet == nil {
					continue
				}
				m, err := sample.Example(c, packet)
				if err != nil {
					t.Fatal(err)
				}
				// Versions in which the layout and the bytes are the same have the same example.
				if key := [2]any{packet.Def, string(m.Bytes())}; !seen[key] {
					seen[key] = true
					examples = append(examples, map[string]string{
						"version": strconv.Itoa(packet.Version.Number), "packet": history.Path(),
						"hex": hex.EncodeToString(m.Bytes()), "json": string(m.AppendJSON(nil)),
					})
				}
			}
		}
		list, err := json.Marshal(examples)
		if err != nil || len(examples) == 0 {
			t.Fatalf("%s has %d examples: %v", name, len(examples), err)
		}
		for _, difference := range Eval[[]string](tab, "("+agreement+`)("/`+name+`/layouts.gz", `+string(list)+")") {
			t.Error(difference)
		}
		t.Logf("%s: %d examples", name, len(examples))
	}
}

// gzipHost changes how a host sends the wasm and the schema.
func gzipHost(send func(w http.ResponseWriter, file []byte)) func(http.Handler) http.Handler {
	return func(host http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !strings.HasSuffix(r.URL.Path, ".gz") {
				host.ServeHTTP(w, r)
				return
			}
			file := httptest.NewRecorder()
			host.ServeHTTP(file, r)
			w.Header().Set("Content-Type", "application/octet-stream")
			send(w, file.Body.Bytes())
		})
	}
}

func TestWasmLoadsFromAnyHost(t *testing.T) {
	for name, send := range map[string]func(http.ResponseWriter, []byte){
		"as plain bytes": func(w http.ResponseWriter, file []byte) { _, _ = w.Write(file) },
		"labelled as encoded": func(w http.ResponseWriter, file []byte) {
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(file)
		},
		"gzipped again": func(w http.ResponseWriter, file []byte) {
			w.Header().Set("Content-Encoding", "gzip")
			packed := gzip.NewWriter(w)
			_, _ = io.Copy(packed, bytes.NewReader(file))
			_ = packed.Close()
		},
	} {
		t.Run(name, func(t *testing.T) {
			tab := Open(t, Host(t, partyProject(t), "/repo", gzipHost(send))+"/demo/workbench/#hex=06c800")
			waitForValue(tab, field("n"), "200")
			tab.Wait(`document.querySelector(".caption a").pathname === "/repo/demo/1/clientbound/blob/"`)
		})
	}
}

func TestAFailedLoadCanBeTriedAgain(t *testing.T) {
	var mended atomic.Bool
	tab := Open(t, Host(t, partyProject(t), "", gzipHost(func(w http.ResponseWriter, file []byte) {
		if !mended.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_, _ = w.Write(file)
	}))+partyPath)
	tab.Allow("503")
	tab.Do(chromedp.Click(".example button"))
	waitForPart(tab, ".example .bar", "status 503")
	mended.Store(true)
	tab.Do(chromedp.Click(".example button"))
	waitForValue(tab, field("size"), "2")
}

// Chromium's tab can crash if a page is kept for Back while its worker downloads.
func TestLeavingEndsAStartingWorkerAndBackStartsItAgain(t *testing.T) {
	asked, released := make(chan struct{}), make(chan struct{})
	onAsked, release := sync.OnceFunc(func() { close(asked) }), sync.OnceFunc(func() { close(released) })
	defer release()
	address := Host(t, partyProject(t), "", gzipHost(func(w http.ResponseWriter, file []byte) {
		onAsked()
		<-released
		_, _ = w.Write(file)
	}))
	tab := Open(t, address+"/demo/workbench/")
	Eval[bool](tab, `{
		const { terminate } = Worker.prototype;
		window.ended = 0;
		Worker.prototype.terminate = function () { ended++; terminate.call(this); };
	} true`)
	leaveAndReturn := func() {
		t.Helper()
		Eval[bool](tab, `setTimeout(() => location.assign("/demo/")), true`)
		tab.Wait(`location.pathname === "/demo/" && document.readyState === "complete"`)
		release()
		travel(tab, -1)
		tab.Wait(`location.pathname === "/demo/workbench/"`)
	}
	retype(tab, hexBox, "06 c8 00")
	<-asked
	leaveAndReturn()
	if ended := Eval[string](tab, `String(window.ended)`); ended != "1" {
		t.Fatalf("ended %s workers, want 1", ended)
	}
	waitForValue(tab, field("n"), "200")

	// A worker that has answered holds the steps to undo, so it stays.
	leaveAndReturn()
	if ended := Eval[string](tab, `String(window.ended)`); ended != "1" {
		t.Errorf("ended %s workers in all, want only the first", ended)
	}
}
