package fieldtable

import (
	"cmp"
	"slices"
	"strings"

	"mcpdoc/model"
)

// What a row says of its type, where the type has no rows of its own.

// innermost looks through containers and aliases, and returns the first alias
// too. It stops at a container that holds itself.
func innermost(t *model.Type) (use *model.Type, alias *model.Def) {
	var containers []*model.Type
	for {
		switch {
		case t.Elem != nil && t.Def == nil && !slices.Contains(containers, t):
			containers, t = append(containers, t), t.Elem
		case t.Kind == model.KindNamed && t.Def.Form == model.Alias:
			if alias == nil {
				alias = t.Def
			}
			t = t.Def.Base
		default:
			return t, alias
		}
	}
}

// hint says what a declared type is on the wire, to save the reader a click.
func hint(whole, use *model.Type, alias *model.Def) string {
	switch {
	case alias != nil && alias == whole.Def:
		return "= " + whole.Underlying().String()
	case alias != nil:
		return alias.Name + " = " + alias.Base.Underlying().String()
	case use.Def == nil:
		return ""
	}
	if use.Def.Form == model.Struct {
		return cmp.Or(componentNames(use.Def), argumentsHint(use))
	}
	form := formHint(use)
	if form != "" && use != whole && (whole.Kind != model.KindOptional || use != whole.Elem) {
		return "each: " + form
	}
	return form
}

// argumentsHint ties the names in an unfolded struct's conditions to the fields outside it.
func argumentsHint(use *model.Type) string {
	var bound []string
	for i, param := range use.Def.Params {
		if arg := use.Args[i].String(); arg != param.Name && !slices.Equal(use.Args[i].Path, model.GivenPath(param.Name)) {
			bound = append(bound, param.Name+" = "+arg)
		}
	}
	return strings.Join(bound, ", ")
}

func formHint(use *model.Type) string {
	def := use.Def
	switch {
	case use.Kind == model.KindBody:
		return ""
	case use.Kind == model.KindTag:
		return use.TagType().Underlying().String() + " enum"
	case def.Form == model.Bits:
		return "packed in " + def.Base.Underlying().String()
	case def.Form == model.Enum && def.HasBodies():
		return def.Base.Underlying().String() + " tag + data"
	}
	return def.Base.Underlying().String() + " " + def.Form.String()
}

// inlineValue is a member that needs no row of its own.
type inlineValue struct{ tag, name string }

// inlineValues lists the members of an enum or a set of flags.
func inlineValues(def *model.Def) []inlineValue {
	var values []inlineValue
	for _, m := range def.Members {
		values = append(values, inlineValue{def.Tag(m), m.Name})
	}
	return values
}

// componentNames spells the fields of a struct such as Vec3, whose type
// argument says all else that there is to say about them. It is "" for others.
func componentNames(def *model.Def) string {
	var names []string
	for _, item := range def.Items {
		f := item.Field
		if f == nil || len(def.TypeArgs) != 1 || !f.Type.IsScalar() || f.Type.Builtin != def.TypeArgs[0].Builtin ||
			f.Doc.Value != "" && !def.History.Prelude {
			return ""
		}
		names = append(names, f.Name)
	}
	return strings.Join(names, ", ")
}
