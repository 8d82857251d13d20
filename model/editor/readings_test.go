package editor_test

import (
	"strings"
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

func javaPage(t *testing.T, version, packet, fragment string) session {
	t.Helper()
	java, boats := resolvetest.Bundled(t, "java"), resolvetest.Bundled(t, "openboatutils")
	v, err := java.FindVersion(version)
	if err != nil {
		t.Fatal(err)
	}
	page := pageOf("java", codec.Scope{Version: v, State: java.FindState("play")}.Find(packet))
	page.Channels = boats.Name
	return open(t, page, fragment, java, boats)
}

func TestAClickOnTheMapSetsABlock(t *testing.T) {
	const section = "data.$reading.sections[0]"
	const states = section + ".blocks.states"
	for _, version := range []string{"1.20.1", "26.1"} {
		s := javaPage(t, version, "ChunkData", "")
		wantWithin(t, s.row(states).Text, "all minecraft:stone")
		s.Fold(states, true)
		s.Scroll(states+".$map", 3)
		want(t, "the layer", s.row(states+".$map").Layer.Title, "3 above minY")
		s.Set("data.$given.minY", "-64")
		want(t, "the layer", s.row(states+".$map").Layer.Title, "y -61")

		s.Paint(states+".$map", 17)
		wantWithin(t, s.row(states+".$brush").Error, "type a value")
		s.Set(states+".$brush", "aer")
		s.Paint(states+".$map", 17)
		wantWithin(t, s.row(states+".$brush").Error, `no entry "aer"`)
		s.SetBrush(states+".$map", "air")
		s.Paint(states+".$map", 17)
		layer := s.row(states + ".$map").Layer
		want(t, "the cell", layer.Legend[layer.Cells[17]], editor.Swatch{Name: "air", Count: 1})
		want(t, "the width", s.row(section+".blocks.bits").Text, "4")
		want(t, "the count", s.row(section+".blockCount").Text, "4095")

		s.Set(section+".blocks.palette[0]", "cave_air")
		want(t, "the count after the palette changed", s.row(section+".blockCount").Text, "0")
		linked := javaPage(t, version, "ChunkData", s.View().Link)
		want(t, "the linked height", linked.row("data.$given.minY").Text, "-64")
		s.Undo()
		s.Undo()
		want(t, "the width after undoing", s.row(section+".blocks.bits").Text, "0")
	}
}

func TestCompressedBlocksCanBeSet(t *testing.T) {
	for packet, blocks := range map[string]string{"ChunkData": "data.$reading.blocks[0]", "ChunkDataBulk": "data.$reading[0].blocks[0]"} {
		s := javaPage(t, "1.7.10", packet, "")
		s.SetBrush(blocks+".$map", "dirt")
		s.Paint(blocks+".$map", 0)
		wantWithin(t, s.row(blocks).Text, "255 × minecraft:stone, 1 × minecraft:dirt")
	}
}

func TestAPluginMessageIsEditedAsThePacketOfItsChannel(t *testing.T) {
	s := javaPage(t, "1.20.1", "PluginMessage", "")
	s.Set("data.$reading.brand", "Paper")
	want(t, "the bytes", s.row("data").Text, "05 50 61 70 65 72")

	s.Set("channel", "openboatutils:settings")
	wantWithin(t, s.row("data").Note, "no reading: ")
	s.Set("data", "00013fa00000")
	s.Set("data.$reading.fields.height", "2")
	want(t, "the bytes", s.row("data").Text, "00 01 40 00 00 00")
	want(t, "where the height starts", s.row("data.$reading.fields.height").Start, s.View().Size-4)
	s.Set("data.$reading", "Reset")
	want(t, "the bytes", strings.TrimSpace(s.row("data").Text), "00 00")
}

func TestAReadingFollowsAllThatItRestsOn(t *testing.T) {
	s := editing(t, "lead: VInt\nwide: Bool\ndata: Bytes[2] as Pair[wide, Given[spare: Bool]]\nlater: UInt8", `
Pair -> Struct[wide: Bool, spare: Bool]:
  @ wide:
    both: UInt16
  @ else:
    @ spare:
      first: SInt8
    @ else:
      first: UInt8
    second: UInt8
`)
	const first = "data.$reading.first"
	s.Set("data.$given.spare", "false")
	s.Set("data", "ff01")
	want(t, "the value", s.row(first).Text, "255")
	s.Set("later", "9")
	want(t, "the value after an edit elsewhere", s.row(first).Text, "255")
	s.Set("lead", "300")
	want(t, "its place after it has moved", s.row(first).Start, 4)
	s.Set("data.$given.spare", "true")
	want(t, "the value with another given", s.row(first).Text, "-1")
	s.Set("data", "0201")
	want(t, "the value of other bytes", s.row(first).Text, "2")
	s.Set("wide", "true")
	want(t, "the value with another argument", s.row("data.$reading.both").Text, "513")
	s.Undo()
	want(t, "the value after undoing that", s.row(first).Text, "2")
}
