package editor

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

const (
	// maxMisses is how many failed readings are listed when none succeeds.
	maxMisses = 8
	// maxCompared is the largest packet whose readings are told apart by their
	// values. Those of a larger one are told apart by their layouts.
	maxCompared = 4 << 10
	// usualThreshold is that of a server with default settings.
	usualThreshold = 256
)

// search is the workbench's look for what the bytes could be.
type search struct {
	filter    filter
	preferred wrapping // what the reader has said that the bytes are
	readings  []*reading
	pinned    *model.Packet // what the reader has picked or edited
	pinnedIn  wrapping
}

func (s *search) pin(p *model.Packet, w wrapping) { s.pinned, s.pinnedIn = p, w }

// reading is a packet that the bytes are, or fail to be, with the same outcome
// in one or more versions.
type reading struct {
	packets  []*model.Packet // newest first
	wrapping wrapping
	outcome
}

type outcome struct {
	failed  bool
	reached int    // the offset of a failure
	summary string // the fields, or why they failed
	layout  *model.Def
}

// Pick decodes the bytes as one of the view's candidates.
func (e *Editor) Pick(index int) {
	if index >= 0 && index < len(e.search.readings) {
		e.beginStep()
		r := e.search.readings[index]
		e.search.pin(r.packets[0], r.wrapping)
		e.input, e.folds = newInput(), newFolds()
		e.show(e.wire)
	}
}

// findReadings lists the readings of the bytes, and chooses one where the
// reader has, or where there is no other.
func (e *Editor) findReadings() {
	s := &e.search
	s.readings, e.scope, e.wrapping = nil, codec.Scope{}, s.preferred
	if len(e.wire) == 0 {
		s.pinned = nil
		return
	}
	all := e.allReadings()
	if !slices.ContainsFunc(all, func(r *reading) bool { return r.wrapping == s.pinnedIn && slices.Contains(r.packets, s.pinned) }) {
		s.pinned = nil
	}
	s.readings = shortlist(all, s.preferred)
	switch scopes := s.filter.scopes(e.protocol); {
	case s.pinned != nil:
		e.scope, e.wrapping = codec.ScopeOf(s.pinned), s.pinnedIn
	case len(s.readings) == 1:
		e.scope, e.wrapping = codec.ScopeOf(s.readings[0].packets[0]), s.readings[0].wrapping
	case len(s.readings) > 0:
		if len(scopes) == 1 && s.filter.version != nil {
			e.scope = scopes[0]
		}
	case len(scopes) == 1 && s.filter.version != nil || s.preferred != wrapping{} && !e.unwrapsIn(scopes):
		e.scope = scopes[0] // for the exact reason
	default:
		const reason = "these bytes do not start with the ID of a packet"
		e.problem = &Problem{Offset: -1, Reason: reason, Text: reason}
	}
}

func (e *Editor) unwrapsIn(scopes []codec.Scope) bool {
	return slices.ContainsFunc(scopes, func(scope codec.Scope) bool {
		_, err := e.unwrap(e.search.preferred, scope, e.wire)
		return err == nil
	})
}

