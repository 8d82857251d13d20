package sample_test

import (
	"bytes"
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/resolve/resolvetest"
)

func packet(t *testing.T, body string) *model.Packet {
	t.Helper()
	return resolvetest.Text(t, "P(1, 0) -> Client:\n"+body).Latest().Packets[0]
}

func TestExamples(t *testing.T) {
	for body, want := range map[string]string{
		"  !example {\"x\": 5}\n  x: VInt\n":                          `{"x":5}`,
		"  entityId: VInt\n  at: Vec3[Float64]\n  username: String\n": `{"entityId":42,"at":{"x":12.5,"y":64,"z":-30.5},"username":"Steve"}`,
		"  n: UInt8\n  slots: Array[n, VInt]\n  port: UInt8\n":        `{"n":2,"slots":[3,4],"port":1}`,
		"  on: Bool\n  @ on:\n    dimension: Optional[Identifier]\n":  `{"on":true,"dimension":"minecraft:overworld"}`,
		"  list: Until[0x01, UInt8]\n":                                `{"list":[]}`,
	} {
		if m, err := sample.Example(codec.New(nil), packet(t, body)); err != nil || string(m.AppendFields(nil)) != want {
			t.Errorf("got %s, want %s", m.AppendJSON(nil), want)
		}
	}
	if _, err := sample.Example(codec.New(nil), packet(t, "  !example {}\n  x: VInt\n")); err == nil {
		t.Error("a wrong example was mended")
	}
}

func TestEveryBundledPacketHasAnExample(t *testing.T) {
	for _, name := range []string{"java", "openboatutils"} {
		c, seen := codec.New(deflate.Standard{}), map[*model.Def]bool{}
		for _, v := range resolvetest.Bundled(t, name).Versions {
			for _, p := range v.Packets {
				if seen[p.Def] {
					continue
				}
				seen[p.Def] = true
				if m, err := sample.Example(c, p); err != nil || len(m.Bytes()) > 8192 {
					t.Errorf("%s in %d: %d bytes, %v", p.History.Path(), v.Number, len(m.Bytes()), err)
				}
			}
		}
	}
}

func TestRandomReportsWhatItCannotReach(t *testing.T) {
	p := packet(t, "  a: SInt32\n  @ a == 123456:\n    rare: Bool\n    @ a * 2 == 7:\n      never: Bool\n")
	random := sample.NewRandom(codec.New(nil), 1)
	if got := random.Missing(p); len(got) != 5 {
		t.Errorf("at first, missing %q", got)
	}
	for _, err := range random.Cover(p) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if got := random.Missing(p); !slices.Equal(got, []string{"P.never"}) {
		t.Errorf("at last, missing %q", got)
	}
}

func TestRandomDependsOnlyOnItsSeed(t *testing.T) {
	p := packet(t, "  id: UUID\n  tags: Array[VInt, NBT]\n  set: IdSet\n")
	run := func(seed uint64) (all []byte) {
		for m, err := range sample.NewRandom(codec.New(nil), seed).Cover(p) {
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, m.Bytes()...)
		}
		return all
	}
	if first := run(1); !bytes.Equal(first, run(1)) || bytes.Equal(first, run(2)) {
		t.Error("the seed does not decide the packets")
	}
}
