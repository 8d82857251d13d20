package guard_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/author/guard"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
)

func TestChanges(t *testing.T) {
	// A packet's fields are separated by "; ", and what follows " | " is declared beside it.
	protocol := func(text string) *model.Protocol {
		fields, others, _ := strings.Cut(strings.ReplaceAll(text, "; ", "\n  "), " | ")
		return resolvetest.Text(t, "A(1, 0) -> Client:\n  "+fields+"\n"+strings.ReplaceAll(others, " | ", "\n")+"\n")
	}
	const lists = " | item -> Registry:; x | block -> Registry:; y"
	for _, c := range []struct{ before, after, want string }{
		{"a: VInt; b: VInt", "b: VInt; a: VInt", "field b would move"},
		{"a: VInt; b: Bool", "b: Bool", "field a would leave"},
		{"a: SInt32", "a: UInt32", "field a would change from SInt32 to UInt32"},
		{"a: Vec3[Float32]", "a: Vec3[Float64]", "field a would change from Vec3[Float32] to Vec3[Float64]"},
		{"a: Array[VInt, Bool]", "a: Array[UInt8, Bool]", "field a would change"},
		{"a: S; b: S | S -> Struct:; x: VInt", "a: S; b: S | S -> Struct:; x: Bool", "field x would change from VInt to Bool"},
		{"a: N | N -> VInt", "a: N | N -> UInt8", "N would change from VInt to UInt8"},
		{"a: S | S -> Struct:; x: VInt | T -> Struct:; x: Bool", "a: T | S -> Struct:; x: VInt | T -> Struct:; x: Bool", "field a would change from S to T"},
		{"m: VInt; n: VInt; a: Bytes[m]", "m: VInt; n: VInt; a: Bytes[n]", "field a would change from Bytes[m] to Bytes[n]"},
		{"n: VInt; @ n > 1:;   a: Bool", "n: VInt; @ n > 2:;   a: Bool", "the condition would change from n > 1 to n > 2"},
		{"n: Bool; a: Bool", "n: Bool; @ n:;   a: Bool", "field a would leave"},
		{"a: E | E -> Enum[VInt]:; X, Y", "a: E | E -> Enum[VInt]:; X, {5} Y", "the value of Y would change from 1 to 5"},
		{"a: E | E -> Enum[VInt]:; X, Y", "a: E | E -> Enum[VInt]:; Y", "member X would leave"},
		{"a: E | E -> Enum[VInt]:; X: Bool", "a: E | E -> Enum[VInt]:; X: VInt", "field value would change from Bool to VInt"},
		{"a: Const[UInt8, 1]", "a: Const[UInt8, 2]", "field a would change"},
		{"a: VInt of item | item -> Registry:; x, y", "a: VInt of item | item -> Registry:; x, w, y", "w would take the ID 1 from y"},
		{"a: VInt of item | item -> Registry:; x, y", "a: VInt of item | item -> Registry:; y", "x would lose its ID"},
		{"a: VInt of item" + lists, "a: VInt of block" + lists, "field a would change from VInt of item to VInt of block"},
		{"a: Optional[VInt of item]" + lists, "a: Optional[VInt of item + 1]" + lists, "field a would change from Optional[VInt of item] to Optional[VInt of item + 1]"},
		{"a: IdSet of item" + lists, "a: IdSet of block" + lists, "field a would change"},
		{"a: N | N -> VInt of item" + lists, "a: N | N -> VInt of block" + lists, "N would change from VInt of item to VInt of block"},
		{"a: Bytes as Zlib[VInt]", "a: Bytes as VInt", "field a would change from Bytes as Zlib[VInt] to Bytes as VInt"},
		{"a: Bytes as S | S -> Struct:; x: VInt", "a: Bytes as S | S -> Struct:; x: Bool", "field x would change from VInt to Bool"},
		{"a: Packed[16, 4, UInt64]", "a: Packed[16, 4, UInt64LE]", "field a would change"},
		{"a: Bytes as Packed[16, 5, UInt64]", "a: Bytes as Packed[16, 5, UInt64, spanning]", "field a would change"},
		{`a: Separated[",", String]`, `a: Separated[":", String]`, "field a would change"},

		{"a: VInt" + lists, "a: VInt of item" + lists, ""},
		{"a: VInt of item | item -> Registry:; x", "a: VInt of thing | thing -> Registry:; x", ""},
		{"a: Bytes", "a: Bytes as Zlib[VInt]", ""},
		{"a: Bytes[VInt] as Bytes[n]; n: VInt", "a: Bytes[VInt] as Bytes[size]; size: VInt", ""},
		{"a: VInt of item | item -> Registry:; x, y", "a: VInt of item | item -> Registry:; x, z", ""},
		{"a: VInt", "a: E | E -> Enum[VInt]:; X, Y", ""},
		{"a: UInt8", "a: Const[UInt8, 1]", ""},
		{"a: String", `a: Separated[",", String[9]]`, ""},
		{"a: S | S -> Struct:; x: VInt", "a: T | T -> Struct:; y: VInt", ""},
		{"a: Vec3[VInt]; b: Bytes[a.y]", "x: VInt; y: VInt; z: VInt; b: Bytes[y]", ""},
		{"a: S | S -> Struct:; next: Optional[S]", "a: S | S -> Struct:; later: Optional[S]", ""},
	} {
		changes := guard.Check(protocol(c.before), protocol(c.after), "protocol.toml")
		if c.want == "" && len(changes) > 0 || c.want != "" && (len(changes) == 0 || !strings.HasPrefix(changes[0].Message, c.want)) {
			t.Errorf("%s to %s gives %v, want %q", c.before, c.after, changes, c.want)
		}
	}
}

