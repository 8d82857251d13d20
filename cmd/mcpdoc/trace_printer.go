package main

import (
	"bytes"
	"cmp"
	"io"
	"time"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

// tracePrinter prints what a follower finds. Following cannot be shared among
// cores, but decoding can, and is most of the work.
type tracePrinter struct {
	only    map[*model.PacketHistory]bool // nil for all
	start   time.Time                     // of the first connection
	batches *pipeline[traceBatch]
	totals  *traceTotals
}

type traceBatch struct {
	start  time.Time
	events []traceEvent
	data   []byte // of the packets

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
	batchEvents = 1024
	batchBytes  = 256 << 10
)

func startTracePrinter(cmd *cobra.Command, only map[*model.PacketHistory]bool, newWriter func() *traceWriter) *tracePrinter {
	totals := newTraceTotals()
	return &tracePrinter{only: only, totals: totals, batches: startPipeline(
		func() func(*traceBatch) { return newWriter().writeBatch },
		func(b *traceBatch) error { return b.writeTo(cmd.OutOrStdout(), cmd.ErrOrStderr(), totals) },
	)}
}

func (p *tracePrinter) Packet(packet *follow.Packet) {
	mayBeWanted := packet.Def == nil && packet.FrameErr != nil
	if p.only != nil && !mayBeWanted && (packet.Def == nil || !p.only[packet.Def.History]) {
		return
	}
	b := p.batches.filling()
	b.data = append(b.data, packet.Data...)
	b.events = append(b.events, traceEvent{})
	kept := &b.events[len(b.events)-1].packet
	*kept = *packet
	kept.Data = b.data[len(b.data)-len(packet.Data):]
	if len(b.events) >= batchEvents || len(b.data) >= batchBytes {
		p.handOn()
	}
}

func (p *tracePrinter) Notice(notice follow.Notice) {
	p.start = cmp.Or(p.start, notice.Time)
	b := p.batches.filling()
	b.events = append(b.events, traceEvent{notice: &notice})
	if len(b.events) >= batchEvents {
		p.handOn()
	}
}

func (p *tracePrinter) handOn() {
	p.batches.filling().start = p.start
	p.batches.handOn()
}

// flush has all that was found so far printed, and returns any error of earlier writes.
func (p *tracePrinter) flush() error {
	if len(p.batches.filling().events) > 0 {
		p.handOn()
	}
	return p.batches.err()
}

func (p *tracePrinter) finish() (*traceTotals, error) {
	p.handOn()
	return p.totals, p.batches.finish()
}

func (b *traceBatch) writeTo(stdout, stderr io.Writer, totals *traceTotals) error {
	_, outErr := b.stdout.WriteTo(stdout)
	_, errErr := b.stderr.WriteTo(stderr)
	for i := range b.events {
		totals.count(&b.events[i])
	}
	b.events, b.data = b.events[:0], b.data[:0]
	return cmp.Or(outErr, errErr)
}
