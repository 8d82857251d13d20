// Package diff says what changed between two versions of a packet, a type or a
// whole protocol: on the wire, in name, or as an author's note tells. The
// versions may be in either order.
//
// A change must show once, where it happened. So each layout is flattened to
// lines that name what they refer to, not its spelling or number in one version,
// and the lines of two layouts are aligned. A line whose type changed further
// down is itself unchanged, and carries a chain that leads to the cause.
package diff

import (
	"slices"
	"sync"

	"mcpdoc/model"
)

// Differ compares versions, and remembers each pair of layouts that it has
// compared. Its zero value is ready, and it is safe for concurrent use.
type Differ struct {
	outlines sync.Map // *model.Def -> *outline
	noted    sync.Map // *model.Version -> func() notedTypes
	nothing  outline  // of what a version lacks
	tables   sync.Map // *model.Registry -> *numberedTables
}

// Status is the greatest thing that happened to a packet or a type.
type Status uint8

// The statuses, in the order in which reports list them.
const (
	Same        Status = iota // also when it is in neither version
	Changed                   // its own lines or its name differ
	Noted                     // its layout is the same, but it has a note
	New                       // it is only in the second version
	Gone                      // it is only in the first
	ThroughType               // only types that it uses differ, or have a note
	NewID                     // only its packet ID or its channel differs
)

func (s Status) String() string {
	return [...]string{"same", "changed", "noted", "added", "removed", "through", "renumbered"}[s]
}

// NoID stands for the ID of a type, or of a packet that a version lacks.
const NoID = -1

// Entry is a packet or a type between two versions.
type Entry struct {
	*Layout
	Packet       *model.PacketHistory // nil for a type
	Type         *model.TypeHistory   // nil for a packet
	FromID, ToID int
	// FromChannel and ToChannel are empty where the packet is absent, or on no channel.
	FromChannel, ToChannel string
	Status                 Status
	Notes                  []model.Note         // its own, on the steps in between, oldest first
	NotedTypes             []*model.TypeHistory // those that it uses in both versions, and that have such notes
}

// Renumbered reports whether a packet is in both versions, with two IDs.
func (e Entry) Renumbered() bool { return e.FromID != e.ToID && e.FromID != NoID && e.ToID != NoID }

// ChangesChannel reports whether a packet is in both versions, on channels of two names.
func (e Entry) ChangesChannel() bool {
	return e.FromChannel != e.ToChannel && e.FromChannel != "" && e.ToChannel != ""
}

// GoesBothWays reports whether it is a packet whose other direction changes alike.
func (e Entry) GoesBothWays() bool { return e.Packet != nil && e.Packet.Twin() != nil }

// Path is the full name: "play/clientbound/keep-alive" or "types/slot".
func (e Entry) Path() string {
	if e.Packet != nil {
		return e.Packet.Path()
	}
	return "types/" + e.Type.Slug
}

// Packet compares a packet in two versions. A nil version has no packets.
func (d *Differ) Packet(h *model.PacketHistory, from, to *model.Version) Entry {
	side := func(v *model.Version) (*outline, int, string) {
		if v == nil || h.In[v.Index] == nil {
			return &d.nothing, NoID, ""
		}
		packet := h.In[v.Index]
		return d.outline(packet.Def, v), packet.ID, packet.Channel
	}
	a, fromID, fromChannel := side(from)
	b, toID, toChannel := side(to)
	e := Entry{Layout: d.layout(a, b), Packet: h, FromID: fromID, ToID: toID, FromChannel: fromChannel, ToChannel: toChannel}
	e.Status = e.LayoutStatus()
	if e.Status == Same && (e.Renumbered() || e.ChangesChannel()) {
		e.Status = NewID
	}
	return d.withNotes(e, h.Notes, from, to)
}

// Type compares a declared type in two versions. A nil version has no types.
func (d *Differ) Type(h *model.TypeHistory, from, to *model.Version) Entry {
	side := func(v *model.Version) *outline {
		if v == nil || h.In[v.Index] == nil {
			return &d.nothing
		}
		return d.outline(h.In[v.Index], v)
	}
	return d.layout(side(from), side(to)).entry(h, from, to)
}

