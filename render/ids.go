package render

import (
	"cmp"
	"slices"
	"strings"

	"mcpdoc/model"
)

// idGroups splits the packets by state and direction. In each group those of
// the latest version come first, by ID, and then those that left last.
func (s *Site) idGroups(p *model.Protocol) [][]history {
	var groups [][]history
	for i, h := range s.histories(p)[:len(p.Packets)] {
		if i == 0 || p.Packets[i-1].State != h.packet.State || p.Packets[i-1].To != h.packet.To {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], h)
	}
	for _, group := range groups {
		slices.SortFunc(group, func(x, y history) int {
			a, b := x.packet.Latest(), y.packet.Latest()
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
			cells.WriteString(`<td class="set">` + h.idIn(packet.Version) + "</td>")
		default:
			cells.WriteString("<td>" + h.idIn(packet.Version) + "</td>")
		}
	}
	return cells.String()
}
