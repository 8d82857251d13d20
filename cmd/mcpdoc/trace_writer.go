package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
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
	for i := range b.events {
		event := &b.events[i]
		if event.notice != nil {
			w.writeNotice(b, event.notice)
			continue
		}
		err := event.packet.Decode(w.message)
		event.failed = err != nil
		if w.asJSON {
			b.stdout.Write(w.appendJSON(b.stdout.AvailableBuffer(), &event.packet))
		} else {
			w.writeLine(&b.stdout, &event.packet, b.start, err)
		}
	}
}

func (w *traceWriter) writeNotice(b *traceBatch, n *follow.Notice) {
	text := harmless(n.Text)
	if n.Kind == follow.NeedsSecret {
		text += "; give it with --secret"
	}
	switch {
	case w.asJSON && n.Kind == follow.Progress:
	case w.asJSON:
		fmt.Fprintf(&b.stderr, "mcpdoc: connection %d: %s\n", n.Connection, text)
	case n.Kind == follow.Progress:
		fmt.Fprintf(&b.stdout, "%s --  %s\n", lead(n.Connection, n.Time, b.start), text)
	default:
		fmt.Fprintf(&b.stdout, "%s !!  %s\n", lead(n.Connection, n.Time, b.start), text)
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

// writeLine writes the packet that was just decoded, and opens it if it failed.
func (w *traceWriter) writeLine(out *bytes.Buffer, p *follow.Packet, start time.Time, err error) {
	const briefWidth = 100
	name := "unknown packet"
	if p.Def != nil {
		name = model.Hex(int64(p.Def.ID)) + " " + p.Def.Name
	}
	if p.Bundled {
		name = "| " + name
	}
	var rest string
	switch {
	case err != nil:
		rest = fmt.Sprintf("  FAILED in the frame at byte %d: %v", p.Offset, err)
	case !w.explain:
		rest = "  " + follow.Brief(w.message, briefWidth)
	}
	line := fmt.Sprintf("%s %s %s %s%s", lead(p.Connection, p.Time, start), arrows[p.To], p.State.Name, name, rest)
	out.WriteString(harmless(strings.TrimRight(line, " ")) + "\n")
	if err == nil && !w.explain {
		return
	}
	out.Write(w.dumper.appendRows(out.AvailableBuffer(), w.message))
}

// traceTotals is the summary of a trace.
type traceTotals struct {
	packets, failed, faults int
	// Versions that were resolved apart each have their own history of a packet.
	byHistory map[*model.PacketHistory]*packetTotal
	byName    map[string]*packetTotal
}

type packetTotal struct {
	name                 string
	count, failed, bytes int
}

func newTraceTotals() *traceTotals {
	return &traceTotals{byHistory: map[*model.PacketHistory]*packetTotal{}, byName: map[string]*packetTotal{}}
}

func (t *traceTotals) count(e *traceEvent) {
	if e.notice != nil {
		if e.notice.Kind == follow.Fault {
			t.faults++
		}
		return
	}
	t.packets++
	total := t.totalOf(e.packet.Def)
	total.count++
	total.bytes += len(e.packet.Data)
	if e.failed {
		t.failed++
		total.failed++
	}
}

func (t *traceTotals) totalOf(p *model.Packet) *packetTotal {
	if p == nil {
		return t.named("unknown")
	}
	total := t.byHistory[p.History]
	if total == nil {
		total = t.named(p.History.Path())
		t.byHistory[p.History] = total
	}
	return total
}

func (t *traceTotals) named(name string) *packetTotal {
	if t.byName[name] == nil {
		t.byName[name] = &packetTotal{name: name}
	}
	return t.byName[name]
}

// write lists the packets that took the most bytes, and all that failed.
func (t *traceTotals) write(w io.Writer, connections int) {
	const mostListed = 10
	totals := slices.SortedFunc(maps.Values(t.byName), func(a, b *packetTotal) int {
		return cmp.Or(b.bytes-a.bytes, cmp.Compare(a.name, b.name))
	})
	fmt.Fprintln(w)
	if len(totals) > 0 {
		fmt.Fprintf(w, "%9s %7s %12s\n", "packets", "failed", "bytes")
	}
	for i, total := range totals {
		if i < mostListed || total.failed > 0 {
			fmt.Fprintf(w, "%9d %7d %12d  %s\n", total.count, total.failed, total.bytes, total.name)
		}
	}
	fmt.Fprintf(w, "%s, %s, %d failed", model.Plural(connections, "connection"), model.Plural(t.packets, "packet"), t.failed)
	if t.faults > 0 {
		fmt.Fprintf(w, ", %s marked !!", model.Plural(t.faults, "other fault"))
	}
	fmt.Fprintln(w)
}
