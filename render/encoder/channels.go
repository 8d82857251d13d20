package encoder

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/urls"
)

// opensChannels reports whether a packet holds the packet of a plugin channel.
func opensChannels(def *model.Def) (opens bool) {
	for field := range model.Fields(def.Items) {
		reading := field.Type.WrittenReading()
		opens = opens || reading != nil && reading.Builtin == "Channel"
	}
	return opens
}

// channelSchemas lists the schemas of the site's other protocols that have plugin channels.
func (s *Encoder) channelSchemas(own *model.Protocol) string {
	var addresses []string
	for _, p := range s.protocols {
		if p != own && slices.ContainsFunc(p.States, func(state *model.State) bool { return state.Channel != "" }) {
			addresses = append(addresses, s.Href(urls.Schema(p)))
		}
	}
	return strings.Join(addresses, " ")
}
