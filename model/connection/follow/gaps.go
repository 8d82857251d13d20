package follow

import (
	"crypto/aes"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/connection"
)

// loss is what a direction has to pass over before it has frames again.
type loss struct {
	toSkip  int   // the rest of a frame that lacks some bytes
	lost    bool  // it is not known where the next frame starts
	skipped int64 // since it was lost
}

// Skip tells the connection that the next bytes of a direction are missing.
func (c *Connection) Skip(to model.Direction, missing int64, at time.Time) {
	c.now = at
	s := &c.sides[to]
	switch c.phase {
	case opening:
		c.doubt()
		return
	case doubtful, ended:
		return
	case framed, locked, unframed:
	}
	c.notify(Fault, "a gap: the capture lacks %s to the %s, from byte %d", countBytes(missing), receivers[to], s.offset+int64(len(s.unread())))
	if c.phase != framed {
		c.end()
		return
	}
	size, _ := connection.FrameSize(s.unread())
	restOfFrame := int64(s.toSkip+size-len(s.unread())) - missing
	s.consume(len(s.unread()))
	s.offset += missing
	// The cipher puts itself right, once it has seen a block of bytes.
	if restOfFrame >= aes.BlockSize || restOfFrame >= 0 && s.cipher == nil {
		s.toSkip = int(restOfFrame)
		return
	}
	s.lose()
}

// lose drops what is unread, and starts the search for a frame.
func (s *side) lose() {
	s.skipped += int64(len(s.unread()))
	s.consume(len(s.unread()))
	s.lost, s.toSkip, s.bundled = true, 0, false
}

// recover passes over what a gap has spoilt of the bytes that have just come.
func (c *Connection) recover(to model.Direction) {
	s := &c.sides[to]
	spoilt := min(s.toSkip, len(s.unread()))
	s.consume(spoilt)
	s.toSkip -= spoilt
	switch {
	case !s.lost:
	case c.startsWithPackets(to):
		c.notify(Progress, "the packets to the %s go on at byte %d", receivers[to], s.offset)
		s.loss = loss{}
	default:
		s.lose()
	}
}

// startsWithPackets reports whether the unread bytes are too much like packets
// to be the middle of one.
func (c *Connection) startsWithPackets(to model.Direction) bool {
	const convincing = 3
	data := c.sides[to].unread()
	for range convincing {
		size, _ := connection.FrameSize(data)
		if size == 0 || size > len(data) {
			return false
		}
		if p := c.unframe(to, c.sides[to].mode, data[:size]); !c.reads(&p) {
			return false
		}
		data = data[size:]
		if len(data) == 0 {
			break
		}
	}
	return true
}
