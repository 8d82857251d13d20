// Package codec turns the bytes of a packet into values and back, driven by the
// model:
//
//	bytes --Decode--> values --AppendJSON--> JSON
//	bytes <--Bytes--- values <--SetJSON----- JSON
//
// A [Message] holds the values of one packet, each with the span of its bytes.
package codec

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
)

// The limits, which the game's own do not exceed.
const (
	// MaxSize is the most bytes in a packet, and the most that its gzipped
	// parts may inflate to in all.
	MaxSize = model.MaxPacketSize
	// MaxDepth is how deep values may nest, NBT included.
	MaxDepth = 1024
	// MaxValues is the most values in a packet.
	MaxValues = 1 << 24
)

// valueBudget bounds memory by the size of the input, even where values take
// no bytes.
func valueBudget(size int) int { return min(model.FreeValues+32*size, MaxValues) }

// Codec compiles each layout when it is first needed, and keeps the result. It
// is safe for concurrent use. It keeps the models that it has seen alive, so it
// should live no longer than they do.
type Codec struct {
	compressor Compressor

	mu      sync.RWMutex
	layouts map[layoutKey]*layout
	enums   map[*model.Def]*enum
	aliased map[*model.Def]*op
	insides map[*model.Reading]*inside
	found   map[scopedName]*model.Packet
}

type scopedName struct {
	Scope
	name string
}

// New returns a codec. Without a compressor, it refuses compressed data.
func New(compressor Compressor) *Codec {
	if compressor == nil {
		compressor = noCompressor{}
	}
	return &Codec{
		compressor: compressor,
		layouts:    map[layoutKey]*layout{},
		enums:      map[*model.Def]*enum{},
		aliased:    map[*model.Def]*op{},
		insides:    map[*model.Reading]*inside{},
		found:      map[scopedName]*model.Packet{},
	}
}

// fieldsOf returns the op for the body of a packet.
func (c *Codec) fieldsOf(p *model.Packet) *op {
	c.mu.RLock()
	l := c.layouts[layoutKey{def: p.Def}]
	c.mu.RUnlock()
	if l == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		l = c.layoutOf(layoutKey{def: p.Def})
	}
	return &l.asFields
}

// find remembers what [Scope.Find] says, as a stream repeats a few names.
func (c *Codec) find(s Scope, name string) *model.Packet {
	const mostRemembered = 4096
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.found[scopedName{s, name}]
	if p == nil {
		p = s.Find(name)
		if p != nil && len(c.found) < mostRemembered {
			c.found[scopedName{s, strings.Clone(name)}] = p
		}
	}
	return p
}

// Scope is a set of packets that their IDs tell apart.
type Scope struct {
	Version *model.Version
	State   *model.State
	To      model.Direction
}

// ScopeOf returns the scope that a packet is in.
func ScopeOf(p *model.Packet) Scope { return Scope{p.Version, p.State, p.To} }

// String names the state and direction: "play/clientbound".
func (s Scope) String() string {
	if packets := s.Packets(); s.State.Single && len(packets) > 0 {
		return s.To.String() + " on " + packets[0].Channel
	}
	return strings.TrimPrefix(s.State.Name+"/"+s.To.String(), "/")
}

// Packets returns the packets of the scope, by ID.
func (s Scope) Packets() []*model.Packet { return s.Version.PacketsOf(s.State, s.To) }

// Find returns the packet that a name selects, or nil. It reads names as
// [model.Protocol.FindPackets] does.
func (s Scope) Find(name string) *model.Packet {
	packets := s.Packets()
	if i := slices.IndexFunc(packets, func(p *model.Packet) bool { return p.Name == name }); i >= 0 {
		return packets[i]
	}
	var among model.Protocol
	for _, p := range packets {
		h := &model.PacketHistory{Name: p.Key, State: p.State, To: p.To, In: []*model.Packet{p}}
		if p.History != nil {
			h.In = append(h.In, p.History.In...)
		}
		among.Packets = append(among.Packets, h)
	}
	if found := among.FindPackets(name, nil); len(found) == 1 {
		return found[0].In[0]
	}
	return nil
}

// AppendID appends the bytes that stand in front of a packet's body.
func AppendID(dst []byte, p *model.Packet) []byte { return AppendHeader(dst, p, 0) }

func (s Scope) lacksID(id int64) string {
	spelt := fmt.Sprint(id)
	if id >= 0 {
		spelt = model.Hex(id) + " (" + spelt + ")"
	}
	return s.lacks("with the ID " + spelt)
}

func (s Scope) lacks(packet string) string {
	return fmt.Sprintf("version %s has no %s packet %s", s.Version.Key(), s.String(), packet)
}
