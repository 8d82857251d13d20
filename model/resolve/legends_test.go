package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
)

const farmLegend = `Update(1, 0) -> Client:
  index: UInt8 of data
  value: Value
Value -> Enum[UInt8]:
  Byte: UInt8 of data.value
  Long: VLong
mob -> Registry[farm]:
  cow, (2) hen, other:yak
data -> Legend[mob]:
  !types Value
  Cow:
    !extends Mob
    (3) !extends Animal
    !for cow, other:yak
    milk: Byte
      (4) !was bucket
  Mob:
    (2) !for hen
    {2} flags: Flags[Byte]
      Wet, (2) Hot, {0x30} Size
    (2) air: Long
  (3):
    Animal:
      !extends Mob
      {9} age: Byte
(5) Late -> VInt
`

func spellRows(c *model.Class) string {
	if c == nil {
		return "absent"
	}
	var rows []string
	for _, row := range c.Rows {
		rows = append(rows, fmt.Sprintf("%d %s.%s", row.Number, row.Class, row.Name))
	}
	return strings.Join(rows, ", ")
}

func TestRowsCountOnFromTheirParents(t *testing.T) {
	legend := resolvetest.Text(t, farmLegend).Legends.Find("data")
	cow := legend.Subject("farm:cow")
	for v, want := range []string{
		"2 Mob.flags, 3 Cow.bucket",
		"2 Mob.flags, 3 Mob.air, 4 Cow.bucket",
		"2 Mob.flags, 3 Mob.air, 9 Animal.age, 10 Cow.bucket",
		"2 Mob.flags, 3 Mob.air, 9 Animal.age, 10 Cow.milk",
	} {
		if got := spellRows(cow.In[v]); got != want {
			t.Errorf("in version %d a cow has %s, want %s", v+1, got, want)
		}
	}
	if cow.In[3] != cow.In[4] || cow.In[0] != legend.Subject("other:yak").In[0] {
		t.Error("a class that is the same is not shared")
	}
	if hen := legend.Subject("hen"); hen.In[0] != nil || hen.In[1] != cow.In[1].Parent {
		t.Errorf("a hen has %s, then %s", spellRows(hen.In[0]), spellRows(hen.In[1]))
	}
}

func TestPostponedLegendsAreTheSame(t *testing.T) {
	quick, _ := resolve.Packets(resolvetest.Input(t, "java", resolvetest.BundledFiles(t, "java")), "latest")
	whole := resolvetest.Bundled(t, "java")
	for _, legend := range whole.Legends.All() {
		for _, s := range legend.Subjects {
			for v, class := range quick.Legends.Find(legend.Name).Subject(s.Key).In {
				if spellRows(class) != spellRows(s.In[v]) {
					t.Fatalf("%s has %s, want %s", s.Path(), spellRows(class), spellRows(s.In[v]))
				}
			}
		}
	}
}

// A legend is cut short, and loses a character, at every place in turn.
func TestADamagedLegendIsReportedOrWhole(t *testing.T) {
	for at := strings.Index(farmLegend, "data ->"); at < len(farmLegend); at++ {
		for _, text := range []string{farmLegend[:at], farmLegend[:at] + farmLegend[at+1:]} {
			in := resolvetest.Input(t, "test", map[string]string{"test.nmp": text})
			resolve.Analyze(in)
			p, mistakes := resolve.Protocol(in)
			if p == nil && len(mistakes) == 0 {
				t.Fatalf("no protocol and no mistake for\n%s", text)
			}
			if p != nil {
				checkRowsAreDistinct(t, p, text)
			}
		}
	}
}

func checkRowsAreDistinct(t *testing.T, p *model.Protocol, text string) {
	t.Helper()
	for _, legend := range p.Legends.All() {
		for _, s := range legend.Subjects {
			for _, class := range s.In {
				for i := 0; class != nil && i < len(class.Rows); i++ {
					if row := class.Rows[i]; row.Name == "" || class.Row(row.Number) != row {
						t.Fatalf("%s has %s in\n%s", s.Path(), spellRows(class), text)
					}
				}
			}
		}
	}
}
