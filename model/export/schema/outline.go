package schema

import (
	"slices"

	"mcpdoc/model"
)

// outline is a protocol that was read, and does not yet know where its meanings are.
type outline struct {
	protocol   *model.Protocol
	hasLegends bool
}

func (s *stream) protocol(at **model.Protocol) {
	shared(s, at, func(p *model.Protocol) {
		s.string(&p.Name)
		s.string(&p.Title)
		s.bool(&p.Listed)
		list(s, &p.Versions, s.version)
		list(s, &p.States, s.state)
		list(s, &p.Packets, s.history)
		s.require(len(p.Versions) > 0 && len(p.States) > 0)
		if s.damaged {
			return
		}
		s.packets(p)
		s.registries(p)
		s.outlines = append(s.outlines, outline{p, s.marker(p.Legends != nil)})
		s.games(p)
	})
}

func (s *stream) version(at **model.Version) {
	v := required(s, at)
	integer(s, &v.Index)
	integer(s, &v.Number)
	s.string(&v.Revision)
	list(s, &v.Names, s.string)
}

func (s *stream) state(at **model.State) {
	shared(s, at, func(state *model.State) {
		integer(s, &state.Index)
		s.string(&state.Name)
		s.string(&state.Channel)
		s.bool(&state.Single)
		s.typ(&state.IDType)
		list(s, &state.Header, s.headerField)
		integer(s, &state.Framing)
		integer(s, &state.MarkedFrom)
	})
	s.require(*at != nil)
}

func (s *stream) headerField(f *model.HeaderField) {
	s.string(&f.Name)
	integer(s, &f.Shift)
	integer(s, &f.Bits)
	s.require(f.Shift >= 0 && f.Bits >= 0)
}

func (s *stream) history(at **model.PacketHistory) {
	h := required(s, at)
	s.string(&h.Name)
	s.string(&h.Slug)
	s.state(&h.State)
	integer(s, &h.To)
}

// packets gives each version a record that says which packets it has.
func (s *stream) packets(p *model.Protocol) {
	if !s.hasRoomFor(len(p.Packets), p) {
		return
	}
	for _, h := range p.Packets {
		store(s, &h.In, make([]*model.Packet, len(p.Versions)))
	}
	for i, v := range p.Versions {
		s.require(v.Index == i)
		s.postpone(v, func() { s.packetsOf(v, p.Packets) })
	}
}

// packetsOf puts the IDs after all the layouts. Those then stand in long runs that are as in
// the version before, even where every ID has shifted, and so compress well.
func (s *stream) packetsOf(v *model.Version, histories []*model.PacketHistory) {
	var present []listed
	for _, h := range histories {
		packet := h.In[v.Index]
		if optional(s, &packet) == nil {
			continue
		}
		s.string(&packet.Channel)
		list(s, &packet.During, s.string)
		present = append(present, listed{h, packet, s.mentionLater(func() {
			s.def(&packet.Def)
			s.require(packet.Def != nil)
		})})
	}
	for _, l := range present {
		integer(s, &l.packet.ID)
	}
	if s.reading {
		s.listed[v] = present
	}
}

// listed is a packet that a version's record lists, and that has no layout yet.
type listed struct {
	history    *model.PacketHistory
	packet     *model.Packet
	readLayout part
}

// fileUnder reads the packet's layout, and restores what follows from its place.
func (l listed) fileUnder(v *model.Version) error {
	if err := l.readLayout(); err != nil {
		return err
	}
	h, packet := l.history, l.packet
	packet.History, packet.Version, packet.State, packet.To = h, v, h.State, h.To
	h.In[v.Index], v.Packets = packet, append(v.Packets, packet)
	return nil
}

// hasRoomFor reports whether the file is large enough to have a byte for each of so many
// things in each version. A damaged one could otherwise ask for any amount of memory.
func (s *stream) hasRoomFor(things int, p *model.Protocol) bool {
	s.require(things*len(p.Versions) <= s.total)
	return !s.damaged
}

// games moves what a mod runs on. Of the game's versions it keeps only the names.
func (s *stream) games(p *model.Protocol) {
	list(s, &p.Variants, s.protocol)
	s.protocol(&p.VariantOf)
	for _, v := range p.Versions {
		list(s, &v.Games, s.game)
		if len(v.Games) > 0 {
			s.game(&v.Game)
		}
	}
}

func (s *stream) game(at **model.Game) {
	shared(s, at, func(g *model.Game) {
		list(s, &g.Versions, s.version)
		s.protocol(&g.Protocol)
		s.require(len(g.Versions) > 0 && g.Protocol != nil)
	})
	s.require(*at != nil)
}

// isFamily reports whether a version or a state of any of some protocols can be found in
// the others by its index, as it must be in a protocol and its variants.
func isFamily(main *model.Protocol, all []outline) bool {
	return !slices.Contains(main.Variants, nil) && !slices.ContainsFunc(all, func(o outline) bool {
		return len(o.protocol.Versions) != len(main.Versions) || len(o.protocol.States) != len(main.States)
	})
}
