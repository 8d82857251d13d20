package javasample_test

import (
	"encoding/hex"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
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
	"mcpdoc/site/testenv"
)

var seeds = flag.Uint64("seeds", 20, "how many protocols to generate")

// compile compiles sources, by file name, with those in testdata, and returns what runs a class.
func compile(t *testing.T, sources map[string]string) (run func(class, input string) []string) {
	java, javac := testenv.Java(t)
	dir := t.TempDir()
	execute := func(input, program string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
		var messages strings.Builder
		cmd.Stderr = &messages
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", program, err, &messages)
		}
		return string(out)
	}
	var list strings.Builder
	for _, name := range []string{"Main.java", "Bukkit.java"} {
		sources[name] = read(t, name)
	}
	for name, code := range sources {
		write(t, filepath.Join(dir, name), code)
		fmt.Fprintln(&list, name)
	}
	write(t, filepath.Join(dir, "sources"), list.String())
	execute("", javac, "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", "classes", "@sources")
	return func(class, input string) []string {
		return strings.Split(strings.ReplaceAll(execute(input, java, "-XX:TieredStopAtLevel=1", "-cp", "classes", class), "\r", ""), "\n")
	}
}

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// TestSamplesAgreeWithCodec has each distinct sample read the codec's bytes, for
// values that reach every branch. It must find the same values and write the same bytes.
func TestSamplesAgreeWithCodec(t *testing.T) {
	testenv.Java(t)
	c := codec.New(deflate.Standard{})
	sources, seen := map[string]string{}, map[string]bool{}
	var input strings.Builder
	var names, want []string
	protocols := []*model.Protocol{resolvetest.Text(t, read(t, "awkward.nmp")), resolvetest.Bundled(t, "openboatutils"), resolvetest.Bundled(t, "java")}
	written := len(protocols)
	for seed := range *seeds {
		protocols = append(protocols, resolvetest.Files(t, resolvetest.RandomFiles(seed)))
	}
	for i, p := range protocols {
		for _, v := range p.Versions {
			for _, packet := range v.Packets {
				name := fmt.Sprint(i, " ", p.Name, " ", v.Number, " ", packet.History.Path())
				s, _ := javasample.New(packet)
				if s == nil && i < written && !beyondSamples(packet.Def) {
					t.Errorf("%s has no sample", name)
				}
				if s == nil || seen[s.Code(0)] {
					continue
				}
				seen[s.Code(0)] = true
				folder := "p" + strconv.Itoa(len(seen))
				sources[folder+"/"+s.Class+".java"] = "package " + folder + ";\n" + s.Code(packet.ID)
				for m, err := range sample.NewRandom(c, 1).Cover(packet) {
					if err != nil {
						t.Fatalf("%s: %v", name, err)
					}
					fmt.Fprintf(&input, "%s.%s,%d,%x\n", folder, s.Class, len(m.Bytes())-len(m.Body()), m.Bytes())
					values := slices.DeleteFunc(collect(nil, m.Fields()), func(value string) bool { return value == "" || value == "0" })
					slices.Sort(values)
					names, want = append(names, name), append(want, fmt.Sprintf("%x %s", m.Bytes(), strings.Join(values, " ")))
				}
			}
		}
	}
	got := compile(t, sources)("Main", input.String())
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%s:\n Java %s\ncodec %s", names[i], got[i], want[i])
		}
	}
	t.Logf("%d samples, %d packets", len(seen), len(want))
}

// collect appends the values inside v as Main.java spells them.
func collect(values []string, v codec.Value) []string {
	switch v.Kind() {
	case codec.KindInt, codec.KindBool, codec.KindFlags:
		values = append(values, strconv.FormatInt(v.Int(), 10))
	case codec.KindFloat:
		bits := int64(math.Float64bits(v.Float()))
		if math.IsNaN(v.Float()) {
			bits = 0x7FF8 << 48
		}
		values = append(values, strconv.FormatInt(bits, 10))
	case codec.KindUUID:
		values = append(values, v.Text())
	case codec.KindString:
		values = append(values, hex.EncodeToString([]byte(v.Text())))
	case codec.KindBytes:
		values = append(values, hex.EncodeToString(v.Bytes()))
	default:
		if m := v.Member(); m != nil {
			values = append(values, strconv.FormatInt(m.Value, 10), hex.EncodeToString([]byte(m.String)))
		} else if v.Kind() == codec.KindEnum {
			values = append(values, strconv.FormatInt(v.Int(), 10), hex.EncodeToString([]byte(v.Text())))
		}
		for child := range v.Children() {
			values = collect(values, child)
		}
	}
	return values
}

