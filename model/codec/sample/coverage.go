package sample

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// goal is something that a message can have. One of its fields is set.
type goal struct {
	field   *model.Field
	member  *model.Member
	skipped *model.Branch
	filled  *model.Type // an optional or a list
	absent  *model.Type
}

// record notes the goals that a value reaches.
func (r *Random) record(v codec.Value) {
	if field := v.Field(); field != nil {
		r.reached[goal{field: field}] = true
	}
	t := v.Type().Underlying()
	switch member := v.Member(); {
	case v.Kind() == codec.KindNBT || t.Kind == model.KindText || v.Kind() == codec.KindVector:
		return
	case v.Kind() == codec.KindPacket:
		r.record(v.Child("fields"))
		return
	case v.Kind() == codec.KindFlags:
		for _, m := range t.Def.Members {
			if v.Has(m) {
				r.reached[goal{member: m}] = true
			}
		}
	case member != nil:
		r.reached[goal{member: member}] = true
		if t.Kind != model.KindTag {
			r.recordBranches(member.Body, v)
		}
	case v.Kind() == codec.KindStruct:
		r.recordBranches(t.Def.Items, v)
	case v.Kind() == codec.KindOptional && v.Len() == 0:
		r.reached[goal{absent: t}] = true
	case v.Kind() == codec.KindOptional || v.Kind() == codec.KindList && v.Len() > 0:
		r.reached[goal{filled: t}] = true
	}
	for child := range v.Children() {
		r.record(child)
	}
}

func (r *Random) recordBranches(items []model.Item, v codec.Value) {
	present := func(field *model.Field) bool { return v.Child(field.Name).Field() == field }
	for _, item := range items {
		switch b := item.Branch; {
		case b == nil:
		case slices.ContainsFunc(slices.Collect(model.Fields(b.Then)), present):
			r.recordBranches(b.Then, v)
		default:
			r.reached[goal{skipped: b}] = true
			r.recordBranches(b.Else, v)
		}
	}
}

// survey is what one packet has left to reach, and the ways there.
type survey struct {
	reached map[goal]bool
	missing []unreached
	// leads says whether a *model.Def, *model.Member or *model.Type holds an
	// unreached goal. A way back into a type that is being surveyed does not count.
	leads map[any]bool
}

type unreached struct {
	goal
	owner string
}

func (u unreached) String() string {
	switch {
	case u.field != nil:
		return u.owner + "." + u.field.Name
	case u.member != nil:
		return u.owner + "." + u.member.Name
	case u.skipped != nil:
		return u.owner + " without " + u.skipped.If.String()
	case u.filled != nil:
		return u.owner + " with a value in " + u.filled.String()
	}
	return u.owner + " with no value in " + u.absent.String()
}

func (r *Random) look(p *model.Packet) *survey {
	s := &survey{reached: r.reached, leads: map[any]bool{}}
	s.def(p.Def, true)
	return s
}

func (s *survey) want(g goal, owner string) bool {
	if s.reached[g] {
		return false
	}
	s.missing = append(s.missing, unreached{g, owner})
	return true
}

// tagsOf is the key for an enum without its bodies.
type tagsOf struct{ *model.Def }

func (s *survey) once(key any, visit func() bool) bool {
	if _, seen := s.leads[key]; !seen {
		s.leads[key] = false
		s.leads[key] = visit()
	}
	return s.leads[key]
}

func (s *survey) def(def *model.Def, withBodies bool) bool {
	tags := s.once(tagsOf{def}, func() (leads bool) {
		for _, m := range def.Members {
			leads = s.want(goal{member: m}, def.Name) || leads
		}
		return leads
	})
	return withBodies && s.once(def, func() bool {
		leads := s.items(def.Items, def.Name)
		for _, m := range def.Members {
			if len(m.Body) > 0 {
				s.leads[m] = s.items(m.Body, def.Name+"."+m.Name)
				leads = leads || s.leads[m]
			}
		}
		return leads
	}) || tags
}

func (s *survey) items(items []model.Item, owner string) (leads bool) {
	for _, item := range items {
		if b := item.Branch; b != nil {
			leads = s.want(goal{skipped: b}, owner) || leads
			leads = s.items(b.Then, owner) || leads
			leads = s.items(b.Else, owner) || leads
		} else {
			leads = s.want(goal{field: item.Field}, owner) || leads
			leads = s.inType(item.Field.Type.Underlying(), owner) || leads
		}
	}
	return leads
}

func (s *survey) inType(t *model.Type, owner string) bool {
	switch t.Kind {
	case model.KindNamed, model.KindBody, model.KindTag:
		return s.def(t.Def, t.Kind != model.KindTag)
	case model.KindSized:
		return s.inType(t.Elem.Underlying(), owner)
	case model.KindOptional, model.KindList:
		leads := s.once(t, func() bool {
			filled := s.want(goal{filled: t}, owner)
			return s.inType(t.Elem.Underlying(), owner) || filled
		})
		return t.Kind == model.KindOptional && s.once(goal{absent: t}, func() bool { return s.want(goal{absent: t}, owner) }) || leads
	case model.KindInteger, model.KindFloat, model.KindBool, model.KindUUID, model.KindBitSet, model.KindText, model.KindBytes,
		model.KindNBT, model.KindVector, model.KindPacket, model.KindTypeParam:
	}
	return false
}
