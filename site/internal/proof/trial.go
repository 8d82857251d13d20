package proof

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	generate "mcpdoc/model/codec/sample"
)

const (
	// One sample covers a flat packet, but some disagreements show only at some values.
	fewestSamples = 24
	// Pruning can put a branch out of reach, so the search for it is given up after
	// this many samples with nothing new. A place that was missed fails the test.
	patience = 100
)

// A verdict is what came of having the peer read samples of one layout.
type verdict struct {
	problems map[string]string // the first unlisted mismatch at each place
	agreed   placeSet          // where both sides were still in step
	needed   placeSet          // listed places that excused something
	excused  string            // the last derailment that was put down to a listed place
}

// court tries our packets against the peer's, each pair of layouts once.
type court struct {
	t        *testing.T
	peer     *Peer
	codec    *codec.Codec
	verdicts map[string]*verdict
	samples  int
}

func newCourt(t *testing.T, peer *Peer) *court {
	return &court{t: t, peer: peer, codec: codec.New(deflate.Standard{}), verdicts: map[string]*verdict{}}
}

// A trial has the peer read values that reach every branch of a packet, clear of
// the listed places. One that is through a listed place makes for that instead.
type trial struct {
	packet  *model.Packet
	index   int // of the peer's packet
	listed  placeSet
	through string
	seed    uint64
}

func (c *court) try(tr trial) *verdict {
	packet := tr.packet
	key := fmt.Sprint(packet.History.Path(), packet.Fingerprint, c.peer.packetsOf(packet.Version)[tr.index].Layout, tr.listed, tr.through, tr.seed)
	if v := c.verdicts[key]; v != nil {
		return v
	}
	samples := c.generate(tr)
	bodies := make([][]byte, len(samples))
	for i, s := range samples {
		bodies[i] = s.body
	}
	v := &verdict{problems: map[string]string{}, agreed: placeSet{}, needed: placeSet{}}
	tables := &nameTables{c.peer.tables, map[tablePair]bool{}}
	for i, r := range c.peer.read(c.t, packet.Version, tr.index, bodies) {
		v.weigh(samples[i], compare(samples[i], r, tables), tr.listed)
	}
	// Whatever goes wrong here, however much later, is an echo of the listed difference.
	if tr.through != "" && len(v.problems) > 0 {
		v.needed[tr.through] = true
		clear(v.problems)
	}
	c.verdicts[key], c.samples = v, c.samples+len(samples)
	return v
}

func (c *court) generate(tr trial) (samples []*sample) {
	packet := tr.packet
	original := c.codec.NewMessage()
	add := func(m *codec.Message, err error) {
		if err == nil {
			err = original.Decode(codec.ScopeOf(packet), m.Bytes())
		}
		if err != nil {
			c.t.Fatalf("generating %s in %s: %v", packet.History.Path(), packet.Version.Key(), err)
		}
		samples = append(samples, newSample(original))
	}
	random, pruned := generate.NewRandom(c.codec, tr.seed), prune(packet, tr.listed.without(tr.through), strings.TrimSuffix(tr.through, negative))
	reached, idle := placeSet{}, 0
	for m, err := range random.Cover(pruned) {
		add(m, err)
		for _, visit := range samples[len(samples)-1].visits {
			if !reached[visit.place()] {
				reached[visit.place()], idle = true, 0
			}
		}
		idle++
		if idle > patience {
			break
		}
	}
	for len(samples) < fewestSamples {
		add(random.Next(pruned))
	}
	return samples
}

func (v *verdict) weigh(s *sample, c *comparison, listed placeSet) {
	inStep, trustedTo, derailed := s.visits, math.MaxInt, c.derailed
	if cause := v.excuse(s, derailed, listed); cause >= 0 {
		inStep, trustedTo, derailed = s.visits[:cause], s.visits[cause].at, nil
	}
	for _, m := range c.mismatches {
		if place := lastListed(m.places, listed); place != "" {
			v.needed[place] = true
		} else if m.at < trustedTo {
			v.report(s, m)
			if m.risky {
				return
			}
		}
	}
	if derailed != nil {
		v.report(s, *derailed)
		return
	}
	for _, visit := range inStep {
		v.agreed[visit.place()] = true
	}
}

// excuse returns the index of the visit to blame for a derailment, or -1. Readers
// may stay in step by chance for a while, so any listed place before it will do.
// But then nothing after that place counts as compared.
func (v *verdict) excuse(s *sample, derailed *mismatch, listed placeSet) int {
	if derailed == nil {
		return -1
	}
	cause := -1
	for i, visit := range s.visits {
		if listed[visit.place()] && visit.at <= derailed.at {
			cause, v.excused = i, derailed.text
		}
	}
	for _, visit := range s.visits {
		if cause >= 0 && listed[visit.place()] {
			v.needed[visit.place()] = true
		}
	}
	return cause
}

func (v *verdict) report(s *sample, m mismatch) {
	place := m.places[len(m.places)-1]
	if v.problems[place] == "" {
		v.problems[place] = fmt.Sprintf("%s\nthrough %s\nin the body %.60x", m.text, strings.Join(fieldsAmong(m.places), " > "), s.body)
	}
}

func lastListed(places []string, listed placeSet) string {
	for _, place := range slices.Backward(places) {
		if listed[place] {
			return place
		}
	}
	return ""
}

func fieldsAmong(places []string) []string {
	return slices.DeleteFunc(slices.Clone(places), func(place string) bool { return !strings.Contains(place, ".") })
}

func (s placeSet) without(place string) placeSet {
	rest := maps.Clone(s)
	delete(rest, place)
	return rest
}