// beyondSamples reports whether a layout holds NBT or a list with an end mark.
func beyondSamples(def *model.Def) (beyond bool) {
	model.Walk(def, func(t *model.Type) bool {
		marked := t.Kind == model.KindList && (t.Count.Ending == model.Terminated || t.Count.Ending == model.Chained)
		beyond = beyond || marked || t.Kind == model.KindNBT
		return t.Kind != model.KindTag
	})
	return beyond
}

func TestPluginLines(t *testing.T) {
	p := resolvetest.Files(t, map[string]string{
		"protocol.toml": "id_type = \"SInt16\"\nchannel = \"mod:main\"",
		"packets.nmp":   "Say(1, 3) -> Client:\n  class: String\n  height: Float32\nHello(1, 7) -> Server:\n  version: VInt\n",
	})
	say, _ := javasample.New(p.Packets[0].Latest())
	hello, _ := javasample.New(p.Packets[1].Latest())
	got := compile(t, map[string]string{
		"Say.java":   say.Code(3),
		"Hello.java": hello.Code(7),
		"Demo.java": `import java.io.*;
			public class Demo {
				public static void main(String[] args) { send(new Bukkit.Plugin(), new Bukkit.Player(), "é😀", 1.25f); receive(new Bukkit.Plugin()); }
				static void send(Bukkit.Plugin plugin, Bukkit.Player player, String class_, float height) {` + "\n" + say.Plugin + `}
				static void receive(Bukkit.Plugin plugin) {` + "\n" + hello.Plugin + `
					plugin.getLogger().setFilter(entry -> { System.out.println(entry.getMessage()); return false; });
					for (byte[] message : new byte[][] {{0, 7, -128, 1}, {0, 8}, {0, 7}}) Bukkit.listener.onPluginMessageReceived("mod:main", new Bukkit.Player(), message);
				}
			}`,
	})("Demo", "")
	want := []string{
		"mod:main 000306c3a9f09f98803fa00000",
		"player sent Hello[version=128]",
		"player sent a malformed message: java.io.EOFException",
		"",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyTheHelpersThatAreNeeded(t *testing.T) {
	for fields, want := range map[string][]string{
		"Float32": nil,
		"VInt":    {"writeVarInt", "readVarInt"},
		"String":  {"writeString", "readString", "writeVarInt", "readVarInt", "readBytes"},
	} {
		s, _ := javasample.New(resolvetest.Files(t, map[string]string{
			"protocol.toml": `id_type = "UInt8"`, "p.nmp": "P(1, 0) -> Client:\n  a: " + fields,
		}).Latest().Packets[0])
		var got []string
		for line := range strings.Lines(s.Code(0)) {
			if words := strings.Fields(strings.ReplaceAll(line, "(", " ")); len(words) > 3 && words[0] == "private" {
				got = append(got, words[3])
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

// TestTopBitsAndLongLists tries values that the random ones leave out.
func TestTopBitsAndLongLists(t *testing.T) {
	s, _ := javasample.New(resolvetest.Text(t, `
Mode -> Flags[SInt8]:
  {0x80} High
P(1, 0) -> Client:
  big: UInt64
  @ big > 5:
    a: UInt8
  mode: Mode
  @ mode == High:
    b: UInt8
  data: Bytes[SInt8]
`).Latest().Packets[0])
	got := compile(t, map[string]string{
		"P.java": s.Code(0),
		"Demo.java": `import java.io.*;
			public class Demo {
				public static void main(String[] args) throws IOException {
					byte[] body = java.util.HexFormat.of().parseHex("ffffffffffffffff01800200");
					P p = P.read(new DataInputStream(new ByteArrayInputStream(body)));
					System.out.println(p.a() + " " + p.b());
					try {
						new P(0, 0, 0, 0, new byte[128]).write(new DataOutputStream(new ByteArrayOutputStream()));
					} catch (IOException e) {
						System.out.println(e.getMessage());
					}
				}
			}`,
	})("Demo", "")
	if want := []string{"1 2", "the length is over 127", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
