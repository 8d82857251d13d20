package resolve

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// measure finds the sizes of a group of types that contain each other.
func (r *resolver) measure(group []*defInfo) {
	for _, info := range group {
		info.Size, info.BodySize = model.Unmeasured, model.Unmeasured
	}
	for changed := true; changed && r.spend(group[0].line.namePlace(), len(group)); {
		changed = false
		for _, info := range slices.Backward(group) {
			whole, body := model.SomeBytes, model.SomeBytes
			if !info.invalid {
				whole, body = info.Measure()
			}
			changed = changed || whole != info.Size || body != info.BodySize
			info.Size, info.BodySize = whole, body
		}
	}
	endless := slices.IndexFunc(group, func(info *defInfo) bool { return info.Size.Endless })
	if endless < 0 {
		return
	}
	if !r.gaveUp {
		r.errorf(group[endless].line.namePlace(), "type %s always contains itself", group[endless].Key).
			suggest("put the inner one in an Optional, an Array or a condition")
	}
	// The types that use these have no mistake of their own.
	for _, info := range group {
		info.Size, info.BodySize = model.SomeBytes, model.SomeBytes
	}
}

// checkUses judges the lists, optionals and sized values of a declaration.
func (r *resolver) checkUses(info *defInfo) {
	for _, use := range info.built {
		switch {
		case use.Kind == model.KindOptional && use.Elem.Underlying().Kind == model.KindOptional:
			r.errorf(use.at, "an optional stands directly inside an optional").suggest("put the inner one in a struct, to tell the two absences apart")
		case use.Trailing:
			r.checkTrailing(use)
		case use.Kind == model.KindList:
			r.checkList(use)
		case use.Kind == model.KindSized:
			r.checkSized(use)
		}
		if use.Size().Min > model.MaxPacketSize && (use.Elem == nil || use.Elem.Size().Min <= model.MaxPacketSize) {
			r.flawf(use.at, "%v %s", use.Type, tooLarge)
		}
	}
	if info.History == nil && info.Size.Min > model.MaxPacketSize && !hasOversizedPart(info.Def) {
		r.flawf(info.line.namePlace(), "%s %s", info.Key, tooLarge)
	}
}

const tooLarge = "always takes more than the limit of 8 MiB for a packet"

// hasOversizedPart reports whether a list or bytes inside a packet has the message already.
func hasOversizedPart(def *model.Def) (found bool) {
	model.Walk(def, func(t *model.Type) bool {
		oversized := t.Size().Min > model.MaxPacketSize
		found = found || oversized && t.Count != nil
		return oversized
	})
	return found
}

func (r *resolver) checkTrailing(use builtUse) {
	if elem := use.Elem.Size(); elem.Min == 0 && !elem.AlwaysNests {
		r.errorf(use.at, "%v can be empty, which would be read as absent", use.Elem).suggest("leave out Trailing")
	}
}

func (r *resolver) checkSized(use builtUse) {
	content := use.Elem.Size()
	fewest, most := use.Count.Range()
	switch {
	case content.Min > most && content.Min <= model.MaxPacketSize:
		r.flawf(use.at, "%v takes at least %s, and has room for %d", use.Elem, model.Plural(content.Min, "byte"), most).suggest("give it a larger count")
	case content.Max < fewest:
		r.flawf(use.at, "%v takes at most %s, and cannot fill %d", use.Elem, model.Plural(content.Max, "byte"), fewest).
			suggest("give it a smaller count, or end it with a field of Bytes")
	}
}

func (r *resolver) checkList(list builtUse) {
	elem, ending := list.Elem.Size(), list.Count.Ending
	uncounted := ending == model.Rest || ending == model.Terminated || ending == model.Chained
	switch {
	case elem.TakesRest || elem.StopsEarly || elem.MeasuresRest:
		r.errorf(list.at, "%v runs to the end of the packet, so it cannot be repeated", list.Elem).suggest("give it a length with Sized[count, T]")
	case uncounted && elem.Min == 0 && !elem.AlwaysNests:
		r.errorf(list.at, "%v can be empty, so this list might never end", list.Elem).suggest("give the list a count")
	case elem.Max == 0 && list.Count.N > model.FreeValues:
		r.flawf(list.at, "%v has more values that take no bytes than the limit of %d", list.Type, model.FreeValues)
	}
}

func (s *scope) checkAfterRest() {
	var greedy []*visibleField
	for _, f := range s.order {
		if !s.spend(f.at, len(greedy)) {
			return
		}
		size := f.Type.Size()
		for _, earlier := range greedy {
			switch takesRest := earlier.Type.Size().TakesRest; {
			case !takesRest && size.Min == 0 || s.exclusive(earlier.guards, f.guards):
			case takesRest:
				s.errorf(f.at, "field %s comes after %s, which takes the rest of the packet", f.Key, earlier.Key).
					suggest("give " + earlier.Key + " a count, or move it to the end")
				return
			default:
				s.errorf(f.at, "field %s comes after %s, which is left out only at the end of the packet", f.Key, earlier.Key).
					suggest("make " + f.Key + " Trailing too, or put both in one struct")
				return
			}
		}
		if size.TakesRest || size.StopsEarly {
			greedy = append(greedy, f)
		}
		if t := f.Type.Underlying(); s.packed && t.Kind == model.KindNamed && t.Def.HasBodies() {
			s.errorf(f.at, "%v has bodies, which cannot be packed into bits", f.Type).suggest("write Tag[" + t.Def.Key + "] here, and its Body later")
		}
	}
}

// checkNesting finds the packets that must hold another packet, where each that
// could stand there must hold one too.
func (r *resolver) checkNesting(v *model.Version) {
	type route struct {
		state *model.State
		to    model.Direction
	}
	canEnd := map[route]bool{}
	ends := func(p *model.Packet) bool {
		found := !p.Size.AlwaysNests
		if !found {
			model.Walk(p.Def, func(t *model.Type) bool {
				r.work++
				found = found || t.Kind == model.KindPacket && canEnd[route{t.State, t.To}]
				return !found && t.Size().Nests
			})
		}
		canEnd[route{p.State, p.To}] = canEnd[route{p.State, p.To}] || found
		return found
	}
	// A packet with a mistake is missing from its version, and might have ended.
	if !source.Usable(r.mistakes) || !slices.ContainsFunc(v.Packets, func(p *model.Packet) bool { return p.Size.AlwaysNests }) {
		return
	}
	endless := slices.Clone(v.Packets)
	for before := 0; len(endless) != before && r.work <= maxWork; {
		before = len(endless)
		endless = slices.DeleteFunc(endless, ends)
	}
	if len(endless) > 0 && r.work <= maxWork {
		r.flawf(r.infos[endless[0].Def].line.namePlace(), "packet %s always holds another, and in version %s none can end", endless[0].Key, v.Key()).
			suggest("put the inner packet in an Optional or an Array")
	}
}
