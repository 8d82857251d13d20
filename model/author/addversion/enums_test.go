package addversion_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/author/addversion"
	"mcpdoc/model/author/ties"
	"mcpdoc/model/resolve/resolvetest"
)

// tiedEnums has a member for entry N that is called SN, or OwnN.
const tiedEnums = `Ping(1, 0 -> 2, 0) -> Client:
  a: Bodies
  b: Names
  c: Some
  d: Open

spell -> Registry[minecraft]:
  s0, s1, s2, s3, s4

Bodies -> Enum[VInt of spell]:
  ## The first.
  S0: UInt8
  S1
  Own2:
    near: Bool
    (2) far: Bool
  S3: UInt8
  (2) S3: UInt16
  S4

Names -> Enum[VInt of spell + 1]:
  {-1} Nothing
  {1} S0
  (2) {1} S0
  (1):
    S1, Own2
  S3, S4

Some -> Enum[VInt of spell]:
  {3} Own3: String
  {1} S1

Open -> Enum[VInt of spell]:
  S0, S1, {else} Other
`

// tagsOf maps each tag of an enum to the entry that its member is for, and that member's fields.
func tagsOf(def *model.Def) map[int64]string {
	tags := map[int64]string{}
	for _, m := range slices.Concat(def.Members, def.Unknown) {
		if m.CatchAll || m.Key == "Nothing" {
			continue
		}
		tags[m.Value] = "minecraft:s" + strings.TrimLeft(m.Key, "SOwn")
		for field := range model.Fields(m.Body) {
			tags[m.Value] += " " + field.Type.String()
		}
	}
	return tags
}

func TestEnumsFollowTheirRegistryThroughAnyChange(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		in := resolvetest.Input(t, "test", map[string]string{"protocol.toml": "versions = [{ number = 1 }, { number = 2 }]\n", "play/a.nmp": tiedEnums})
		names := []int{0, 1, 2, 3, 4}
		for number := 3; number < 8; number++ {
			// Entries 0 and 3 stay, so that no enum is left empty, or without fields.
			if lost := random.IntN(len(names)); names[lost] != 0 && names[lost] != 3 {
				names = slices.Delete(names, lost, lost+1)
			}
			names = slices.Insert(names, random.IntN(len(names)+1), number+10)
			i, j := random.IntN(len(names)), random.IntN(len(names))
			names[i], names[j] = names[j], names[i]

			before := resolvetest.Must(t, in)
			in = withVersion(t, in, addversion.Request{Number: number, Registries: spells(random, names)})
			after := resolvetest.Must(t, in)
			if problems := ties.Check(after); len(problems) > 0 {
				t.Fatalf("%v\n%s", problems[0], in.Files[0].Text)
			}
			for i := range after.Types {
				if err := compareEnums(before.Types[i], after.Types[i], after.Latest()); err != nil {
					t.Fatalf("%v\n%s", err, in.Files[0].Text)
				}
			}
		}
	}
}

func TestANewMemberGoesWhereAnOverriddenOneStands(t *testing.T) {
	const text = "Ping(1, 0) -> Client:\n  e: E\n\nspell -> Registry[minecraft]:\n  s0, s1\n\nE -> Enum[VInt of spell]:\n  S0: UInt8\n  S1\n  (2) S0: UInt16\n"
	in := resolvetest.Input(t, "test", map[string]string{"protocol.toml": "versions = [{ number = 1 }, { number = 2 }]\n", "play/a.nmp": text})
	in = withVersion(t, in, addversion.Request{Number: 3, Registries: spells(rand.New(rand.NewPCG(1, 1)), []int{9, 0, 1})})
	got := tagsOf(resolvetest.Must(t, in).Types[0].Latest())
	if want := map[int64]string{0: "minecraft:s9", 1: "minecraft:s0 UInt16", 2: "minecraft:s1"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v\n%s", got, want, in.Files[0].Text)
	}
}

func spells(random *rand.Rand, names []int) addversion.RegistryReport {
	var entries []model.Entry
	var id int64
	for _, n := range names {
		id += int64(random.IntN(8) / 7)
		name := fmt.Sprint("minecraft:s", n)
		entries = append(entries, model.Entry{Naming: model.Naming{Key: name, Name: name}, ID: id})
		id++
	}
	return addversion.RegistryReport{"minecraft:spell": entries}
}

func compareEnums(before, after *model.TypeHistory, added *model.Version) error {
	for i, def := range before.In {
		if def.Fingerprint != after.In[i].Fingerprint {
			return fmt.Errorf("%s has changed in an older version", before.Name)
		}
	}
	had := slices.Collect(maps.Values(tagsOf(before.Latest())))
	def, want := after.Latest(), map[int64]string{}
	for id, name := range ties.Table(def, added).All() {
		tag := id + def.Base.IDs().Offset
		if i := slices.IndexFunc(had, func(member string) bool { return strings.Fields(member)[0] == name }); i >= 0 {
			want[tag] = had[i]
		} else if def.Key == "Bodies" || def.Key == "Names" {
			want[tag] = name
		}
	}
	if got := tagsOf(def); !maps.Equal(got, want) {
		return fmt.Errorf("%s has %v, want %v", def.Key, got, want)
	}
	for _, m := range def.Members {
		if def.Key == "Bodies" && len(m.Key) == len("S10") {
			return fmt.Errorf("%s is taken to have no fields", m.Key)
		}
	}
	return nil
}
