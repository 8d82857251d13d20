package guard

import (
	"cmp"
	"fmt"
	"slices"

	"mcpdoc/model"
)

// packets compares the IDs and the layouts of one version.
func (g *guard) packets(before, after *model.Version) {
	kept := map[*model.Packet]bool{}
	for _, old := range before.Packets {
		state := g.stateAfter(old.State)
		if state == nil {
			g.report(finding{about: old.State.Name, at: g.manifest, what: "state " + old.State.Name + " would leave", advice: "keep it, and end its packets with -> " + g.next + ", None"})
			continue
		}
		g.state(old.State, state)
		packet := counterpart(old, before, after.PacketsOf(state, old.To))
		if packet == nil {
			g.lostPacket(old)
			continue
		}
		kept[packet] = true
		if packet.ID != old.ID {
			what := fmt.Sprintf("the ID of %s would change from %s to %s in", packet.Key, model.Hex(int64(old.ID)), model.Hex(int64(packet.ID)))
			g.report(onDeclaration(packet.Def, what, fmt.Sprintf("keep the old ID, and add -> %s, %s to the header", g.next, model.Hex(int64(packet.ID)))))
		}
		g.report(g.layouts(old.Def, packet.Def)...)
	}
	for _, packet := range after.Packets {
		if !kept[packet] {
			advice := fmt.Sprintf("start its header with (%s, %s)", g.next, model.Hex(int64(packet.ID)))
			g.report(onDeclaration(packet.Def, fmt.Sprintf("%s packet %s would be added to", packet.To, packet.Key), advice))
		}
	}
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

func (g *guard) state(before, after *model.State) {
	name := cmp.Or(after.Name, g.edited.Name)
	change := func(key string, from, to any) {
		what := fmt.Sprintf("the %s of %s would change from %v to %v in", key, name, from, to)
		g.report(finding{about: name, at: g.manifest, what: what, advice: "keep it, and start a state for the new packets"})
	}
	if before.Channel != "" && before.Channel != after.Channel {
		change("channel", before.Channel, cmp.Or(after.Channel, "none"))
	}
	none := &model.Type{Builtin: "None"}
	if from, to := cmp.Or(before.IDType, none), cmp.Or(after.IDType, none); from.Number != to.Number {
		change("id_type", from, to)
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
