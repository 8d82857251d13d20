package javasample_test

import (
	"encoding/hex"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render/samples/javasample"
	"mcpdoc/render/samples/plan"
	"mcpdoc/site"
	"mcpdoc/site/testenv"
)

var (
	seeds      = flag.Uint64("seeds", 20, "how many protocols to generate")
	everything = flag.Bool("everything", false, "also try the long samples of older versions, and all of Bedrock Edition")
)

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// trial collects samples and the packets to try them on, as Java is slow to start.
type trial struct {
	t       *testing.T
	codec   *codec.Codec
	sources map[string]string
	input   strings.Builder
	cases   []trialCase
}

type trialCase struct {
	name    string
	message *codec.Message
}

func newTrial(t *testing.T) *trial {
	testenv.Java(t)
	testenv.Netty(t)
	return &trial{t: t, codec: codec.New(deflate.Standard{}), sources: map[string]string{"Main.java": read(t, "Main.java")}}
}

// alone adds a sample that stands alone, and returns its class.
func (tr *trial) alone(packet *model.Packet, api *javasample.API) string {
	s, err := javasample.New(packet)
	if err != nil {
		tr.t.Fatalf("%s has no sample: %v", packet.History.Path(), err)
	}
	folder := "p" + strconv.Itoa(len(tr.sources))
	tr.sources[folder+"/"+s.Class+".java"] = "package " + folder + ";\n" + s.Code(api, packet)
	return folder + "." + s.Class
}

// together adds a whole version as a package, and covers each of its packets.
func (tr *trial) together(v *model.Version, api *javasample.API) {
	root := "v" + strconv.Itoa(len(tr.sources))
	files, leftOut := javasample.Package(v, root, api)
	if len(leftOut) > 0 || len(files) != len(v.Packets)+1 {
		tr.t.Fatalf("%d files for %d packets: %v", len(files), len(v.Packets), leftOut)
	}
	maps.Copy(tr.sources, files)
	library, random := javasample.NewLibrary(v.Packets), sample.NewRandom(tr.codec, 1)
	for _, packet := range v.Packets {
		s, _ := library.Samples.Of(packet)
		state := strings.ReplaceAll(packet.State.Name, "-", "_")
		class := strings.ReplaceAll(root+"."+state+"."+packet.To.String()+"."+s.Class, "..", ".")
		tr.cover(class, api, packet, random)
	}
}

// cover tries a class on values that reach every branch.
func (tr *trial) cover(class string, api *javasample.API, packet *model.Packet, random *sample.Random) {
	for m, err := range random.Cover(packet) {
		tr.add(class, api, packet, m, err)
	}
}

func (tr *trial) add(class string, api *javasample.API, packet *model.Packet, m *codec.Message, err error) {
	name := fmt.Sprint(class, " (", packet.History.Path(), " in ", packet.Version.Number, ") on ", api.Name)
	if err != nil {
		tr.t.Fatalf("%s: %v", name, err)
	}
	tr.ask(class, api, packet, m.Bytes())
	tr.cases = append(tr.cases, trialCase{name, m})
}

func (tr *trial) ask(class string, api *javasample.API, packet *model.Packet, data []byte) {
	fmt.Fprintf(&tr.input, "%s,%s,%d,%x\n", class, api.Name, len(codec.AppendID(nil, packet)), data)
}

func (tr *trial) answers() []string {
	return testenv.CompileJava(tr.t, tr.sources, testenv.Netty(tr.t)...)("Main", tr.input.String())
}

// check wants Java to find the values that the codec did, and to write the same bytes.
func (tr *trial) check() {
	failures := 0
	for i, answer := range tr.answers() {
		c := tr.cases[i]
		written, found, _ := strings.Cut(answer, " ")
		want := values{}
		want.collect(c.message.Fields(), false)
		if !tr.sameBytes(written, c.message) || !want.are(strings.Fields(found)) {
			tr.t.Errorf("%s:\n Java %.600s\ncodec %.300x %.300s", c.name, answer, c.message.Bytes(), strings.Join(want.kept, " "))
			failures++
		}
		if failures == 10 {
			tr.t.FailNow()
		}
	}
	tr.t.Logf("%d files, %d packets", len(tr.sources), len(tr.cases))
}

// sameBytes allows for Java and Go compressing NBT differently.
func (tr *trial) sameBytes(written string, m *codec.Message) bool {
	if written == hex.EncodeToString(m.Bytes()) {
		return true
	}
	data, _ := hex.DecodeString(written)
	again := tr.codec.NewMessage()
	if !strings.Contains(written, "1f8b08") || again.Decode(codec.ScopeOf(m.Packet()), data) != nil {
		return false
	}
	var a, b values
	a.collect(m.Fields(), false)
	b.collect(again.Fields(), false)
	return slices.Equal(a.kept, b.kept)
}

// values are those of a packet, as Main.java spells them.
type values struct {
	kept    []string
	derived []string // constants and lengths, which a record need not hold
}

