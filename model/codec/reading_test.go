package codec_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
)

const readingTypes = `
tile -> Registry[mod]:
  air, rock, moss, sand, clay, snow, ice

Lamp -> Struct[lit: Bool]:
  kind: UInt8
  @ lit:
    level: UInt8

Either -> Struct[wide: Bool]:
  @ wide:
    both: UInt16
  @ else:
    parts: Array[2, UInt8]

Column -> Struct[count: VInt, bottom: SInt32]:
  cubes: Stack[2, count, Cube, bottom]
  padding: Bytes

Cube -> Struct:
  solid: Tally[UInt8, tiles, except, "air"]
  tiles: Tiles

Tiles -> Struct:
  bits: UInt8
  @ bits == 0:
    palette: Array[1, UInt8 of tile]
  @ else if bits <= 2:
    palette: Array[UInt8, UInt8 of tile]
  size: UInt8
  places: Bytes[size] as Packed[2 * 2 * 2, bits, UInt8, palette] of tile

Known -> Enum[String]:
  {"hp"} Health: UInt8

Doll -> Bytes[VInt] as Doll
`

const columnField = "data: Bytes as Column[Given[count: VInt], Given[bottom: SInt32]]"

func readingPacket(t testing.TB, fields string) *model.Packet {
	t.Helper()
	return resolvetest.Files(t, map[string]string{
		"protocol.toml": `id_type = "None"`,
		"types.nmp":     readingTypes,
		"packet.nmp":    "Only(1, 0) -> Client:\n  " + strings.ReplaceAll(fields, "; ", "\n  ") + "\n",
	}).Latest().Packets[0]
}

func modChannels(t testing.TB) codec.Channels {
	mod := resolvetest.Files(t, map[string]string{
		"protocol.toml": "channel = \"mod:a\"\nid_type = \"UInt8\"\nversions = [{number = 1}, {number = 2}]",
		"packet.nmp":    "Hello(1, 5) -> Client:\n  n: UInt8\n  (2) n: UInt16\n",
	})
	return func(channel string, to model.Direction) []codec.Scope {
		return codec.ChannelScopes([]*model.Protocol{mod}, channel, to)
	}
}

// checkRowsCover checks that the rows, with those of readings, have each byte once.
func checkRowsCover(t *testing.T, m *codec.Message) {
	t.Helper()
	end := 0
	for row := range m.Rows() {
		if row.Start != end || row.End < row.Start {
			t.Fatalf("%x: the row %s has the bytes from %d to %d, after %d", m.Bytes(), row.Path, row.Start, row.End, end)
		}
		end = row.End
	}
	if end != len(m.Bytes()) {
		t.Fatalf("%x: the rows end at %d", m.Bytes(), end)
	}
}

