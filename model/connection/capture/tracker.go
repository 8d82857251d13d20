package capture

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

const (
	// usualPort is where a connection is worth a message even if it cannot be read.
	usualPort = 25565
	// mostHeld is the bytes that may wait for earlier ones, over all connections.
	// It is above any window of TCP, so what they wait for will not come.
	mostHeld = 32 << 20
	// mostTracked is how many connections are remembered. Past it, the quietest are closed.
	mostTracked = 1 << 15
)

// tracker sorts segments by their connections.
type tracker struct {
	follower *follow.Follower
	streams  map[ends]*stream
	held     int
	segments int
	// How many connections carried or announced anything, and how many of them had begun before the capture.
	opened, late int
}

// ends identifies a connection.
type ends struct{ client, server netip.AddrPort }

func newTracker(f *follow.Follower) *tracker {
	return &tracker{follower: f, streams: map[ends]*stream{}}
}

func (t *tracker) add(s segment) {
	st, to := t.streams[ends{s.from, s.to}], model.Serverbound
	if st == nil {
		st, to = t.streams[ends{s.to, s.from}], model.Clientbound
	}
	if st != nil && s.SYN && st.isOlderThan(s, to) {
		t.forget(st)
		st = nil
	}
	if st == nil {
		if !s.SYN && len(s.Payload)+s.cut == 0 {
			return
		}
		st, to = t.open(s)
	}
	t.segments++
	st.lastSegment = t.segments
	t.update(st, func() { st.add(s, to) })
	if t.held > mostHeld {
		fullest := slices.MaxFunc(slices.Collect(maps.Values(t.streams)), func(a, b *stream) int {
			return cmp.Or(a.held-b.held, b.lastSegment-a.lastSegment)
		})
		t.update(fullest, fullest.stopWaiting)
	}
}

// update keeps count of the held bytes while a stream changes.
func (t *tracker) update(st *stream, change func()) {
	t.held -= st.held
	change()
	t.held += st.held
}

// open begins a connection. Without its SYN, the client is taken to be the first to speak.
func (t *tracker) open(s segment) (*stream, model.Direction) {
	if len(t.streams) >= mostTracked {
		t.forgetQuietest()
	}
	e, to := ends{s.from, s.to}, model.Serverbound
	if s.SYN && s.ACK || !s.SYN && s.from.Port() == usualPort {
		e, to = ends{s.to, s.from}, model.Clientbound
	}
	t.opened++
	if !s.SYN {
		t.late++
	}
	origin := follow.Origin{Client: e.client.String(), Server: e.server.String(), Expected: e.server.Port() == usualPort, Late: !s.SYN}
	st := &stream{ends: e, connection: t.follower.Open(origin)}
	t.streams[e] = st
	return st, to
}

func (t *tracker) forget(st *stream) {
	t.update(st, st.close)
	delete(t.streams, st.ends)
}

// quietestFirst lists the streams by their last segment.
func (t *tracker) quietestFirst() []*stream {
	return slices.SortedFunc(maps.Values(t.streams), func(a, b *stream) int { return a.lastSegment - b.lastSegment })
}

// forgetQuietest makes room, as far as it can at the cost of connections that are over.
func (t *tracker) forgetQuietest() {
	streams := t.quietestFirst()
	for _, evenIfOpen := range []bool{false, true} {
		for _, st := range streams {
			if len(t.streams) > mostTracked/2 && (evenIfOpen || st.connection == nil) {
				t.forget(st)
			}
		}
	}
}

func (t *tracker) closeAll() {
	for _, st := range t.quietestFirst() {
		t.forget(st)
	}
}
