package javaproof

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	generate "mcpdoc/model/codec/sample"
)

// One sample covers a flat packet, but some disagreements show only at some values.
const fewestSamples = 24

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
	peer     *peer
	codec    *codec.Codec
	verdicts map[string]*verdict
	samples  int
}

func newCourt(t *testing.T) *court {
	t.Helper()
	return &court{t: t, peer: startPeer(t), codec: codec.New(deflate.Standard{}), verdicts: map[string]*verdict{}}
}

// try has the peer read, as its packet at an index, values that reach every
// branch of ours outside the avoided places.
func (c *court) try(packet *model.Packet, index int, listed, avoid placeSet) *verdict {
	number := packet.Version.Number
	key := fmt.Sprint(packet.History.Path(), packet.Fingerprint, c.peer.packets[number][index].Layout, listed, avoid)
	if v := c.verdicts[key]; v != nil {
		return v
	}
	var samples []*sample
	var bodies [][]byte
	original := c.codec.NewMessage()
	add := func(m *codec.Message, err error) {
		if err == nil {
			err = original.Decode(codec.ScopeOf(packet), m.Bytes())
		}
		if err != nil {
			c.t.Fatalf("generating %s in %d: %v", packet.History.Path(), number, err)
		}
		s := newSample(original)
		samples, bodies = append(samples, s), append(bodies, s.body)
	}
	random, pruned := generate.NewRandom(c.codec, 1), prune(packet, avoid)
	for m, err := range random.Cover(pruned) {
		add(m, err)
	}
	for len(samples) < fewestSamples {
		add(random.Next(pruned))
	}
	v := &verdict{problems: map[string]string{}, agreed: placeSet{}, needed: placeSet{}}
	tables := &nameTables{c.peer.tables, map[tablePair]bool{}}
	for i, r := range c.peer.read(c.t, number, index, bodies) {
		v.weigh(samples[i], compare(samples[i], r, tables), listed)
	}
	c.verdicts[key], c.samples = v, c.samples+len(samples)
	return v
}

func (v *verdict) weigh(s *sample, c *comparison, listed placeSet) {
	for _, m := range c.mismatches {
		if place := lastListed(m.places, listed); place != "" {
			v.needed[place] = true
		} else if v.report(s, m); m.risky {
			return
		}
	}
	inStep := s.visits
	if c.derailed != nil {
		inStep = v.weighDerailment(s, c.derailed, listed)
	}
	for _, visit := range inStep {
		v.agreed[visit.place()] = true
	}
}

// weighDerailment returns the visits that can still be trusted. Readers may
// stay in step by chance for a while, so any listed place before a derailment
// excuses it. But then nothing after that place counts as compared.
func (v *verdict) weighDerailment(s *sample, d *derailment, listed placeSet) []visit {
	for i, cause := range slices.Backward(s.visits) {
		if cause.at <= d.at && listed[cause.place()] {
			v.excused = d.text
			for _, other := range s.visits {
				if listed[other.place()] {
					v.needed[other.place()] = true
				}
			}
			return s.visits[:i]
		}
	}
	v.report(s, d.mismatch)
	return nil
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
