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
const magic = "mcpdoc schema 2\n"

// The errors of [Read].
var (
	ErrForeign = errors.New("this is not a schema of this release of mcpdoc")
	ErrDamaged = errors.New("the schema is damaged")
)

// Write returns the schema of a protocol.
func Write(p *model.Protocol) []byte {
	s := writer(p)
	s.wholeProtocol()
	s.marker(p.Legends != nil)
	return s.data
}

// Read returns the protocol of a schema, which fetches the meanings of its numbers
// when they are first used.
func Read(data []byte, fetch Fetch) (*model.Protocol, error) {
	p := &model.Protocol{}
	s, err := reader(data, p)
	if err != nil {
		return nil, err
	}
	s.wholeProtocol()
	hasLegends := s.marker(false)
	if err := s.finish(); err != nil {
		return nil, err
	}
	index(p)
	connect(p, hasLegends, fetch)
	return p, nil
}

func writer(p *model.Protocol) *stream { return &stream{data: []byte(magic), protocol: p} }

func reader(data []byte, p *model.Protocol) (*stream, error) {
	data, found := bytes.CutPrefix(data, []byte(magic))
	if !found {
		return nil, ErrForeign
	}
	return &stream{reading: true, data: data, protocol: p}, nil
}

// finish reports whether all the data was read, and was sound.
func (s *stream) finish() error {
	if s.damaged || len(s.data) > 0 {
		return ErrDamaged
	}
	return nil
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
