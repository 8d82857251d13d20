package render

import (
	"cmp"
	"slices"
	"strings"

	"mcpdoc/model"
)

// idGroups splits the packets by state and direction. In each group those of
// the latest version come first, by ID, and then those that left last.
func idGroups(p *model.Protocol) []packetGroup {
	latest := make([]*model.Packet, len(p.Packets))
	for i, h := range p.Packets {
		latest[i] = h.Latest()
	}
	groups := groupPackets(latest)
	for _, group := range groups {
		slices.SortFunc(group.packets, func(a, b *model.Packet) int {
			return cmp.Or(b.Version.Index-a.Version.Index, cmp.Compare(a.ID, b.ID))
		})
	}
	return groups
}

// idCells is the HTML of a packet's IDs, newest first. It holds no author's text.
func (h history) idCells() string {
	var cells strings.Builder
	for i, packet := range slices.Backward(h.packet.In) {
		switch {
		case packet == nil:
			cells.WriteString("<td></td>")
		case packet.State.IDType == nil:
			cells.WriteString("<td>no ID</td>")
		case i == 0 || h.packet.In[i-1] == nil || h.packet.In[i-1].ID != packet.ID:
			cells.WriteString(`<td class="set">` + packetID(packet) + "</td>")
		default:
			cells.WriteString("<td>" + packetID(packet) + "</td>")
		}
	}
	return cells.String()
}
