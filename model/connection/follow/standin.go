package follow

import (
	"slices"

	"mcpdoc/model"
)

// StandIn returns the version in which a state is read when a connection claims a
// number that the protocol lacks. It is nil for a state that is then not read: any
// but those in which a connection starts, and those that its first packet asks for.
func StandIn(p *model.Protocol, number int, state string) *model.Version {
	v := nearestVersion(p, number)
	for _, packet := range v.Packets {
		opens := packet.State == p.States[0] || packet.HasEffect(model.EffectUnframed)
		asksFor := func(e model.Effect) bool { return e.Kind == model.EffectEnter && e.State == state }
		if opens && (packet.State.Name == state || slices.ContainsFunc(packet.Effects, asksFor)) {
			return v
		}
	}
	return nil
}
