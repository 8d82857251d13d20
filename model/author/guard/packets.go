package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// packets compares the IDs and the layouts of one version.
func (g *guard) packets(before, after *model.Version) {
	kept := map[*model.Packet]bool{}
	for _, old := range before.Packets {
		state := g.placeAfter(old, after)
		if state == nil && old.State.Single {
			g.lostPacket(old)
			continue
		}
		if state == nil {
			g.report(finding{about: old.State.Name, at: g.manifest, what: "state " + old.State.Name + " would leave", advice: "keep it, and end its packets with -> " + g.next + ", None"})
			continue
		}
		g.surroundings(old.State, state, before, after)
		packet := counterpart(old, before, after.PacketsOf(state, old.To))
		if packet == nil {
			g.lostPacket(old)
			continue
		}
		kept[packet] = true
		g.channel(old, packet)
		if packet.ID != old.ID {
			what := fmt.Sprintf("the ID of %s would change from %s to %s in", packet.Key, model.Hex(int64(old.ID)), model.Hex(int64(packet.ID)))
			g.report(onDeclaration(packet.Def, what, fmt.Sprintf("keep the old ID, and add -> %s, %s to the header", g.next, model.Hex(int64(packet.ID)))))
		}
		g.report(g.layouts(old.Def, packet.Def)...)
	}
	for _, packet := range after.Packets {
		if !kept[packet] {
			advice := fmt.Sprintf("start its header with (%s, %s)", g.next, addressOf(packet))
			g.report(onDeclaration(packet.Def, fmt.Sprintf("%s packet %s would be added to", packet.To, packet.Key), advice))
		}
	}
}

// addressOf spells what a header gives a packet.
func addressOf(p *model.Packet) string {
	if p.State.Single {
		return strconv.Quote(p.Channel)
	}
	return model.Hex(int64(p.ID))
}

// placeAfter finds a packet's state. That of a single message has no name but the message's.
func (g *guard) placeAfter(packet *model.Packet, after *model.Version) *model.State {
	old := packet.State
	namesake := slices.IndexFunc(after.Packets, func(p *model.Packet) bool {
		return p.State.Single && p.State.Name == old.Name && p.To == packet.To && sameName(p.Naming, packet.Naming)
	})
	switch {
	case namesake >= 0:
		return after.Packets[namesake].State
	case old.Single:
		return cmp.Or(after.StatesOn(packet.Channel, packet.To)...)
	}
	return g.stateAfter(old)
}

// stateAfter finds a state by its name or, once renamed, by its channel or its place.
func (g *guard) stateAfter(old *model.State) *model.State {
	state := g.edited.FindState(old.Name)
	if state == nil && old.Channel != "" {
		state = g.edited.FindState(old.Channel)
	}
	if state == nil && old.Index < len(g.edited.States) && g.released.FindState(g.edited.States[old.Index].Name) == nil {
		state = g.edited.States[old.Index]
	}
	return state
}

// channel compares how a packet travels. A channel that is named for the first time changes no byte.
func (g *guard) channel(old, packet *model.Packet) {
	about, advice := cmp.Or(packet.State.Name, g.edited.Main().Name), fmt.Sprintf("add { name = %q, before = %s } to former_channels", old.Channel, g.next)
	from, to := strings.Join(old.During, ", "), strings.Join(packet.During, ", ")
	switch {
	case old.Channel == "":
	case old.Channel != packet.Channel && packet.State.Single:
		what := fmt.Sprintf("the channel of %s would change from %s to %s in", packet.Key, old.Channel, packet.Channel)
		g.report(onDeclaration(packet.Def, what, fmt.Sprintf("keep the old channel, and add -> %s, %q to the header", g.next, packet.Channel)))
	case old.Channel != packet.Channel:
		what := fmt.Sprintf("the channel of %s would change from %s to %s in", about, old.Channel, cmp.Or(packet.Channel, "none"))
		g.report(finding{about: about, at: g.manifest, what: what, advice: advice})
	case slices.Equal(slices.Sorted(slices.Values(old.During)), slices.Sorted(slices.Values(packet.During))):
	case !packet.State.Single: // the name of its state decides
		what := fmt.Sprintf("the channel %s would travel during %s, not %s, in", packet.Channel, to, from)
		g.report(finding{about: about, at: g.manifest, what: what, advice: "keep the name of its state"})
	default:
		what := fmt.Sprintf("%s would travel during %s, not %s, in", packet.Key, to, from)
		g.report(onDeclaration(packet.Def, what, fmt.Sprintf("keep the old line, and add (%s) !during %s", g.next, to)))
	}
}

// counterpart finds a packet among those of its state and direction after the
// edit: by its name or, if that is gone, as the one that is new at its ID.
func counterpart(old *model.Packet, before *model.Version, packets []*model.Packet) *model.Packet {
	i := slices.IndexFunc(packets, func(p *model.Packet) bool { return sameName(p.Naming, old.Naming) })
	if i < 0 {
		i = slices.IndexFunc(packets, func(p *model.Packet) bool {
			wasThere := func(other *model.Packet) bool { return sameName(other.Naming, p.Naming) }
			return p.ID == old.ID && !slices.ContainsFunc(before.PacketsOf(old.State, old.To), wasThere)
		})
	}
	if i < 0 {
		return nil
	}
	return packets[i]
}

// sameName allows for a rename in a new version, which changes only the key.
func sameName(a, b model.Naming) bool { return a.Name == b.Name || a.Key == b.Key }

func (g *guard) lostPacket(old *model.Packet) {
	lost := finding{
		about: old.Key, at: g.manifest, what: fmt.Sprintf("%s packet %s would leave", old.To, old.Key),
		advice: "keep it, and end its header with -> " + g.next + ", None",
	}
	// It may still be declared, for other versions.
	if found := g.edited.FindPackets(old.Key, nil); len(found) > 0 {
		lost.at, lost.length = found[0].Latest().Declared, len(old.Key)
	}
	g.report(lost)
}

func onDeclaration(def *model.Def, what, advice string) finding {
	return finding{about: def.Key, at: def.Declared, length: len(def.Key), what: what, advice: advice}
}
