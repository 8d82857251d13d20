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
	"mcpdoc/model/source"
)

const smallGame = `
Uses(1, 0) -> Client:
  stack: Heap
  (3) late: Late

## Holds a [Text].
Heap -> Struct:
  !alias ItemStack
  id: VInt of item
  (2) name: Text
    (4) !was label
  tags: IdSet

Text -> String
Late -> Bool
Unused -> Bool

item -> Registry[game]:
  air, (5) dirt, stone
`

func lenderOf(t *testing.T, files map[string]string) func(string) *resolve.Lender {
	lender := resolve.NewLender(resolvetest.Input(t, "java", files))
	return func(name string) *resolve.Lender { return map[string]*resolve.Lender{"java": lender}[name] }
}

func mod(t *testing.T, lender func(string) *resolve.Lender, manifest, definitions string) (*model.Protocol, []source.Diagnostic) {
	in := resolvetest.Input(t, "mod", map[string]string{"protocol.toml": manifest, "mod.nmp": definitions})
	in.Lender = lender
	return resolve.Protocol(in)
}

func TestOwnNamesWinOnlyInOwnLines(t *testing.T) {
	p, mistakes := mod(t, lenderOf(t, map[string]string{"game.nmp": smallGame}), `runs_on = "5"`, `
A(1, 0) -> Client:
  ...Heap
  ours: Text
  theirs: JavaText
  kind: VInt of item
Text -> UInt8
Identifier -> UInt8
item -> Registry:
  coin
`)
	if len(mistakes) > 0 {
		t.Fatal(mistakes)
	}
	var got []string
	for f := range model.Fields(p.Latest().Packets[0].Items) {
		got = append(got, strings.TrimSpace(fmt.Sprint(f.Type, " ", f.Type.Of)))
	}
	if want := []string{"VInt java_item", "JavaText", "JavaIdSet", "Text", "JavaText", "VInt item"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if table, err := p.Registries.Table("java_item", p.Latest()); err != nil || table.Name(1) != "game:dirt" {
		t.Errorf("the game's items are not borrowed: %v", err)
	}
	if p.FindType("Unused") != nil || p.FindType("Heap").Latest().Doc.Value != "Holds a Text." {
		t.Error("more of the game than is needed has come along")
	}
}

func TestVariantsAreWhereSomethingBorrowedChanges(t *testing.T) {
	lender := lenderOf(t, map[string]string{"game.nmp": smallGame})
	for field, want := range map[string][]string{"Heap": {"1", "2–3", "4", "5"}, "VInt of item": {"1–4", "5"}, "Bool": {"1–5"}} {
		p, mistakes := mod(t, lender, `runs_on = "1..latest"`, "A(1, 0) -> Client:\n  a: "+field)
		if len(mistakes) > 0 {
			t.Fatal(mistakes)
		}
		var got []string
		for _, game := range p.Latest().Games {
			got = append(got, game.Label())
		}
		if !slices.Equal(got, want) || len(p.Variants) != len(want)-1 {
			t.Errorf("%s has the games %q and %d variants, want %q", field, got, len(p.Variants), want)
		}
	}
}

func TestEachMistakeOfBorrowingHasOneMessage(t *testing.T) {
	lender := lenderOf(t, map[string]string{"game.nmp": smallGame})
	for _, test := range []struct{ manifest, field, want string }{
		{``, "Heap", `as in runs_on = "5"`},
		{``, "VInt of item", "item is a registry of java"},
		{`runs_on = "5"`, "ItemStack", "did you mean Heap?"},
		{`uses = "java"`, "Heap", "version 1 does not say which versions"},
		{`versions = [{ number = 1 }, { number = 2, runs_on = "2" }]`, "Heap", "version 1 does not say which versions"},
		{`runs_on = "1..5"`, "Late", "java has no type Late in"},
		{`runs_on = "5"`, "Hepa", "did you mean Heap?"},
		{`runs_on = "5"`, "VInt of nothing", "unknown registry nothing"},
		{`runs_on = "1-5"`, "Heap", "write one version, a range or a list"},
		{`runs_on = "2.."`, "VInt of item", "write one version, a range or a list"},
		{`runs_on = "5..1"`, "Heap", "holds no version"},
		{`uses = "jaba"`, "Heap", `there is no protocol "jaba"`},
		{`uses = "mod"`, "Heap", "cannot use its own types"},
	} {
		_, mistakes := mod(t, lender, test.manifest, "A(1, 0) -> Client:\n  a: "+test.field)
		if len(mistakes) != 1 || !strings.Contains(mistakes[0].String(), test.want) {
			t.Errorf("%s with %s: got %v, want %s", test.field, test.manifest, mistakes, test.want)
		}
	}
}

// Whatever the order of the games, a borrowed type is the lender's on its version's game.
func TestEveryJavaTypeIsBorrowedAsItIs(t *testing.T) {
	lender := lenderOf(t, resolvetest.BundledFiles(t, "java"))
	probe, _ := mod(t, lender, `runs_on = "latest"`, "A(1, 0) -> Client: None")
	java := probe.Uses
	games := slices.Clone(java.Versions)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	games = games[:12]

	for _, game := range games {
		definitions := "A(1, 0) -> Client: None\n"
		for i, def := range game.Types {
			if len(def.TypeParams)+len(def.Params) == 0 && def.Form == model.Struct {
				definitions += fmt.Sprintf("Use%d -> %s\n", i, def.Key)
			}
		}
		p, mistakes := mod(t, lender, fmt.Sprintf("runs_on = %q", game.Key()), definitions)
		if len(mistakes) > 0 {
			t.Fatal(game.Label(), mistakes)
		}
		sameAsLender(t, p)
	}

	manifest := "versions = [\n"
	for i, game := range games {
		manifest += fmt.Sprintf("{ number = %d, runs_on = %q },\n", i+1, game.Key())
	}
	p, mistakes := mod(t, lender, manifest+"]", "A(1, 0) -> Client:\n  a: Slot\n  b: Metadata\n  c: Text")
	if len(mistakes) > 0 {
		t.Fatal(mistakes)
	}
	sameAsLender(t, p)
}

func sameAsLender(t *testing.T, p *model.Protocol) {
	t.Helper()
	for _, v := range p.Versions {
		for _, def := range v.Types {
			if !def.History.Borrowed {
				continue
			}
			theirs := p.Uses.FindType(def.Key).In[v.Game.Newest().Index]
			if theirs == nil || theirs.Size != def.Size || theirs.Fingerprint != def.Fingerprint {
				t.Errorf("%s differs on %s", def.Key, v.Game.Label())
			}
		}
	}
}
