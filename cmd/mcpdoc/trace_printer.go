package main

import (
	"bytes"
	"cmp"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

// tracePrinter prints what a follower finds. Following cannot be shared among
// cores, but decoding can, and is most of the work. So packets are gathered into
// batches, which workers turn into text and one goroutine writes in their order.
type tracePrinter struct {
	only  map[*model.PacketHistory]bool // nil for all
	start time.Time                     // of the first connection
	batch *traceBatch                   // the one that is being filled

	// A batch goes round through these. There are only a few, which keeps memory flat.
	empty, toDecode, toWrite chan *traceBatch

	totals   traceTotals
	writeErr atomic.Pointer[error]
	written  chan struct{}
}

type traceBatch struct {
	start  time.Time
	events []traceEvent
	data   []byte // of the packets

	decoded        chan struct{}
	stdout, stderr bytes.Buffer
}

// traceEvent is a notice, or else a packet.
type traceEvent struct {
	notice *follow.Notice
	packet follow.Packet
	failed bool
}

// A batch is handed on when it reaches either of these.
const (
	batchEvents = 2048
	batchBytes  = 256 << 10
)

func startTracePrinter(cmd *cobra.Command, only map[*model.PacketHistory]bool, newWriter func() *traceWriter) *tracePrinter {
	const mostWorkers = 4 // the follower cannot feed more
	workers := min(runtime.GOMAXPROCS(0), mostWorkers)
	batches := 2*workers + 2
	p := &tracePrinter{
		only: only, written: make(chan struct{}),
		empty: make(chan *traceBatch, batches), toDecode: make(chan *traceBatch, batches), toWrite: make(chan *traceBatch, batches),
	}
	for range batches {
		p.empty <- &traceBatch{decoded: make(chan struct{}, 1)}
	}
	p.batch = <-p.empty
	for range workers {
		go p.decode(newWriter())
	}
	go p.write(cmd.OutOrStdout(), cmd.ErrOrStderr())
	return p
}

func (p *tracePrinter) Packet(packet *follow.Packet) {
	mayBeWanted := packet.Def == nil && packet.FrameErr != nil
	if p.only != nil && !mayBeWanted && (packet.Def == nil || !p.only[packet.Def.History]) {
		return
	}
	b := p.batch
	b.data = append(b.data, packet.Data...)
	b.events = append(b.events, traceEvent{packet: *packet})
	b.events[len(b.events)-1].packet.Data = b.data[len(b.data)-len(packet.Data):]
	if len(b.events) >= batchEvents || len(b.data) >= batchBytes {
		p.handOn()
	}
}

func (p *tracePrinter) Notice(notice follow.Notice) {
	p.start = cmp.Or(p.start, notice.Time)
	p.batch.events = append(p.batch.events, traceEvent{notice: &notice})
	if len(p.batch.events) >= batchEvents {
		p.handOn()
	}
}

func (p *tracePrinter) handOn() {
	p.batch.start = p.start
	p.toDecode <- p.batch
	p.toWrite <- p.batch
	p.batch = <-p.empty
}

// flush has all that was found so far printed, and returns any error of earlier writes.
func (p *tracePrinter) flush() error {
	if len(p.batch.events) > 0 {
		p.handOn()
	}
	if err := p.writeErr.Load(); err != nil {
		return *err
	}
	return nil
}

func (p *tracePrinter) finish() (*traceTotals, error) {
	_ = p.flush() // its error comes again below
	close(p.toDecode)
	close(p.toWrite)
	<-p.written
	return &p.totals, p.flush()
}

func (p *tracePrinter) decode(w *traceWriter) {
	for b := range p.toDecode {
		w.writeBatch(b)
		b.decoded <- struct{}{}
	}
}

func (p *tracePrinter) write(stdout, stderr io.Writer) {
	defer close(p.written)
	for b := range p.toWrite {
		<-b.decoded
		_, outErr := b.stdout.WriteTo(stdout)
		_, errErr := b.stderr.WriteTo(stderr)
		if err := cmp.Or(outErr, errErr); err != nil {
			p.writeErr.Store(&err)
		}
		for i := range b.events {
			p.totals.count(&b.events[i])
		}
		b.events, b.data = b.events[:0], b.data[:0]
		p.empty <- b
	}
}
