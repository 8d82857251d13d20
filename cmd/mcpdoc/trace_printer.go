package main

import (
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
	writers []*traceWriter
}

type traceBatch struct {
	start  time.Time
	heard  follow.Backlog
	stdout *[]byte // borrowed by the worker
	stderr []byte
}

// A batch is handed on when it reaches either of these.
const (
	batchEvents = 1024
	batchBytes  = 256 << 10
)

func startTracePrinter(cmd *cobra.Command, only map[*model.PacketHistory]bool, newWriter func() *traceWriter) *tracePrinter {
	p := &tracePrinter{only: only}
	p.batches = startPipeline(
		func() func(*traceBatch) {
			w := newWriter()
			p.writers = append(p.writers, w)
			return w.writeBatch
		},
		func(b *traceBatch) error {
			defer outputs.Put(b.stdout)
			return cmp.Or(writeAny(cmd.OutOrStdout(), *b.stdout), writeAny(cmd.ErrOrStderr(), b.stderr))
		},
	)
	return p
}

func (p *tracePrinter) Packet(packet *follow.Packet) {
	mayBeWanted := packet.Def == nil && packet.FrameErr != nil
	if p.only != nil && !mayBeWanted && (packet.Def == nil || !p.only[packet.Def.History]) {
		return
	}
	p.batches.filling().heard.Packet(packet)
	p.handOnIfFull()
}

func (p *tracePrinter) Notice(notice follow.Notice) {
	p.start = cmp.Or(p.start, notice.Time)
	p.batches.filling().heard.Notice(notice)
	p.handOnIfFull()
}

func (p *tracePrinter) handOnIfFull() {
	if heard := &p.batches.filling().heard; heard.Len() >= batchEvents || heard.Size() >= batchBytes {
		p.handOn()
	}
}

func (p *tracePrinter) handOn() {
	p.batches.filling().start = p.start
	p.batches.handOn()
}

// flush has all that was found so far printed, and returns any error of earlier writes.
func (p *tracePrinter) flush() error {
	if p.batches.filling().heard.Len() > 0 {
		p.handOn()
	}
	return p.batches.err()
}

// wait returns once no core is reading the definitions.
func (p *tracePrinter) wait() { p.batches.wait() }

func (p *tracePrinter) finish() (*traceTotals, error) {
	p.handOn()
	err := p.batches.finish()
	var totals traceTotals
	for _, w := range p.writers {
		totals.add(&w.totals)
	}
	return &totals, err
}

// writeAny writes a text, if there is any.
func writeAny(w io.Writer, text []byte) (err error) {
	if len(text) > 0 {
		_, err = w.Write(text)
	}
	return err
}