func (l *Layout) entry(h *model.TypeHistory, from, to *model.Version) Entry {
	return l.differ.withNotes(Entry{Layout: l, Type: h, FromID: NoID, ToID: NoID, Status: l.LayoutStatus()}, h.Notes, from, to)
}

// Report is all that differs between two versions.
type Report struct {
	Protocol       *model.Protocol
	From, To       *model.Version
	Packets, Types []Entry
	Registries     []RegistryEntry
	Legends        []LegendEntry
	// Remarks are the versions in between that have a note of their own, oldest
	// first. A report on one packet or type has none.
	Remarks []*model.Version
}

// Backwards reports whether the comparison undoes the steps that its notes tell of.
func (r *Report) Backwards() bool { return r.To.Index < r.From.Index }

// Protocol compares every packet and type, and keeps those that differ.
func (d *Differ) Protocol(p *model.Protocol, from, to *model.Version) *Report {
	r := &Report{Protocol: p, From: from, To: to, Registries: d.Registries(p, from, to), Legends: Legends(p, from, to)}
	for _, v := range p.Versions[min(from.Index, to.Index)+1 : max(from.Index, to.Index)+1] {
		if v.Note != "" {
			r.Remarks = append(r.Remarks, v)
		}
	}
	for _, h := range p.Packets {
		if e := d.Packet(h, from, to); e.Status != Same {
			r.Packets = append(r.Packets, e)
		}
	}
	for _, h := range p.Types {
		if e := d.Type(h, from, to); e.Status != Same {
			r.Types = append(r.Types, e)
		}
	}
	return r
}

// Report holds only the entry, the types whose own changes or notes reach it, and
// the registries whose IDs it holds.
func (e Entry) Report(p *model.Protocol, from, to *model.Version) *Report {
	r := &Report{Protocol: p, From: from, To: to, Registries: e.registriesHeld(p, from, to)}
	switch {
	case e.Status == Same:
	case e.Packet != nil:
		r.Packets = []Entry{e}
	default:
		r.Types = []Entry{e}
	}
	for chain := range e.chains {
		if cause := chain.Cause(); cause != e.Layout {
			r.Types = append(r.Types, cause.entry(cause.To.History, from, to))
		}
	}
	for _, h := range e.NotedTypes {
		if !slices.ContainsFunc(r.Types, func(listed Entry) bool { return listed.Type == h }) {
			r.Types = append(r.Types, e.differ.Type(h, from, to))
		}
	}
	return r
}

// Group is the packets, or the types, of a report that have one status.
type Group struct {
	Status  Status
	OfTypes bool
	Entries []Entry
}

// Groups keeps the statuses apart, so that a hundred new IDs do not bury five
// new layouts. It returns every group, the empty ones too. A packet that goes both
// ways is in them once, by its clientbound entry.
func (r *Report) Groups() []Group {
	var groups []Group
	split := func(entries []Entry, ofTypes bool, statuses ...Status) {
		for _, status := range statuses {
			group := Group{Status: status, OfTypes: ofTypes}
			for _, e := range entries {
				if e.Status == status {
					group.Entries = append(group.Entries, e)
				}
			}
			groups = append(groups, group)
		}
	}
	split(withoutTwins(r.Packets), false, Changed, Noted, New, Gone, ThroughType, NewID)
	split(r.Types, true, Changed, Noted, New, Gone, ThroughType)
	return groups
}

func withoutTwins(packets []Entry) (kept []Entry) {
	told := map[*model.PacketHistory]bool{}
	for _, e := range packets {
		if !told[e.Packet.Twin()] {
			kept, told[e.Packet] = append(kept, e), true
		}
	}
	return kept
}

// Title is the group's heading.
func (g Group) Title() string {
	subject := "Packets"
	if g.OfTypes {
		subject = "Types"
	}
	if g.Status == NewID && slices.ContainsFunc(g.Entries, Entry.ChangesChannel) {
		if slices.ContainsFunc(g.Entries, Entry.Renumbered) {
			return subject + " only renumbered or on another channel"
		}
		return subject + " only on another channel"
	}
	return subject + [...]string{
		Changed: " changed", Noted: " with a note but the same layout", New: " added", Gone: " removed",
		ThroughType: " changed only through a shared type", NewID: " only renumbered",
	}[g.Status]
}
