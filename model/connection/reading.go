package connection

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Place is a state and a direction in which a packet may be.
type Place struct {
	Protocol *model.Protocol
	Versions []*model.Version // newest first, and never empty
	State    *model.State
	To       model.Direction
	// Unlikely is set for a place that the reader has not asked for.
	Unlikely bool
}

// Places lists the states and directions that have packets in some versions,
// which are given oldest first. A channel has a place for each of its names.
func Places(p *model.Protocol, versions ...*model.Version) (places []Place) {
	for _, state := range p.States {
		for _, to := range []model.Direction{model.Clientbound, model.Serverbound} {
			place := Place{Protocol: p, State: state, To: to}
			for _, version := range slices.Backward(versions) {
				packets := version.PacketsOf(state, to)
				if len(packets) == 0 {
					continue
				}
				if len(place.Versions) > 0 && !place.hasRouteOf(packets[0]) {
					places, place.Versions = append(places, place), nil
				}
				place.Versions = append(place.Versions, version)
			}
			if len(place.Versions) > 0 {
				places = append(places, place)
			}
		}
	}
	return places
}

func (p Place) hasRouteOf(packet *model.Packet) bool {
	channel, during := routeOf(p.Scope())
	return channel == packet.Channel && slices.Equal(during, packet.During)
}

// IsCalled reports whether a name is that of the place's state or of its channel.
func (p Place) IsCalled(name string) bool {
	channel, _ := routeOf(p.Scope())
	return strings.EqualFold(name, p.State.Name) || strings.EqualFold(name, channel)
}

// Scope returns the place in its newest version.
func (p Place) Scope() codec.Scope {
	return codec.Scope{Version: p.Versions[0], State: p.State, To: p.To}
}

// VersionNames spells the versions in runs: "1.9–1.12.2 (107–340), 1.14 (477)".
func (p Place) VersionNames() string {
	var runs []string
	oldestFirst := slices.Clone(p.Versions)
	slices.Reverse(oldestFirst)
	for first, last := range model.Runs(oldestFirst) {
		runs = append(runs, runName(first, last))
	}
	return strings.Join(runs, ", ")
}

func runName(first, last *model.Version) string {
	unnamed := len(first.Names) == 0 || len(last.Names) == 0
	switch {
	case first == last && unnamed:
		return "version " + strconv.Itoa(first.Number)
	case first == last:
		return fmt.Sprintf("%s (%d)", first.Label(), first.Number)
	case unnamed:
		return fmt.Sprintf("versions %d–%d", first.Number, last.Number)
	}
	return fmt.Sprintf("%s–%s (%d–%d)", first.Names[0], last.Names[len(last.Names)-1], first.Number, last.Number)
}

// Reading is a packet that some bytes are, or fail to be.
type Reading struct {
	// Place has the versions in which the bytes read the same.
	Place
	// Packet is that of the newest of them, or nil if none has the ID.
	Packet   *model.Packet
	Wrapping Wrapping
	Content  Content
	// FrameErr and PacketErr say what is damaged. The offset of each counts from
	// the start of that.
	FrameErr, PacketErr error
	// Doubt names a value that decodes but makes no sense, if there is one.
	Doubt string
	// Fields is the JSON of a small packet that fits.
	Fields string

	asGiven  bool // it needs no other wrapping or place than the reader gave
	evidence int  // what the bytes say for it, less what it has to assume
	bonus    int  // for being like what the reader has had so far
	nearMiss bool // the packet only lacks its end, or has a byte or two after it
	needsAll bool // the packet fits, and not by a last field that takes whatever is left
	reached  int  // the offset of PacketErr
}

// Fits reports whether the bytes are a whole packet in this reading.
func (r Reading) Fits() bool { return r.FrameErr == nil && r.PacketErr == nil }

// Is reports whether the reading is of a packet, in any of its versions, and in a wrapping.
func (r Reading) Is(p *model.Packet, w Wrapping) bool {
	w.MessageID = r.Wrapping.MessageID // that is in the bytes
	if p == nil || r.Packet == nil || r.Wrapping != w || !slices.Contains(r.Versions, p.Version) {
		return false
	}
	same := p.Version.Packet(r.State, r.To, r.Packet.ID)
	return same == p || same == p.Twin()
}

// Err returns the outermost fault.
func (r Reading) Err() error {
	if r.FrameErr != nil {
		return r.FrameErr
	}
	return r.PacketErr
}

func (r Reading) score() int { return r.evidence + r.bonus }

// Familiar is the packets that the reader has had so far in a stream.
// The zero value has none.
type Familiar struct {
	met map[meeting]bool
}

// meeting has a packet, or else only its scope.
type meeting struct {
	scope  codec.Scope
	packet *model.Packet
	framed bool
}

// Add makes a packet familiar, in a frame or not, and with it its state and direction.
func (f *Familiar) Add(p *model.Packet, framed bool) {
	if f.met == nil {
		f.met = map[meeting]bool{}
	}
	f.met[meeting{codec.ScopeOf(p), p, framed}] = true
	f.met[meeting{codec.ScopeOf(p), nil, framed}] = true
}

// bonus is for a reading that is like what the reader expects.
func (q Query) bonus(r Reading) (bonus int) {
	switch scope := codec.ScopeOf(r.Packet); {
	case r.Wrapping.BodyOf != nil: // the ID is no coincidence, but was put there
	case r.Packet == q.Home:
		bonus = homePacket
	case q.Familiar.met[meeting{scope, r.Packet, r.Wrapping.Framed}]:
		bonus = familiarPacket
	case q.Familiar.met[meeting{scope, nil, r.Wrapping.Framed}]:
		bonus = familiarPlace
	}
	// Bytes are mostly damaged by a cut. Other faults more often mean a wrong reading.
	if r.Doubt != "" || r.PacketErr != nil && !r.nearMiss {
		return bonus / 2
	}
	return bonus
}
