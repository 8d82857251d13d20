package codec_test

import (
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
)

const namedTypes = `
item -> Registry[minecraft]:
  air, stone, 13, {200} far
block -> Registry[minecraft]:
  air, log
block_state -> States[block]:
  log:
    axis: x, [y], z
    wet: true, [false]
biome -> Registry:
  !sent Only
ItemId -> VInt of item
Change -> Bits[UInt8]:
  state: UInt[7] of block_state
  quiet: Bool
Drop -> Enum[VInt of item]:
  Nothing
  Rock: UInt8
Pair -> Struct:
  first: IdSet of _
  second: IdSet of block
`

func namedLayout(t *testing.T, fieldType string) *model.Packet {
	t.Helper()
	return resolvetest.Files(t, map[string]string{
		"protocol.toml": `id_type = "None"`,
		"test.nmp":      "Only(1, 0) -> Client:\n  a: " + fieldType + "\n" + namedTypes,
	}).Latest().Packets[0]
}

func TestIDsAreExplained(t *testing.T) {
	const stone, log = `{"value":1,"$name":"minecraft:stone"}`, `{"value":1,"$name":"minecraft:log"}`
	for _, c := range []struct{ fieldType, bytes, plain, explained string }{
		{"ItemId", "01", `1`, stone},
		{"ItemId", "07", `7`, `7`},
		{"SInt16 of item", "ffff", `-1`, `-1`},
		{"Optional[ItemId]", "0101", `1`, stone},
		{"ItemId", "8100", `{"value":1,"$raw":"8100"}`, `{"value":1,"$raw":"8100","$name":"minecraft:stone"}`},
		{"VInt of biome", "01", `1`, `1`},
		{"IdOr[Bool] of item", "02", `{"idPlusOne":2}`, `{"idPlusOne":{"value":2,"$name":"minecraft:stone"}}`},
		{"IdOr[Bool] of item", "0001", `{"idPlusOne":0,"value":true}`, `{"idPlusOne":0,"value":true}`},
		{"IdSet", "0201", `{"countPlusOne":2,"ids":[1]}`, `{"countPlusOne":2,"ids":[1]}`},
		{
			"Pair of item", "02010201", `{"first":{"countPlusOne":2,"ids":[1]},"second":{"countPlusOne":2,"ids":[1]}}`,
			`{"first":{"countPlusOne":2,"ids":[` + stone + `]},"second":{"countPlusOne":2,"ids":[` + log + `]}}`,
		},
		{"Change", "0b", `{"state":5,"quiet":true}`, `{"state":{"value":5,"$name":"minecraft:log[axis=z,wet=true]"},"quiet":true}`},
		{"Drop", "00", `"Nothing"`, `"Nothing"`},
	} {
		p, m := namedLayout(t, c.fieldType), newMessage()
		bothWays(t, p, c.bytes, `{"a":`+c.plain+`}`)
		encodes(t, p, `{"a":`+c.explained+`}`, c.bytes)
		if err := m.Decode(codec.ScopeOf(p), unhex(t, c.bytes)); err != nil {
			t.Fatal(err)
		}
		if got, want := string(m.AppendExplained(nil)), `{"packet":"Only","id":0,"fields":{"a":`+c.explained+`}}`; got != want {
			t.Errorf("%s:\n got %s\nwant %s", c.fieldType, got, want)
		}
	}
}

func TestNamesEncode(t *testing.T) {
	for _, c := range []struct{ fieldType, value, bytes string }{
		{"ItemId", `"stone"`, "01"},
		{"ItemId", `"minecraft:13"`, "02"},
		{"ItemId", `"13"`, "0d"},
		{"IdOr[Bool] of item", `{"idPlusOne":"air"}`, "01"},
		{"IdSet of item", `{"ids":["far",1]}`, "03c80101"},
		{"Change", `{"state":"log[wet=true,axis=z]","quiet":false}`, "0a"},
		{"Drop", `"minecraft:air"`, "00"},
		{"Drop", `{"stone":{"value":9}}`, "0109"},
		{"VInt of biome", `{"value":3,"$name":"plains"}`, "03"},
	} {
		encodes(t, namedLayout(t, c.fieldType), `{"a":`+c.value+`}`, c.bytes)
	}
}

func TestWrongNamesAreRefused(t *testing.T) {
	for _, c := range []struct{ fieldType, value, want string }{
		{"ItemId", `"ston"`, `item has no entry "ston"; did you mean minecraft:stone?`},
		{"SInt8 of item", `"far"`, `expected an integer from -128 to 127, found "far", which is 200`},
		{"VInt of biome", `"plains"`, `expected a number, found "plains"; each server sends its own biome registry in version 1, with clientbound/only`},
		{"ItemId", `{"value":0,"$name":"stone"}`, `cannot use $name: "stone" is 1 in version 1, not 0; give the name or the number alone`},
		{"ItemId", `{"$name":"stone"}`, `expected only "value" and a string as "$name"`},
	} {
		err := newMessage().SetFields(namedLayout(t, c.fieldType), `{"a":`+c.value+`}`)
		if got := asError(t, err); got.Reason != c.want || got.Path != "a" {
			t.Errorf("%s:\n got %v\nwant %s", c.value, got, c.want)
		}
	}
}

func TestACallerSuppliesEntries(t *testing.T) {
	p, m := namedLayout(t, "Array[VInt of biome]"), newMessage()
	sent := &model.Table{Registry: "biome", Namespace: "minecraft", Entries: []model.Entry{{Naming: model.Naming{Name: "minecraft:plains"}, ID: 3}}}
	m.UseTables(func(registry string, _ *model.Version) *model.Table {
		return map[string]*model.Table{"biome": sent}[registry]
	})
	if err := m.SetFields(p, `{"a":["plains",4]}`); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for row := range m.Rows() {
		texts = append(texts, row.Text)
	}
	if want := []string{"2 elements", "3 (minecraft:plains)", "4"}; !slices.Equal(texts, want) {
		t.Errorf("got %q, want %q", texts, want)
	}
}
