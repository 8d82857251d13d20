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

func TestVersionsOnDemandAreThoseOfTheWhole(t *testing.T) {
	spell := func(v *model.Version) (packets []string) {
		for _, p := range v.Packets {
			packets = append(packets, fmt.Sprintln(p.History.Path(), p.Name, p.ID, p.Fingerprint, p.Size, len(p.Effects), p.History.In[v.Index] == p))
		}
		return packets
	}
	for _, name := range []string{"java", "bedrock"} {
		in := resolvetest.Input(t, name, resolvetest.BundledFiles(t, name))
		whole := resolvetest.Must(t, in)
		p, fill, _ := resolve.PacketsOnDemand(in, "latest")
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(p.Versions)) {
			fill(p.Versions[i])
			fill(p.Versions[i])
		}
		for i, v := range whole.Versions {
			if got, want := spell(p.Versions[i]), spell(v); !slices.Equal(got, want) {
				t.Fatalf("%s %s has\n%v\nwant\n%v", name, v.Key(), got, want)
			}
		}
	}
}

func TestASkimReportsAMistakeInTheBodyOfWhatItNeeds(t *testing.T) {
	in := resolvetest.Input(t, "test", map[string]string{
		"protocol.toml": "versions = [{ number = 1 }, { number = 2 }]",
		"a.nmp":         "A(1, 0) -> Client:\n  (2) item: Item\nItem -> Struct:\n  count: VInt\n  count: Bool\n",
	})
	if p, mistakes := resolve.Packets(in, "2"); p != nil || len(mistakes) != 1 || !strings.Contains(mistakes[0].Message, "count is given twice") {
		t.Errorf("the version that has the field gives %v", mistakes)
	}
	if p, mistakes := resolve.Packets(in, "1"); p == nil || len(p.Versions[0].Packets) != 1 {
		t.Errorf("the version without it gives %v", mistakes)
	}
}
