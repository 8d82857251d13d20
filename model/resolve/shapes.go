package resolve

import (
	"slices"

	"mcpdoc/model"
)

// traits are what a layout can do on the wire. Each starts false and can only
// become true, so going over a recursive group until nothing changes finds them.
type traits struct {
	finite bool // some value of it ends
	empty  bool // some value of it takes no bytes
	greedy bool // some value of it runs to the end of the packet
}

// shape is a Def's traits, and its place in the search for recursive groups.
type shape struct {
	traits
	body       traits // of an enum without its tag
	index, low int
	height     int // the most types in a chain that starts here, each inside the one before
	onStack    bool
}

// checkShapes visits each group of types that contain each other, after the
// groups that it contains, by Tarjan's algorithm.
func (r *resolver) checkShapes() {
	if r.work > maxWork {
		return
	}
	var stack []*defInfo
	visited := 0
	var visit func(*defInfo)
	visit = func(info *defInfo) {
		visited++
		base := len(stack)
		info.index, info.low, info.onStack, stack = visited, visited, true, append(stack, info)
		eachPart(info.Def, func(def *model.Def) {
			part := r.infos[def]
			if part.index == 0 {
				visit(part)
			}
			if part.onStack {
				info.low = min(info.low, part.low)
			} else {
				info.height = max(info.height, part.height)
			}
		})
		if info.low == info.index {
			r.finishGroup(stack[base:])
			stack = stack[:base]
		}
	}
	for _, info := range r.made {
		if info.index == 0 {
			visit(info)
		}
	}
}

// eachPart visits the declared types that a Def's bytes are made of.
func eachPart(def *model.Def, visit func(*model.Def)) {
	inType := func(t *model.Type) {
		if t.Def != nil {
			visit(t.Def)
		}
	}
	inItems := func(items []model.Item) {
		for f := range model.Fields(items) {
			eachType(f.Type, inType)
		}
	}
	if def.Base != nil {
		eachType(def.Base, inType)
	}
	for _, param := range def.Params {
		eachType(param.Type, inType)
	}
	inItems(def.Items)
	for _, m := range def.Members {
		inItems(m.Body)
	}
}

func (r *resolver) finishGroup(group []*defInfo) {
	for changed := true; changed && r.spend(group[0].line.namePlace(), len(group)); {
		changed = false
		for _, info := range slices.Backward(group) {
			before := info.shape
			info.body = r.bodyTraits(info.Def)
			info.traits = r.defTraits(info)
			changed = changed || info.shape != before
		}
	}
	r.fingerprint(group)
	r.checkHeight(group)
	if i := slices.IndexFunc(group, func(info *defInfo) bool { return !info.finite }); i >= 0 && r.work <= maxWork {
		r.errorf(group[i].line.namePlace(), "type %s always contains itself", group[i].Key).
			suggest("put the inner one in an Optional, an Array or a condition")
	}
	for _, info := range group {
		info.onStack, info.finite, info.body.finite = false, true, true
	}
	for _, info := range group {
		r.checkWrappers(info)
		for _, s := range info.scopes {
			s.checkAfterRest()
		}
		info.scopes = nil
	}
}

// maxHeight keeps the "through" chains of a diff, one for each type on the way,
// from growing with the square of the text.
const maxHeight = 1024

func (r *resolver) checkHeight(group []*defInfo) {
	below := slices.MaxFunc(group, func(a, b *defInfo) int { return a.height - b.height }).height
	for _, info := range group {
		info.height = below + len(group)
	}
	if below <= maxHeight && below+len(group) > maxHeight {
		r.errorf(group[0].line.namePlace(), "%s holds types nested deeper than the limit of %d", group[0].Key, maxHeight)
	}
}

func (r *resolver) defTraits(info *defInfo) traits {
	switch {
	case info.invalid || info.Form == model.Flags || info.Form == model.Bits:
		return traits{finite: true}
	case info.Form == model.Alias:
		return r.typeTraits(info.Base)
	case info.Form == model.Enum:
		return traits{finite: info.body.finite, greedy: info.body.greedy}
	}
	return r.itemTraits(info.Items)
}

func (t traits) or(u traits) traits {
	return traits{t.finite || u.finite, t.empty || u.empty, t.greedy || u.greedy}
}

func (r *resolver) bodyTraits(enum *model.Def) traits {
	t := traits{finite: len(enum.Members) == 0}
	for _, m := range enum.Members {
		t = t.or(r.itemTraits(m.Body))
	}
	return t
}

func (r *resolver) itemTraits(items []model.Item) traits {
	all := traits{finite: true, empty: true}
	for _, item := range items {
		var t traits
		if item.Field != nil {
			t = r.typeTraits(item.Field.Type)
		} else {
			t = r.itemTraits(item.Branch.Then).or(r.itemTraits(item.Branch.Else))
		}
		all = traits{all.finite && t.finite, all.empty && t.empty, all.greedy || t.greedy}
	}
	return all
}

func (r *resolver) typeTraits(t *model.Type) traits {
	switch t.Kind {
	case model.KindNamed:
		return r.infos[t.Def].traits
	case model.KindBody:
		return r.infos[t.Def].body
	case model.KindOptional:
		return traits{finite: true, greedy: r.typeTraits(t.Elem).greedy}
	case model.KindChained:
		return traits{finite: r.typeTraits(t.Elem).finite}
	case model.KindBytes, model.KindArray, model.KindSized:
		count, elem := t.Count, traits{finite: true}
		if t.Elem != nil {
			elem = r.typeTraits(t.Elem)
		}
		canBeNone := count.Prefix != nil || count.Field != nil || count.N == 0
		if t.Kind == model.KindSized {
			return traits{finite: elem.finite, empty: count.Prefix == nil && canBeNone && elem.empty}
		}
		return traits{finite: canBeNone || elem.finite, empty: count.Prefix == nil && (canBeNone || elem.empty), greedy: count.Rest}
	}
	return traits{finite: true}
}

func (r *resolver) checkWrappers(info *defInfo) {
	for _, w := range info.wrappers {
		elem := r.typeTraits(w.Elem)
		endless := w.Kind == model.KindUntil || w.Kind == model.KindChained || w.Kind == model.KindArray && w.Count.Rest
		switch {
		case w.Kind == model.KindOptional && w.Elem.Underlying().Kind == model.KindOptional:
			r.errorf(w.at, "an optional stands directly inside an optional").suggest("put the inner one in a struct, to tell the two absences apart")
		case elem.greedy && (endless || w.Kind == model.KindArray):
			r.errorf(w.at, "%v runs to the end of the packet, so it cannot be repeated", w.Elem).suggest("give it a length with Sized[count, T]")
		case elem.empty && endless:
			r.errorf(w.at, "%v can be empty, so this list might never end", w.Elem).suggest("give the list a count")
		}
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
		if s.typeTraits(f.Type).greedy {
			greedy = append(greedy, f)
		}
		if t := f.Type.Underlying(); s.packed && t.Kind == model.KindNamed && t.Def.HasBodies() {
			s.errorf(f.at, "%v has bodies, which cannot be packed into bits", f.Type).suggest("write Tag[" + t.Def.Key + "] here, and its Body later")
		}
	}
}
