package subject_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/render/subject"
)

// States that are one message's channel share the name of its folder, and lie anywhere in the order.
func TestGroupsGoByFolderAndThenDirection(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var packets []*model.Packet
		var folders []string
		for index := range 1 + random.IntN(6) {
			state := &model.State{Index: index, Name: string(rune('a' + random.IntN(3)))}
			folders = append(folders, state.Name)
			for id := range 1 + random.IntN(3) {
				packets = append(packets, &model.Packet{State: state, To: model.Direction(random.IntN(2)), ID: id})
			}
		}
		slices.SortFunc(packets, model.ByID)
		place := func(p *model.Packet) int { return 2*slices.Index(folders, p.State.Name) + int(p.To) }
		want := slices.SortedStableFunc(slices.Values(packets), func(a, b *model.Packet) int { return place(a) - place(b) })

		var got []*model.Packet
		for _, g := range subject.Groups(packets) {
			first, last := g.Packets[0], g.Packets[len(g.Packets)-1]
			if place(first) != place(last) || len(got) > 0 && place(got[len(got)-1]) == place(first) {
				t.Fatalf("a group of %s is mixed or split", g.State.Name)
			}
			got = append(got, g.Packets...)
		}
		if !slices.Equal(got, want) || !slices.IsSortedFunc(packets, model.ByID) {
			t.Fatalf("the packets of the folders %q are out of order", folders)
		}
	}
}