func TestReadingsAreExplainedAndReadBack(t *testing.T) {
	const lamp, channel = "data: Bytes[VInt] as Lamp[Given[lit: Bool]]", "name: String; data: Bytes as Channel[name, Known]"
	for _, c := range []struct{ fields, bytes, want string }{
		{"lit: Bool; data: Bytes as Lamp[lit]", "01 07 09", `{"value":"0709","$reading":{"kind":7,"level":9}}`},
		{"data: Bytes[1] as Lamp[lit]; lit: Bool", "07 00", `{"value":"07","$reading":{"kind":7}}`},
		{"lit: Bool; data: Bytes as Lamp[lit]", "01 07", `"$noReading":"level at offset 1: `},
		{lamp, "02 07 09", `"$given":{"lit":true},"$reading":{"kind":7,"level":9}}`},
		{lamp, "01 07", `"$given":{"lit":false},"$reading":{"kind":7}}`},
		{lamp, "81 00 07", `"$raw":"810007","$given":{"lit":false},"$reading":{"kind":7}}`},
		{lamp, "03 07 09 00", `"$noReading":"with lit = true, at offset 2: 1 byte left over after the last field; with lit = false, `},
		{"data: Bytes as Either[Given[wide: Bool]]", "01 02", `"$noReading":"the packet does not say wide, and the bytes fit either way"`},
		{"data: Bytes as Array[0, Lamp[Given[lit: Bool]]]", "", `{"value":"","$reading":[]}`},
		{"data: Bytes as Bytes[Given[size: VInt] * 2]", "01 02", `"$noReading":"the packet does not say size"`},
		{"data: Bytes as Zlib[UInt8]", "789c63000000010001", `"$reading":0}`},
		{"data: Bytes as Zlib[UInt8]", "789c63", `"$noReading":"cannot inflate the bytes: `},
		{"data: Bytes[3] as Each[lit, Lamp[lit]]; lit: Array[2, Bool]", "01 02 03 00 01", `"$reading":[{"kind":1},{"kind":2,"level":3}]`},
		{"mask: Array[2, UInt8]; data: Bytes as Array[ones(mask), UInt8]", "81 01 05 06 07", `"$reading":[5,6,7]`},
		{"data: Packed[3, 6, UInt16, spanning]", "f081 0003", `"$reading":[1,2,63]`},
		{"data: Bytes as Packed[4, 4, UInt8]", "21", `"$noReading":"4 values of 4 bits need 2 bytes, not 1"`},
		{columnField, "08 00 01 00  00 00 00 00 00", `"$given":{"count":1},"$reading":{"cubes":[{"solid":8,"tiles":{"bits":0,"palette":[{"value":1,"$name":"mod:rock"}]`},
		{channel, "02 6870 14", `"$reading":{"value":20}`},
		{channel, "05 6d6f643a61 05 0102", `"$version":"2","$reading":{"packet":"Hello","id":5,"fields":{"n":258}}`},
		{channel, "05 6d6f643a61 05 01", `"$version":"1","$reading":{"packet":"Hello","id":5,"fields":{"n":1}}`},
		{channel, "01 78 00", `"$noReading":"the channel \"x\" is not known"`},
		{"data: Bytes as Channel[Given[name: String]]", "00", `"$noReading":"the packet does not say name"`},
		{"data: Doll", "14 13 12 11 10 0f 0e 0d 0c 0b 0a 09 08 07 06 05 04 03 02 01 00", `"$noReading":"readings nest deeper than the limit of 16"`},
	} {
		p, m, data := readingPacket(t, c.fields), newMessage(), unhex(t, c.bytes)
		m.UseChannels(modChannels(t))
		if err := m.Decode(codec.ScopeOf(p), data); err != nil {
			t.Fatalf("%s: %v", c.fields, err)
		}
		plain, explained := string(m.AppendJSON(nil)), string(m.AppendExplained(nil))
		if !strings.Contains(explained, c.want) || strings.Contains(plain, "eading") || !slices.Equal(m.AppendAfresh(nil), data) {
			t.Errorf("%s: %s is %s\nand explained %s\nwant %s", c.fields, c.bytes, plain, explained, c.want)
		}
		checkRowsCover(t, m)
		if err := m.SetJSON(codec.ScopeOf(p), explained); err != nil || !slices.Equal(m.Bytes(), data) {
			t.Errorf("%s encodes to %x, %v", explained, m.Bytes(), err)
		}
	}
}

