package encoder

import (
	"slices"
	"strings"

	"mcpdoc/model"
)

// opensChannels reports whether a packet holds the packet of a plugin channel.
func opensChannels(def *model.Def) (opens bool) {
	for field := range model.Fields(def.Items) {
		reading := field.Type.WrittenReading()
		opens = opens || reading != nil && reading.Builtin == "Channel"
	}
	return opens
}

// channelSchemas lists the schemas of the site's protocols that have plugin channels.
func (s *Encoder) channelSchemas() string {
	var addresses []string
	for _, p := range s.protocols {
		if hasChannels(p) {
			addresses = append(addresses, s.schemaOf(p))
		}
	}
	return strings.Join(addresses, " ")
}

func hasChannels(p *model.Protocol) bool {
	return slices.ContainsFunc(p.States, func(state *model.State) bool { return state.Channel != "" })
}