// shortlist keeps the readings that succeed or, failing that, those that get furthest.
func shortlist(all []*reading, preferred wrapping) []*reading {
	list := slices.DeleteFunc(slices.Clone(all), func(r *reading) bool { return r.failed })
	missed := len(list) == 0
	if missed {
		list = slices.Clone(all)
	}
	rank := func(r *reading) int {
		if r.wrapping == preferred {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(list, func(a, b *reading) int {
		return cmp.Or(b.reached-a.reached, rank(a)-rank(b), b.packets[0].Version.Index-a.packets[0].Version.Index)
	})
	if missed {
		return list[:min(len(list), maxMisses)]
	}
	return list
}

func (e *Editor) allReadings() (all []*reading) {
	scopes := e.search.filter.scopes(e.protocol)
	for _, frame := range e.possibleWrappings() {
		c, err := e.unframe(frame, e.wire)
		for _, scope := range scopes {
			if w, inner, found := e.findPacket(frame, scope, c); err == nil && found {
				all = append(all, e.readingsIn(scope, w, inner)...)
			}
		}
	}
	return all
}

// possibleWrappings is what the reader has chosen or, if nothing, all that the
// bytes could be. A frame states its length, so it is seldom seen by chance.
func (e *Editor) possibleWrappings() []wrapping {
	if e.search.preferred != (wrapping{}) {
		return []wrapping{e.search.preferred}
	}
	list := []wrapping{{}}
	rest, err := e.codec.Unframe(e.wire, codec.NoCompression)
	if err != nil || !slices.Contains(e.layers(), LayerFramed) {
		return list
	}
	list = append(list, wrapping{framed: true})
	if packet, err := e.codec.Unframe(e.wire, 0); err == nil {
		threshold := min(len(packet), usualThreshold)
		if rest[0] == 0 {
			threshold = max(len(packet)+1, usualThreshold)
		}
		list = append(list, wrapping{framed: true, compressed: true, threshold: threshold})
	}
	return list
}

// findPacket takes the plugin message off a channel's packet. Unless the reader
// has chosen a Java version, it is the newest in which the bytes are one.
func (e *Editor) findPacket(w wrapping, scope codec.Scope, c content) (wrapping, content, bool) {
	channel := scope.State.Channel
	if w.java != nil {
		inner, err := e.unplug(w.java, scope, c)
		return w, inner, err == nil
	}
	if channel != "" && e.page.Carrier != "" && bytes.Contains(c.packet, []byte(channel)) && e.loadCarrier() == nil {
		for _, java := range slices.Backward(e.carrier.Versions) {
			if inner, err := e.unplug(java, scope, c); err == nil {
				w.java = java
				return w, inner, true
			}
		}
	}
	return w, c, channel == "" || !w.framed
}

// readingsIn decodes a packet once for each layout that its ID has had.
func (e *Editor) readingsIn(scope codec.Scope, w wrapping, c content) (list []*reading) {
	const longestID = 10
	_ = e.scratch.Decode(scope, c.packet[:min(len(c.packet), longestID)]) // only the ID is wanted
	id := e.scratch.Root().Child("id")
	if id.Kind() == codec.KindNone && scope.State.IDType != nil {
		return nil
	}
	number, outcomes := int(id.Int()), map[*model.Def]outcome{}
	for _, version := range e.search.filter.versions(e.protocol) {
		p := version.Packet(scope.State, scope.To, number)
		if p == nil {
			continue
		}
		o, known := outcomes[p.Def]
		if !known {
			o = e.outcomeOf(p, c)
			if !e.holdsPackets(p.Def) {
				outcomes[p.Def] = o
			}
		}
		i := slices.IndexFunc(list, func(r *reading) bool { return r.packets[0].History == p.History && r.outcome == o })
		if i < 0 {
			i, list = len(list), append(list, &reading{wrapping: w, outcome: o})
		}
		list[i].packets = append(list[i].packets, p)
	}
	return list
}

func (e *Editor) outcomeOf(p *model.Packet, c content) outcome {
	if err := e.scratch.Decode(codec.ScopeOf(p), c.packet); err != nil {
		problem := problemOf(err, c)
		if e.holdsPackets(p.Def) { // the reason may name the version
			return outcome{failed: true, reached: problem.Offset, summary: strings.Replace(problem.Text, versionPhrase(p), "this version", 1)}
		}
		return outcome{failed: true, reached: problem.Offset, summary: problem.Text}
	}
	if len(c.packet) > maxCompared {
		return outcome{layout: p.Def}
	}
	return outcome{summary: string(e.scratch.AppendFields(nil))}
}

func versionPhrase(p *model.Packet) string {
	version, _, _ := filter{version: p.Version}.spell()
	return "version " + version
}

// holdsPackets reports whether a layout's outcome can differ between versions
// that share it.
func (e *Editor) holdsPackets(def *model.Def) bool {
	holds, known := e.nesting[def]
	if !known {
		holds = reachesPacket(def, map[*model.Def]bool{})
		e.nesting[def] = holds
	}
	return holds
}

func reachesPacket(def *model.Def, seen map[*model.Def]bool) bool {
	if def == nil || seen[def] {
		return false
	}
	seen[def] = true
	types, items := []*model.Type{def.Base}, slices.Clone(def.Items)
	for _, m := range def.Members {
		items = append(items, m.Body...)
	}
	for field := range model.Fields(items) {
		types = append(types, field.Type)
	}
	for _, t := range types {
		for ; t != nil; t = t.Elem {
			if t.Kind == model.KindPacket || reachesPacket(t.Def, seen) {
				return true
			}
		}
	}
	return false
}
