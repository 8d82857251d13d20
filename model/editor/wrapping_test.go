package editor_test

import (
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"mcpdoc/model/connection"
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
		layer                 connection.Layer
		threshold, java, head string
	}{
		{connection.LayerBody, "", "", ""},
		{connection.LayerPlugin, "", "1.20.1", "17" + settings + "0001"},
		{connection.LayerFramed, "", "763", "1e17" + settings + "0001"},
		{connection.LayerFramed, "256", "763", "1f0017" + settings + "0001"},
		{connection.LayerPacket, "", "", "0001"},
	} {
		s.must(s.Wrap(c.layer, c.threshold, c.java))
		s.wantHex(c.head + "3fa00000")
		want(t, "the offset of the field", s.row("height").Start, len(c.head)/2)
		s.must(s.Paste(c.head + "40000000"))
		want(t, "the field", s.row("height").Text, "2")
		s.Set("height", "1.25")
		s.wantHex(c.head + "3fa00000")
	}
	wantRefusal(t, s.Wrap(connection.LayerPlugin, "", "1.8"), "1.8.9 cannot carry")
	wantRefusal(t, s.Wrap(connection.LayerFramed, "-1", ""), "threshold")
	s.wantHex("00013fa00000")

	s.must(s.Open(editor.Page{Schema: "openboatutils", Carrier: "java", Version: "19", Packet: "configuration/serverbound/version"}, ""))
	wantRefusal(t, s.Wrap(connection.LayerPlugin, "", "763"), "no plugin message in the configuration state")
	s.must(s.Wrap(connection.LayerPlugin, "", "766"))
	wantWithin(t, s.row("$plugin message").Text, "0x02")
}

func TestCompressionStartsAtTheThreshold(t *testing.T) {
	s := editing(t, "blob: Bytes", "")
	s.must(s.Wrap(connection.LayerFramed, "256", ""))
	s.Set("blob", strings.Repeat("00", 254))
	want(t, "255 bytes", s.row("$inflated length").Hex, "00")
	s.Set("blob", strings.Repeat("00", 255))
	want(t, "256 bytes", s.row("$inflated length").Hex, "80 02")
	want(t, "the span of a compressed field", s.row("blob").End, 0)
	s.must(s.Wrap(connection.LayerPacket, "", ""))
	s.wantHex(strings.Repeat("00", 256))
}

func TestChoosingALayerExplainsBytesThatFailed(t *testing.T) {
	s := editing(t, "n: UInt8", "")
	s.must(s.Paste("02 00 07"))
	s.must(s.Wrap(connection.LayerFramed, "", ""))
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
		layer  connection.Layer
	}{{message, connection.LayerPlugin}, {"1e" + message, connection.LayerFramed}, {"1f00" + message, connection.LayerFramed}, {packet, connection.LayerPacket}} {
		s.must(s.Paste(c.pasted))
		want(t, c.pasted, [2]string{string(s.View().Layer), s.row("height").Text}, [2]string{string(c.layer), "1.25"})
		s.wantHex(c.pasted)
	}
	s.must(s.Paste(packet[:8]))
	want(t, "the layer of bytes that fail in all", s.View().Layer, connection.LayerPacket)
	s.must(s.Open(editor.Page{Schema: "openboatutils", Version: "19", Packet: "settings/clientbound/reset"}, ""))
	s.must(s.Paste(""))
	want(t, "the layer of no bytes", s.View().Layer, connection.LayerPacket)
}

func TestDamagedBytesAreRecognisedAndNeverChanged(t *testing.T) {
	const bar = "0b3f2c8a4e7b1d4c699e05d2a6b8417c30"
	bossBar := editor.Page{Schema: "java", Version: "763", Packet: "play/clientbound/boss-bar"}
	s := openBundled(t, stepHeight, "")
	for _, c := range []struct {
		page                   editor.Page
		pasted, title, problem string
		layer                  connection.Layer
	}{
		{stepHeight, "17" + settings + "00013fa000", "Set Step Height", "height at offset 26: 4 bytes needed, 3 left", connection.LayerPlugin},
		{bossBar, "16" + bar + "023f00", "Boss Bar", "the frame is cut short: 22 bytes needed, 20 left", connection.LayerFramed},
		{bossBar, "12" + bar + "09", "Boss Bar", "action at offset 18: BossBarAction has no member with the tag 9", connection.LayerFramed},
		{bossBar, bar + "023f", "Boss Bar", "4 bytes needed, 1 left", connection.LayerPacket},
		{bossBar, "0a" + bar[2:] + "01", "Block Change", "The bytes fit Boss Bar (play clientbound) in ", connection.LayerPacket},
	} {
		s.must(s.Open(c.page, ""))
		s.must(s.Paste("12" + bar + "01")) // a good frame, which must leave no mark
		s.must(s.Paste(c.pasted))
		want(t, c.pasted, [2]string{s.View().Title, string(s.View().Layer)}, [2]string{c.title, string(c.layer)})
		wantWithin(t, s.View().Problem, c.problem)
		for _, layer := range s.View().Layers {
			s.must(s.Wrap(layer, "", ""))
			want(t, "the layer", s.View().Layer, layer)
			s.wantHex(c.pasted)
		}
	}
}

func TestAnEditKeepsTheFramesThatFollow(t *testing.T) {
	s := editing(t, "n: UInt8", "")
	s.must(s.Paste("020007 020008"))
	s.Set("n", "1")
	s.wantHex("020001 020008")
	want(t, "their row", s.row("$more frames").Start, 3)
}
