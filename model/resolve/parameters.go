package resolve

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// parameters resolves those of the scope's type. A struct, an enum and an alias
// can take types, and a struct can take values after them.
func (s *scope) parameters() {
	info, form := s.owner, s.owner.line.Expr
	if params := info.line.Params; params != nil {
		switch {
		case form.Text == "Flags" || form.Text == "Bits":
			s.errorf(s.at(params[0]), "%s cannot have parameters", form.Text)
			info.invalid = true
		case form.Text == "Struct" && len(form.Args) > 0:
			s.errorf(s.at(form.Args[0]), "%s has two lists of parameters", info.Key).suggest("join them")
			info.invalid = true
		}
	}
	var names []string
	for _, param := range info.line.Parameters() {
		switch {
		case !syntax.IsName(param.Text) || param.Kind != syntax.Param && !param.Is(param.Text):
			s.errorf(s.at(param), "expected a parameter").suggest("write T for a type, or name: Type for a value")
			info.invalid = true
		case len(names) == syntax.MaxDepth:
			s.errorf(s.at(param), "a type can have at most %s", model.Plural(syntax.MaxDepth, "parameter"))
			info.invalid = true
			return
		case slices.Contains(names, param.Text):
			s.errorf(s.at(param), "parameter %s is given twice", param.Text)
			info.invalid = true
		case param.Kind == syntax.Param && form.Text != "Struct":
			s.errorf(s.at(param), "only a struct can have a value parameter").suggest("declare a struct with one field")
			info.invalid = true
		case param.Kind == syntax.Param:
			info.Params = append(info.Params, s.valueParam(param))
		case len(info.Params) > 0:
			s.errorf(s.at(param), "type parameter %s comes after a value parameter", param.Text).suggest("put it first")
			info.invalid = true
		default:
			info.TypeParams = append(info.TypeParams, param.Text)
		}
		names = append(names, param.Text)
	}
}

func (s *scope) valueParam(param *syntax.Expr) *model.Field {
	s.packed = true
	t := s.typ(param.Args[0])
	if classOf(t) == noClass {
		s.errorf(s.at(param.Args[0]), "a parameter cannot be a %v", t).suggest("pass an integer, a Bool, a string, an enum or flags")
		t = invalidType
	}
	f := &model.Field{Naming: model.Naming{Key: param.Text, Name: param.Text}, Type: t}
	s.bindings.declareField(f, headOf(param, s.file))
	return f
}
