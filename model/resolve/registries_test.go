package resolve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
)

const threeVersions = "versions = [{ number = 1 }, { number = 2 }, { number = 3 }]\n"

const registries = `Place(1, 0) -> Client:
  block: VInt of block_state
  tools: IdSet of item
  at: Vec3[VInt of item + 1]
  size: Vec3[VInt]

block -> Registry[minecraft]:
  air
  (..<3) mymod:ores/ruby
  (2):
    13, log
  short_grass
    (3) !was grass
  (3) mymod:ores/ruby

(..<2) block_state -> States[block, 4]:
  meta: [0], 1..2

(2) block_state -> States[block]:
  log,
  short_grass:
    wet: true, [false]
    (3) axis: x, y

item -> Registry:
  !alias tool
  (..<2) !unknown Nobody knows.<!-- but me -->
  (3) !sent Place
  {256} shovel, pick, {300} cap
`

func registryFiles(text string) map[string]string {
	return map[string]string{"protocol.toml": threeVersions, "test.nmp": text}
}

// spellTable gives a version's entries, or the reason for their absence.
func spellTable(p *model.Protocol, name string, v int) string {
	table, err := p.Versions[v].Registries.Table(name, p.Versions[v])
	if err != nil {
		return err.Error()
	}
	var entries []string
	for id, name := range table.All() {
		entries = append(entries, fmt.Sprintf("%d=%s", id, strings.TrimPrefix(name, "minecraft:")))
	}
	return strings.Join(entries, " ")
}

func TestRegistriesFollowTheirHistory(t *testing.T) {
	in := resolvetest.Input(t, "test", registryFiles(registries))
	skimmed, _ := resolve.Packets(in, "latest")
	for name, want := range map[string][3]string{
		"block": {"0=air 1=mymod:ores/ruby 2=grass", "0=air 1=mymod:ores/ruby 2=13 3=log 4=grass", "0=air 1=13 2=log 3=short_grass 4=mymod:ores/ruby"},
		"minecraft:tool": {
			"the entries of item in version 1 are not known: Nobody knows.",
			"256=shovel 257=pick 300=cap",
			"each server sends its own item registry in version 3, with clientbound/place",
		},
		"block_state": {
			"0=air[meta=0] 1=air[meta=1] 2=air[meta=2] 4=mymod:ores/ruby[meta=0] 5=mymod:ores/ruby[meta=1] 6=mymod:ores/ruby[meta=2] " +
				"8=grass[meta=0] 9=grass[meta=1] 10=grass[meta=2]",
			"0=air 1=mymod:ores/ruby 2=13 3=log[wet=true] 4=log[wet=false] 5=grass[wet=true] 6=grass[wet=false]",
			"0=air 1=13 2=log[axis=x,wet=true] 3=log[axis=x,wet=false] 4=log[axis=y,wet=true] 5=log[axis=y,wet=false] " +
				"6=short_grass[axis=x,wet=true] 7=short_grass[axis=x,wet=false] 8=short_grass[axis=y,wet=true] 9=short_grass[axis=y,wet=false] " +
				"10=mymod:ores/ruby",
		},
	} {
		for _, p := range []*model.Protocol{resolvetest.Must(t, in), skimmed} {
			for v := range want {
				if got := spellTable(p, name, v); got != want[v] {
					t.Errorf("%s in %d:\n got %s\nwant %s", name, v+1, got, want[v])
				}
			}
		}
	}
}

func TestNamesAreReadAsPeopleWriteThem(t *testing.T) {
	p := resolvetest.Files(t, registryFiles(registries))
	for _, c := range []struct {
		version    int
		name, want string
	}{
		{3, "minecraft:log[axis=y,wet=true]", "4"},
		{3, " log[ wet = true, axis=y ] ", "4"},
		{3, "log[axis=y]", "5"},
		{3, "air[]", "0"},
		{2, "grass", "6"},
		{2, "short_grass", "6"},
		{3, "log", "minecraft:log needs a value for axis; use one of x, y"},
		{3, "log[axis=w]", `axis of minecraft:log cannot be "w"; use one of x, y`},
		{3, "log[axis=x,axis=y]", "the property axis is given twice"},
		{3, "log[dry=true]", `minecraft:log has no property "dry"; it has axis, wet`},
		{3, "log[axis=x", `expected ] at the end of "log[axis=x"`},
		{3, "shortgras", `block_state has no entry "shortgras"; did you mean minecraft:short_grass?`},
		{3, "ores/ruby", `block_state has no entry "ores/ruby"; did you mean mymod:ores/ruby?`},
		{3, "minecraft:zzz", `block_state has no entry "minecraft:zzz"`},
	} {
		table, _ := p.Registries.Table("block_state", p.Versions[c.version-1])
		id, err := table.ID(c.name)
		got := fmt.Sprint(id)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q in %d gives %s, want %s", c.name, c.version, got, c.want)
		}
	}
}