func (all *values) are(found []string) bool {
	surplus := map[string]int{}
	for _, value := range found {
		surplus[value]++
	}
	for _, value := range all.kept {
		surplus[value]--
	}
	for _, value := range all.derived {
		if surplus[value] > 0 {
			surplus[value]--
		}
	}
	// Java has these for fields that are not on the wire.
	delete(surplus, "0")
	delete(surplus, "")
	maps.DeleteFunc(surplus, func(_ string, n int) bool { return n == 0 })
	return len(surplus) == 0
}

func (all *values) collect(v codec.Value, inNBT bool) {
	to := &all.kept
	if !inNBT && v.Type() != nil && v.Type().IsDerived() {
		to = &all.derived
	}
	add := func(value string) { *to = append(*to, value) }
	switch kind, member := v.Kind(), v.Member(); {
	case v.Name() == codec.TagKey && !inNBT:
	case kind == codec.KindFlags && v.Type().Underlying().TagType().Underlying().Kind == model.KindBitSet:
		for bit := range int64(model.MaxBits) {
			if v.Has(&model.Member{Value: bit}) {
				add(fmt.Sprint("bit", bit))
			}
		}
	case kind == codec.KindInt || kind == codec.KindBool || kind == codec.KindFlags:
		add(strconv.FormatInt(v.Int(), 10))
	case kind == codec.KindFloat && math.IsNaN(v.Float()):
		add(strconv.FormatInt(0x7FF8<<48, 10))
	case kind == codec.KindFloat:
		add(strconv.FormatInt(int64(math.Float64bits(v.Float())), 10))
	case kind == codec.KindUUID:
		add(v.Text())
	case kind == codec.KindString:
		add(hex.EncodeToString([]byte(v.Text())))
	case kind == codec.KindBytes && !inNBT:
		add(hex.EncodeToString(v.Bytes()))
	case kind == codec.KindEnum && (member == nil || !member.CatchAll || v.Type().Underlying().Kind == model.KindTag):
		add(strconv.FormatInt(v.Int(), 10))
		add(hex.EncodeToString([]byte(v.Text())))
	case member != nil && !member.CatchAll && v.Type().Underlying().Def.HasStringTags() && v.Type().Underlying().Def.HasBodies():
		add(hex.EncodeToString([]byte(member.String)))
	case member != nil && !member.CatchAll && v.Type().Underlying().Def.HasBodies():
		add(strconv.FormatInt(member.Value, 10))
	}
	for child := range v.Children() {
		all.collect(child, inNBT || v.Kind() == codec.KindNBT)
	}
}

// longSample is the lines from which a packet is tried only with a library.
const longSample = 250

// TestSamplesAgreeWithCodec has samples read the codec's bytes. Compiling is
// what takes the time, so the bundled layouts take turns at the two APIs.
func TestSamplesAgreeWithCodec(t *testing.T) {
	tr, turn := newTrial(t), 0
	nextAPI := func() *javasample.API {
		turn++
		return javasample.APIs[turn%len(javasample.APIs)]
	}

	for _, packet := range resolvetest.Text(t, read(t, "awkward.nmp")).Latest().Packets {
		for _, api := range javasample.APIs {
			class, random := tr.alone(packet, api), sample.NewRandom(tr.codec, 1)
			tr.cover(class, api, packet, random)
			for range 100 {
				m, err := random.Next(packet)
				tr.add(class, api, packet, m, err)
			}
		}
	}

	type layout struct {
		name        string
		fingerprint uint64
	}
	seen := map[layout]bool{}
	tryShort := func(p *model.Protocol, mostLines int) {
		for _, v := range p.Versions {
			for _, packet := range v.Packets {
				key := layout{p.Name + packet.Name, packet.Fingerprint}
				if seen[key] || plan.HasMoreLines(packet, mostLines) {
					continue
				}
				seen[key] = true
				api := nextAPI()
				tr.cover(tr.alone(packet, api), api, packet, sample.NewRandom(tr.codec, 1))
			}
		}
	}
	for seed := range *seeds {
		clear(seen)
		tryShort(resolvetest.Files(t, resolvetest.RandomFiles(seed)), math.MaxInt)
	}
	protocols, _ := site.Bundled().Protocols()
	for _, p := range protocols {
		if p.Name != "bedrock" || *everything {
			tryShort(p, longSample)
		}
		tr.together(p.Latest(), nextAPI())
		if !*everything {
			continue
		}
		for _, v := range p.Versions {
			long := slices.DeleteFunc(slices.Clone(v.Packets), func(p *model.Packet) bool { return !plan.HasMoreLines(p, longSample) })
			tr.together(&model.Version{Packets: long}, nextAPI())
		}
	}
	tr.check()
}

