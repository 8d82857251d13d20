package follow

import (
	"cmp"
	"errors"
	"io"

	"mcpdoc/model"
)

// Merge follows a connection whose directions were recorded apart.
//
// Their order matters where one changes how the other is read, and it is worked
// out as the two sides would take turns. The client opens. After that the server
// speaks, and the client only when it is waited for or has to follow into another state.
func (f *Follower) Merge(toServer, toClient io.Reader) error {
	m := merger{Connection: f.Open(Origin{Expected: true}), chunk: make([]byte, 64<<10)}
	m.sources[model.Serverbound], m.sources[model.Clientbound] = toServer, toClient
	client, server := &m.sides[model.Serverbound], &m.sides[model.Clientbound]

	m.next(model.Serverbound) // the handshake
	m.next(model.Serverbound) // what the client has come for
	for p := m.next(model.Clientbound); p != nil; p = m.next(model.Clientbound) {
		switch {
		case p.Def == nil:
		case p.Def.HasEffect(model.EffectWait):
			m.takeAnswer()
		case p.Def.HasEffect(model.EffectEnter):
			m.readClient(func() bool { return client.state != server.state })
		}
	}
	m.readClient(func() bool { return true })
	m.Close()
	return m.err
}

type merger struct {
	*Connection
	sources [2]io.Reader // by direction; nil at the end
	chunk   []byte
	err     error
}

// next reads the next packet of a direction, or returns nil if there is none.
func (m *merger) next(to model.Direction) *Packet { return m.await(to, m.step) }

// readClient reads the client's packets for as long as a condition holds.
func (m *merger) readClient(while func() bool) {
	for while() {
		if m.next(model.Serverbound) == nil {
			return
		}
	}
}

// await reads on in a direction until there is a packet.
func (m *merger) await(to model.Direction, packet func(model.Direction) *Packet) *Packet {
	for {
		p := packet(to)
		if p != nil || m.sources[to] == nil || m.Ended() {
			return p
		}
		n, err := m.sources[to].Read(m.chunk)
		m.receive(to, m.chunk[:n])
		if err != nil {
			m.sources[to] = nil
		}
		if !errors.Is(err, io.EOF) {
			m.err = cmp.Or(m.err, err)
		}
	}
}

// takeAnswer reads the client's next packet, unless the client has let the question pass.
func (m *merger) takeAnswer() {
	p := m.await(model.Serverbound, m.peek)
	if p != nil && (m.reads(p) || p.Def != nil && len(p.Def.Effects) > 0) {
		m.step(model.Serverbound)
	}
}
