// Package subject lets a page treat a packet and a declared type alike. The model
// keeps the two apart, yet both have a layout in each version, a history, notes and
// an address, and most of the site needs no more than that. A registry has no layout,
// but is linked to in the same way.
package subject

import (
	"iter"
	"slices"

	"mcpdoc/model"
)

// Ref is a packet, a declared type or a registry, in no version yet. One of its
// fields is set, or none for a page that is about no such thing.
type Ref struct {
	Packet   *model.PacketHistory
	Type     *model.TypeHistory
	Registry *model.Registry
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

// Has reports whether it exists in a version, which may be nil.
func (r Ref) Has(v *model.Version) bool {
	if r.Registry != nil {
		return v != nil && r.Registry.In[v.Index] != nil
	}
	return r.In(v) != nil
}

// In returns the layout of a packet or a type in a version, or nil.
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

// Notes lists the notes of a packet or a type, oldest first.
func (r Ref) Notes() []model.Note {
	if r.Type != nil {
		return r.Type.Notes
	}
	return r.Packet.Notes
}

// Newest returns the newest version that has it, or nil.
func (r Ref) Newest(p *model.Protocol) *model.Version {
	for _, v := range slices.Backward(p.Versions) {
		if r.Has(v) {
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
