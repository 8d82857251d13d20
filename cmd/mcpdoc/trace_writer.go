package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection/follow"
)

// traceWriter decodes packets and spells them, for people or as JSON.
type traceWriter struct {
	asJSON, explain bool
	message         *codec.Message
	dumper          dumper

	totals traceTotals

	start          time.Time // of the first connection
	stdout, stderr []byte    // of the batch in hand
	line           []byte    // memory for one, before it is made harmless

	// Packets come in runs from one segment, which share the start of their JSON.
	head   []byte
	headOf packetPlace
}

type packetPlace struct {
	connection int
	scope      codec.Scope
	time       time.Time
}

func (w *traceWriter) writeBatch(b *traceBatch) {
	b.stdout = borrowOutput()
	w.start, w.stdout, w.stderr = b.start, *b.stdout, nil
	b.heard.Drain(w)
	*b.stdout, b.stderr = w.stdout, w.stderr
}

func (w *traceWriter) Packet(p *follow.Packet) {
	err := p.Decode(w.message)
	if err != nil {
		w.totals.failed++
	}
	if w.asJSON {
		w.stdout = w.appendJSON(w.stdout, p)
		return
	}
	w.totals.list(p, err != nil)
	w.stdout = w.appendLine(w.stdout, p, err)
}

func (w *traceWriter) Notice(n follow.Notice) {
	if n.Kind == follow.Fault {
		w.totals.faults++
	}
	text := harmless(n.Text)
	if n.Kind == follow.NeedsSecret {
		text += "; give it with --secret"
	}
	switch {
	case w.asJSON && n.Kind == follow.Progress:
	case w.asJSON:
		w.stderr = fmt.Appendf(w.stderr, "mcpdoc: connection %d: %s\n", n.Connection, text)
	case n.Kind == follow.Progress:
		w.stdout = fmt.Appendf(w.stdout, "%s --  %s\n", lead(n.Connection, n.Time, w.start), text)
	default:
		w.stdout = fmt.Appendf(w.stdout, "%s !!  %s\n", lead(n.Connection, n.Time, w.start), text)
	}
}

// appendJSON appends the line of the packet that was just decoded.
func (w *traceWriter) appendJSON(dst []byte, p *follow.Packet) []byte {
	if place := (packetPlace{p.Connection, p.Scope, p.Time}); place != w.headOf {
		w.head, w.headOf = appendHead(w.head[:0], p), place
	}
	dst = append(dst, w.head...)
	if w.explain && p.Bundled {
		dst = append(dst, `,"bundled":true`...)
	}
	if p.FrameErr != nil && p.Def != nil {
		dst = fmt.Appendf(dst, `,"packet":%q,"id":%d`, p.Def.Name, p.Def.ID)
	}
	joint := len(dst)
	switch {
	case p.FrameErr != nil:
		dst = asRefusal(p.FrameErr).AppendJSON(dst)
	case w.explain:
		dst = w.message.AppendExplained(dst)
	default:
		dst = w.message.AppendJSON(dst)
	}
	dst[joint] = ',' // in place of the brace that opens the packet's own object
	return append(dst, '\n')
}

func appendHead(dst []byte, p *follow.Packet) []byte {
	dst = strconv.AppendInt(append(dst, `{"connection":`...), int64(p.Connection), 10)
	if !p.Time.IsZero() {
		const second = int64(time.Second / time.Microsecond)
		dst = strconv.AppendInt(append(dst, `,"time":`...), p.Time.Unix(), 10)
		point := len(dst)
		dst = strconv.AppendInt(dst, second+int64(p.Time.Nanosecond())/int64(time.Microsecond), 10)
		dst[point] = '.' // in place of the 1 that kept the leading zeros
	}
	dst = strconv.AppendInt(append(dst, `,"version":`...), int64(p.Number), 10)
	dst = jsontree.AppendString(append(dst, `,"state":`...), p.State.Name)
	return jsontree.AppendString(append(dst, `,"to":`...), follow.Receiver(p.To))
}

// lead starts a line with the seconds since the first connection, if known, and its own.
func lead(connection int, at, start time.Time) string {
	if at.IsZero() {
		return "#" + strconv.Itoa(connection)
	}
	return fmt.Sprintf("%8.3f #%d", at.Sub(start).Seconds(), connection)
}

var arrows = [...]string{model.Clientbound: "S>C", model.Serverbound: "C>S"}

// appendLine appends the packet that was just decoded, and opens it if it failed.
func (w *traceWriter) appendLine(dst []byte, p *follow.Packet, err error) []byte {
	const briefWidth = 100
	line := w.line[:0]
	line = append(line, lead(p.Connection, p.Time, w.start)+" "+arrows[p.To]+" "+p.State.Name+" "...)
	if p.Bundled {
		line = append(line, "| "...)
	}
	if p.Def == nil {
		line = append(line, "unknown packet"...)
	} else {
		line = append(line, model.Hex(int64(p.Def.ID))+" "+p.Def.Name...)
	}
	switch {
	case err != nil:
		line = fmt.Appendf(line, "  FAILED in the frame at byte %d: %v", p.Offset, err)
	case !w.explain:
		line = follow.AppendBrief(append(line, "  "...), w.message, briefWidth)
	}
	w.line = line
	dst = append(append(dst, harmless(strings.TrimRight(string(line), " "))...), '\n')
	if err == nil && !w.explain {
		return dst
	}
	return w.dumper.appendRows(dst, w.message)
}
