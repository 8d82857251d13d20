package history

import (
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/caption"
	"mcpdoc/render/subject"
)

// changesIn compares a version with the one before it. The first has nothing to report.
func (c *Chronicle) changesIn(v *model.Version) *diff.Report {
	return c.differ.Protocol(c.protocol, c.protocol.Versions[max(v.Index-1, 0)], v)
}

// listed returns all that the compare page may list. As in a [diff.Group], a packet
// that goes both ways is there by its clientbound history alone.
func listed(p *model.Protocol) (refs []subject.Ref) {
	for _, ref := range subject.All(p) {
		if ref.Packet == nil || ref.Packet.To == model.Clientbound || ref.Packet.Twin() == nil {
			refs = append(refs, ref)
		}
	}
	return refs
}

// placeInList is the place of an entry, which may stand for both directions.
func (h history) placeInList() string {
	if h.Packet.Twin() == nil {
		return h.place()
	}
	return strings.TrimSpace(h.Packet.State.Name + " both ways")
}

func groupAnchor(g diff.Group) string {
	if g.OfTypes {
		return g.Status.String() + "-types"
	}
	return g.Status.String() + "-packets"
}

// changesPreview is what a pasted link says in chat.
func changesPreview(r *diff.Report) string {
	if r.From == r.To {
		return caption.NumberedVersion(r.To) + " is the first version of " + r.Protocol.Title + " here."
	}
	var counts []string
	for _, g := range r.Groups() {
		if len(g.Entries) > 0 {
			counts = append(counts, g.Title()+": "+strconv.Itoa(len(g.Entries))+".")
		}
	}
	if len(r.Registries) > 0 {
		counts = append(counts, "Registries changed: "+strconv.Itoa(len(r.Registries))+".")
	}
	if counts == nil {
		counts = []string{"No packet or type differs."}
	}
	return r.Protocol.Title + " from " + caption.NumberedVersion(r.From) + " to " + caption.NumberedVersion(r.To) + ". " + strings.Join(counts, " ")
}
