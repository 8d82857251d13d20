package resolve

import (
	"slices"

	"mcpdoc/model"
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
		case use.Kind == model.KindList:
			r.checkList(use)
		}
	}
}

func (r *resolver) checkList(list builtUse) {
	elem, ending := list.Elem.Size(), list.Count.Ending
	uncounted := ending == model.Rest || ending == model.Terminated || ending == model.Chained
	switch {
	case elem.TakesRest:
		r.errorf(list.at, "%v runs to the end of the packet, so it cannot be repeated", list.Elem).suggest("give it a length with Sized[count, T]")
	case uncounted && elem.Min == 0 && !elem.AlwaysNests:
		r.errorf(list.at, "%v can be empty, so this list might never end", list.Elem).suggest("give the list a count")
	}
}

func (s *scope) checkAfterRest() {
	var greedy []*visibleField
	for _, f := range s.order {
		if !s.spend(f.at, len(greedy)) {
			return
		}
		if i := slices.IndexFunc(greedy, func(g *visibleField) bool { return !exclusive(g.guards, f.guards) }); i >= 0 {
			s.errorf(f.at, "field %s comes after %s, which takes the rest of the packet", f.Key, greedy[i].Key).
				suggest("give " + greedy[i].Key + " a count, or move it to the end")
			return
		}
		if f.Type.Size().TakesRest {
			greedy = append(greedy, f)
		}
		if t := f.Type.Underlying(); s.packed && t.Kind == model.KindNamed && t.Def.HasBodies() {
			s.errorf(f.at, "%v has bodies, which cannot be packed into bits", f.Type).suggest("write Tag[" + t.Def.Key + "] here, and its Body later")
		}
	}
}
