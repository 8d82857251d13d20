package codec

import (
	"cmp"
	"fmt"

	"mcpdoc/model"
)

// Channels finds the packets of a plugin channel in other protocols, with the
// likeliest version first. It is called only when a plugin message is opened, so
// it may load them then.
type Channels func(channel string, to model.Direction) []Scope

// UseChannels lets the message open plugin messages into the packets of other protocols.
func (m *Message) UseChannels(channels Channels) { m.decoder.channels = channels }

// ChannelScopes lists a channel's packets in some protocols, as [Channels] does:
// the protocols in order, and each from its newest version back.
func ChannelScopes(protocols []*model.Protocol, channel string, to model.Direction) (scopes []Scope) {
	for _, p := range protocols {
		for _, state := range p.States {
			for i := len(p.Versions) - 1; i >= 0 && channel != "" && state.Channel == channel; i-- {
				if scope := (Scope{p.Versions[i], state, to}); len(scope.Packets()) > 0 {
					scopes = append(scopes, scope)
				}
			}
		}
	}
	return scopes
}

// channelOf finds what a plugin message may hold. It returns no scopes for a
// channel that the reading itself knows.
func (d *decoder) channelOf(at int32, given []Given) ([]Scope, error) {
	in := d.nodes[at].op.inside
	name := d.evalInside(at, given, in.channel)
	if name.node == unsaidNode {
		return nil, notSaid(name.text)
	}
	if in.content != nil && in.content.enum.byText[name.text] != nil {
		return nil, nil
	}
	var scopes []Scope
	if root := d.nodes[0].op; d.channels != nil && root.code == codePacket {
		scopes = d.channels(name.text, root.actual.To)
	}
	if len(scopes) == 0 {
		return nil, fmt.Errorf("the channel %s is not known", quote(name.text))
	}
	return scopes, nil
}

// inner returns a message for the packet of a channel.
func (d *decoder) inner(level int) *Message {
	m := d.codec.NewMessage()
	m.decoder.channels, m.decoder.given, m.decoder.around = d.channels, d.given, level+1
	return m
}

func (d *decoder) openChannel(at int32, r *Reading, level int) error {
	content := d.nodes[at].content
	scopes, err := d.channelOf(at, r.Given)
	if err != nil {
		return err
	}
	if scopes == nil {
		return d.infer(at, content, r)
	}
	m := d.inner(level)
	for _, scope := range scopes {
		failure := m.Decode(scope, d.spanned(content))
		if failure != nil {
			err = cmp.Or(err, failure)
			continue
		}
		m.decoder.origin = d.origin + min(int(content.start), d.wireSize)
		if r.Inflated {
			m.decoder.wireSize = 0
		}
		r.Content = m.Root()
		return nil
	}
	return err
}
