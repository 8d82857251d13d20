package proof

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/testenv"
)

// Three packets of 1.20.1 as minecraft-data has them, into which the test puts faults.
const faultless = `
Click(763, 0x10) -> Server:
  !alias use_entity
  target: VInt
  action: Action
  sneaking: Bool

Action -> Enum[VInt]:
  Interact:
    hand: VInt
  Attack
  InteractAt:
    point: Vec3[Float32]
    hand: VInt

Grow(763, 0x2D) -> Server:
  !alias update_structure_block
  location: Location
  action: VInt
  mode: VInt
  name: String
  offset: Vec3[SInt8]
  size: Vec3[SInt8]
  mirror: VInt
  rotation: VInt
  metadata: String
  integrity: Float32
  seed: VInt
  flags: UInt8

Location -> Bits[SInt64]:
  x: SInt[26]
  z: SInt[26]
  y: SInt[12]

Level(763, 0x02) -> Server:
  !alias set_difficulty
  level: Difficulty

Difficulty -> Enum[UInt8]:
  Peaceful, Easy, Normal, Hard
`

func TestComparisonFindsFaults(t *testing.T) {
	t.Parallel()
	const click, grow = "play/serverbound/click", "play/serverbound/grow"
	type edits = []string // old, new, old, new…
	tests := []struct {
		name   string
		edits  edits
		listed string
		want   []string
	}{
		{"none", nil, "", nil},
		{"ID", edits{"0x10", "0x11"}, "", []string{click + ":id"}},
		{"width", edits{"flags: UInt8", "flags: UInt16"}, "", []string{grow + ".flags"}},
		{"sign", edits{"flags: UInt8", "flags: SInt8"}, "", []string{grow + ".flags:sign"}},
		{"integer for float", edits{"integrity: Float32", "integrity: SInt32"}, "", []string{grow + ".integrity"}},
		{"VLong for VInt", edits{"seed: VInt", "seed: VLong"}, "", []string{grow + ".seed"}},
		{"byte for VInt tag", edits{"Enum[VInt]", "Enum[UInt8]"}, "", []string{"Action"}},
		{"order of like fields", edits{"mirror", "rotation", "rotation", "mirror"}, "", []string{grow + ".mirror", grow + ".rotation"}},
		{"order of bits", edits{"z: SInt[26]", "y: SInt[12]", "y: SInt[12]", "z: SInt[26]"}, "", []string{"Location.y"}},
		{"order of members", edits{"Easy, Normal", "Normal, Easy"}, "", []string{"Difficulty.Easy", "Difficulty.Normal"}},
		{"missing member", edits{", Hard", ""}, "", []string{"Difficulty:3"}},
		{"missing last field", edits{"  flags: UInt8\n", ""}, "", []string{grow + ".seed"}},
		{"extra field", edits{"flags: UInt8", "flags: UInt8\n  extra: Bool"}, "", []string{grow + ".extra"}},
		{"in one member", edits{"Attack", "Attack: Float64"}, "", []string{"Action.Attack.value"}},

		{"listed member", edits{"Attack", "Attack: Float64"}, "Action.Attack", nil},
		{
			"beside a listed member", edits{"Attack", "Attack: Float64", "sneaking: Bool", "sneaking: UInt8"},
			"Action.Attack", []string{click + ".sneaking"},
		},
		{
			"after a listed integer", edits{"target: VInt", "target: UInt8", "sneaking: Bool", "sneaking: UInt8"},
			click + ".target", []string{click + ".sneaking"},
		},
		{
			"hidden by a listed field", edits{"integrity: Float32", "integrity: Float64"},
			grow + ".integrity", []string{grow + ".flags", grow + ".seed"},
		},
		{"listed sign", edits{"flags: UInt8", "flags: SInt8"}, grow + ".flags:sign", nil},
		{"width under a listed sign", edits{"flags: UInt8", "flags: SInt16"}, grow + ".flags:sign", []string{grow + ".flags", grow + ".flags:sign"}},
		{"listed encoding", edits{"Enum[VInt]", "Enum[UInt8]"}, "Action:encoding", nil},
		{"listed negative", edits{"  flags: UInt8", "  @ seed >= 0:\n    flags: UInt8"}, grow + ".seed:negative", nil},
		{"listed for nothing", nil, "Action.Attack", []string{"Action.Attack"}},
	}
	c := newCourt(t, StartNode(t, "../javaproof/testdata/peer.cjs", testenv.Minecraft))
	for _, test := range tests {
		protocol := resolvetest.Files(t, map[string]string{"play/packets.nmp": strings.NewReplacer(test.edits...).Replace(faultless)})
		var differences []difference
		if test.listed != "" {
			var err error
			differences, err = parseDifferences(protocol, "list.md", differenceHead+"\n|-|-|-|-|\n| `"+test.listed+"` | 763 | It differs. | A test. |")
			if err != nil {
				t.Fatal(err)
			}
		}
		selection := Selection{regexp.MustCompile(`/(click|grow|level)$`), protocol.Versions}
		found, needed := c.hear(selection, differences)
		found.addStale(selection, differences, needed)
		if got := slices.Sorted(maps.Keys(found)); !slices.Equal(got, test.want) {
			t.Errorf("%s: found %q, want %q", test.name, got, test.want)
		}
	}
}
