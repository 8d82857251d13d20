package codec_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
)

func versionOf(t *testing.T, protocol *model.Protocol, number int) *model.Version {
	t.Helper()
	version, err := protocol.FindVersion(strconv.Itoa(number))
	if err != nil {
		t.Fatal(err)
	}
	return version
}

func clientbound(t *testing.T, protocol *model.Protocol, version int, state string) codec.Scope {
	t.Helper()
	return codec.Scope{Version: versionOf(t, protocol, version), State: protocol.FindState(state), To: model.Clientbound}
}

func TestEachLayoutOfSpawnEntity(t *testing.T) {
	protocol := resolvetest.Text(t, `SpawnEntity(4, 0x0C -> 107, 0x00 -> 762, 0x01) -> Client:
eid: VInt
uuid: UUID
typ: SInt8
(477) typ: VInt
pos: Vec3[Float64]
pitch: Angle
yaw: Angle
(759) headYaw: Angle
(47) data: SInt32
(759) data: VInt
velocity: Vec3[SInt16]
`)
	for _, c := range []struct {
		version                    int
		id, typ, tail, laterFields string
	}{
		{4, "0c", "ff", "", ""},
		{47, "0c", "ff", "0000012c", `"data":300,`},
		{107, "00", "ff", "0000012c", `"data":300,`},
		{477, "00", "ffffffff0f", "0000012c", `"data":300,`},
		{759, "00", "ffffffff0f", "c0 ac02", `"headYaw":192,"data":300,`},
		{762, "01", "ffffffff0f", "c0 ac02", `"headYaw":192,"data":300,`},
	} {
		bothWays(t, versionOf(t, protocol, c.version).Packets[0],
			c.id+"2a 000102030405060708090a0b0c0d0e0f"+c.typ+"3ff8000000000000 4050000000000000 c000000000000000 40 80"+c.tail+"0001 fffe 0003",
			`{"eid":42,"uuid":"00010203-0405-0607-0809-0a0b0c0d0e0f","typ":-1,"pos":{"x":1.5,"y":64,"z":-2},"pitch":64,"yaw":128,`+
				c.laterFields+`"velocity":{"x":1,"y":-2,"z":3}}`)
	}
}

func TestJavaTypesChangeWithTheVersion(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	for _, c := range []struct {
		version          int
		of, bytes, value string
	}{
		{404, "Position", "0000007ff8000003", `{"x":1,"y":-2,"z":3}`},
		{477, "Position", "0000004000003ffe", `{"x":1,"z":3,"y":-2}`},
		{763, "NetworkNBT", "0a0000 010001610100", `"{a:1b}"`},
		{764, "NetworkNBT", "0a 010001610100", `"{a:1b}"`},
		{765, "Text", "0800026869", `"\"hi\""`},
	} {
		p := layoutOf(t, "v: VInt")
		p.Items[0].Field.Type = &model.Type{Kind: model.KindNamed, Def: java.FindType(c.of).In[versionOf(t, java, c.version).Index]}
		bothWays(t, p, c.bytes, `{"v":`+c.value+"}")
	}
}

func TestOpenBoatUtilsInsideOtherPackets(t *testing.T) {
	settings := clientbound(t, resolvetest.Bundled(t, "openboatutils"), 19, "settings")
	bothWays(t, settings.Find("Transaction"), "0021 00000002 0000 00013fa00000",
		`{"count":2,"packets":[{"packet":"Reset","id":0,"fields":{}},{"packet":"SetStepHeight","id":1,"fields":{"height":1.25}}]}`)
	refused(t, newMessage().Decode(settings, unhex(t, "0021 00000001 00013f")), "packets[0].fields.height at offset 8: 4 bytes needed, 1 left")

	play := clientbound(t, resolvetest.Bundled(t, "java"), 763, "play")
	bothWays(t, play.Find("PluginMessage"), fmt.Sprintf("17 16 %x 00013fa00000", "openboatutils:settings"),
		`{"channel":"openboatutils:settings","data":"00013fa00000"}`)
}

// plain spells a value as the vectors do, with enums as numbers.
func plain(v codec.Value) string {
	// The vectors spell all other values as JSON does.
	//exhaustive:ignore
	switch v.Kind() {
	case codec.KindEnum:
		return strconv.FormatInt(v.Int(), 10)
	case codec.KindList, codec.KindStruct:
		var parts []string
		for child := range v.Children() {
			parts = append(parts, plain(child))
		}
		return "[" + strings.Join(parts, ",") + "]"
	default:
		return string(v.AppendJSON(nil))
	}
}

func TestOpenBoatUtilsVectors(t *testing.T) {
	var vectors []struct {
		Packet, Direction, Hex string
		ID                     int
		Values                 json.RawMessage
	}
	text, err := os.ReadFile("testdata/openboatutils-vectors.json")
	if err != nil || json.Unmarshal(text, &vectors) != nil || len(vectors) != 53 {
		t.Fatalf("read %d vectors: %v", len(vectors), err)
	}
	scope, m := clientbound(t, resolvetest.Bundled(t, "openboatutils"), 9, "settings"), newMessage()
	for _, vector := range vectors {
		scope.To = model.Direction(slices.Index([]string{"clientbound", "serverbound"}, vector.Direction))
		if err := m.Decode(scope, unhex(t, vector.Hex)); err != nil {
			t.Fatalf("%s: %v", vector.Packet, err)
		}
		if got := plain(m.Fields()); m.Packet().ID != vector.ID || !bytes.Equal(tidy(t, []byte(got)), tidy(t, vector.Values)) {
			t.Errorf("%s gives %s, want %s", vector.Packet, got, vector.Values)
		}
		checkBytes(t, m, scope, unhex(t, vector.Hex))
	}
}

// tidy gives JSON one spelling.
func tidy(t *testing.T, text []byte) []byte {
	t.Helper()
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	text, _ = json.Marshal(value)
	return text
}
