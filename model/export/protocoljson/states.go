package protocoljson

import (
	"encoding/json"
	"slices"

	"mcpdoc/model"
)

type headerField struct {
	Name  string `json:"name"`
	Shift int    `json:"shift"`
	Bits  int    `json:"width"`
}

type state struct {
	Name        string        `json:"name"`
	Description string        `json:"description,omitempty"`
	Channel     string        `json:"channel,omitempty"`
	IDType      *string       `json:"idType"`
	Header      []headerField `json:"header,omitempty"`
}

// statesIn lists the states of a version. The channel of a single message is one that
// is named after it, so a reader needs to know nothing else to find the packet.
func statesIn(p *model.Protocol, v *model.Version) (states []state) {
	for _, s := range p.States {
		listed := state{Name: s.Name, Description: s.Description, Channel: s.Channel}
		for _, f := range s.Header {
			listed.Header = append(listed.Header, headerField(f))
		}
		if s.IDType != nil {
			listed.IDType = &s.IDType.Builtin
		}
		packets := slices.Concat(v.PacketsOf(s, model.Clientbound), v.PacketsOf(s, model.Serverbound))
		if len(packets) > 0 {
			listed.Name, listed.Channel = packets[0].StateKey(), packets[0].Channel
		}
		if !s.Single || len(packets) > 0 && !slices.ContainsFunc(states, func(other state) bool { return other.Name == listed.Name }) {
			states = append(states, listed)
		}
	}
	return states
}

// placeOf returns the members that say where a packet is, each with a comma after it.
func placeOf(packet *model.Packet) (string, error) {
	text, err := json.Marshal(struct {
		State     string   `json:"state"`
		Direction string   `json:"direction"`
		ID        int      `json:"id"`
		Channel   string   `json:"channel,omitempty"`
		During    []string `json:"during,omitempty"`
	}{packet.StateKey(), packet.To.String(), packet.ID, packet.Channel, packet.During})
	if err != nil {
		return "", err
	}
	return string(text[1:len(text)-1]) + ",", nil
}
