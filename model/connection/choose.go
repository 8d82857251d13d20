package connection

import (
	"slices"

	"mcpdoc/model"
)

// Verdict is the reading to believe.
type Verdict struct {
	Reading
	// Tied lists the readings that fit about as well as each other, if there
	// are several. Reading is then only the first of them.
	Tied []Reading
	// Rival is the best other reading that the reader should hear of, or nil:
	// one that fits where Reading does not, or one that is damaged but credible.
	Rival *Reading
}

// Choose picks from the readings that [Recogniser.Readings] gives.
//
// It starts from what the reader said: a packet that fits in the given wrapping
// or, failing that, the most credible damaged one. Any other reading needs a
// decisive lead to take its place.
func Choose(ranked []Reading) Verdict {
	chosen := slices.IndexFunc(ranked, func(r Reading) bool { return r.asGiven && r.Fits() })
	if chosen < 0 {
		chosen = max(0, slices.IndexFunc(ranked, func(r Reading) bool { return r.asGiven }))
	}
	if ranked[0].displaces(ranked[chosen]) {
		chosen = 0
	}
	if intact := slices.IndexFunc(ranked, ranked[chosen].yieldsToSecondary); intact >= 0 {
		chosen = intact
	}

	v := Verdict{Reading: ranked[chosen]}
	for i, other := range ranked {
		switch {
		case i == chosen || other.Packet == nil:
		case v.tiesWith(other):
			v.Tied = append(v.Tied, other)
		case v.Rival == nil && v.isRivalledBy(other):
			v.Rival = &ranked[i]
		}
	}
	if len(v.Tied) > 0 {
		v.Tied = slices.Insert(v.Tied, 0, v.Reading)
	}
	return v
}

func (r Reading) displaces(other Reading) bool {
	switch lead := r.score() - other.score(); {
	case !r.Fits() && !other.Fits(): // of two faults, the likelier is the one to report
		return lead > 0
	case r.Fits() && r.Doubt != "": // nonsense is not to pass on the strength of a guess
		return lead >= 2*decisive
	case r.PacketErr != nil && !r.nearMiss: // its values may be as wrong as the one that failed
		return lead-max(0, r.evidence) >= decisive
	default:
		return lead >= decisive
	}
}

// yieldsToSecondary reports whether a damaged reading gives way to an intact one in a
// secondary protocol, which then competes as if it had been asked for. A packet that
// is only cut short does not, as its start may well pass for something else.
func (r Reading) yieldsToSecondary(other Reading) bool {
	if r.Fits() || r.nearMiss || !other.Fits() || !other.Unlikely || !other.Protocol.Secondary || other.Protocol == r.Protocol {
		return false
	}
	other.evidence -= unlikelyPlace
	return other.displaces(r)
}

// tiesWith leaves familiarity aside. That may cast doubt on a packet, but a
// stream may well have both of two that look alike.
func (r Reading) tiesWith(other Reading) bool {
	return r.Fits() && other.Fits() && (other.asGiven || !r.asGiven) && other.evidence > r.evidence-decisive
}

func (r Reading) isRivalledBy(other Reading) bool {
	credibleDamage := r.Fits() && other.score() > r.score()-2*decisive && !r.explainsFarMore(other)
	return other.Doubt == "" && (other.Fits() || credibleDamage)
}

// manyUnread is more bytes than a stray value or two after a packet would be.
const manyUnread = 16

// explainsFarMore reports whether a reading accounts for every byte, where a damaged
// one gives up near the start. Evidence alone does not show that, as a long packet may
// be all zeros and plain numbers, and some short packet fits the start of nearly any.
func (r Reading) explainsFarMore(damaged Reading) bool {
	return r.needsAll && r.Doubt == "" && damaged.isFarOff() && len(damaged.Content.Packet)-damaged.reached >= manyUnread
}

// isFarOff reports whether most of a packet stays unread, though it is not just cut short.
func (r Reading) isFarOff() bool {
	return r.PacketErr != nil && !r.nearMiss && r.reached < len(r.Content.Packet)/2
}

// Elsewhere picks, from the readings of a wider query, the few worth naming for
// bytes that failed to be a packet, which may be nil. If that packet fits in other
// versions, those are all.
func Elsewhere(failed *model.Packet, ranked []Reading) []Reading {
	const most = 3
	var same, others []Reading
	for _, r := range ranked {
		switch {
		case !r.Fits() || r.Doubt != "":
		case failed != nil && r.Packet.Key == failed.Key && r.State.Name == failed.State.Name && r.To == failed.To:
			same = append(same, r)
		case r.evidence >= exactEnd && (len(others) == 0 || r.evidence > others[0].evidence-decisive):
			others = append(others, r)
		}
	}
	if len(same) > 0 {
		others = same
	}
	return others[:min(len(others), most)]
}

// Shortlist returns the readings for a reader to pick from: all that fit, and a
// few damaged ones if those are likelier. It is sure if the first rules out the rest.
func Shortlist(ranked []Reading) (list []Reading, sure bool) {
	const mostDamaged = 8
	fitted := false
	for _, r := range ranked {
		fitted = fitted || r.Fits()
		if r.Fits() || r.Packet != nil && !fitted && len(list) < mostDamaged {
			list = append(list, r)
		}
	}
	return list, len(list) == 1 || len(list) > 1 && list[0].score()-list[1].score() >= decisive
}
