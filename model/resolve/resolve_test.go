package resolve_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

// spell writes a layout on one line.
func spell(def *model.Def) string {
	parts := spellItems(def.Items)
	for _, m := range def.Members {
		tag := fmt.Sprint(m.Value)
		if m.String != "" {
			tag = m.String
		}
		part := m.Name + "=" + tag
		if len(m.Body) > 0 {
			part += "{" + strings.Join(spellItems(m.Body), ", ") + "}"
		}
		parts = append(parts, part)
	}
	if def.Form == model.Alias {
		parts = append(parts, def.Base.String())
	}
	return strings.Join(parts, ", ")
}

func spellItems(items []model.Item) (parts []string) {
	for _, item := range items {
		if f := item.Field; f != nil {
			parts = append(parts, f.Name+": "+f.Type.String())
			continue
		}
		part := "@ " + item.Branch.If.String() + " {" + strings.Join(spellItems(item.Branch.Then), ", ") + "}"
		if item.Branch.Else != nil {
			part += " else {" + strings.Join(spellItems(item.Branch.Else), ", ") + "}"
		}
		parts = append(parts, part)
	}
	return parts
}

// defAt finds a packet or a type in a version, or nil.
func defAt(t *testing.T, p *model.Protocol, name, version string) *model.Def {
	t.Helper()
	v, err := p.FindVersion(version)
	if err != nil {
		t.Fatal(err)
	}
	if h := p.FindType(name); h != nil {
		return h.In[v.Index]
	}
	if packet := p.FindPackets(name, nil)[0].In[v.Index]; packet != nil {
		return packet.Def
	}
	return nil
}

const spawnEntity = `SpawnEntity(4, 0x0C -> 107, 0x00 -> 762, 0x01) -> Client:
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
velocity: Vec3[SInt16]`

