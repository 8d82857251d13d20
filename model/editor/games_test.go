package editor_test

import (
	"encoding/hex"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/editor"
	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
)

// A position of x 1, y 2 and z 3, before and since 1.14.
const oldPosition, newPosition = "0000004008000003", "0000004000003002"

var markChannel = "08" + hex.EncodeToString([]byte("mod:mark"))

func modAndGame(t *testing.T) []*model.Protocol {
	t.Helper()
	game := resolvetest.Input(t, "java", resolvetest.BundledFiles(t, "java"))
	java := resolvetest.Bundled(t, "java")
	mod := resolvetest.Input(t, "mod", map[string]string{
		"protocol.toml": `runs_on = "1.13.2, 1.20.1"`,
		"packets.nmp":   "Mark(1, \"mod:mark\") -> Client:\n  at: Position\nGive(1, \"mod:give\") -> Client:\n  item: VInt of item\n",
	})
	lender := resolve.NewLender(game)
	mod.Lender = func(string) *resolve.Lender { return lender }
	return []*model.Protocol{resolvetest.Must(t, mod), java}
}

func TestAModsPacketHasTheLayoutOfItsGame(t *testing.T) {
	protocols := modAndGame(t)
	oldMessage, newMessage := "19"+markChannel+oldPosition, "17"+markChannel+newPosition

	t.Run("in the game's plugin message", func(t *testing.T) {
		for version, message := range map[string]string{"404": oldMessage, "763": newMessage} {
			page := editor.Page{Schema: "java", Channels: "mod", Version: version, Packet: "play/clientbound/plugin-message"}
			want(t, "y on the page", open(t, page, "hex="+message, protocols...).row("data.$reading.fields.at.y").Text, "2")
			workbench := open(t, editor.Page{Schema: "java", Channels: "mod"}, "state=play&to=client&version="+version+"&hex="+message, protocols...)
			workbench.Set("data.$reading.fields.at.y", "2")
			workbench.wantHex(message)
		}
	})

	for protocol, position := range map[string]string{"mod": newPosition, "mod@404": oldPosition} {
		for _, packet := range []string{"clientbound/mark", ""} {
			t.Run("on the page "+protocol+"/"+packet, func(t *testing.T) {
				s := open(t, editor.Page{Schema: "mod", Protocol: protocol, Carrier: "java", Version: "1", Packet: packet}, "", protocols...)
				for _, message := range []string{oldMessage, newMessage} {
					s.must(s.Paste(message))
					want(t, "y", s.row("at.y").Text, "2")
				}
				s.must(s.Wrap("plugin", "", "1.13.2"))
				s.wantHex(oldMessage)
				s.Set("at.y", "2")
				s.wantHex(oldMessage)
				s.must(s.Wrap("packet", "", ""))
				s.wantHex(position)
			})
		}
	}

	t.Run("unless its values would mean something else", func(t *testing.T) {
		s := open(t, editor.Page{Schema: "mod", Carrier: "java", Version: "1", Packet: "clientbound/give"}, "", protocols...)
		s.Set("item", "diamond_sword")
		wantRefusal(t, s.Wrap("plugin", "", "1.13.2"), "other fields or IDs on 1.13.2")
	})
}
