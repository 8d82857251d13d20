package follow

import (
	"fmt"
	"slices"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// Origin is what is known of a connection before its bytes.
type Origin struct {
	Client, Server string // addresses; empty if they are not known
	// Expected is set if the connection ought to be of the protocol. Any other
	// is passed over in silence if it does not begin like one.
	Expected bool
	// Late is set if the first bytes that are given may not be its first.
	Late bool
}

// Connection follows one connection.
type Connection struct {
	follower *Follower
	origin   Origin
	number   int // 0 until it is known to be of the protocol
	phase    phase
	now      time.Time
	sides    [2]side // by direction

	version *model.Version
	claimed int      // the protocol number that the client gave
	secrets [][]byte // those that may still fit, in the phase locked
	hints   hints    // in the phase doubtful
	memory
}

type phase uint8

const (
	opening  phase = iota // its first packet has not come
	doubtful              // it does not begin like one of the protocol, but its start may be missing
	framed
	locked   // it is encrypted, and no secret has been seen to fit yet
	unframed // each side sends one bare packet
	ended    // no more of it can be read
)

// side is one direction of a connection.
type side struct {
	mode
	// earlier has the modes that the other side has ended, oldest first. A sender
	// keeps to such a mode until the news reaches it.
	earlier []mode
	bundled bool
	cipher  *decrypter

	buffer []byte
	start  int   // of what is unread in buffer
	offset int64 // of that, in all the bytes of the direction
	loss
}

// mode is how the frames of a direction are read.
type mode struct {
	state     *model.State
	threshold int
	ids       codec.IDReader
	packets   []*model.Packet // of the state, by ID
}

// Open begins a connection.
func (f *Follower) Open(origin Origin) *Connection {
	c := &Connection{follower: f, origin: origin, version: f.protocol.Latest(), claimed: f.protocol.Latest().Number}
	if f.options.Meaning {
		c.knowledge = &knowledge{}
	}
	for to := range c.sides {
		c.sides[to].threshold = connection.NoCompression
		c.setState(model.Direction(to), f.protocol.States[0])
	}
	return c
}

// Write gives the connection the next bytes of a direction. They should be
// those of one segment, as frames tend to start with one.
func (c *Connection) Write(to model.Direction, data []byte, at time.Time) {
	c.now = at
	c.receive(to, data)
	for more := true; more; {
		more = c.step(to) != nil
	}
}

// Ended reports whether further bytes would make no difference.
func (c *Connection) Ended() bool { return c.phase == ended }

// Close reports what is left over at the end of both directions.
func (c *Connection) Close() {
	if c.phase == opening {
		c.endOpening()
	}
	switch c.phase {
	case locked:
		c.endLocked()
	case unframed:
		c.emitUnframed(model.Clientbound)
	case framed:
		c.endSide(model.Serverbound)
		c.endSide(model.Clientbound)
	case opening, doubtful, ended:
	}
	c.end()
}

func (c *Connection) end() {
	c.phase, c.sides, c.memory = ended, [2]side{}, memory{}
}

func (c *Connection) endSide(to model.Direction) {
	s := &c.sides[to]
	if s.lost && s.skipped > 0 {
		c.notify(Fault, "no frames were found in the last %s to the %s", countBytes(s.skipped), receivers[to])
	}
	if rest := s.unread(); len(rest) > 0 {
		p := c.unframe(to, s.mode, rest)
		c.follower.listener.Packet(&p)
	}
}

func (c *Connection) notify(kind NoticeKind, format string, args ...any) {
	c.follower.listener.Notice(Notice{Connection: c.number, Time: c.now, Kind: kind, Text: fmt.Sprintf(format, args...)})
}

func countBytes(n int64) string { return model.Plural(n, "byte") }

func (c *Connection) receive(to model.Direction, data []byte) {
	switch c.phase {
	case ended:
	case doubtful:
		c.weigh(data)
	case opening, framed, locked, unframed:
		c.sides[to].add(data)
		c.recover(to)
	}
}

func (s *side) unread() []byte { return s.buffer[s.start:] }

func (s *side) consume(n int) {
	s.start += n
	s.offset += int64(n)
}

func (s *side) add(data []byte) {
	const mostKept = 256 << 10 // by an idle connection
	switch unread := s.unread(); {
	case len(unread) == 0 && cap(s.buffer) > mostKept:
		s.buffer, s.start = nil, 0
	case s.start >= len(unread):
		s.buffer, s.start = append(s.buffer[:0], unread...), 0
	}
	s.buffer = append(s.buffer, data...)
	if s.cipher != nil {
		s.cipher.decrypt(s.buffer[len(s.buffer)-len(data):])
	}
}

// step reads the next packet of a direction. It returns nil if that takes more bytes.
// The packet is valid until the next step.
func (c *Connection) step(to model.Direction) *Packet {
	p := c.peek(to)
	if p == nil {
		return nil
	}
	s := &c.sides[to]
	size, _ := connection.FrameSize(s.unread())
	s.consume(size)
	if p.Def == nil || len(p.Def.Effects) == 0 {
		c.follower.listener.Packet(p)
		return p
	}
	c.apply(p)
	return p
}

// peek is step without moving on.
func (c *Connection) peek(to model.Direction) *Packet {
	switch c.phase {
	case opening:
		c.recognise(to)
	case locked:
		c.trySecrets(to)
	case unframed:
		c.limitUnframed()
	case doubtful, framed, ended:
	}
	if c.phase != framed {
		return nil
	}
	s, p := &c.sides[to], &c.follower.current
	size, err := connection.FrameSize(s.unread())
	if err != nil {
		*p = c.unframe(to, s.mode, s.unread())
		c.follower.listener.Packet(p)
		s.lose()
	}
	if size == 0 || size > len(s.unread()) {
		return nil
	}
	frame := s.unread()[:size]
	c.unframeInto(p, to, &s.mode, frame)
	if len(s.earlier) > 0 {
		c.allowForDelay(p, frame)
	}
	return p
}

// allowForDelay reads a frame in an earlier mode, if only that fits it.
func (c *Connection) allowForDelay(p *Packet, frame []byte) {
	s := &c.sides[p.To]
	if c.reads(p) {
		s.earlier = nil
		return
	}
	for _, earlier := range slices.Backward(s.earlier) {
		if delayed := c.unframe(p.To, earlier, frame); c.reads(&delayed) {
			*p = delayed
			return
		}
	}
}

func (c *Connection) reads(p *Packet) bool {
	return p.Def != nil && p.Decode(c.follower.message) == nil
}

// unframe returns the packet of the next frame of a direction, which may be cut short.
func (c *Connection) unframe(to model.Direction, m mode, frame []byte) (p Packet) {
	c.unframeInto(&p, to, &m, frame)
	return p
}

// unframeInto overwrites a packet, as copying one takes longer than finding it.
func (c *Connection) unframeInto(p *Packet, to model.Direction, m *mode, frame []byte) {
	s := &c.sides[to]
	p.Connection, p.Time, p.Number, p.knowledge = c.number, c.now, c.claimed, c.knowledge
	p.Scope = codec.Scope{Version: c.version, State: m.state, To: to}
	p.Offset, p.Bundled, p.Subject = s.offset, s.bundled, ""
	framer := connection.Framer{Compressor: c.follower.options.Compressor, Threshold: m.threshold}
	if to == model.Clientbound { // only a server minds a compressed packet below the threshold
		framer.Threshold = min(m.threshold, 0)
	}
	p.Data, p.FrameErr = framer.Unframe(frame)
	p.Def = c.identify(p, m)
}

// identify finds a packet by its ID, without decoding it.
func (c *Connection) identify(p *Packet, m *mode) *model.Packet {
	switch id, ok := m.ids.Read(p.Data); {
	case !ok:
		return nil
	case uint(id) < uint(len(m.packets)) && m.packets[id].ID == id:
		return m.packets[id]
	default:
		return c.version.Packet(m.state, p.To, id)
	}
}
