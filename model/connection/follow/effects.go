package follow

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// apply hands on a packet with effects. A damaged one has those whose fields can
// be read, as its sender has most likely gone on as if it were whole.
func (c *Connection) apply(p *Packet) {
	f := c.follower
	var fields codec.Value
	if f.options.Meaning || slices.ContainsFunc(p.Def.Effects, func(e model.Effect) bool { return !e.Kind.IsMeaning() && e.Field != "" }) {
		_ = p.Decode(f.message) // the listener reports it
		fields = f.message.Fields()
	}
	if f.options.Meaning {
		c.learn(p, fields)
	}
	p.Bundled = p.Bundled && !p.Def.HasEffect(model.EffectBundle)
	f.listener.Packet(p)
	for _, effect := range p.Def.Effects {
		if c.phase == framed {
			c.change(effect, p.To, fields)
		}
	}
}

// change applies an effect on how later bytes are read.
func (c *Connection) change(e model.Effect, to model.Direction, fields codec.Value) {
	own, other := &c.sides[to], &c.sides[Opposite(to)]
	switch {
	case e.Kind == model.EffectEnter && enters(e, fields):
		c.enter(e, to)
	case e.Kind == model.EffectCompress && fields.Child(e.Field).Kind() == codec.KindInt:
		other.remember()
		own.threshold = max(int(fields.Child(e.Field).Int()), connection.NoCompression)
		other.threshold = own.threshold
	case e.Kind == model.EffectEncrypt && own.cipher == nil:
		c.lock()
	case e.Kind == model.EffectBundle:
		own.bundled = !own.bundled
	}
}

func enters(e model.Effect, fields codec.Value) bool {
	if e.Member == "" {
		return true
	}
	field := fields.Child(e.Field)
	return field.Kind() == codec.KindEnum && field.Member() != nil && field.Member().Name == e.Member
}

func (c *Connection) enter(e model.Effect, to model.Direction) {
	state := c.follower.protocol.FindState(e.State)
	if !c.mayEnter(c.sides[to].state, state) {
		c.end()
		return
	}
	c.setState(to, state)
	if e.Both {
		c.sides[Opposite(to)].remember()
		c.setState(Opposite(to), state)
	}
	if to == model.Clientbound {
		c.growing = nil
	}
}

func (c *Connection) setState(to model.Direction, state *model.State) {
	s := &c.sides[to]
	s.state, s.ids, s.packets, s.bundled = state, codec.IDsOf(state), c.version.PacketsOf(state, to), false
}

// remember keeps the mode that the other side is about to change.
func (s *side) remember() {
	const most = 4
	s.earlier = append(s.earlier[max(0, len(s.earlier)-most+1):], s.mode)
}