func TestChangesToTheManifest(t *testing.T) {
	const (
		versions = "versions = [{ number = 1 }, { number = 2 }, { number = 3 }]\n"
		batches  = "framing = 'batches'\n"
		a, b     = "{ field = 'a', shift = 10, bits = 2 }", "{ field = 'b', shift = 12, bits = 2 }"
		channel  = "channel = 'mod:new'\n"
		former   = channel + "former_channels = [{ name = 'mod:old', before = 2 }]"
	)
	protocol := func(manifest string) *model.Protocol {
		return resolvetest.Files(t, map[string]string{"protocol.toml": versions + manifest, "test.nmp": "A(1, 0) -> Client: None\n"})
	}
	for _, c := range []struct{ before, after, want string }{
		{"", batches, "the framing of test would change from frames to batches in the released versions 1 to 3"},
		{batches, batches + "marked_from = 2", "the marked_from of test would change from 1 to 2 in the released version 1"},
		{"", "header = [" + a + "]", "the header of test would change from no fields to bits 10..11 in the released versions 1 to 3"},
		{"header = [" + a + "]", "header = [" + b + "]", "the header of test would change from bits 10..11 to bits 12..13 in the released versions 1 to 3"},
		{channel, "channel = 'mod:other'", "the channel of test would change from mod:new to mod:other in the released versions 1 to 3"},
		{channel, former, "the channel of test would change from mod:new to mod:old in the released version 1"},
		{former, channel, "the channel of test would change from mod:old to mod:new in the released version 1"},
		{former, strings.Replace(former, "2", "3", 1), "the channel of test would change from mod:new to mod:old in the released version 2"},

		{"", "framing = 'frames'", ""},
		{batches, batches + "marked_from = 1", ""},
		{"header = [" + a + ", " + b + "]", "header = [" + b + ", " + strings.Replace(a, "'a'", "'c'", 1) + "]", ""},
		{"", batches + "corrections = [{ of = 'test', reason = 'They always were.' }]", ""},
	} {
		var got []string
		for _, change := range guard.Check(protocol(c.before), protocol(c.after), "protocol.toml") {
			got = append(got, change.Message)
		}
		if strings.Join(got, "\n") != c.want {
			t.Errorf("%q to %q gives %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestTheBundledProtocolsPassAgainstThemselves(t *testing.T) {
	for _, name := range []string{"java", "bedrock"} {
		if changes := guard.Check(resolvetest.Bundled(t, name), resolvetest.Bundled(t, name), "protocol.toml"); len(changes) > 0 {
			t.Errorf("%s: %v", name, changes[0])
		}
	}
}

// Whenever the guard passes an edit, bytes of the released protocol still decode.
func TestAnEditThatPassesReadsTheReleasedBytes(t *testing.T) {
	typeName := regexp.MustCompile(`\b(VInt|UInt8|SInt16|Bool|String|UUID|Float32)\b`)
	c, refused := codec.New(deflate.Standard{}), 0
	for seed := range uint64(150) {
		files, random := resolvetest.RandomFiles(seed), rand.New(rand.NewPCG(seed, 1))
		released, text := resolvetest.Files(t, files), files["test.nmp"]
		if changes := guard.Check(released, resolvetest.Files(t, files), "protocol.toml"); len(changes) > 0 {
			t.Fatalf("seed %d: without an edit, %v", seed, changes[0])
		}
		places := typeName.FindAllStringIndex(text, -1)
		if len(places) == 0 {
			continue
		}
		at, editedFiles := places[random.IntN(len(places))], maps.Clone(files)
		editedFiles["test.nmp"] = text[:at[0]] + []string{"SInt32", "VInt", "UInt8"}[random.IntN(3)] + text[at[1]:]
		edited, _ := resolve.Protocol(resolve.Input{
			Name: "test", Dir: ".", Manifest: &source.File{Name: "protocol.toml", Text: files["protocol.toml"]},
			Files: []*source.File{{Name: "./test.nmp", Text: editedFiles["test.nmp"]}},
		})
		if edited == nil {
			continue
		}
		if len(guard.Check(released, edited, "protocol.toml")) > 0 {
			refused++
			continue
		}
		for i, v := range released.Versions {
			for j, packet := range v.Packets {
				for m, err := range sample.NewRandom(c, seed).Cover(packet) {
					again := c.NewMessage()
					if err == nil && (again.Decode(codec.ScopeOf(edited.Versions[i].Packets[j]), m.Bytes()) != nil || !bytes.Equal(again.AppendJSON(nil), m.AppendJSON(nil))) {
						t.Fatalf("seed %d: the edit at %d passes, but %s is now %s", seed, at[0], m.AppendJSON(nil), again.AppendJSON(nil))
					}
				}
			}
		}
	}
	if refused < 20 {
		t.Errorf("only %d edits were refused", refused)
	}
}
