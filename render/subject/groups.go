package subject

import (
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
// A group may share the memory of the slice.
func Groups(packets []*model.Packet) []Group {
	var groups []Group
	for len(packets) > 0 {
		g := Group{State: packets[0].State, To: packets[0].To}
		n := 1
		for n < len(packets) && g.holds(packets[n]) {
			n++
		}
		g.Packets, packets = packets[:n:n], packets[n:]
		groups = withGroup(groups, g)
	}
	return groups
}

func (g Group) holds(packet *model.Packet) bool {
	return packet.State.Name == g.State.Name && packet.To == g.To
}

// withGroup adds a group to the one of its folder and direction or, failing that, beside the other of its folder.
func withGroup(groups []Group, g Group) []Group {
	i := slices.IndexFunc(groups, func(other Group) bool { return other.holds(g.Packets[0]) })
	if i >= 0 {
		groups[i].Packets = append(groups[i].Packets, g.Packets...)
		return groups
	}
	i = slices.IndexFunc(groups, func(other Group) bool { return other.State.Name == g.State.Name })
	switch {
	case i < 0:
		return append(groups, g)
	case g.To == model.Clientbound:
		return slices.Insert(groups, i, g)
	}
	return slices.Insert(groups, i+1, g)
}
