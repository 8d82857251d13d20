package proof

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
)

// Agree fails the test wherever a protocol and a peer disagree and the pages
// that match a pattern do not say so, and wherever they say so for nothing.
func Agree(t *testing.T, protocol *model.Protocol, peer *Peer, pages string) {
	t.Helper()
	c, s := newCourt(t, peer), Selected(t, protocol)
	differences := listedDifferences(t, protocol, pages)
	found, needed := c.hear(s, differences)
	if s.hasAllPackets() {
		found.addStale(s, differences, needed)
	}
	known := slices.DeleteFunc(slices.Clone(protocol.Versions), func(v *model.Version) bool { return peer.packetsOf(v) == nil })
	for _, place := range slices.Sorted(maps.Keys(found)) {
		t.Errorf("`%s` in %s: %s", place, spellVersions(found[place].versions, known), found[place].text)
	}
	t.Logf("%d samples in %d trials", c.samples, len(c.verdicts))
}

// findings gathers what is wrong at each place, over all versions.
type findings map[string]*finding

type finding struct {
	text     string // as it was in the first version
	versions []*model.Version
}

func (f findings) add(v *model.Version, place, text string) {
	if f[place] == nil {
		f[place] = &finding{text: text}
	}
	if !slices.Contains(f[place].versions, v) {
		f[place].versions = append(f[place].versions, v)
	}
}

// hear finds the disagreements that are not listed, and the listed places that each version needs.
func (c *court) hear(s Selection, differences []difference) (found findings, needed map[*model.Version]placeSet) {
	found, needed = findings{}, map[*model.Version]placeSet{}
	for _, v := range s.versions {
		if c.peer.packetsOf(v) == nil {
			continue
		}
		h := hearing{court: c, version: v, found: found, listed: placeSet{}, needed: placeSet{}, agreed: placeSet{}, due: map[string]string{}}
		for _, d := range differences {
			for _, place := range d.places {
				if slices.Contains(d.versions, v) {
					h.listed[place] = true
				}
			}
		}
		h.packets(s)
		needed[v] = h.needed
	}
	return found, needed
}

// addStale wants each place of a row to be needed in one of its versions, and
// each version to need one of its places.
func (f findings) addStale(s Selection, differences []difference, needed map[*model.Version]placeSet) {
	for _, d := range differences {
		heard := slices.DeleteFunc(slices.Clone(d.versions), func(v *model.Version) bool { return needed[v] == nil })
		// A version that was left out may be the one that needs a place.
		leftOut := slices.ContainsFunc(d.versions, func(v *model.Version) bool { return !slices.Contains(s.versions, v) })
		for _, place := range d.places {
			everNeeded := leftOut || slices.ContainsFunc(heard, func(v *model.Version) bool { return needed[v][place] })
			for _, v := range heard {
				if !everNeeded || lastListed(d.places, needed[v]) == "" {
					f.add(v, place, "is listed at "+d.origin+", but excuses nothing")
				}
			}
		}
	}
}

// A hearing compares one version.
type hearing struct {
	*court
	version                *model.Version
	found                  findings
	listed, needed, agreed placeSet
	due                    map[string]string // places that a packet left uncompared, and why
}

func (h hearing) packets(s Selection) {
	theirs := h.peer.packetsOf(h.version)
	paired := map[int]bool{}
	for _, packet := range h.version.Packets {
		if !slices.ContainsFunc(theirs, func(p peerPacket) bool { return p.State == packet.State.Name }) {
			continue
		}
		index := counterpart(packet, theirs)
		paired[index] = true
		switch {
		case !s.Has(packet):
		case packet.To == model.Serverbound && packet.Twin() != nil:
			// It has one layout, which is tried in the other direction.
		case index < 0:
			h.differ(packet.History.Path()+":id", "they have no packet by any of its aliases")
		default:
			if id := theirs[index].ID; id != packet.ID {
				h.differ(packet.History.Path()+":id", "their ID is "+model.Hex(int64(id)))
			}
			h.packet(packet, index)
		}
	}
	for index, p := range theirs {
		if !paired[index] && s.packets.MatchString(p.path()) {
			h.differ(p.path()+":id", "we have no packet with this alias")
		}
	}
	for place, hint := range h.due {
		if !h.agreed[place] {
			h.differ(place, "was never compared"+hint)
		}
	}
}

func (h hearing) differ(place, text string) {
	if h.listed[place] {
		h.needed[place] = true
	} else {
		h.found.add(h.version, place, text)
	}
}

// seeds is how often a packet is tried while a listed difference fails to show, or hides a place.
const seeds = 8

// packet tries a packet clear of all listed places. It then tries it through each
// of them, to see that it is needed and to compare what stands beside it.
func (h hearing) packet(packet *model.Packet, index int) {
	reach, listed := placesOf(packet, nil), placeSet{}
	for place := range h.listed {
		if root, _, _ := strings.Cut(strings.Replace(place, ":", ".", 1), "."); reach[root] {
			listed[place] = true
		}
	}
	places := slices.Sorted(maps.Keys(placesOf(packet, listed)))
	first := h.try(trial{packet: packet, index: index, listed: listed})
	h.accept(first)
	incomplete := func() bool {
		return len(first.problems) == 0 && slices.ContainsFunc(places, func(p string) bool { return !h.agreed[p] && !listed[p] })
	}
	for _, place := range places {
		for _, through := range []string{place, place + negative} {
			for seed := uint64(0); seed < seeds && listed[through] && (!h.needed[through] || seed == 0 && incomplete()); seed++ {
				h.accept(h.try(trial{packet: packet, index: index, listed: listed, through: through, seed: seed}))
			}
		}
		if listed[place] {
			h.due[place] = ""
		}
	}
	for seed := uint64(1); seed < seeds && incomplete(); seed++ {
		h.accept(h.try(trial{packet: packet, index: index, listed: listed, seed: seed}))
	}
	if incomplete() {
		hint := " in " + packet.History.Path()
		if first.excused != "" {
			hint += ", perhaps as it follows a listed difference: " + first.excused
		}
		for _, place := range places {
			h.due[place] = hint
		}
	}
}

func (h hearing) accept(v *verdict) {
	maps.Copy(h.agreed, v.agreed)
	maps.Copy(h.needed, v.needed)
	for place, text := range v.problems {
		h.found.add(h.version, place, text)
	}
}

// counterpart finds a packet among the peer's by its aliases, or returns -1.
func counterpart(packet *model.Packet, theirs []peerPacket) int {
	index := -1
	for i, p := range theirs {
		if p.State == packet.State.Name && (p.To == "" || p.To == packet.To.String()) && slices.Contains(packet.Aliases, p.Name) {
			if index < 0 || p.ID == packet.ID {
				index = i
			}
		}
	}
	return index
}

// spellVersions writes versions as parseVersions reads them. A run may pass
// over versions that are not known.
func spellVersions(versions, known []*model.Version) string {
	adjacent := func(v, next *model.Version) bool { return slices.Index(known, next) == slices.Index(known, v)+1 }
	var runs []string
	for first, last := range model.RunsFunc(versions, adjacent) {
		run := first.Key()
		if last != first {
			run += " to " + last.Key()
		}
		runs = append(runs, run)
	}
	return strings.Join(runs, ", ")
}
