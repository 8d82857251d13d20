package schema_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/export/schema"
	"mcpdoc/model/resolve/resolvetest"
)

const everyConstruct = `
Kind -> Enum[VInt]:
  Plain
  {7} Boxed: Node
    (2) !was Wrapped
Parser -> Enum[String]:
  {"a:b"} First
  {else} Other
Options -> Flags[UInt8]:
  Wide, Tall
Packed -> Bits[UInt8]:
  high: SInt[7]
  low: Bool
Node -> Struct:
  next: Optional[Node]
Part -> Struct[options: Options]:
  @ options & Wide:
    width: Float32
      !default 1.5
  @ else:
    depth: ConstrainU[VInt, 9]
Everything(1, 0x05 -> 2, 0x00) -> Client:
  !example {}
  options: Options
  parser: Parser
  packed: Packed
  kind: Tag[Kind, SInt32]
  body: Body[Kind, kind]
  size: VInt
  parts: Array[size - 1, Part[options]]
  @ parser == "a:b" and not packed.low:
    name: String[16]
  at: Vec3[Float64]
  marked: Until[0xFF, UInt8]
  chain: Chained[SInt16]
  inner: Optional[Sized[VInt, Packet[Client]]]
  magic: Const[UInt64, 0xFF00000000000000]
  names: Separated[",", Chars[Until[0x0A], UTF16LE]]
  length: Length[ZigZag32]
  later: Trailing[VarNBTBody]
  (2) rest: Bytes
Empty(1, 0x01 -> 2, None) -> Client: None
`

// leftBehind lists what a schema drops. Any other field must survive, so one
// that is added to the model fails the test until it is placed.
var leftBehind = []string{
	"Protocol.Corrections", "Branch.Declared", "Field.Declared", "Member.Declared",
	"Protocol.Registries", "Version.Registries", "Protocol.Legends", "Version.Legends", // see TestMeaningsAreFetched
	"Protocol.Description", "Protocol.Types", "State.Description", "Version.Note", "Version.Types",
	"PacketHistory.Notes", "Def.Doc", "Def.Source", "Def.TypeParams", "Def.History", "Def.Uses", "Def.HasDefaults",
	"Def.Fingerprint", "Def.Declared", "Branch.Doc", "Field.Doc", "Field.Since", "Member.Doc", "Member.Since", "Text.At", "Text.Written",
}

// comparison pairs each pointer that was written with the one that was read.
type comparison struct {
	t     *testing.T
	pairs map[any]any
}

func (c comparison) compare(path string, want, got reflect.Value) {
	switch want.Kind() {
	case reflect.Pointer:
		c.comparePointers(path, want, got)
	case reflect.Struct:
		for i := range want.NumField() {
			if name := want.Type().Name() + "." + want.Type().Field(i).Name; !slices.Contains(leftBehind, name) {
				c.compare(name, want.Field(i), got.Field(i))
			}
		}
	case reflect.Slice:
		if want.Len() != got.Len() {
			c.t.Fatalf("%s has %d elements, want %d", path, got.Len(), want.Len())
		}
		for i := range want.Len() {
			c.compare(path, want.Index(i), got.Index(i))
		}
	default:
		if !want.Equal(got) {
			c.t.Fatalf("%s is %v, want %v", path, got, want)
		}
	}
}

func (c comparison) comparePointers(path string, want, got reflect.Value) {
	if want.IsNil() != got.IsNil() {
		c.t.Fatalf("%s is %v, want %v", path, got, want)
	}
	switch want.Interface().(type) {
	case *model.Def, *model.State, *model.Version, *model.Packet, *model.PacketHistory:
		if earlier, seen := c.pairs[want.Interface()]; seen {
			if earlier != got.Interface() {
				c.t.Fatalf("%s was shared, and is now a copy", path)
			}
			return
		}
		c.pairs[want.Interface()] = got.Interface()
	}
	if !want.IsNil() {
		c.compare(path, want.Elem(), got.Elem())
	}
}

