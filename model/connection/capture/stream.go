package capture

import (
	"bytes"
	"container/heap"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

// patience is how long, by the capture's clock, bytes wait for earlier ones.
const patience = time.Minute

// stream puts the segments of one connection in order.
//
// That is an order over both directions, which gopacket's own reassembly does not
// keep: a segment also waits for the bytes that it acknowledges, as they may have
// changed how it is to be read.
type stream struct {
	ends
	connection  *follow.Connection // nil once it is over
	halves      [2]half            // by direction
	held        int                // bytes in the pieces that wait
	lastSegment int
}

// half is one direction. Its offsets count from its first byte.
type half struct {
	started  bool
	first    uint32 // the sequence number of that byte
	next     int64  // the offset up to which bytes have been handed on
	finished bool
	waiting  pieces
}

// piece is the payload of a segment.
type piece struct {
	offset int64
	data   []byte
	cut    int   // bytes after data that were not captured
	after  int64 // the offset in the other direction up to which its sender had received
	final  bool
	time   time.Time
}

// costOfPiece stands for the memory that a piece takes beside its data.
const costOfPiece = 128

// offsetOf undoes the wrapping of sequence numbers.
func (h *half) offsetOf(sequence uint32) int64 {
	return h.next + int64(int32(sequence-h.first-uint32(h.next)))
}

func (h *half) start(first uint32) {
	if !h.started {
		h.started, h.first = true, first
	}
}

// isOlderThan reports whether a SYN begins another connection between the same ports.
func (st *stream) isOlderThan(syn segment, to model.Direction) bool {
	h := &st.halves[to]
	return h.started && h.first != syn.Seq+1 || st.connection == nil && h.finished && !syn.ACK
}

func (st *stream) add(s segment, to model.Direction) {
	own, other := &st.halves[to], &st.halves[follow.Opposite(to)]
	sequence := s.Seq
	if s.SYN {
		sequence++
		own.start(sequence)
	}
	if s.SYN && s.ACK {
		other.start(s.Ack)
	}
	if st.connection == nil || len(s.Payload)+s.cut == 0 && !s.FIN {
		return
	}
	own.start(sequence)
	p := piece{offset: own.offsetOf(sequence), data: s.Payload, cut: s.cut, final: s.FIN, time: s.time}
	if received := other.offsetOf(s.Ack); s.ACK && other.started && received < other.next+mostHeld {
		p.after = received
	}
	if st.isDue(p, to) {
		st.handOn(p, to)
	} else {
		p.data = bytes.Clone(p.data)
		heap.Push(&own.waiting, p)
		st.held += len(p.data) + costOfPiece
	}
	st.handOnDue()
	for st.held > 0 && s.time.Sub(st.halves[st.firstInLine()].waiting[0].time) > patience {
		st.force()
	}
	if own.finished && other.finished || st.connection.Ended() {
		st.close()
	}
}

func (st *stream) isDue(p piece, to model.Direction) bool {
	other := &st.halves[follow.Opposite(to)]
	return p.offset <= st.halves[to].next && (p.after <= other.next || other.finished)
}

// handOn gives the connection what is new in a piece, after any gap before it.
func (st *stream) handOn(p piece, to model.Direction) {
	h := &st.halves[to]
	if h.finished {
		return
	}
	skipTo := func(offset int64) {
		if offset > h.next {
			st.connection.Skip(to, offset-h.next, p.time)
			h.next = offset
		}
	}
	skipTo(p.offset)
	end := p.offset + int64(len(p.data))
	if end > h.next {
		st.connection.Write(to, p.data[h.next-p.offset:], p.time)
		h.next = end
	}
	skipTo(end + int64(p.cut))
	h.finished = p.final
}

func (st *stream) handOnFirst(to model.Direction) {
	p, _ := heap.Pop(&st.halves[to].waiting).(piece)
	st.held -= len(p.data) + costOfPiece
	st.handOn(p, to)
}

func (st *stream) handOnDue() {
	for st.held > 0 {
		to := st.firstInLine()
		if !st.isDue(st.halves[to].waiting[0], to) {
			to = follow.Opposite(to)
		}
		if waiting := st.halves[to].waiting; len(waiting) == 0 || !st.isDue(waiting[0], to) {
			return
		}
		st.handOnFirst(to)
	}
}

// firstInLine returns the direction whose next waiting piece was sent first.
func (st *stream) firstInLine() model.Direction {
	toServer, toClient := st.halves[model.Serverbound].waiting, st.halves[model.Clientbound].waiting
	switch {
	case len(toClient) == 0:
		return model.Serverbound
	case len(toServer) == 0 || toServer[0].after > toClient[0].offset:
		return model.Clientbound
	case toClient[0].after > toServer[0].offset || toServer[0].time.Before(toClient[0].time):
		return model.Serverbound
	}
	return model.Clientbound
}

// force gives up on what the first piece in line waits for.
func (st *stream) force() {
	to := st.firstInLine()
	p, other := st.halves[to].waiting[0], &st.halves[follow.Opposite(to)]
	if p.after > other.next+1 { // a FIN counts as one byte
		st.handOn(piece{offset: p.after, time: p.time}, follow.Opposite(to))
	}
	st.handOnFirst(to)
	st.handOnDue()
}

func (st *stream) stopWaiting() {
	for st.held > 0 {
		st.force()
	}
}

func (st *stream) close() {
	if st.connection != nil {
		st.stopWaiting()
		st.connection.Close()
		st.connection = nil
	}
}

// pieces is a heap, with the lowest offset first.
type pieces []piece

func (h pieces) Len() int           { return len(h) }
func (h pieces) Less(i, j int) bool { return h[i].offset < h[j].offset }
func (h pieces) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }

func (h *pieces) Push(item any) {
	p, _ := item.(piece)
	*h = append(*h, p)
}

func (h *pieces) Pop() any {
	last := len(*h) - 1
	p := (*h)[last]
	(*h)[last], *h = piece{}, (*h)[:last]
	return p
}
