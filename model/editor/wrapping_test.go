package editor_test

import (
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

var (
	stepHeight = editor.Page{Schema: "openboatutils", Carrier: "java", Version: "19", Packet: "settings/clientbound/set-step-height"}
	settings   = "16" + hex.EncodeToString([]byte("openboatutils:settings"))
)

func openBundled(t *testing.T, page editor.Page, fragment string) session {
	t.Helper()
	return open(t, page, fragment, resolvetest.Bundled(t, "openboatutils"), resolvetest.Bundled(t, "java"))
}

func TestEveryLayerIsEditable(t *testing.T) {
	s := openBundled(t, stepHeight, "")
	for _, c := range []struct {
		layer                 editor.Layer
		threshold, java, head string
	}{
		{editor.LayerBody, "", "", ""},
		{editor.LayerPlugin, "", "1.20.1", "17" + settings + "0001"},
		{editor.LayerFramed, "", "763", "1e17" + settings + "0001"},
		{editor.LayerFramed, "256", "763", "1f0017" + settings + "0001"},
		{editor.LayerPacket, "", "", "0001"},
	} {
		s.must(s.Wrap(c.layer, c.threshold, c.java))
		s.wantHex(c.head + "3fa00000")
		want(t, "the offset of the field", s.row("height").Start, len(c.head)/2)
		s.must(s.Paste(c.head + "40000000"))
		want(t, "the field", s.row("height").Text, "2")
		s.Set("height", "1.25")
		s.wantHex(c.head + "3fa00000")
	}
	wantRefusal(t, s.Wrap(editor.LayerPlugin, "", "1.8"), "1.8.9 cannot carry")
	wantRefusal(t, s.Wrap(editor.LayerFramed, "-1", ""), "threshold")
	s.wantHex("00013fa00000")

	s.must(s.Open(editor.Page{Schema: "openboatutils", Carrier: "java", Version: "19", Packet: "configuration/serverbound/version"}, ""))
	wantRefusal(t, s.Wrap(editor.LayerPlugin, "", "763"), "no plugin message in the configuration state")
	s.must(s.Wrap(editor.LayerPlugin, "", "766"))
	wantWithin(t, s.row("$plugin message").Text, "0x02")
}

func TestCompressionStartsAtTheThreshold(t *testing.T) {
	s := editing(t, "blob: Bytes", "")
	s.must(s.Wrap(editor.LayerFramed, "256", ""))
	s.Set("blob", strings.Repeat("00", 254))
	want(t, "255 bytes", s.row("$inflated length").Hex, "00")
	s.Set("blob", strings.Repeat("00", 255))
	want(t, "256 bytes", s.row("$inflated length").Hex, "80 02")
	want(t, "the span of a compressed field", s.row("blob").End, 0)
	s.must(s.Wrap(editor.LayerPacket, "", ""))
	s.wantHex(strings.Repeat("00", 256))
}

func TestChoosingALayerExplainsBytesThatFailed(t *testing.T) {
	s := editing(t, "n: UInt8", "")
	s.must(s.Paste("02 00 07"))
	s.must(s.Wrap(editor.LayerFramed, "", ""))
	want(t, "the field", s.row("n").Text, "7")
	s.must(s.Paste("03 00 07"))
	wantWithin(t, s.View().Problem, "cut short")
}

func TestCopyFormats(t *testing.T) {
	s := editing(t, "n: SInt64", "")
	s.Set("n", "-2")
	want(t, "JSON", s.copied("json"), `{"packet":"Test","id":0,"fields":{"n":"-2"}}`)
	s.must(s.Paste(`{"packet": "Test", "fields": {"n": "9007199254740993"}}`))
	want(t, "the link", s.copied("link"), "hex=000020000000000001")
	s.must(s.Paste("00 7f 80"))
	want(t, "Java", s.copied("java"), "new byte[] {0x00, 0x7f, (byte) 0x80}")
	want(t, "Go", s.copied("go"), "[]byte{0x00, 0x7f, 0x80}")

	long := strings.Repeat("c8", 25)
	for _, format := range []string{"java", "go"} {
		s.must(s.Paste(long))
		s.must(s.Paste(s.copied(format)))
		s.wantHex(long)
	}
}

// Links like these are in people's chats and bug reports. Add to the list, but
// never change an entry.
func TestPublishedLinksStillOpen(t *testing.T) {
	s := openBundled(t, stepHeight, "")
	workbench := editor.Page{Schema: "openboatutils", Carrier: "java"}
	for fragment, page := range map[string]editor.Page{
		"hex=000140000000":     stepHeight,
		"hex=40000000&as=body": stepHeight,
		"hex=17" + settings + "000140000000&as=plugin&java=763":                   stepHeight,
		"hex=1f0017" + settings + "000140000000&as=framed&threshold=256&java=763": stepHeight,
		"hex=000140000000&version=9&state=settings&to=client":                     workbench,
	} {
		s.must(s.Open(page, "#"+fragment+"&later=ignored"))
		want(t, fragment, s.row("height").Text, "2")
		want(t, "the link", s.copied("link"), fragment)
	}
	for fragment, reason := range map[string]string{"hex=zz": "not hex", "hex=00&as=boxed": "boxed", "hex=00&as=plugin&java=1.99": "no version"} {
		wantRefusal(t, s.Open(stepHeight, fragment), reason)
		s.wantHex("00013fa00000")
	}
}

func TestRequestsAreAnsweredInJSON(t *testing.T) {
	s := editing(t, "name: String", "")
	var answer struct {
		Refusal, Text string
		View          struct {
			Hex  string
			Rows []struct{ Path, Text string }
		}
	}
	ask := func(request string) { s.must(json.Unmarshal([]byte(s.Handle(request)), &answer)) }
	ask(`{"op":"set","path":"name","text":"\"<"}`)
	want(t, "the bytes", answer.View.Hex, "00 02 22 3c")
	want(t, "the field", answer.View.Rows[1].Text, `"<`)
	ask(`{"op":"copy","format":"hex"}`)
	want(t, "the copy", answer.Text, "0002223c")
	ask(`{"op":"dance"}`)
	wantWithin(t, answer.Refusal, "dance")
	ask(`{"op":"open","schema":"gone"}`)
	want(t, "the refusal", answer.Refusal, "gone is missing")
}

func TestAPastedPacketIsRecognisedInItsLayer(t *testing.T) {
	s := open(t, stepHeight, "", resolvetest.Bundled(t, "openboatutils"), resolvetest.Bundled(t, "java"))
	const packet = "00013fa00000"
	message := "1716" + hex.EncodeToString([]byte("openboatutils:settings")) + packet
	for _, c := range []struct {
		pasted string
		layer  editor.Layer
	}{{message, editor.LayerPlugin}, {"1e" + message, editor.LayerFramed}, {"1f00" + message, editor.LayerFramed}, {packet, editor.LayerPacket}} {
		s.must(s.Paste(c.pasted))
		want(t, c.pasted, [2]string{string(s.View().Layer), s.row("height").Text}, [2]string{string(c.layer), "1.25"})
		s.wantHex(c.pasted)
	}
	s.must(s.Paste(packet[:8]))
	want(t, "the layer of bytes that fail in all", s.View().Layer, editor.LayerPacket)
}
