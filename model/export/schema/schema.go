// Package schema is a compact binary form of a protocol, so that the
// WebAssembly codec can take layouts as data.
//
// It keeps what reading, writing and naming a packet needs, in every version and,
// for a mod, on every game. Descriptions, notes, source positions and the list of
// types stay behind. A schema is read by the release that wrote it, and is no
// stored format.
//
// A packet's page needs one layout out of thousands, and its reader is waiting. So
// [Open] reads only the outline of a protocol, in which no version has packets yet.
// [Schema.UnpackPacket] and [Schema.Unpack] read those that turn out to be needed.
//
//	site.go                 fetching the schemas of a site
//	outline.go              a protocol, its versions and its games
//	layout.go, reading.go   packets and types
//	meaning.go              registries and legends
//	stream.go, records.go   the bytes
package schema

import (
	"errors"
	"slices"

	"mcpdoc/model"
)

// The errors of reading.
var (
	ErrForeign = errors.New("this is not a schema of this release of mcpdoc")
	ErrDamaged = errors.New("the schema is damaged")
)

// Write returns the schema of a protocol, with its variants.
func Write(p *model.Protocol) []byte {
	return writeFile(func(s *stream) { s.protocol(&p) })
}

// Schema is a protocol that is read as it is needed. It is not safe for concurrent use.
type Schema struct {
	// Protocol and its variants have only the packets that were unpacked.
	Protocol *model.Protocol

	packed map[*model.Version][]part   // the records of each version that was never needed
	listed map[*model.Version][]listed // the packets of the others that are still to be unpacked
}

// Open reads the outline of a schema. Its protocol fetches the meanings of its
// numbers when they are first used.
func Open(data []byte, fetch Fetch) (*Schema, error) {
	sc := &Schema{}
	s, err := readFile(data, func(s *stream) {
		s.protocol(&sc.Protocol)
		s.require(sc.Protocol != nil && isFamily(sc.Protocol, s.outlines))
	})
	if err != nil {
		return nil, err
	}
	sc.packed, sc.listed = s.postponed, s.listed
	for _, o := range s.outlines {
		folder := ""
		if o.protocol != sc.Protocol {
			folder = "../" + o.protocol.Name + "/"
		}
		sc.connect(o, func(path string) ([]byte, error) { return fetch(folder + path) })
	}
	return sc, nil
}

// Family lists the protocol, and then its variants.
func (sc *Schema) Family() []*model.Protocol {
	return slices.Concat([]*model.Protocol{sc.Protocol}, sc.Protocol.Variants)
}

// UnpackPacket returns a packet in a version, or nil if that lacks it.
func (sc *Schema) UnpackPacket(h *model.PacketHistory, v *model.Version) (*model.Packet, error) {
	err := sc.unpack(v, func(other *model.PacketHistory) bool { return other == h })
	return h.In[v.Index], err
}

// Unpack gives versions all their packets.
func (sc *Schema) Unpack(versions ...*model.Version) error {
	for _, v := range versions {
		if err := sc.unpack(v, func(*model.PacketHistory) bool { return true }); err != nil {
			return err
		}
	}
	return nil
}

func (sc *Schema) unpack(v *model.Version, wanted func(*model.PacketHistory) bool) error {
	for _, read := range sc.packed[v] {
		if err := read(); err != nil {
			return err
		}
	}
	delete(sc.packed, v)

	var left []listed
	for _, l := range sc.listed[v] {
		if !wanted(l.history) {
			left = append(left, l)
		} else if err := l.fileUnder(v); err != nil {
			return err
		}
	}
	if len(left) < len(sc.listed[v]) {
		slices.SortFunc(v.Packets, model.ByID)
	}
	sc.listed[v] = left
	return nil
}

// UnpackAll unpacks every version of the protocol and of its variants.
func (sc *Schema) UnpackAll() error {
	for _, p := range sc.Family() {
		if err := sc.Unpack(p.Versions...); err != nil {
			return err
		}
	}
	return nil
}

// readWith reads a part along with a version: now if that was needed before, and else when it is.
func (sc *Schema) readWith(v *model.Version, read part) error {
	if sc.packed[v] == nil {
		return read()
	}
	sc.packed[v] = append(sc.packed[v], read)
	return nil
}
