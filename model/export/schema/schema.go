// Package schema is a compact binary form of a protocol, so that the
// WebAssembly codec can take layouts as data.
//
// It keeps what reading, writing and naming a packet needs, in every version.
// Descriptions, notes, source positions and the list of types stay behind. A
// schema is read by the release that wrote it, and is no stored format.
package schema

import (
	"bytes"
	"errors"
	"slices"

	"mcpdoc/model"
)

// magic ends in a number that changes with the format.
const magic = "mcpdoc schema 1\n"

// The errors of [Read].
var (
	ErrForeign = errors.New("this is not a schema of this release of mcpdoc")
	ErrDamaged = errors.New("the schema is damaged")
)

// Write returns the schema of a protocol.
func Write(p *model.Protocol) []byte {
	s := &stream{data: []byte(magic), protocol: p}
	s.wholeProtocol()
	return s.data
}

// Read returns the protocol of a schema.
func Read(data []byte) (*model.Protocol, error) {
	data, found := bytes.CutPrefix(data, []byte(magic))
	if !found {
		return nil, ErrForeign
	}
	p := &model.Protocol{}
	s := &stream{reading: true, data: data, protocol: p}
	s.wholeProtocol()
	if s.damaged || len(s.data) > 0 {
		return nil, ErrDamaged
	}
	index(p)
	return p, nil
}

// index restores what follows from the order of things.
func index(p *model.Protocol) {
	for i, state := range p.States {
		state.Index = i
	}
	for i, v := range p.Versions {
		v.Index = i
		for _, h := range p.Packets {
			if packet := h.In[i]; packet != nil {
				packet.History, packet.Version, packet.State, packet.To = h, v, h.State, h.To
				v.Packets = append(v.Packets, packet)
			}
		}
		slices.SortFunc(v.Packets, model.ByID)
	}
}
