// Package schema is a compact binary form of a protocol, so that the
// WebAssembly codec can take layouts as data.
//
// It keeps what reading, writing and naming a packet needs, in every version and,
// for a mod, on every game. Descriptions, notes, source positions and the list of
// types stay behind. A schema is read by the release that wrote it, and is no
// stored format.
//
// A packet's page needs one version out of dozens, and its reader is waiting. So
// [Open] reads only the outline of a protocol, in which no version has packets yet,
// and [Schema.Unpack] reads those of the versions that turn out to be needed.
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
	// Protocol has no packets in a version until that is unpacked. Nor have its variants.
	Protocol *model.Protocol

	// packed has what is still to be read of each version that is not unpacked.
	packed map[*model.Version][]part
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
	sc.packed = s.postponed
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

// Unpack gives versions their packets, unless they have them already.
func (sc *Schema) Unpack(versions ...*model.Version) error {
	for _, v := range versions {
		for _, read := range sc.packed[v] {
			if err := read(); err != nil {
				return err
			}
		}
		delete(sc.packed, v)
	}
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

// readWith reads a part along with a version: now if that is unpacked, and else when it is.
func (sc *Schema) readWith(v *model.Version, read part) error {
	if sc.packed[v] == nil {
		return read()
	}
	sc.packed[v] = append(sc.packed[v], read)
	return nil
}
