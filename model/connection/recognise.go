package connection

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Query is what the reader knows of some bytes.
type Query struct {
	Places []Place
	// Given is the wrapping that the reader expects. Others are tried too, but
	// only those of the same layer if LayerChosen is set.
	Given       Wrapping
	LayerChosen bool
	// Home is the packet on the reader's page. The bytes may be its body alone.
	Home     *model.Packet
	Familiar Familiar
}

// Recogniser finds the readings of bytes. It is not safe for concurrent use.
type Recogniser struct {
	*Wrapper
	message *codec.Message
	longer  []byte // memory for a packet with bytes added
}

// NewRecogniser takes the arguments of [NewWrapper].
func NewRecogniser(c *codec.Codec, compressor codec.Compressor, carrier func() (*model.Protocol, error)) *Recogniser {
	return &Recogniser{Wrapper: NewWrapper(c, compressor, carrier), message: c.NewMessage()}
}

// Readings returns all that bytes could be, best first. Unless all places
// are unlikely, one at least is in the given wrapping. They refer to data.
func (r *Recogniser) Readings(data []byte, q Query) []Reading {
	const usual = 2 // a reading is large, and growing a list of them would be much of the work
	all, inPlace := make([]Reading, 0, usual), make([]Reading, 0, usual)
	for frame := range r.framesAndBatches(data, q) {
		var fallback Reading // for bytes in which no packet is found
		for _, place := range q.Places {
			inPlace = r.messages(inPlace[:0], frame, frame.narrow(place, q), q)
			for _, outer := range inPlace {
				if outer.asGiven && !fallback.asGiven || outer.Content.TooLarge && fallback.State == nil {
					fallback = outer
				}
				all = r.appendInVersions(all, outer, q)
			}
		}
		lacksGiven := fallback.asGiven && !slices.ContainsFunc(all, func(r Reading) bool { return r.asGiven })
		if lacksGiven || fallback.Content.TooLarge {
			all = append(all, r.withoutPacket(fallback))
		}
		// This spares most lines of a long stream all the guesses.
		if slices.ContainsFunc(all, func(r Reading) bool { return r.asGiven && r.Fits() && r.bonus == familiarPacket }) {
			break
		}
	}
	all = slices.DeleteFunc(all, Reading.isBaseless)
	slices.SortStableFunc(all, func(a, b Reading) int {
		return cmp.Or(b.score()-a.score(), b.reached-a.reached, b.Versions[0].Index-a.Versions[0].Index)
	})
	return withoutTwins(all)
}

// isBaseless reports whether a reading guesses a wrapping with nothing to show
// for it. Any bytes at all are a damaged body, and nearly any a damaged frame.
func (r Reading) isBaseless() bool {
	onlyTheID := r.Wrapping.BodyOf != nil || r.Wrapping.WideID
	return !r.asGiven && (onlyTheID && !r.Fits() || r.FrameErr != nil && r.score() < 0)
}

// appendInVersions adds a reading for each outcome that the bytes have in the
// versions of their place. It decodes them once for each layout.
func (r *Recogniser) appendInVersions(all []Reading, outer Reading, q Query) []Reading {
	ids := codec.IDsOf(outer.State)
	id, hasID := ids.Read(outer.Content.Packet)
	if !outer.Content.Found || !hasID {
		return all
	}
	first := len(all)
	var last Reading
	for _, version := range outer.Versions {
		p := version.Packet(outer.State, outer.To, id)
		if p == nil {
			continue
		}
		// A nested packet is that of the version, whatever the layout around it.
		if last.Packet == nil || last.Packet.Def != p.Def || p.Size.Nests {
			last = r.read(outer, p, q)
		}
		last.Packet = p
		last.bonus = q.bonus(last)
		same := slices.IndexFunc(all[first:], last.readsLike)
		if same < 0 {
			last.Versions = nil
			same, all = len(all)-first, append(all, last)
		}
		all[first+same].Versions = append(all[first+same].Versions, version)
	}
	return all
}

// withoutPacket completes a reading in which the bytes have no known ID.
func (r *Recogniser) withoutPacket(reading Reading) Reading {
	if reading.Content.Found {
		reading.PacketErr = r.message.Decode(reading.Scope(), reading.Content.Packet)
	}
	reading.evidence += unknownID
	return reading
}

// maxCompared is the largest packet whose readings are told apart by their
// values. Those of a larger one are told apart by their layouts.
const maxCompared = 4 << 10

