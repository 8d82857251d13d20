// Package diff says what changed, on the wire or in name, between two versions
// of a packet, a type or a whole protocol. The versions may be in either order.
package diff

import (
	"sync"

	"mcpdoc/model"
)

// Differ compares versions, and remembers each pair of layouts that it has
// compared. Its zero value is ready, and it is safe for concurrent use.
type Differ struct {
	outlines sync.Map // *model.Def -> *outline
	nothing  outline  // of what a version lacks
}

// Status is the greatest thing that happened to a packet or a type.
type Status uint8

// The statuses, in the order in which reports list them.
const (
	Same        Status = iota // also when it is in neither version
	Changed                   // its own lines or its name differ
	New                       // it is only in the second version
	Gone                      // it is only in the first
	ThroughType               // only types that it uses differ
	NewID                     // only its packet ID differs
)

func (s Status) String() string {
	return [...]string{"same", "changed", "added", "removed", "through", "renumbered"}[s]
}

// NoID stands for the ID of a type, or of a packet that a version lacks.
const NoID = -1

// Entry is a packet or a type between two versions.
type Entry struct {
	*Layout
	Packet       *model.PacketHistory // nil for a type
	Type         *model.TypeHistory   // nil for a packet
	FromID, ToID int
	Status       Status
}

// Renumbered reports whether a packet is in both versions, with two IDs.
func (e Entry) Renumbered() bool { return e.FromID != e.ToID && e.FromID != NoID && e.ToID != NoID }

// Path is the full name: "play/clientbound/keep-alive" or "types/slot".
func (e Entry) Path() string {
	if e.Packet != nil {
		return e.Packet.Path()
	}
	return "types/" + e.Type.Slug
}

// Packet compares a packet in two versions. A nil version has no packets.
func (d *Differ) Packet(h *model.PacketHistory, from, to *model.Version) Entry {
	side := func(v *model.Version) (*outline, int) {
		if v == nil || h.In[v.Index] == nil {
			return &d.nothing, NoID
		}
		return d.outline(h.In[v.Index].Def, v), h.In[v.Index].ID
	}
	a, fromID := side(from)
	b, toID := side(to)
	e := Entry{Layout: d.layout(a, b), Packet: h, FromID: fromID, ToID: toID}
	if e.Status = e.status(); e.Status == Same && e.Renumbered() {
		e.Status = NewID
	}
	return e
}

// Type compares a declared type in two versions. A nil version has no types.
func (d *Differ) Type(h *model.TypeHistory, from, to *model.Version) Entry {
	side := func(v *model.Version) *outline {
		if v == nil || h.In[v.Index] == nil {
			return &d.nothing
		}
		return d.outline(h.In[v.Index], v)
	}
	return d.layout(side(from), side(to)).entry(h)
}

func (l *Layout) entry(h *model.TypeHistory) Entry {
	return Entry{Layout: l, Type: h, FromID: NoID, ToID: NoID, Status: l.status()}
}

// Report is all that differs between two versions.
type Report struct {
	Protocol       *model.Protocol
	From, To       *model.Version
	Packets, Types []Entry
}

// Protocol compares every packet and type, and keeps those that differ.
func (d *Differ) Protocol(p *model.Protocol, from, to *model.Version) *Report {
	r := &Report{Protocol: p, From: from, To: to}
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

// Report holds only the entry, and the types whose own changes reach it.
func (e Entry) Report(p *model.Protocol, from, to *model.Version) *Report {
	r := &Report{Protocol: p, From: from, To: to}
	switch {
	case e.Status == Same:
	case e.Packet != nil:
		r.Packets = []Entry{e}
	default:
		r.Types = []Entry{e}
	}
	for chain := range e.chains {
		if cause := chain.Cause(); cause != e.Layout {
			r.Types = append(r.Types, cause.entry(cause.To.History))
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
// new layouts. It returns every group, the empty ones too.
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
	split(r.Packets, false, Changed, New, Gone, ThroughType, NewID)
	split(r.Types, true, Changed, New, Gone, ThroughType)
	return groups
}

// Title is the group's heading.
func (g Group) Title() string {
	subject := "Packets"
	if g.OfTypes {
		subject = "Types"
	}
	return subject + [...]string{
		Changed: " changed", New: " added", Gone: " removed",
		ThroughType: " changed only through a shared type", NewID: " only renumbered",
	}[g.Status]
}

// Notes returns the author's remarks on the steps between two versions. A nil
// from stands before the first.
func (e Entry) Notes(from, to *model.Version) []model.Note {
	var all, between []model.Note
	if e.Packet != nil {
		all = e.Packet.Notes
	} else {
		all = e.Type.Notes
	}
	start := -1
	if from != nil {
		start = from.Index
	}
	for _, note := range all {
		if i := note.Version.Index; min(start, to.Index) < i && i <= max(start, to.Index) {
			between = append(between, note)
		}
	}
	return between
}