func TestLayouts(t *testing.T) {
	const start, middle = "eid: VInt, uuid: UUID, typ: ", ", pos: Vec3[Float64], pitch: Angle, yaw: Angle, "
	for name, c := range map[string]struct {
		text string
		want map[string]string // by "name@version"; "-" where it does not exist
	}{
		"flush left, with an override at the end": {spawnEntity + "\n(800) data: None", map[string]string{
			"SpawnEntity@4":   start + "SInt8" + middle + "velocity: Vec3[SInt16]",
			"SpawnEntity@340": start + "SInt8" + middle + "data: SInt32, velocity: Vec3[SInt16]",
			"SpawnEntity@477": start + "VInt" + middle + "data: SInt32, velocity: Vec3[SInt16]",
			"SpawnEntity@762": start + "VInt" + middle + "headYaw: Angle, data: VInt, velocity: Vec3[SInt16]",
			"SpawnEntity@800": start + "VInt" + middle + "headYaw: Angle, velocity: Vec3[SInt16]",
		}},
		"an override stays in place": {"A(1, 0) -> Client:\n a: Bool\n b: Bool\n (2) a: VInt", map[string]string{
			"A@1": "a: Bool, b: Bool", "A@2": "a: VInt, b: Bool",
		}},
		"moves up, down and back": {"A(1, 0) -> Client:\n (2..<3) a: VInt\n b: Bool\n (..<2) a: Bool\n c: Bool\n (3) a: UUID", map[string]string{
			"A@1": "b: Bool, a: Bool, c: Bool", "A@2": "a: VInt, b: Bool, c: Bool", "A@3": "b: Bool, c: Bool, a: UUID",
		}},
		"moves away and home": {"A(1, 0) -> Client:\n (..<2) a: Bool\n (3) a: Bool\n b: Bool\n (2..<3) a: Bool\n c: Bool\n (4) a: VInt", map[string]string{
			"A@2": "b: Bool, a: Bool, c: Bool", "A@3": "a: Bool, b: Bool, c: Bool", "A@4": "a: VInt, b: Bool, c: Bool",
		}},
		"a field and a packet return": {"A(1, 0 -> 4, None\n -> 5, 1) -> Client:\n a: Bool\n (2) a: None\n (3) a: VInt", map[string]string{
			"A@1": "a: Bool", "A@2": "", "A@3": "a: VInt", "A@4": "-", "A@5": "a: VInt",
		}},
		"rewritten whole": {"A(1, 0) -> Client:\n (..<2):\n  a: Bool\n  b: Bool\n (2):\n  b: VInt\n  a: VInt", map[string]string{
			"A@1": "a: Bool, b: Bool", "A@2": "b: VInt, a: VInt",
		}},
		"members count on": {"A(1, 0) -> Client:\n e: E\nE -> Enum[VInt]:\n One, (2) Two, Three,\n {7} Four: Bool\n Five\n (3) One: None", map[string]string{
			"E@1": "One=0, Three=1, Four=7{value: Bool}, Five=8",
			"E@2": "One=0, Two=1, Three=2, Four=7{value: Bool}, Five=8",
			"E@3": "Two=0, Three=1, Four=7{value: Bool}, Five=8",
		}},
		"flags double": {"F -> Flags[SInt8]:\n A, B, {0x40} C, D", map[string]string{"F@latest": "A=1, B=2, C=64, D=128"}},
		"string tags become numbers": {"A(1, 0) -> Client:\n e: E\nId -> String\n(2) Id -> VInt\nE -> Enum[Id]:\n {\"a:b\"} One, {\"c\"} Two", map[string]string{
			"E@1": "One=a:b, Two=c", "E@2": "One=0, Two=1",
		}},
		"conditions": {`A(1, 0) -> Client:
  f: F
  e: E
  @ f & F.B == 0 and not (e == One or e != E.Two):
    a: Bytes[2]
  @ else:
    a: Bool
  @ e in {One, Three}:
    (2) b: Body[E, e]
F -> Flags[UInt8]:
  A, B
E -> Enum[VInt]:
  One, Two, (3) Three`, map[string]string{
			"A@1": "f: F, e: E, @ f & B == 0 and not (e == One or e != Two) {a: Bytes[2]} else {a: Bool}",
			"A@2": "f: F, e: E, @ f & B == 0 and not (e == One or e != Two) {a: Bytes[2]} else {a: Bool}, @ e in {One} {b: Body[E, e]}",
		}},
		"a later block of one condition replaces it": {"A(1, 0) -> Client:\n k: Bool\n @ k:\n  a: Bool\n (2) @ k:\n  b: Bool", map[string]string{
			"A@1": "k: Bool, @ k {a: Bool}", "A@2": "k: Bool, @ k {b: Bool}",
		}},
		"splices and parameters": {"A(1, 0) -> Client:\n ...S\n list: Array[n - 1, P[Bool, n]]\nS -> Struct:\n n: VInt\nP -> Struct[T, size: VInt]:\n t: Array[size, T]", map[string]string{
			"A@1": "n: VInt, list: Array[n - 1, P[Bool, n]]", "P@1": "t: Array[size, T]", "S@1": "n: VInt",
		}},
		"renames": {"A(1, 0) -> Client:\n size: E\n  (2) !was count\n @ size == New:\n  b: Bool\nE -> Enum[VInt]:\n New\n  (2) !was First\n  (3) !was Second", map[string]string{
			"A@1": "count: E, @ count == First {b: Bool}", "A@2": "size: E, @ size == Second {b: Bool}", "E@3": "New=0",
		}},
		"a type exists where it is used": {"A(1, 0) -> Client:\n (2..<3) t: T\nT -> Late\n(2) Late -> VInt\nUnused -> Bool", map[string]string{
			"T@1": "-", "T@2": "Late", "T@3": "-", "Unused@1": "Bool", "Unused@3": "Bool",
		}},
		"the prelude can be shadowed": {"A(1, 0) -> Client:\n s: IdSet\nIdentifier -> String[5]", map[string]string{"Identifier@1": "String[5]"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := resolvetest.Text(t, c.text)
			for at, want := range c.want {
				name, version, _ := strings.Cut(at, "@")
				got := "-"
				if def := defAt(t, p, name, version); def != nil {
					got = spell(def)
				}
				if got != want {
					t.Errorf("%s:\n got %s\nwant %s", at, got, want)
				}
			}
		})
	}
}