func (r Reading) readsLike(other Reading) bool {
	switch {
	case r.Packet.History != other.Packet.History || (r.PacketErr == nil) != (other.PacketErr == nil):
		return false
	case r.PacketErr != nil:
		return r.faultInAnyVersion() == other.faultInAnyVersion()
	case r.Fields == "":
		return r.Packet.Def == other.Packet.Def
	}
	return r.Fields == other.Fields
}

// faultInAnyVersion leaves out the version, which the fault of a nested packet names.
func (r Reading) faultInAnyVersion() string {
	return strings.Replace(r.PacketErr.Error(), "version "+r.Packet.Version.Key(), "", 1)
}

// read decodes and weighs the bytes as one packet.
func (r *Recogniser) read(reading Reading, p *model.Packet, q Query) Reading {
	c, scope := reading.Content, codec.ScopeOf(p)
	reading.PacketErr = r.message.Decode(scope, c.Packet)
	var values scales
	header := r.message.Root().Child("id")
	values.weigh(header, "")
	if header.Int() != int64(p.ID) {
		values.evidence += filledHeader
	}
	values.weigh(r.message.Fields(), "")
	reading.evidence, reading.Doubt = reading.evidence+values.evidence, values.doubt

	if fault, failed := errors.AsType[*codec.Error](reading.PacketErr); failed {
		reading.reached, reading.nearMiss = fault.Offset, r.isNearMiss(fault, scope, c.Packet)
		if c.missing > 0 && c.missing <= maxCompared && r.decodeWith(c.missing, scope, c.Packet) == nil { // the frame and the packet lack the same bytes
			reading.evidence += exactFrame
		} else {
			reading.evidence += damaged
		}
		if reading.isFarOff() {
			reading.evidence += farOff
		}
		return reading
	}
	if len(c.Packet) <= maxCompared {
		reading.Fields = string(r.message.AppendFields(nil))
	}
	if c.missing == 0 && r.decodeWith(1, scope, c.Packet) != nil {
		reading.evidence += exactEnd
		reading.needsAll = true
	} else if len(c.Packet) > manyUnread {
		reading.needsAll = r.message.Decode(scope, c.Packet[:len(c.Packet)-1]) != nil
	}
	if len(c.Rest) > 0 && !reading.asGiven {
		reading.evidence += r.nextFrameEvidence(reading, q)
	}
	return reading
}

func (r *Recogniser) isNearMiss(fault *codec.Error, scope codec.Scope, packet []byte) bool {
	if fault.Path == "" {
		return len(packet)-fault.Offset <= 2
	}
	// If one more byte changes the error, the packet was only cut short.
	longer := r.decodeWith(1, scope, packet)
	return longer == nil || longer.Error() != fault.Error()
}

// decodeWith decodes a packet with some zeros after it.
func (r *Recogniser) decodeWith(zeros int, scope codec.Scope, packet []byte) error {
	r.longer = append(append(r.longer[:0], packet...), make([]byte, zeros)...)
	return r.message.Decode(scope, r.longer)
}

// nextFrameEvidence tests a guess that the bytes are a row of frames.
func (r *Recogniser) nextFrameEvidence(first Reading, q Query) int {
	size, _ := FrameSize(first.Content.Rest) // the rest is whole frames
	next := Choose(r.Readings(first.Content.Rest[:size], first.Next(q)))
	if next.Fits() && next.Doubt == "" {
		return exactFrame + exactEnd
	}
	return damaged
}

// Next narrows a query to the frames that follow that of a reading, which go
// the same way.
func (r Reading) Next(q Query) Query {
	next := Query{Given: r.Wrapping, LayerChosen: true}
	for _, place := range q.Places {
		if place.Protocol == r.Protocol && place.To == r.To {
			place.Unlikely = false
			next.Places = append(next.Places, place)
		}
	}
	return next
}

// withoutTwins keeps one direction of a packet that goes both ways.
func withoutTwins(all []Reading) []Reading {
	kept := all[:0]
	for _, reading := range all {
		if reading.Packet == nil || reading.Packet.Twin() == nil || !slices.ContainsFunc(kept, func(other Reading) bool {
			return other.Packet == reading.Packet.Twin() && other.Wrapping == reading.Wrapping
		}) {
			kept = append(kept, reading)
		}
	}
	return kept
}
