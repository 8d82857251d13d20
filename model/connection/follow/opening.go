package follow

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// longestOpening bounds what is held of a connection that may be of any protocol.
// It leaves room for all that a proxy adds to a handshake.
const longestOpening = 128 << 10

// recognise decides whether the connection is of the protocol, once its bytes tell.
func (c *Connection) recognise(to model.Direction) {
	s := &c.sides[model.Serverbound]
	if to == model.Clientbound {
		if len(c.sides[to].unread()) > 0 {
			c.endOpening() // the client has said all that it will before an answer
		}
		return
	}
	size, err := connection.FrameSize(s.unread())
	whole := size > 0 && size <= len(s.unread())
	switch {
	case whole && c.begin(s.unread()[:size]):
	case c.startsUnframed() != nil && len(s.unread()) < longestOpening:
	case whole || err != nil || size > longestOpening:
		c.endOpening()
	}
}

// begin starts to follow the connection if a frame is one that leads out of the first state.
func (c *Connection) begin(frame []byte) bool {
	p := c.unframe(model.Serverbound, c.sides[model.Serverbound].mode, frame)
	if p.Def == nil {
		return false
	}
	err := p.Decode(c.follower.message)
	fields := c.follower.message.Fields()
	leadsOn := slices.ContainsFunc(p.Def.Effects, func(e model.Effect) bool { return e.Kind == model.EffectEnter && enters(e, fields) })
	if !leadsOn || err != nil && c.origin.Late {
		return false
	}
	for _, e := range p.Def.Effects {
		if e.Kind == model.EffectVersion {
			c.claimed = int(fields.Child(e.Field).Int())
			c.setVersion(nearestVersion(c.follower.protocol, c.claimed))
		}
	}
	c.phase = framed
	if c.knowsVersion() {
		c.announce(fmt.Sprintf("%s %s (%d)", c.follower.protocol.Title, c.version.Label(), c.claimed))
	} else {
		c.announce("protocol " + strconv.Itoa(c.claimed))
	}
	return true
}

// setVersion is for a connection that is still in its first state.
func (c *Connection) setVersion(v *model.Version) {
	if prepare := c.follower.options.Prepare; prepare != nil {
		prepare(v)
	}
	c.version = v
	for to := range c.sides {
		c.setState(model.Direction(to), c.follower.protocol.States[0])
	}
}

// announce gives the connection its number.
func (c *Connection) announce(what string) {
	c.follower.found++
	c.number = c.follower.found
	if c.origin.Client != "" {
		what = fmt.Sprintf("%s to %s, %s", c.origin.Client, c.origin.Server, what)
	}
	c.notify(Progress, "%s", what)
}

// nearestVersion returns the last version up to a number. A negative one stands for any.
func nearestVersion(p *model.Protocol, number int) *model.Version {
	if number < 0 {
		return p.Latest()
	}
	nearest := p.Versions[0]
	for _, v := range p.Versions {
		if v.Number <= number && v.Number > nearest.Number {
			nearest = v
		}
	}
	return nearest
}

func (c *Connection) knowsVersion() bool {
	return c.version.Number == c.claimed || !c.follower.protocol.Listed
}

// mayEnter limits a connection of an unknown version to the state that it asks for.
// Its few packets seldom change, and tell why a server turns the client away.
func (c *Connection) mayEnter(from, to *model.State) bool {
	if c.knowsVersion() {
		return true
	}
	if from != c.follower.protocol.States[0] {
		return false
	}
	leadsOn := func(p *model.Packet) bool { return p.State == to && p.HasEffect(model.EffectEnter) }
	if slices.ContainsFunc(c.version.Packets, leadsOn) { // a status query may give any version
		c.notify(Fault, "%s has no version %d: the %s state is read as in %s (%d), and nothing after it",
			c.follower.protocol.Name, c.claimed, to.Name, c.version.Label(), c.version.Number)
	}
	return true
}

// startsUnframed returns the bare packet whose ID the client's bytes start with, or nil.
func (c *Connection) startsUnframed() *model.Packet {
	for _, p := range c.version.Packets {
		if p.To == model.Serverbound && p.HasEffect(model.EffectUnframed) && bytes.HasPrefix(c.sides[p.To].unread(), codec.AppendID(nil, p)) {
			return p
		}
	}
	return nil
}

// endOpening deals with a connection that has not begun with a frame of the first state.
func (c *Connection) endOpening() {
	s := &c.sides[model.Serverbound]
	bare := c.startsUnframed()
	switch {
	case bare != nil && c.follower.message.Decode(codec.ScopeOf(bare), s.unread()) == nil:
		c.phase = unframed
		c.setState(model.Serverbound, bare.State)
		c.setState(model.Clientbound, bare.State)
		c.announce(bare.Title)
		c.emitUnframed(model.Serverbound)
	case len(s.unread())+len(c.sides[model.Clientbound].unread()) == 0:
		c.end()
	case c.origin.Late:
		c.doubt()
	case c.origin.Expected:
		c.refuseOpening()
	default:
		c.end()
	}
}

func (c *Connection) refuseOpening() {
	s := &c.sides[model.Serverbound]
	c.announce("of no known version")
	if data := s.unread(); len(data) > 0 {
		if size, _ := connection.FrameSize(data); size > 0 {
			data = data[:min(size, len(data))]
		}
		p := c.unframe(model.Serverbound, s.mode, data)
		c.follower.listener.Packet(&p)
	}
	c.notify(Fault, "the bytes to the server do not start with a %s that gives the version and the next state, so the rest cannot be read", s.state.Name)
	c.end()
}

func (c *Connection) emitUnframed(to model.Direction) {
	s := &c.sides[to]
	if len(s.unread()) == 0 {
		return
	}
	p := Packet{Data: s.unread(), Circumstances: Circumstances{
		Connection: c.number, Time: c.now, Number: c.claimed, Scope: codec.Scope{Version: c.version, State: s.state, To: to}, knowledge: c.knowledge,
	}}
	p.Def = c.identify(&p, &s.mode)
	c.follower.listener.Packet(&p)
	s.consume(len(p.Data))
}

func (c *Connection) limitUnframed() {
	if len(c.sides[model.Clientbound].unread())+len(c.sides[model.Serverbound].unread()) > longestOpening {
		c.Close()
	}
}

// hints count the segments of a doubtful connection, and those that are whole frames.
type hints struct{ segments, framed int }

// doubt starts to look for signs that a connection with no beginning is of the protocol.
func (c *Connection) doubt() {
	sides := c.sides
	c.phase, c.sides = doubtful, [2]side{}
	for i := range sides {
		if c.phase == doubtful && (c.origin.Expected || len(sides[i].unread()) > 0) {
			c.weigh(sides[i].unread())
		}
	}
}

func (c *Connection) weigh(segment []byte) {
	const enough, mostTried = 3, 32
	c.hints.segments++
	if len(segment) > 1 && connection.AreFrames(segment) {
		c.hints.framed++
	}
	switch {
	case c.origin.Expected || c.hints.framed >= enough:
		c.announce("already under way")
		c.notify(Fault, "the capture starts after the %s, which gives the version; start it before the client connects", c.follower.protocol.States[0].Name)
		c.end()
	case c.hints.segments >= mostTried:
		c.end()
	}
}