func TestIDsAndSinceMarks(t *testing.T) {
	p := resolvetest.Text(t, spawnEntity)
	var got []string
	for _, v := range p.Versions {
		got = append(got, fmt.Sprint(v.Number, "=", v.Packets[0].ID))
	}
	for f := range model.Fields(p.Latest().Packets[0].Items) {
		if f.Since != nil {
			got = append(got, fmt.Sprint(f.Name, "@", f.Since.Number))
		}
	}
	if got, want := strings.Join(got, " "), "4=12 47=12 107=0 477=0 759=0 762=1 headYaw@759 data@47"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnInstanceFollowsAllThatItsArgumentRestsOn(t *testing.T) {
	p := resolvetest.Text(t, `Box -> Struct[T]:
  value: T
Inside -> Struct:
  a: UInt8
  (2) b: UInt8
Kind -> Enum[VInt]:
  (2) Added
  Usual
Part -> Struct[n: VInt]:
  bytes: Bytes[n]
A(1, 0) -> Client:
  read: Box[Bytes[2] as Inside]
  counted: Box[Part[Kind.Usual]]`)
	for i, v := range p.Versions {
		argument := func(field int) *model.Type { return v.Packets[0].Items[field].Field.Type.Def.Items[0].Field.Type }
		if fields, count := len(argument(0).Reading.Content.Def.Items), argument(1).Args[0].Int; fields != i+1 || count != int64(i) {
			t.Errorf("in version %s, the reading has %d fields, and the count is %d", v.Key(), fields, count)
		}
	}
}

func TestInstancesOfTwoTypesThatHadOneNameStayApart(t *testing.T) {
	p := resolvetest.Text(t, `Box -> Struct[T]:
  value: T
Text -> String
  (2) !was Label
Label -> VInt
A(1, 0 -> 2, None) -> Client:
  box: Box[Text]
B(2, 1) -> Client:
  box: Box[Label]`)
	for i, want := range []string{"Text", "Label"} {
		box := p.Versions[i].Packets[0].Items[0].Field.Type.Def
		if got := box.Items[0].Field.Type.Def.Key; got != want {
			t.Errorf("in version %d, the box holds %s, not %s", i+1, got, want)
		}
	}
}

func TestVersionsFollowTheList(t *testing.T) {
	p := resolvetest.Files(t, map[string]string{
		"protocol.toml": `versions = [{number = 753, names = ["1.16.3"]}, {number = 1073741825}, {number = 754, names = ["1.16.4", "1.16.5"]}]`,
		"a.nmp":         "A(0, 0) -> Client:\n (1073741825) a: Bool",
	})
	for version, want := range map[string]string{"1.16.3": "", "1073741825": "a: Bool", "1.16.5": "a: Bool"} {
		if got := spell(defAt(t, p, "A", version)); got != want {
			t.Errorf("%s: got %q, want %q", version, got, want)
		}
	}
	for version, want := range map[string]string{"752": "nearest: 753 (1.16.3)", "1.17": "nearest: 754 (1.16.4–1.16.5)", "x": "the latest is 754"} {
		if _, err := p.FindVersion(version); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", version, err, want)
		}
	}
}

