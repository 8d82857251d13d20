package resolve

import (
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// A count, a condition or an argument names a field by a path, such as flags.onGround.
// Its first name must be of a field that can be on the wire before that line, and
// each later one is inside the struct before it.

// path finds an earlier field, or a field inside one.
func (s *scope) path(e *syntax.Expr) ([]string, *model.Type) {
	keys := strings.Split(e.Text, ".")
	field := s.earlierField(keys[0], s.at(e))
	var path []string
	for field != nil {
		s.bindings.useField(headOf(e, s.file), len(path), field)
		path = append(path, field.Name)
		if len(path) == len(keys) {
			return path, field.Type
		}
		field = s.fieldInside(field, keys[len(path)], s.at(e))
	}
	return keys, invalidType
}

func (s *scope) earlierField(key string, at place) *model.Field {
	candidates := s.fields[key]
	if !s.spend(at, len(candidates)) {
		return nil
	}
	var found *model.Field
	for _, f := range candidates {
		if s.contradict(f.guards, s.guards) {
			continue
		}
		if found != nil && classOf(found.Type) != classOf(f.Type) && classOf(found.Type) != anyClass && classOf(f.Type) != anyClass {
			s.errorf(at, "%s is a %v in one branch and a %v in another", key, found.Type, f.Type).suggest("rename one of them")
			return nil
		}
		found = f.Field
	}
	switch {
	case found != nil && s.detached:
		s.errorf(at, "a type argument cannot refer to the field %s", key).suggest("pass the field as a value parameter")
	case found != nil:
		return found
	case s.unsure:
	case len(candidates) > 0:
		s.errorf(at, "field %s is never on the wire together with this line", key)
	default:
		s.missingField(key, at)
	}
	return nil
}

func (s *scope) missingField(key string, at place) {
	var earlier, later bool
	syntax.Walk(s.owner.line.Body, func(n *syntax.Node) {
		if n.Kind == syntax.Field && n.Name.Text == key {
			earlier = earlier || n.Span.End < at.span.Start
			later = true
		}
		s.work++
	})
	switch {
	case earlier:
		s.errorf(at, "field %s is not there in version %s, or cannot be seen from this line", key, s.versionKey()).
			suggest("give this line the field's marker")
	case later:
		s.errorf(at, "field %s comes later, and a count or a condition cannot look ahead", key).suggest("move " + key + " above this line")
	default:
		s.errorf(at, "unknown field %s", key).suggestNear(key, func() []string { return slices.Sorted(maps.Keys(s.fields)) })
	}
}

func (s *scope) fieldInside(outer *model.Field, key string, at place) *model.Field {
	t := outer.Type.Underlying()
	if t.Kind == model.KindTypeParam {
		return nil
	}
	if t.Kind != model.KindNamed || t.Def.Form != model.Struct && t.Def.Form != model.Bits {
		s.errorf(at, "%s is a %v, which has no fields", outer.Key, outer.Type)
		return nil
	}
	info := s.infos[t.Def]
	s.nesting++
	if s.nesting > 4*syntax.MaxDepth {
		s.tooDeep(info)
	}
	s.fill(info)
	s.nesting--
	var keys []string
	for f := range model.Fields(info.Items) {
		s.work++
		if f.Key == key {
			return f
		}
		keys = append(keys, f.Key)
	}
	if !info.decl.damaged {
		s.errorf(at, "%s has no field %s in version %s", t.Def.Key, key, s.versionKey()).suggestNear(key, func() []string { return keys })
	}
	return nil
}