// TestMalformedBytesAreRefused also wants the codec to refuse each.
func TestMalformedBytesAreRefused(t *testing.T) {
	tr := newTrial(t)
	var names []string
	for fields, body := range map[string]string{
		"a: Const[UInt16, 0xFEFD]":           "fefc",
		`a: Const[CString, "a"]`:             "6200",
		"a: Length[UInt8]\n  b: Bytes":       "0301",
		"a: Array[VInt, Bool]":               "ffffffff0f",
		"a: String":                          "ffffffff07",
		"a: Sized[UInt8, UInt8]\n  b: Bytes": "020101",
		"a: CString":                         "61",
		"a: Until[0xFF, UInt8]":              "01",
		"a: Chained[UInt8]":                  "81",
		"a: VInt":                            "808080808000",
		"a: NBT":                             "0900000000ff",
		"a: NamedNBT":                        "090000" + strings.Repeat("0900000001", 2000),
		"a: SInt64\n  b: Bytes[a * 4 + 1]":   "400000000000000007",
		"a: IdOr[Bool]\n  b: E":              "0105",
	} {
		packet := resolvetest.Text(t, "E -> Enum[VInt]:\n  A: Bool\nP(1, 0) -> Client:\n  "+fields).Latest().Packets[0]
		data, _ := hex.DecodeString("00" + body)
		if tr.codec.NewMessage().Decode(codec.ScopeOf(packet), data) == nil {
			t.Errorf("the codec reads %s as %q", body, fields)
		}
		for _, api := range javasample.APIs {
			tr.ask(tr.alone(packet, api), api, packet, data)
			names = append(names, fields+" on "+api.Name)
		}
	}
	for i, answer := range tr.answers() {
		if !strings.HasPrefix(answer, "refused: java.") || strings.Contains(answer, "Error") {
			t.Errorf("%s: %.200s", names[i], answer)
		}
	}
}

func TestValuesThatWouldGarbleThePacketAreRefused(t *testing.T) {
	sources, calls := map[string]string{}, ""
	var want []string
	for i, c := range []struct{ fields, values, message string }{
		{"a: Bytes[SInt8]", "new byte[128]", "the length is over 127"},
		{"a: UInt8\n  b: Bytes[a * 2]", "1, new byte[3]", "the length is 3, not 2"},
		{"a: CString", `"a\0b"`, "the value holds its end mark"},
		{"a: Chars[2, UTF8]", `"abc"`, "the length is over 2"},
		{`a: Separated[",", String]`, `List.of("a,b")`, "the list would be read as another"},
		{"a: Until[0xFF, UInt8]", "List.of(255)", "an element would end the list"},
		{"a: Chained[UInt8]", "List.of(128)", "an element has no bit to spare"},
		{"a: Trailing[Bool]\n  b: Trailing[Bool]", "Optional.empty(), Optional.of(true)", "b needs a"},
		{"a: Tag[E]\n  b: Body[E, a]", "1, new P8.E.A(true)", "the E does not match its tag"},
	} {
		class := "P" + strconv.Itoa(i)
		packet := resolvetest.Text(t, "E -> Enum[VInt]:\n  A: Bool\n"+class+"(1, 0) -> Client:\n  "+c.fields).Latest().Packets[0]
		s, _ := javasample.New(packet)
		sources[class+".java"] = s.Code(javasample.Streams, packet)
		calls += "try { new " + class + "(" + c.values + ").write(out); } catch (IOException e) { System.out.println(e.getMessage()); }\n"
		want = append(want, c.message)
	}
	sources["Demo.java"] = `import java.io.*; import java.util.*;
		public class Demo { public static void main(String[] args) { var out = new DataOutputStream(new ByteArrayOutputStream());` + calls + "} }"
	if got := testenv.CompileJava(t, sources)("Demo", ""); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyTheHelpersThatAreNeeded(t *testing.T) {
	for fields, want := range map[string][]string{
		"Float32": nil,
		"VInt":    {"writeVarInt", "readVarInt"},
		"String":  {"readBytes", "writeString", "readString", "writeVarInt", "readVarInt"},
	} {
		packet := resolvetest.Files(t, map[string]string{
			"protocol.toml": `id_type = "UInt8"`, "p.nmp": "P(1, 0) -> Client:\n  a: " + fields,
		}).Latest().Packets[0]
		s, _ := javasample.New(packet)
		var got []string
		for line := range strings.Lines(s.Code(javasample.Streams, packet)) {
			if words := strings.Fields(strings.ReplaceAll(line, "(", " ")); len(words) > 3 && words[0] == "private" {
				got = append(got, words[3])
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestAPacketThatJavaCannotHoldIsLeftOut(t *testing.T) {
	fields := func(count int) (lines string) {
		for i := range count {
			lines += fmt.Sprintf("  f%d: SInt64\n", i)
		}
		return lines
	}
	v := resolvetest.Text(t, "Widest(1, 0) -> Client:\n"+fields(127)+"Over(1, 1) -> Client:\n  a: Wide\nWide -> Struct:\n"+fields(128)).Latest()
	files, leftOut := javasample.Package(v, "a.b", javasample.Streams)
	if want := "[clientbound/over is left out: Wide has more fields than a Java record can hold]"; fmt.Sprint(leftOut) != want || len(files) != 2 {
		t.Errorf("got %d files and %v, want 2 and %s", len(files), leftOut, want)
	}
	testenv.CompileJava(t, files)
}
