package follow

import (
	"mcpdoc/model"
)

// Backlog keeps what a [Listener] hears, for another core to work on. A packet mostly
// has the circumstances of the one before it, and those are kept once for a run:
// they are several times the size of a small packet, and slow to pass between cores.
// The zero value is empty.
type Backlog struct {
	runs    []run
	packets []keptPacket
	data    []byte
}

// run is a notice, or else packets that differ only in what a keptPacket holds.
type run struct {
	notice *Notice
	first  Packet
	length int
}

type keptPacket struct {
	def    *model.Packet
	offset int64
	size   int
}

// Packet adds a copy of a packet.
func (b *Backlog) Packet(p *Packet) {
	if len(b.runs) == 0 || !b.runs[len(b.runs)-1].goesOnWith(p) {
		b.runs = append(b.runs, run{first: *p})
	}
	b.runs[len(b.runs)-1].length++
	b.packets = append(b.packets, keptPacket{p.Def, p.Offset, len(p.Data)})
	b.data = append(b.data, p.Data...)
}

func (r *run) goesOnWith(p *Packet) bool {
	return r.notice == nil && r.first.FrameErr == nil && p.FrameErr == nil && r.first.Circumstances == p.Circumstances
}

// Notice adds a notice.
func (b *Backlog) Notice(n Notice) { b.runs = append(b.runs, run{notice: &n}) }

// Len is the number of packets and of runs, which bounds the memory that is not their data.
func (b *Backlog) Len() int { return len(b.packets) + len(b.runs) }

// Size is the bytes of all packets.
func (b *Backlog) Size() int { return len(b.data) }

// Drain tells a listener all that was added, in order, and leaves the backlog empty.
func (b *Backlog) Drain(to Listener) {
	packets, data := b.packets, b.data
	for i := range b.runs {
		r := &b.runs[i]
		if r.notice != nil {
			to.Notice(*r.notice)
		}
		p := &r.first
		for _, kept := range packets[:r.length] {
			p.Def, p.Offset, p.Data, data = kept.def, kept.offset, data[:kept.size:kept.size], data[kept.size:]
			to.Packet(p)
		}
		packets = packets[r.length:]
	}
	clear(b.runs)
	b.runs, b.packets, b.data = b.runs[:0], b.packets[:0], b.data[:0]
}
