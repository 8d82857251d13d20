package codec_test

import (
	"math/rand/v2"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
)

func TestAnIDIsReadAsTheDecoderReadsIt(t *testing.T) {
	protocols := []*model.Protocol{resolvetest.Bundled(t, "bedrock")} // whose IDs share an integer with other fields
	for _, idType := range []string{"None", "VInt", "UInt8", "SInt16", "UInt16LE", "SInt64"} {
		protocols = append(protocols, resolvetest.Files(t, map[string]string{
			"protocol.toml": `id_type = "` + idType + `"`,
			"packet.nmp":    "Only(1, 0) -> Client:\n  v: Bytes\n",
		}))
	}
	random, m := rand.New(rand.NewPCG(1, 2)), newMessage()
	for _, p := range protocols {
		for range 2000 {
			scope := codec.Scope{Version: p.Latest(), State: p.States[random.IntN(len(p.States))]}
			packet := make([]byte, random.IntN(10))
			for i := range packet {
				packet[i] = byte(random.Uint32()) & [...]byte{0x00, 0x80, 0x7F, 0xFF}[random.IntN(4)]
			}
			_ = m.Decode(scope, packet)
			header := m.Root().Child("id")
			want, hasID := int(header.Int()&^scope.State.HeaderMask()), scope.State.IDType == nil || header.Kind() != codec.KindNone
			ids := codec.IDsOf(scope.State)
			if got, ok := ids.Read(packet); ok != hasID || ok && got != want {
				t.Fatalf("%x as %v gives %d, %v; want %d, %v", packet, scope.State.IDType, got, ok, want, hasID)
			}
		}
	}
}

func TestAPacketsJSONOwesNothingToTheOneBefore(t *testing.T) {
	p := resolvetest.Bundled(t, "bedrock")
	packet := p.FindPackets("SetTime", nil)[0].Latest()
	scope, id := codec.ScopeOf(packet), byte(packet.ID)
	packets := [][]byte{
		{id, 2},
		{id | 0x80, 0, 2}, // padded
		{id | 0x80, 8, 2}, // from a second player
		{id},              // cut short
		{id | 0x80},
	}
	for _, first := range packets {
		for _, second := range packets {
			used, fresh := newMessage(), newMessage()
			_ = used.Decode(scope, first)
			used.AppendJSON(nil)
			_, _ = used.Decode(scope, second), fresh.Decode(scope, second)
			if got, want := string(used.AppendJSON(nil)), string(fresh.AppendJSON(nil)); got != want {
				t.Errorf("after %x, %x gives %s; want %s", first, second, got, want)
			}
		}
	}
}
