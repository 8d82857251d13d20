package reach

import (
	"mcpdoc/model"
	"mcpdoc/model/resolve/internal/logic"
)

// loosenedBy finds the value parameters to which a layout passes what may lie
// outside their types. A parameter is not read from the wire, so one of type UInt8
// that is passed a VInt may well be 300.
func (j *judge) loosenedBy(def *model.Def) (params []*model.Field) {
	var types map[string]string
	model.WalkInside(def, func(use *model.Type) bool {
		if use.Kind != model.KindNamed {
			return true
		}
		for i, arg := range use.Args {
			if types == nil {
				types = fieldTypes(def)
			}
			if param := use.Def.Params[i]; !j.fits(arg, param.Type, types) {
				params = append(params, param)
			}
		}
		return false
	})
	return params
}

// fieldTypes spells the type of each field of a declaration, by name. A name
// that is also a parameter's, or has several types, has none.
func fieldTypes(def *model.Def) map[string]string {
	types := map[string]string{}
	for _, param := range def.Params {
		types[param.Name] = ""
	}
	eachBody(def, func(items []model.Item) {
		for f := range model.Fields(items) {
			spelt := f.Type.String()
			if earlier, seen := types[f.Name]; seen && earlier != spelt {
				spelt = ""
			}
			types[f.Name] = spelt
		}
	})
	return types
}

// fits reports whether an argument is plainly a value of a type.
func (j *judge) fits(arg *model.Expr, t *model.Type, fieldTypes map[string]string) bool {
	allows := func(constant *model.Expr) bool {
		const anyWord = 0
		inRange := j.And(j.values(anyWord, t), j.is(anyWord, j.bits(constant))) != logic.False
		return inRange && !j.Overflowed() && (constant.Op == model.OpString && canSpell(t, constant.Text) || constant.Op == model.OpInt && constant.Int >= 0)
	}
	if j.isConstant(arg) {
		return allows(arg)
	}
	// The field may be absent, and is then 0.
	return arg.Op == model.OpField && len(arg.Path) == 1 && fieldTypes[arg.Path[0]] == t.String() && allows(zero.constant)
}
