package codec

import (
	"cmp"
	"fmt"
	"slices"

	"mcpdoc/model"
)

// Channels finds the packets of a plugin channel in other protocols, with the
// likeliest version first. It is called only when a plugin message is opened, so
// it may load them then.
type Channels func(channel string, to model.Direction) []Scope

// UseChannels lets the message open plugin messages into the packets of other protocols.
func (m *Message) UseChannels(channels Channels) { m.decoder.channels = channels }

// ChannelScopes lists a channel's packets in some protocols, as [Channels] does:
// the protocols in order, and each from its newest version and game back.
func ChannelScopes(protocols []*model.Protocol, channel string, to model.Direction) (scopes []Scope) {
	for _, p := range protocols {
		for _, v := range slices.Backward(p.Versions) {
			for _, played := range v.OnEachGame() {
				for _, state := range played.StatesOn(channel, to) {
					scopes = append(scopes, Scope{played, state, to})
				}
			}
		}
	}
	return scopes
}

// onGame leaves out a mod's layouts for other games than the one that carries the
// message, unless the mod has none for that one.
func onGame(scopes []Scope, carrier *model.Version) []Scope {
	fitting := slices.DeleteFunc(slices.Clone(scopes), func(s Scope) bool {
		return s.Version.Game != nil && s.Version.GameOn(carrier.Key()) != s.Version.Game
	})
	if len(fitting) == 0 {
		return scopes
	}
	return fitting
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
		scopes = onGame(d.channels(name.text, root.actual.To), d.version)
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
	m, payer := d.inner(level), d.payer()
	m.decoder.carrier = payer
	for _, scope := range scopes {
		inflated := payer.inflated
		failure := m.Decode(scope, d.spanned(content))
		if failure != nil {
			// The next version may inflate the same bytes, and must have room for them.
			payer.abandoned += len(m.decoder.nodes) + payer.inflated - inflated
			payer.inflated = inflated
			err = cmp.Or(err, failure)
			continue
		}
		payer.inChannel += len(m.decoder.nodes)
		m.decoder.origin = d.origin + min(int(content.start), d.wireSize)
		if r.Inflated {
			m.decoder.wireSize = 0
		}
		r.Content = m.Root()
		return nil
	}
	return err
}
