package connection

import (
	"cmp"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// A mod writes the game's types as the game does, so the version of a plugin message
// also decides the layout of the packet inside it. See [model.Game].

// Scope returns a scope as it is inside the wrapping: for a mod, on the game of the
// plugin message, if it runs on that.
func (w Wrapping) Scope(s codec.Scope) codec.Scope {
	if w.Java == nil {
		return s
	}
	game := s.Version.GameOn(w.Java.Key())
	if game == nil || game == s.Version.Game {
		return s
	}
	return InProtocol(s, game.Protocol)
}

// InProtocol returns a scope as it is in its own protocol, or in a variant of that.
func InProtocol(s codec.Scope, p *model.Protocol) codec.Scope {
	return codec.Scope{Version: p.Versions[s.Version.Index], State: p.States[s.State.Index], To: s.To}
}

// onGame returns a place with the layouts that its versions have on a version of the game.
func (p Place) onGame(java *model.Version) Place {
	var chosen *model.Protocol
	for _, v := range p.Versions {
		// A variant has all versions on its game, but the main protocol only some.
		game := v.GameOn(java.Key())
		if game != nil && game != v.Game && (chosen == nil || game.Protocol.VariantOf != nil) {
			chosen = game.Protocol
		}
	}
	if chosen == nil {
		return p
	}
	moved := Place{Protocol: chosen, State: chosen.States[p.State.Index], To: p.To, Unlikely: p.Unlikely}
	for _, v := range p.Versions {
		moved.Versions = append(moved.Versions, chosen.Versions[v.Index])
	}
	return moved
}

// likelyCarriers orders the versions of the game by how likely each is to have sent a
// packet of the place: those whose layouts it has, then the others that it runs on, then
// the rest, and each from the newest back.
func (p Place) likelyCarriers(java *model.Protocol) []*model.Version {
	const own, runsOn, foreign = 0, 1, 2
	distance := func(carrier *model.Version) int {
		nearest := foreign
		for _, v := range p.Versions {
			switch v.GameOn(carrier.Key()) {
			case nil:
			case v.Game:
				return own
			default:
				nearest = runsOn
			}
		}
		return nearest
	}
	return slices.SortedFunc(slices.Values(java.Versions), func(a, b *model.Version) int {
		return cmp.Or(distance(a)-distance(b), b.Index-a.Index)
	})
}
