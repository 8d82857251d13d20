package resolve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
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