func TestFindPackets(t *testing.T) {
	p := resolvetest.Files(t, map[string]string{
		"login/a.nmp": "KeepAlive(1, 0) -> Client: None",
		"play/a.nmp":  "KeepAlive(1, 0) -> Client: None\nKeepAlive(1, 0) -> Server: None\nEvent(1, 1) -> Client:\n !alias debug/event, keep_alive",
	})
	for name, want := range map[string]string{
		"keep_alive":                  "[login/clientbound/keep-alive play/clientbound/keep-alive play/serverbound/keep-alive]",
		"serverbound/Keep Alive":      "[play/serverbound/keep-alive]",
		"play/clientbound/keep-alive": "[play/clientbound/keep-alive]",
		"play/debug/event":            "[play/clientbound/event]",
		"login/event":                 "[]",
	} {
		var paths []string
		for _, h := range p.FindPackets(name, nil) {
			paths = append(paths, h.Path())
		}
		if got := fmt.Sprint(paths); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestVersionsShareLayoutsUntilSomethingChanges(t *testing.T) {
	p := resolvetest.Text(t, `A(1, 0 -> 2, 1) -> Client:
  item: Item
B(1, 5) -> Client:
  (..<4):
    ...Pair
    nested: Packet[Client]
  (4):
    a: Bool  ## Only the description is new.
    b: Bool
    nested: Packet[Client]
Pair -> Struct:
  a: Bool
  b: Bool
Item -> Struct:
  parts: Array[VInt, Part]
Part -> Enum[VInt]:
  Inner: Item
  Deep: Vec3[Leaf]
Leaf -> Bool
(3) Leaf -> VInt`)
	at := func(name, version string) *model.Def { return defAt(t, p, name, version) }
	for _, name := range []string{"A", "Item", "Part"} {
		if at(name, "1") != at(name, "2") || at(name, "3") != at(name, "4") {
			t.Errorf("%s is resolved anew where nothing changes", name)
		}
		if at(name, "2").Fingerprint == at(name, "3").Fingerprint {
			t.Errorf("the fingerprint of %s misses a change in a type that it uses", name)
		}
	}
	if at("B", "1").Fingerprint != at("B", "4").Fingerprint {
		t.Error("a splice, a description or a nested packet changes a fingerprint")
	}
}

func TestDescriptionsAndDirectives(t *testing.T) {
	p := resolvetest.Text(t, `### A banner.
## First.
##
## Second.
SetHeight(1, 0) -> Client:
  !alias one, two   # a comment
  (2) !alias three
  !example {"text": "a # b"}  # a comment
  (2) !example {
    "text": "c"
  }
  (2) !note See #12,
    on two lines.
  (2) !was SetStep
  text: String  ## Trailing,
                ## and continued.
    !default "x"
  (2) text: String[4]`)
	old, now := p.Versions[0].Packets[0], p.Versions[1].Packets[0]
	for _, c := range [][2]string{
		{now.Doc.Value, "First.\n\nSecond."},
		{fmt.Sprint(now.Doc.At.Line, now.Doc.At.Column), "2 4"},
		{old.Title + ", " + now.Title, "Set Step, Set Height"},
		{fmt.Sprint(old.Aliases, now.Aliases), "[one two] [one two three]"},
		{old.Example.Value, `{"text": "a # b"}`},
		{now.Example.Value, "{\n  \"text\": \"c\"\n}"},
		{now.History.Notes[0].Text.Value, "See #12,\n  on two lines."},
		{old.Items[0].Field.Default.Value, `"x"`},
		{now.Items[0].Field.Doc.Value, "Trailing,\nand continued."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "## Doc.\nA(1, 0 -> 2, 1) -> Client:\n  !title T\n  k: Bool  ## Key.\n  @ k:\n    v: VInt\n"
	utf16LE := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(clean)) {
		utf16LE += string([]byte{byte(unit), byte(unit >> 8)})
	}
	describe := func(text string) string {
		packet := resolvetest.Text(t, text).Latest().Packets[0]
		return fmt.Sprintf("%d %q %q %q %s", packet.ID, packet.Title, packet.Doc.Value, packet.Items[0].Field.Doc.Value, spell(packet.Def))
	}
	for name, text := range map[string]string{
		"Windows":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16LE,
		"carriage return": strings.ReplaceAll(clean, "\n", "\r"),
		"tabs":            strings.ReplaceAll(clean, "  ", "\t"),
		"no-break spaces": strings.ReplaceAll(clean, "  ", "\u00a0\u00a0"),
		"trailing spaces": strings.ReplaceAll(clean, "\n", " \t\n"),
		"no last newline": strings.TrimSpace(clean),
		"all indented":    "    " + strings.ReplaceAll(clean, "\n", "\n    "),
		"blank lines":     strings.ReplaceAll(clean, "\n", "\n \n"),
	} {
		if got, want := describe(text), describe(clean); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	spaced := resolvetest.Text(t, strings.ReplaceAll(clean, "\n", " \t\n")).Latest().Packets[0]
	if want := strings.TrimSpace(strings.TrimPrefix(clean, "## Doc.")); spaced.Source.Value != want {
		t.Errorf("the source is %q, want %q", spaced.Source.Value, want)
	}
}

func BenchmarkJava(b *testing.B) {
	in := resolvetest.Input(b, "java", resolvetest.BundledFiles(b, "java"))
	b.ReportAllocs()
	for b.Loop() {
		resolvetest.Must(b, in)
	}
}
