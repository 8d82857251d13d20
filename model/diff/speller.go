package diff

import (
	"cmp"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// speller spells types and conditions by what they refer to, not by its name or
// number in one version. A rename or a renumbering then shows once, where it
// happened, and not again at each mention.
type speller struct {
	version *model.Version
	fields  map[string]*model.Field
}

// inside returns the speller for a struct or for a member's body.
func (s speller) inside(params []*model.Field, items []model.Item) speller {
	s.fields = map[string]*model.Field{}
	for _, param := range params {
		s.fields[param.Name] = param
	}
	for field := range model.Fields(items) {
		s.fields[field.Name] = field
	}
	return s
}

func (s speller) typeKey(t *model.Type) string {
	name, args := t.Name(), t.Arguments()
	if t.Kind == model.KindNamed {
		name = t.Def.Key
	} else if len(args) == 0 {
		return name
	}
	parts := []string{name}
	for _, arg := range args {
		switch {
		case arg.Type != nil:
			parts = append(parts, s.typeKey(arg.Type))
		case arg.Expr != nil:
			parts = append(parts, s.exprKey(arg.Expr, nil))
		default:
			parts = append(parts, arg.Text)
		}
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// exprKey spells e. Given the type beside them, it spells constants as members where it can.
func (s speller) exprKey(e *model.Expr, beside *model.Def) string {
	// All operators are spelt alike.
	//exhaustive:ignore
	switch e.Op {
	case model.OpField:
		path, _ := s.follow(e.Path)
		return path
	case model.OpInt, model.OpString:
		return constantKey(e, beside)
	default:
		parts := []string{e.Op.String()}
		if beside != nil {
			beside = cmp.Or(s.typeOf(e), beside)
		}
		for _, arg := range e.Args {
			parts = append(parts, s.exprKey(arg, beside))
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
}

func constantKey(e *model.Expr, beside *model.Def) string {
	if beside != nil {
		for _, m := range beside.Members {
			if m.Value == e.Int && m.String == e.Text && !m.CatchAll {
				return beside.Key + "." + m.Key
			}
		}
	}
	if e.Op == model.OpString {
		return strconv.Quote(e.Text)
	}
	return strconv.FormatInt(e.Int, 10)
}

// typeOf returns the declared type of the first field in e that has one.
func (s speller) typeOf(e *model.Expr) *model.Def {
	if e.Op == model.OpField {
		_, def := s.follow(e.Path)
		return def
	}
	for _, arg := range e.Args {
		if def := s.typeOf(arg); def != nil {
			return def
		}
	}
	return nil
}

// follow spells a path by its fields' keys, and returns the declared type at its end, if any.
func (s speller) follow(path []string) (string, *model.Def) {
	field := s.fields[path[0]]
	if field == nil {
		return strings.Join(path, "."), nil
	}
	def := field.Type.Underlying().Def
	if len(path) == 1 || def == nil {
		return strings.Join(append([]string{field.Key}, path[1:]...), "."), def
	}
	rest, def := s.inside(def.Params, def.Items).follow(path[1:])
	return field.Key + "." + rest, def
}
