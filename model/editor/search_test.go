package editor_test

import (
	"strings"
	"testing"

	"mcpdoc/model/connection"
	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

func workbench(t *testing.T) session {
	t.Helper()
	return open(t, editor.Page{Schema: "test"}, "", resolvetest.Files(t, map[string]string{
		"protocol.toml": "versions = [{ number = 1 }, { number = 2 }, { number = 3 }, { number = 4 }]",
		"play/all.nmp": "Move(1, 5 -> 2, 6 -> 3, 5) -> Client:\n  x: UInt8\n  (4) x: SInt8\n" +
			"Say(1, 5) -> Server:\n  text: String\n",
		"login/all.nmp": "Hello(1, 5) -> Client:\n  a: UInt8\n  b: SInt32\n",
	}))
}

func (s session) candidates() string {
	var lines []string
	for _, c := range s.View().Candidates {
		line := c.Title + ", " + c.Place + ", " + c.Versions + ": " + c.Summary
		if c.Current {
			line = "> " + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestTheWorkbenchListsEveryReading(t *testing.T) {
	s := workbench(t)
	want(t, "before any bytes", s.candidates()+s.View().Problem, "")
	s.must(s.Paste("[5, -1]"))
	want(t, "readings", s.candidates(), `Move, play clientbound, version 4: {"x":-1}`+"\n"+`Move, play clientbound, version 1, version 3: {"x":255}`)
	want(t, "rows before a pick", s.paths(), "")

	s.Pick(1)
	want(t, "the page", s.View().Page, "/test/3/play/clientbound/move/")
	s.Set("x", "0")
	want(t, "the link", s.copied("link"), "hex=0500&version=3&state=play&to=client")
	want(t, "readings after an edit", s.candidates(),
		`> Move, play clientbound, version 1, versions 3–4: {"x":0}`+"\n"+`Say, play serverbound, versions 1–4: {"text":""}`)
	s.must(s.Type("05"))
	wantWithin(t, s.View().Problem, "x at offset 1")

	s.must(s.Type("05 00"))
	s.must(s.Filter("", "", "server"))
	want(t, "the only reading", s.View().Title, "Say")
	wantRefusal(t, s.Filter("9", "", ""), "no version")
}

func TestTheWorkbenchExplainsBytesThatFitNothing(t *testing.T) {
	s := workbench(t)
	s.must(s.Paste("05 03 61 62"))
	found := s.View().Candidates
	want(t, "how many", len(found), 3)
	want(t, "the one that gets least far", found[2].Title, "Say")
	wantWithin(t, found[2].Summary, "text at offset 1")
	want(t, "it failed", found[0].Failed, true)

	s.must(s.Paste("63"))
	wantWithin(t, s.View().Problem, "do not start with the ID")
	s.must(s.Filter("v2", "PLAY", "Server → client"))
	wantWithin(t, s.View().Problem, "version 2 has no play/clientbound packet with the ID 0x63")
}

func TestTheWorkbenchRecognisesWrappings(t *testing.T) {
	s := workbench(t)
	for hex, link := range map[string]string{"02 06 09": "hex=020609&as=framed", "03 00 06 09": "hex=03000609&as=framed&threshold=256", "06 09": "hex=0609"} {
		s.must(s.Paste(hex))
		want(t, hex, s.row("x").Text, "9")
		want(t, "the link", s.copied("link"), link)
	}
	s.must(s.Paste(`{"packet": "Say", "fields": {"text": ""}}`))
	want(t, "the packet of JSON", s.View().Title, "Say")

	s = openBundled(t, editor.Page{Schema: "openboatutils", Carrier: "java"}, "hex=17"+settings+"00013fa00000")
	want(t, "a plugin message", s.candidates(),
		`> Set Step Height, settings clientbound, in a plugin message of 1.20–1.20.1, 0.1.2–0.5.1c (0–22): {"height":1.25}`)
	want(t, "its Java version", s.View().Java, "763")
}

// Box has one layout in both versions, but what it holds is only in the first.
func TestNestedPacketsAreReadInEachVersion(t *testing.T) {
	s := open(t, editor.Page{Schema: "test"}, "hex=0001", resolvetest.Text(t, "Box(1, 0) -> Client:\n  inner: Packet[Client]\nOld(1, 1 -> 2, None) -> Client: None\nOther(1, 2) -> Client: None\n"))
	wantWithin(t, s.candidates(), "> Box, clientbound, version 1:")
}

func TestAPickHoldsOnlyForItsOwnBytes(t *testing.T) {
	s := workbench(t)
	s.must(s.Paste("05 ff"))
	s.Pick(1)
	link := s.copied("link")
	s.must(s.Paste("05 00"))
	want(t, "the pick after a paste", s.View().Title, "")

	s.must(s.Open(editor.Page{Schema: "test"}, link))
	want(t, "the pick after a reload", s.row("x").Text, "255")
	s.must(s.Paste("05 02 68 69"))
	want(t, "the next packet", s.View().Title, "Say")

	s.must(s.Filter("v2", "PLAY", "Server → client"))
	s.must(s.Paste("05 ff"))
	want(t, "a filter that the reader set", s.View().Version, "2")
	wantWithin(t, s.View().Problem, "The bytes fit Move (play clientbound) in version 4")
}

func TestAChosenFrameMayBeCompressed(t *testing.T) {
	s := workbench(t)
	s.must(s.Wrap(connection.LayerFramed, "", ""))
	s.must(s.Paste("0b 02 789c63e3040000170010"))
	want(t, "the field", s.row("x").Text, "9")
}

func TestAPageMeetsThePacketsThatItHadNoUseFor(t *testing.T) {
	p := resolvetest.Text(t, `
Test(1, 0) -> Client:
  n: UInt8
Other(1, 1) -> Client:
  m: UInt8
Holder(1, 2) -> Client:
  data: Bytes as Packet[Client]
`)
	page := editor.Page{Schema: "test", Version: "1", Packet: "clientbound/test"}
	for way, meet := range map[string]func(session) error{
		"typed":         func(s session) error { return s.Type("0107") },
		"pasted":        func(s session) error { return s.Paste("0107") },
		"linked":        func(s session) error { return s.Open(page, "hex=020107&as=framed") },
		"given as JSON": func(s session) error { return s.Paste(`{"packet":"Other","fields":{"m":7}}`) },
	} {
		s := open(t, page, "", p)
		s.must(meet(s))
		want(t, "the packet that was "+way, s.View().Title+" "+s.row("m").Text, "Other 7")
	}
	page.Packet = "clientbound/holder"
	want(t, "the packet inside", open(t, page, "hex=020107", p).row("data.$reading.fields.m").Text, "7")
}
