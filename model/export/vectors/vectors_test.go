package vectors_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/export/vectors"
	"mcpdoc/model/resolve/resolvetest"
)

func write(t *testing.T, p *model.Protocol) (text string, gaps []string) {
	t.Helper()
	var out bytes.Buffer
	gaps, err := vectors.Write(&out, p, p.Latest())
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), gaps
}

// The test keeps its own account of what is reached, from the bytes alone.
func TestVectorsReachEveryFieldAndMember(t *testing.T) {
	for _, name := range []string{"java", "openboatutils"} {
		p := resolvetest.Bundled(t, name)
		text, gaps := write(t, p)
		if len(gaps) > 0 {
			t.Errorf("%s: %q", name, gaps)
		}
		reached := replay(t, p, text)
		for _, packet := range p.Latest().Packets {
			wantItems := func(owner string, items []model.Item) {
				for field := range model.Fields(items) {
					if !reached[packet][field] {
						t.Errorf("no vector of %s has %s.%s", packet.Name, owner, field.Name)
					}
				}
			}
			if reached[packet] == nil {
				t.Errorf("%s has no vector", packet.Name)
			}
			wantItems(packet.Name, packet.Items)
			model.Walk(packet.Def, func(used *model.Type) bool {
				if used.Kind == model.KindNamed && used.Def.Form != model.Flags {
					wantItems(used.Def.Name, used.Def.Items)
					for _, member := range used.Def.Members {
						wantItems(member.Name, member.Body)
						if !reached[packet][member] {
							t.Errorf("no vector of %s has %s.%s", packet.Name, used.Def.Name, member.Name)
						}
					}
				}
				return used.Kind != model.KindTag && (used.Def == nil || used.Def.TypeArgs == nil || used.Kind == model.KindNamed)
			})
		}
	}
}

// replay checks that each vector's values encode to its bytes, and notes the fields and members in them.
func replay(t *testing.T, p *model.Protocol, text string) map[*model.Packet]map[any]bool {
	reached, m := map[*model.Packet]map[any]bool{}, codec.New(deflate.Standard{}).NewMessage()
	for line := range strings.Lines(text) {
		var v struct {
			State, To, Packet, Hex string
			ID                     int
			Fields                 json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		packets := p.Latest().Packets
		packet := packets[slices.IndexFunc(packets, func(p *model.Packet) bool {
			return p.State.Name == v.State && p.To.String() == v.To+"bound" && p.ID == v.ID && p.Name == v.Packet
		})]
		if err := m.SetFields(packet, string(v.Fields)); err != nil || hex.EncodeToString(m.Bytes()) != v.Hex {
			t.Fatalf("%s gives %x, %v", line, m.Bytes(), err)
		}
		if reached[packet] == nil {
			reached[packet] = map[any]bool{}
		}
		note(reached[packet], m.Fields())
	}
	return reached
}

func note(reached map[any]bool, v codec.Value) {
	reached[v.Field()], reached[v.Member()] = true, true
	for child := range v.Children() {
		note(reached, child)
	}
}

const branching = `Move(1, 1) -> Server:
  mode: VInt
  @ mode == 70000:
    rare: Bool
  @ else if mode & 4:
    name: Optional[String]
`

func TestAPacketsVectorsDependOnItAlone(t *testing.T) {
	alone, _ := write(t, resolvetest.Text(t, branching))
	among, _ := write(t, resolvetest.Text(t, "First(1, 0) -> Server:\n  a: NBT\n"+branching))
	if !strings.HasSuffix(among, alone) {
		t.Errorf("got\n%s\nwant it to end with\n%s", among, alone)
	}
	for _, part := range []string{`"mode":70000,"rare":`, `"name":null`, `"name":"`} {
		if !strings.Contains(alone, part) {
			t.Errorf("no vector has %s:\n%s", part, alone)
		}
	}
}

func TestWhatIsOutOfReachIsReported(t *testing.T) {
	_, gaps := write(t, resolvetest.Text(t, "P(1, 0) -> Client:\n  a: UInt8\n  @ a * a == 2:\n    never: Bool\n"))
	if want := []string{"clientbound/p: no vector has P.never"}; !slices.Equal(gaps, want) {
		t.Errorf("got %q, want %q", gaps, want)
	}
}

func TestAVectorNamesTheChannelOfItsVersion(t *testing.T) {
	p := resolvetest.Text(t, `Ping(1, "mod:old" -> 2, "mod:new") -> Client: None`)
	var out bytes.Buffer
	if _, err := vectors.Write(&out, p, p.Versions[0]); err != nil || !strings.Contains(out.String(), `"channel":"mod:old"`) {
		t.Errorf("got %s, %v", &out, err)
	}
}