func TestARegistryIsNoPartOfALayout(t *testing.T) {
	p := resolvetest.Files(t, registryFiles(registries))
	place := p.Packets[0]
	if place.In[0].Def != place.In[2].Def {
		t.Error("a changed registry started a new layout")
	}
	plain := resolvetest.Text(t, "Place(1, 0) -> Client:\n  block: VInt\n  tools: IdSet\n  at: Vec3[VInt]\n  size: Vec3[VInt]\n")
	if plain.Packets[0].Latest().Fingerprint != place.Latest().Fingerprint {
		t.Error("naming a registry changed the fingerprint")
	}
	at, size := place.Latest().Items[2].Field.Type.Def, place.Latest().Items[3].Field.Type.Def
	if got := at.Items[0].Field.Type.IDs().String() + ";" + size.Items[0].Field.Type.IDs().String(); got != "item + 1;" {
		t.Errorf("the two uses of Vec3 hold the IDs of %q", got)
	}
}

func TestABrokenRegistryNamesNothing(t *testing.T) {
	in := resolvetest.Input(t, "test", registryFiles(strings.Replace(registries, "13, log", "13 log", 1)))
	p, mistakes := resolve.Packets(in, "latest")
	if len(mistakes) > 0 {
		t.Fatalf("a command that names no ID read the registries: %v", mistakes)
	}
	if got := spellTable(p, "block", 2); !strings.Contains(got, "not known: definitions/test/test.nmp:11") {
		t.Errorf("got %s", got)
	}
}

func TestRegistriesAreFormatted(t *testing.T) {
	messy := strings.NewReplacer(", ", " ,", "[0]", "[ 0 ]", " of ", "  of  ", "\n  ", "\n    ").Replace(registries)
	texts, mistakes := resolve.Format(resolvetest.Input(t, "test", map[string]string{"test.nmp": messy}))
	if want := strings.Replace(registries, "log,\n", "log\n", 1); len(mistakes) > 0 || texts[0] != want {
		t.Errorf("got %v\n%s", mistakes, texts)
	}
}

func TestEveryStateNameLeadsBackToItsID(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		blocks, states := "block -> Registry[m]:\n", "state -> States[block]:\n"
		for b := range 1 + random.IntN(6) {
			blocks += fmt.Sprintf("  (%d) b%d\n", 1+random.IntN(3), b)
			states += fmt.Sprintf("  b%d:\n", b)
			for _, p := range random.Perm(4)[:1+random.IntN(3)] {
				states += fmt.Sprintf("    (%d) p%d: 0..%d\n", 1+random.IntN(3), p, random.IntN(4))
			}
		}
		p := resolvetest.Files(t, registryFiles(blocks+states))
		for _, v := range p.Versions {
			table, _ := p.Registries.Table("state", v)
			var ids []int64
			for id, name := range table.All() {
				back, err := table.ID(name)
				if err != nil || back != id || table.Name(id) != name || id != int64(len(ids)) {
					t.Fatalf("%d is %s, which is %d (%v)\n%s%s", id, name, back, err, blocks, states)
				}
				ids = append(ids, id)
			}
			if slices.Contains(ids, table.Len()) || table.Name(table.Len()) != "" || table.Name(-1) != "" {
				t.Fatalf("an ID outside the table has a name\n%s%s", blocks, states)
			}
		}
	}
}

func TestDamagedRegistriesAreReportedOrUsable(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(3, 4)), strings.Fields("( ) , : [ ] { } ! .. ..< 2 99 of _ + log Registry States -> #")
	pieces = append(pieces, "", " ", "\n", "\n  ", "\n    ")
	for range 1000 {
		text := registries
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text) - 4)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[at+random.IntN(4):]
		}
		in := resolvetest.Input(t, "test", registryFiles(text))
		whole, mistakes := resolve.Protocol(in)
		skimmed, _ := resolve.Packets(in, "latest")
		if len(mistakes) > 0 {
			if skimmed != nil {
				spellTable(skimmed, "block_state", 1) // must not panic
			}
			continue
		}
		formatted, _ := resolve.Format(in)
		again := resolvetest.Files(t, registryFiles(formatted[0]))
		for _, registry := range whole.Registries.All() {
			for v := range whole.Versions {
				want := spellTable(whole, registry.Name, v)
				if skimmed == nil || spellTable(skimmed, registry.Name, v) != want || spellTable(again, registry.Name, v) != want {
					t.Fatalf("skimming or formatting changes %s in version %d of\n%s", registry.Name, v+1, text)
				}
			}
		}
	}
}
