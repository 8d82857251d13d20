package protodef

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/testenv"
)

func TestImportedBedrockReadsPackets(t *testing.T) {
	t.Parallel()
	result, err := bedrock.Import(os.DirFS(filepath.Join(testenv.NodeModules(t, testenv.Minecraft), "minecraft-data")))
	if err != nil || len(result.Skipped) > 0 {
		t.Fatal(err, result)
	}
	imported := resolvetest.Files(t, result.Files)
	if first := imported.Versions[0]; first.Label() != "1.16.201" {
		t.Errorf("the first version is %s", first.Label())
	}
	if !slices.ContainsFunc(imported.Versions, func(v *model.Version) bool { return v.Number == 567 && v.Revision == "1.19.62" }) {
		t.Error("1.19.62, which changed skins and kept its number, is no revision")
	}

	const stack = "01" + "cc05" + "0100" + "00" + "00" + "00" // the player 1 holds one of the item 358
	m := codec.New(nil).NewMessage()
	for _, c := range []struct{ version, packet, want string }{
		{"1.19.1", "8908" + "00" + "00" + "026869" + "00" + "00", `"header":{"senderSubClient":1,"targetSubClient":0}`},
		{"1.21.50", "1f" + stack + "0a" + "00000000000000000000" + "000000", `"blockingTick":null`},
		{"1.21.50", "1f" + stack + "12" + "00000000000000000000" + "0700000000000000" + "000000", `"blockingTick":"7"`},
		{"1.21.50", "4c" + "010161" + "0000" + "01" + "0165" + "0100" + "00000000", `"values":[{"value":0}]`},
		{"1.16.201", "6f" + "01" + "0100" + "0000803f", `"flags":["HasX"],"x":1`},
	} {
		v, err := imported.FindVersion(c.version)
		if err != nil {
			t.Fatal(err)
		}
		data, _ := hex.DecodeString(c.packet)
		err = m.Decode(codec.Scope{Version: v, State: imported.States[0], To: model.Clientbound}, data)
		if got := string(m.AppendJSON(nil)); err != nil || !strings.Contains(got, c.want) {
			t.Errorf("%s in %s: got %s, want %s in it", c.packet, c.version, got, c.want)
		}
	}
}
