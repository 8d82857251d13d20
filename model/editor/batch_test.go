package editor_test

import (
	"fmt"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection"
	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

func batched(t *testing.T) *model.Protocol {
	t.Helper()
	return resolvetest.Files(t, map[string]string{
		"protocol.toml": `id_type = "UVInt"
versions = [{ number = 1 }, { number = 2 }, { number = 2, names = ["2.1"], revision = true }]
states = [
  { name = "game", framing = "batches", marked_from = 2, header = [{ field = "sender", shift = 10, bits = 2 }] },
  { name = "offline", framing = "none" },
]`,
		"game/all.nmp":    "Move(1, 5) -> Client:\n  x: UInt8\nSay(1, 6) -> Both:\n  text: String\nAsk(1, 7) -> Server: None\n",
		"offline/all.nmp": "Ping(1, 1) -> Server:\n  time: UInt16\n",
	})
}

func TestAnEditKeepsTheHeaderAndTheRestOfTheBatch(t *testing.T) {
	s := open(t, editor.Page{Schema: "test", Version: "2", Packet: "game/clientbound/move"}, "", batched(t))
	want(t, "layers", fmt.Sprint(s.View().Layers), "[packet body batch]")
	s.must(s.Paste("feff 03 8508 07 04 06026869"))
	want(t, "the ID", s.row("$id").Text, "0x05 Move")
	want(t, "the sender", s.row("$id.sender").Text, "1")
	s.Set("x", "9")
	s.wantHex("feff 03 8508 09 04 06026869")

	s.must(s.SetBatch("none", "raknet", "2"))
	s.Set("text", "hey")
	s.wantHex("feff 03 8508 09 05 0603686579")
	s.must(s.SetBatch("snappy", "nethernet", "2"))
	link := s.View().Link
	want(t, "the link", link, "hex=010a2403850809050603686579&as=batch&compression=snappy&transport=nethernet&packet=2")
	want(t, "the linked text", open(t, editor.Page{Schema: "test"}, link, batched(t)).row("text").Text, "hey")

	s.must(s.Wrap(connection.LayerPacket, "", ""))
	s.wantHex("0603686579")
}

func TestOnlyNewerBatchesHaveAMarker(t *testing.T) {
	for version, bytes := range map[string]string{"1": "fe 02 0500", "2": "feff 02 0500"} {
		s := open(t, editor.Page{Schema: "test", Version: version, Packet: "game/clientbound/move"}, "", batched(t))
		s.must(s.Wrap(connection.LayerBatch, "", ""))
		s.must(s.SetBatch("none", "", ""))
		s.wantHex(bytes)
	}
}

func TestTheWorkbenchTurnsThroughABatch(t *testing.T) {
	s := open(t, editor.Page{Schema: "test"}, "", batched(t))
	want(t, "layers", fmt.Sprint(s.View().Layers), "[packet batch]")
	s.must(s.Paste("feff 02 0507 04 06026869"))
	want(t, "its packets", fmt.Sprint(s.View().Batch.Packets), "[{1 1 of 2: Move} {2 2 of 2: Say}]")
	want(t, "the page", s.View().Page, "/test/2.1/game/clientbound/move/")
	s.must(s.SetBatch("none", "raknet", "2"))
	want(t, "the second", s.row("text").Text, "hi")

	s.must(s.Paste("feff 04 06026869 01 07"))
	want(t, "after one that goes both ways", fmt.Sprint(s.View().Batch.Packets), "[{1 1 of 2: Say} {2 2 of 2: Ask}]")

	s.must(s.Paste("01 0005"))
	want(t, "a later paste", s.View().Title, "Ping")
	s.must(s.Paste(`{"packet":"Say","fields":{"text":"a"}}`))
	s.wantHex("060161")
	s.must(s.Paste("fe8d17a399c2e1550192837465"))
	wantWithin(t, s.View().Problem, "encrypted")

	huge, err := deflate.Standard{}.Deflate(codec.RawDeflate, make([]byte, connection.MaxBatch+1))
	s.must(err)
	s.must(s.Paste(fmt.Sprintf("fe00%x", huge)))
	wantWithin(t, s.View().Problem, "limit of 16 MiB")
}
