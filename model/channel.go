package model

import "slices"

// A mod's packets travel inside the game's plugin messages, each of which names a
// channel. Some mods have one channel, and tell its packets apart by an ID. Others
// have a channel for each message, and no IDs. In the model both are a [State]: what
// must be known before the first byte can be read.

// The states of the game in which a plugin message can travel.
const (
	DuringPlay          = "play"
	DuringConfiguration = "configuration"
	DuringLogin         = "login"
)

// Key is what selects the state in a flag, a menu or a link.
func (s *State) Key() string {
	if s.Single {
		return s.Channel
	}
	return s.Name
}

// Covers reports whether choosing this state also chooses another: a folder covers
// the single messages in it, and a request the response on its channel.
func (s *State) Covers(other *State) bool {
	return s == other || other.Single && (s.Key() == other.Channel || !s.Single && s.Name == other.Name)
}

// StateKeys lists the keys of the states, each once.
func (p *Protocol) StateKeys() (keys []string) {
	for _, s := range p.States {
		if s.Key() != "" && !slices.Contains(keys, s.Key()) {
			keys = append(keys, s.Key())
		}
	}
	return keys
}

// StateKey is [State.Key] as it was in the packet's version.
func (p *Packet) StateKey() string {
	if p.State.Single {
		return p.Channel
	}
	return p.State.Name
}

// Channels lists the names that the packet's channel has had, oldest first.
func (h *PacketHistory) Channels() (names []string) {
	for _, p := range h.In {
		if p != nil && p.Channel != "" && !slices.Contains(names, p.Channel) {
			names = append(names, p.Channel)
		}
	}
	return names
}

// StatesOn returns the states whose packets travel on a channel in a direction.
// There are several only where a protocol gives one channel to several folders.
func (v *Version) StatesOn(channel string, to Direction) (states []*State) {
	for _, p := range v.Packets {
		if channel != "" && p.Channel == channel && p.To == to && !slices.Contains(states, p.State) {
			states = append(states, p.State)
		}
	}
	return states
}
