package subject

import (
	"cmp"
	"slices"

	"mcpdoc/model"
)

// Group is the packets of one folder and direction.
type Group struct {
	State   *model.State // that of the first
	To      model.Direction
	Packets []*model.Packet
}

// Groups splits packets that are in the order of Version.Packets. Messages that each
// have a channel, and so a state, stand together, or each would be a group of one.
func Groups(packets []*model.Packet) []Group {
	var groups []Group
	folders := map[string]int{}
	for _, packet := range packets {
		i := slices.IndexFunc(groups, func(g Group) bool { return g.State.Name == packet.State.Name && g.To == packet.To })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{State: packet.State, To: packet.To})
			folders[packet.State.Name] = cmp.Or(folders[packet.State.Name], len(groups))
		}
		groups[i].Packets = append(groups[i].Packets, packet)
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(folders[a.State.Name]-folders[b.State.Name], int(a.To)-int(b.To))
	})
	return groups
}
