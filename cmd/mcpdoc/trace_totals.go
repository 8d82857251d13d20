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

type packetTotal struct {
	name                 string
	count, failed, bytes int
}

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
		total = &packetTotal{name: "unknown"}
		if h != nil {
			total.name = h.Path()
		}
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

// write lists the packets that took the most bytes, and all that failed.
func (t *traceTotals) write(w io.Writer, connections int) {
	const mostListed = 10
	totals := slices.SortedFunc(maps.Values(t.listed), func(a, b *packetTotal) int {
		return cmp.Or(b.bytes-a.bytes, cmp.Compare(a.name, b.name))
	})
	fmt.Fprintln(w)
	if len(totals) > 0 {
		fmt.Fprintf(w, "%9s %7s %12s\n", "packets", "failed", "bytes")
	}
	packets := 0
	for i, total := range totals {
		packets += total.count
		if i < mostListed || total.failed > 0 {
			fmt.Fprintf(w, "%9d %7d %12d  %s\n", total.count, total.failed, total.bytes, total.name)
		}
	}
	fmt.Fprintf(w, "%s, %s, %d failed", model.Plural(connections, "connection"), model.Plural(packets, "packet"), t.failed)
	if t.faults > 0 {
		fmt.Fprintf(w, ", %s marked !!", model.Plural(t.faults, "other fault"))
	}
	fmt.Fprintln(w)
}
