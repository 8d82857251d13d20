package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

// traceTotals is the summary of a trace, or of one core's share of it.
type traceTotals struct {
	failed, faults int
	listed         map[*model.PacketHistory]*packetTotal // unknown packets are under nil
}

type packetTotal struct{ count, failed, bytes int }

func (t *packetTotal) add(other packetTotal) {
	t.count, t.failed, t.bytes = t.count+other.count, t.failed+other.failed, t.bytes+other.bytes
}

// list counts a packet for the table that people get.
func (t *traceTotals) list(p *follow.Packet, failed bool) {
	var history *model.PacketHistory
	if p.Def != nil {
		history = p.Def.History
	}
	total := t.of(history)
	total.add(packetTotal{count: 1, bytes: len(p.Data)})
	if failed {
		total.failed++
	}
}

func (t *traceTotals) of(h *model.PacketHistory) *packetTotal {
	if t.listed == nil {
		t.listed = map[*model.PacketHistory]*packetTotal{}
	}
	total := t.listed[h]
	if total == nil {
		total = new(packetTotal)
		t.listed[h] = total
	}
	return total
}

func (t *traceTotals) add(other *traceTotals) {
	t.failed += other.failed
	t.faults += other.faults
	for h, total := range other.listed {
		t.of(h).add(*total)
	}
}

// byName joins the totals of versions that were resolved apart, which each have their own history of a packet.
func (t *traceTotals) byName() map[string]packetTotal {
	joined := map[string]packetTotal{}
	for h, part := range t.listed {
		name := "unknown"
		if h != nil {
			name = h.Path()
		}
		total := joined[name]
		total.add(*part)
		joined[name] = total
	}
	return joined
}

// write lists the packets that took the most bytes, and all that failed.
func (t *traceTotals) write(w io.Writer, connections int) {
	const mostListed = 10
	totals := t.byName()
	names := slices.SortedFunc(maps.Keys(totals), func(a, b string) int {
		return cmp.Or(totals[b].bytes-totals[a].bytes, cmp.Compare(a, b))
	})
	fmt.Fprintln(w)
	if len(names) > 0 {
		fmt.Fprintf(w, "%9s %7s %12s\n", "packets", "failed", "bytes")
	}
	packets := 0
	for i, name := range names {
		total := totals[name]
		packets += total.count
		if i < mostListed || total.failed > 0 {
			fmt.Fprintf(w, "%9d %7d %12d  %s\n", total.count, total.failed, total.bytes, name)
		}
	}
	fmt.Fprintf(w, "%s, %s, %d failed", model.Plural(connections, "connection"), model.Plural(packets, "packet"), t.failed)
	if t.faults > 0 {
		fmt.Fprintf(w, ", %s marked !!", model.Plural(t.faults, "other fault"))
	}
	fmt.Fprintln(w)
}
