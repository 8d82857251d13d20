package subject

import "mcpdoc/model"

// Group is the packets of one state and direction.
type Group struct {
	State   *model.State
	To      model.Direction
	Packets []*model.Packet
}

// Groups splits packets that are in the order of Version.Packets.
func Groups(packets []*model.Packet) []Group {
	var groups []Group
	start := 0
	for i, packet := range packets {
		if i+1 == len(packets) || packets[i+1].State != packet.State || packets[i+1].To != packet.To {
			groups = append(groups, Group{packet.State, packet.To, packets[start : i+1]})
			start = i + 1
		}
	}
	return groups
}