func readAll(data []byte, fetch schema.Fetch) (*model.Protocol, error) {
	sc, err := schema.Open(data, fetch)
	if err != nil {
		return nil, err
	}
	if err := sc.UnpackAll(); err != nil {
		return nil, err
	}
	return sc.Protocol, nil
}

func TestAVersionIsUnpackedAlone(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	data := schema.Write(p)
	for i := len(p.Versions) - 1; i >= 0; i -= 17 {
		sc, err := schema.Open(data, nil)
		if err != nil {
			t.Fatal(err)
		}
		v := sc.Protocol.Versions[i]
		last := p.Versions[i].Packets[len(p.Versions[i].Packets)-1]
		first, err := sc.UnpackPacket(sc.Protocol.Packets[slices.Index(p.Packets, last.History)], v)
		if err != nil || first.Name != last.Name || len(v.Packets) != 1 {
			t.Fatalf("unpacking %s gave %d packets: %v", last.Name, len(v.Packets), err)
		}
		if err := sc.Unpack(v, v); err != nil {
			t.Fatal(err)
		}
		for _, other := range sc.Protocol.Versions {
			if other != v && len(other.Packets) > 0 {
				t.Errorf("unpacking %s gave %s packets", v.Key(), other.Key())
			}
		}
		if len(v.Packets) != len(p.Versions[i].Packets) {
			t.Fatalf("%s has %d packets, want %d", v.Key(), len(v.Packets), len(p.Versions[i].Packets))
		}
		layouts := comparison{t, map[any]any{}}
		for j, packet := range p.Versions[i].Packets {
			layouts.compare(packet.Name, reflect.ValueOf(packet.Def), reflect.ValueOf(v.Packets[j].Def))
		}
	}
}

func TestRoundTrip(t *testing.T) {
	protocols := map[string]*model.Protocol{
		"every construct": resolvetest.Text(t, everyConstruct),
		"java":            resolvetest.Bundled(t, "java"),
		"openboatutils":   resolvetest.Bundled(t, "openboatutils"),
	}
	for seed := range uint64(10) {
		protocols["seed "+strconv.FormatUint(seed, 10)] = resolvetest.Files(t, resolvetest.RandomFiles(seed))
	}
	for name, p := range protocols {
		t.Run(name, func(t *testing.T) {
			data := schema.Write(p)
			got, err := readAll(data, nil)
			if err != nil {
				t.Fatal(err)
			}
			comparison{t, map[any]any{}}.compare("Protocol", reflect.ValueOf(p), reflect.ValueOf(got))
			if !slices.Equal(schema.Write(got), data) {
				t.Error("the protocol that was read gives another schema")
			}
		})
	}
}

func TestWrongDataIsRefused(t *testing.T) {
	data := schema.Write(resolvetest.Text(t, everyConstruct))
	if _, err := readAll([]byte("<!DOCTYPE html>"), nil); !errors.Is(err, schema.ErrForeign) {
		t.Errorf("a web page gives %v", err)
	}
	if _, err := readAll(append(slices.Clone(data), 0), nil); !errors.Is(err, schema.ErrDamaged) {
		t.Errorf("a surplus byte gives %v", err)
	}
	for size := range data {
		if _, err := readAll(data[:size], nil); err == nil {
			t.Fatalf("the first %d bytes of %d were accepted", size, len(data))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		changed := slices.Clone(data)
		changed[random.IntN(len(data))] = byte(random.Uint32())
		if p, err := readAll(changed, nil); (p == nil) == (err == nil) {
			t.Fatalf("got the protocol %v and the error %v", p, err)
		}
	}
}

func BenchmarkJava(b *testing.B) {
	p := resolvetest.Bundled(b, "java")
	data := schema.Write(p)
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			schema.Write(p)
		}
		b.ReportMetric(float64(len(data)), "bytes")
	})
	b.Run("read one version", func(b *testing.B) {
		for b.Loop() {
			sc, err := schema.Open(data, nil)
			if err != nil {
				b.Fatal(err)
			}
			if err := sc.Unpack(sc.Protocol.Latest()); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			if _, err := readAll(data, nil); err != nil {
				b.Fatal(err)
			}
		}
	})
}
