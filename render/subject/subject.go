// Package subject lets a page treat a packet and a declared type alike. The model
// keeps the two apart, yet both have a layout in each version, a history, notes and
// an address, and most of the site needs no more than that.
package subject

import (
	"iter"
	"slices"

	"mcpdoc/model"
)

// Ref is a packet or a declared type, in no version yet. One of its fields is
// set, or neither for a page that is about no such thing.
type Ref struct {
	Packet *model.PacketHistory
	Type   *model.TypeHistory
}

// OfPacket refers to a packet.
func OfPacket(h *model.PacketHistory) Ref { return Ref{Packet: h} }

// OfType refers to a declared type.
func OfType(h *model.TypeHistory) Ref { return Ref{Type: h} }

// All lists a protocol's packets, and then its types.
func All(p *model.Protocol) []Ref {
	all := make([]Ref, 0, len(p.Packets)+len(p.Types))
	for _, h := range p.Packets {
		all = append(all, OfPacket(h))
	}
	for _, h := range p.Types {
		all = append(all, OfType(h))
	}
	return all
}

// IsZero reports whether it refers to nothing.
func (r Ref) IsZero() bool { return r == Ref{} }

// In returns its layout in a version, or nil.
func (r Ref) In(v *model.Version) *model.Def {
	switch {
	case v == nil:
		return nil
	case r.Type != nil:
		return r.Type.In[v.Index]
	case r.Packet.In[v.Index] != nil:
		return r.Packet.In[v.Index].Def
	}
	return nil
}

// Notes lists its notes, oldest first.
func (r Ref) Notes() []model.Note {
	if r.Type != nil {
		return r.Type.Notes
	}
	return r.Packet.Notes
}

// Newest returns the newest version that has it, or nil.
func (r Ref) Newest(p *model.Protocol) *model.Version {
	for _, v := range slices.Backward(p.Versions) {
		if r.In(v) != nil {
			return v
		}
	}
	return nil
}

// Layouts yields a layout for each run of versions that share one, oldest first.
func (r Ref) Layouts(p *model.Protocol) iter.Seq[*model.Def] {
	return func(yield func(*model.Def) bool) {
		var last *model.Def
		for _, v := range p.Versions {
			if def := r.In(v); def != nil && def != last {
				last = def
				if !yield(def) {
					return
				}
			}
		}
	}
}