func TestBytesAreEncodedFromTheirReading(t *testing.T) {
	cube := func(tiles string) string { return `{"cube":{"solid":8,"tiles":` + tiles + `}}` }
	places := func(items string) string {
		return cube(`{"bits":0,"palette":["rock"],"size":0,"places":{"$reading":[` + items + `]}}`)
	}
	for _, c := range []struct{ fields, json, bytes string }{
		{"data: Bytes[VInt] as Lamp[Given[lit: Bool]]", `{"data":{"$reading":{"kind":7}}}`, "01 07"},
		{"size: UInt8; data: Bytes[size] as Each[lit, Lamp[lit]]; lit: Array[2, Bool]", `{"data":{"$reading":[{"kind":1},{"kind":2,"level":3}]},"lit":[false,true]}`, "03 010203 0001"},
		{"data: Bytes[VInt] as Array[UInt8 of tile]", `{"data":{"value":"63","$reading":[{"value":99,"$name":"server:own"}]}}`, "01 63"},
		{"cube: Cube", places(`0,0,0,0,0,0,0,0`), "08 00 01 00"},
		{"cube: Cube", places(`"air",0,0,0,0,0,0,0`), "07 01 02 01 00 01 01"},
		{"cube: Cube", places(`"air","moss",0,0,0,0,0,0`), "07 02 03 01 00 02 02 09 00"},
		{"cube: Cube", places(`"air","air","moss","sand","4",0,0,0`), "06 03 04 00 1a 0c 09"},
	} {
		encodes(t, readingPacket(t, c.fields), c.json, c.bytes)
	}
	for json, want := range map[string]string{
		places(`0,0`):                   "cube.tiles: expected 8 values, found 2",
		places(`0,0,0,0,0,0,0,1`):       "cube.tiles: the value at 7 is 1, but the palette has 1 element",
		places(`0,0,0,0,0,0,0,"rocks"`): `cube.tiles: tile has no entry "rocks"; did you mean mod:rock?`,
		cube(`{"bits":0,"palette":[1],"places":{"value":"","$reading":[0,0,0,0,0,0,0,"air"]}}`): `cube.tiles.places: cannot use $reading: ` +
			`it is not what the bytes hold; leave out "value" to encode the reading, or "$reading" to keep the bytes`,
	} {
		refused(t, newMessage().SetFields(readingPacket(t, "cube: Cube"), json), want)
	}
	for _, ids := range []string{`{"value":1,"$name":"mod:rock"},{"value":98,"$name":"server:own"}`, `{"value":1,"$name":"mod:moss"},99`} {
		json := `{"data":{"value":"0163","$reading":[` + ids + `]}}`
		if newMessage().SetFields(readingPacket(t, "data: Bytes[VInt] as Array[UInt8 of tile]"), json) == nil {
			t.Errorf("%s passes for 1 and 99", ids)
		}
	}
}

func TestAPositionIsFoundInItsCube(t *testing.T) {
	p, m := readingPacket(t, columnField), newMessage()
	if err := m.Decode(codec.ScopeOf(p), unhex(t, "08 00 01 00  08 01 02 01 02 01 20")); err != nil {
		t.Fatal(err)
	}
	if _, err := m.At(0, 0, 0); fmt.Sprint(err) != "the packet does not say bottom" {
		t.Errorf("without a bottom: %v", err)
	}
	m.Give(map[string]string{"bottom": "-2"})
	for position, want := range map[[3]int64]string{
		{1, -2, 0}:  "data.$reading.cubes[0].tiles.places mod:rock",
		{-1, 1, 2}:  "data.$reading.cubes[1].tiles.places mod:moss",
		{-1, 1, -1}: "data.$reading.cubes[1].tiles.places mod:rock",
		{0, 2, 0}:   "data.$reading.cubes",
	} {
		cells, err := m.At(position[0], position[1], position[2])
		if err != nil || len(cells) != 1 {
			t.Fatalf("at %v: %v, %v", position, cells, err)
		}
		got := cells[0].Path
		if cells[0].Grid != nil {
			got += " " + cells[0].Grid.Describe(cells[0].Value)
		}
		if got != want {
			t.Errorf("at %v is %s, want %s", position, got, want)
		}
	}
}

func TestAnyBytesHaveAReadingOrAReason(t *testing.T) {
	p := readingPacket(t, "size: UInt8; "+strings.Replace(columnField, "Bytes", "Bytes[size]", 1)+"; rest: Bytes as Array[Doll]")
	m, again, random := newMessage(), newMessage(), rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		data := make([]byte, random.IntN(24))
		for i := range data {
			data[i] = byte(random.IntN(2 + random.IntN(12)))
		}
		failed := m.Decode(codec.ScopeOf(p), data)
		checkRowsCover(t, m)
		explained := string(m.AppendExplained(nil))
		if failed != nil {
			continue
		}
		if err := again.SetJSON(codec.ScopeOf(p), explained); err != nil || !slices.Equal(again.Bytes(), data) {
			t.Fatalf("%x: %s encodes to %x, %v", data, explained, again.Bytes(), err)
		}
	}
}
