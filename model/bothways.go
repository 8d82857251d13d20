package model

import "slices"

// A packet that goes both ways is declared once, and is two Packets with one
// Def and one ID. Each has its own history, URL and place in the tables of IDs.

// Opposite returns the other direction.
func (d Direction) Opposite() Direction {
	if d == Clientbound {
		return Serverbound
	}
	return Clientbound
}

// Twin returns the packet in its other direction if it goes both ways, or else nil.
func (p *Packet) Twin() *Packet {
	if other := p.Version.Packet(p.State, p.To.Opposite(), p.ID); other != nil && other.Def == p.Def {
		return other
	}
	return nil
}

// IsTwinOf reports whether two histories are the directions of a packet that has
// always gone both ways, so that either tells the whole story.
func (h *PacketHistory) IsTwinOf(other *PacketHistory) bool {
	return h != other && slices.EqualFunc(h.In, other.In, func(a, b *Packet) bool {
		return a == b || a != nil && b != nil && a.Def == b.Def
	})
}

// Twin returns the history of the other direction if the packet has always gone both ways, or else nil.
func (h *PacketHistory) Twin() *PacketHistory {
	if latest := h.Latest(); latest != nil && latest.Twin() != nil && h.IsTwinOf(latest.Twin().History) {
		return latest.Twin().History
	}
	return nil
}

// WithoutTwin reduces a list that is only the two directions of one packet to
// the first, as a name that selects those is not ambiguous.
func WithoutTwin(found []*PacketHistory) []*PacketHistory {
	if len(found) == 2 && found[0].IsTwinOf(found[1]) {
		return found[:1]
	}
	return found
}
