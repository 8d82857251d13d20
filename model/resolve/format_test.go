package resolve_test

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

func loneFile(text string) resolve.Input {
	return resolve.Input{Files: []*source.File{{Name: "test.nmp", Text: text}}}
}

func TestCanonicalForm(t *testing.T) {
	const messy = `

# Header.
A( 1,0x0c->2 , 0X1f # why
   ->3,None )->Client :
a :Array[ VInt,Bool ]   ## Doc.


(2)b:VInt
(3..<4)a :VInt # moved up
E->Enum[VInt]:
	{ 1 }One,(2)Two ,
	Three :
		@ not(1&0x0a)in{1,2}:
			x:Bool
		@else  if(x):
			y:Bool
		# Closing.
	(3) One: None
B(1,2)->Server:
    None
T->String
U [A,B]->Bool
# End.`
	const want = `# Header.
# why
A(1, 0x0C -> 2, 0x1F -> 3, None) -> Client:
  a: Array[VInt, Bool]  ## Doc.
  (3..<4) a: VInt  # moved up
  (2) b: VInt

E -> Enum[VInt]:
  {1} One
  (3) One: None
  (2) Two
  Three:
    @ not (1 & 0x0A) in {1, 2}:
      x: Bool
    @ else if (x):
      y: Bool
    # Closing.

B(1, 2) -> Server: None

T -> String
U[A, B] -> Bool
# End.
`
	if got, mistakes := resolve.Format(loneFile(messy)); len(mistakes) > 0 || got[0] != want {
		t.Errorf("got %v\n%s", mistakes, got)
	}
}

func TestBundledDefinitionsAreFormatted(t *testing.T) {
	for _, name := range []string{"java", "openboatutils"} {
		in := resolvetest.Input(t, name, resolvetest.BundledFiles(t, name))
		texts, mistakes := resolve.Format(in)
		if len(texts) == 0 {
			t.Fatal(name, mistakes)
		}
		for i, text := range texts {
			if text != in.Files[i].Text {
				t.Errorf("%s is not formatted; run: go run ./cmd/mcpdoc fmt", in.Files[i].Name)
			}
		}
	}
}

// describe spells all of a model but where its texts stand.
func describe(p *model.Protocol) string {
	var out strings.Builder
	fields := func(items []model.Item) {
		for f := range model.Fields(items) {
			fmt.Fprintf(&out, " %q %q", f.Doc.Value, f.Default.Value)
		}
	}
	def := func(d *model.Def) {
		fmt.Fprintf(&out, "\n%s %q %q %q %q %x %s", d.Name, d.Title, d.Doc.Value, d.Example.Value, d.Aliases, d.Fingerprint, spell(d))
		fields(d.Items)
		for _, m := range d.Members {
			fmt.Fprintf(&out, " %q", m.Doc.Value)
			fields(m.Body)
		}
	}
	for _, v := range p.Versions {
		fmt.Fprint(&out, "\nversion ", v.Number)
		for _, packet := range v.Packets {
			def(packet.Def)
			fmt.Fprint(&out, " ", packet.To, packet.ID, packet.Channel, packet.During, len(packet.Effects), len(packet.History.Notes))
		}
		for _, d := range v.Types {
			def(d)
		}
		describeMeanings(&out, v)
	}
	return out.String()
}

// describeMeanings spells the registries and legends of a version.
func describeMeanings(out io.Writer, v *model.Version) {
	for _, r := range v.Registries.All() {
		table, err := r.Table(v)
		if err != nil {
			fmt.Fprint(out, "\n", err)
			continue
		}
		for _, e := range table.Entries {
			fmt.Fprintln(out, r.Name, e.Naming, e.ID, e.StateName(e.ID), e.StateName(e.LastID()))
		}
	}
	for _, legend := range v.Legends.All() {
		for _, subject := range legend.Subjects {
			if class := subject.In[v.Index]; class != nil {
				for _, row := range class.Rows {
					fmt.Fprintln(out, subject.Path(), row.Naming, row.Number, row.Type, row.ValueName(1))
				}
			}
		}
	}
}

func comments(text string) (all []string) {
	tree, _ := syntax.Parse(&source.File{Text: text})
	syntax.Walk(tree.Decls, func(n *syntax.Node) {
		for _, c := range append(n.Before, n.After) {
			if c.Text != "" {
				all = append(all, c.Text)
			}
		}
	})
	slices.Sort(all)
	return all
}

// checkFormat holds the formatter to its promises, and reports whether the text resolves.
func checkFormat(t *testing.T, text string) bool {
	t.Helper()
	before, mistakes := resolve.Protocol(loneFile(text))
	if (before != nil) != source.Usable(mistakes) {
		t.Fatalf("there must be a model exactly if every mistake is tolerable:\n%s", text)
	}
	once, _ := resolve.Format(loneFile(text))
	if once == nil {
		return false
	}
	if twice, mistakes := resolve.Format(loneFile(once[0])); !slices.Equal(once, twice) {
		t.Fatalf("formatting\n%s\ngives\n%s\nand then\n%s%v", text, once[0], twice, mistakes)
	}
	if !slices.Equal(comments(text), comments(once[0])) {
		t.Fatalf("formatting\n%s\nchanges its comments:\n%s", text, once[0])
	}
	if before == nil {
		return false
	}
	if after, mistakes := resolve.Protocol(loneFile(once[0])); after == nil || describe(after) != describe(before) {
		t.Fatalf("formatting\n%s\nchanges its model:\n%s%v", text, once[0], mistakes)
	}
	return true
}

// randomDefinition writes a few lines over few names and versions, so that
// slots, overrides and moves run into each other.
func randomDefinition(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	marker := func() string { return pick("", "", "(2) ", "(3)", "(4) ", "( ..<2 ) ", "(..<3) ", "(2..<4) ") }
	end := func() string { return pick("\n", "\n", " \n\n", " # note\n", "  ## Doc "+pick("1", "2", "3")+"\n") }
	indent := pick(" ", "\t", "    ")
	text := "P(1, 0 -> 2, 0x0a" + pick("", "\n") + "-> 3, 1 -> 4, 2) -> Client:\n" + indent + "e: E\n"
	for range 1 + random.IntN(5) {
		text += pick("", "", "## Above.\n", indent+"# above\n") + indent + marker()
		text += pick("a", "b", "c") + ":" + pick("VInt", " Bool", "Array[ VInt,E ]", "None") + end()
		if random.IntN(6) == 0 {
			text += indent + marker() + "@ e==1:" + end() + indent + indent + pick("x", "y") + ": Bool" + end()
		}
	}
	text += "E -> Enum[VInt]:\n" + indent + "First"
	for range random.IntN(5) {
		text += pick(",", ", ", end()+indent) + marker() + pick("A", "B", "C") + pick("", "", ": Bool", ": None")
	}
	return text + end()
}

func TestFormatKeepsTheModel(t *testing.T) {
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	for range 4000 {
		if checkFormat(t, randomDefinition(random)) {
			valid++
		}
	}
	if valid < 300 {
		t.Errorf("only %d of the random definitions resolve", valid)
	}
}

func FuzzDefinition(f *testing.F) {
	for text := range maps.Values(contentBlocks(f)) {
		f.Add(text)
	}
	for files := range maps.Values(mistakeCases(f)) {
		for text := range maps.Values(files) {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, data string) {
		if file, mistakes := source.Read("test.nmp", []byte(data)); len(mistakes) == 0 {
			checkFormat(t, file.Text)
		}
	})
}
