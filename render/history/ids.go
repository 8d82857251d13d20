package history

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/caption"
	"mcpdoc/render/subject"
)

// idGroups splits the packets by state and direction. In each group those of
// the latest version come first, by ID, and then those that left last.
func idGroups(p *model.Protocol) []subject.Group {
	latest := make([]*model.Packet, len(p.Packets))
	for i, h := range p.Packets {
		latest[i] = h.Latest()
	}
	groups := subject.Groups(latest)
	for _, group := range groups {
		slices.SortFunc(group.Packets, func(a, b *model.Packet) int {
			return cmp.Or(b.Version.Index-a.Version.Index, cmp.Compare(a.ID, b.ID))
		})
	}
	return groups
}

// idCells is the HTML of a packet's IDs, newest first. A message with a channel of its own has that.
func (h history) idCells() string {
	var cells strings.Builder
	for i, packet := range slices.Backward(h.Packet.In) {
		switch {
		case packet == nil:
			cells.WriteString("<td></td>")
		case packet.State.Single:
			cells.WriteString("<td>" + html.EscapeString(packet.Channel) + "</td>")
		case packet.State.IDType == nil:
			cells.WriteString("<td>no ID</td>")
		case i == 0 || h.Packet.In[i-1] == nil || h.Packet.In[i-1].ID != packet.ID:
			cells.WriteString(`<td class="set">` + caption.PacketID(packet) + "</td>")
		default:
			cells.WriteString("<td>" + caption.PacketID(packet) + "</td>")
		}
	}
	return cells.String()
}
