package editor_test

import (
	"strings"
	"testing"

	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

func TestACapturedPacketHasTheNamesOfItsServer(t *testing.T) {
	s := open(t, editor.Page{Schema: "java"}, "", resolvetest.Bundled(t, "java"))
	const packet = "1a0701000000"
	s.must(s.OpenCaptured(editor.Captured{
		Link: "as=packet&state=play&to=client&version=769", Hex: packet,
		Tables: []string{`{"registry":"damage_type","namespace":"minecraft","entries":[{"id":0,"name":"minecraft:fall"},{"id":1,"name":"mod:frost"}]}`},
	}))
	want(t, "the name", s.row("damageType").Text, "mod:frost")
	s.Set("damageType", "fall")
	s.wantHex("1a0700000000")

	s.must(s.Paste(packet))
	s.must(s.Filter("769", "play", "client"))
	want(t, "the ID after a paste", s.row("damageType").Text, "1")
	s.Undo()
	s.Undo()
	want(t, "the name after undoing that", s.row("damageType").Text, "fall")
	s.must(s.Filter("768", "play", "client"))
	want(t, "the ID in another version", s.row("damageType").Text, "0")
}

func TestACapturedPacketMayBeTooLongForALink(t *testing.T) {
	s := open(t, editor.Page{Schema: "java"}, "", resolvetest.Bundled(t, "java"))
	s.must(s.OpenCaptured(editor.Captured{Link: "as=packet&state=play&to=client&version=769", Hex: "1903613a62" + strings.Repeat("00", 300_000)}))
	want(t, "the channel", s.row("channel").Text, "a:b")
}
