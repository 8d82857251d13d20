package resolve

import "mcpdoc/model"

// These stand in for what had a mistake. They pass every check, so that one
// mistake gives one message.
var (
	invalidType = &model.Type{Kind: model.KindTypeParam, Param: "?"}
	invalidExpr = &model.Expr{Op: model.OpInt, Label: "?"}
)

// class is what a value is to a condition.
type class uint8

const (
	noClass  class = iota // conditions cannot look at it
	anyClass              // unknown: a type parameter, or a mistake
	numberClass
	stringClass
	bitSetClass
)

func (c class) String() string {
	return [...]string{numberClass: "a number", stringClass: "a string", bitSetClass: "a bit set"}[c]
}

func classOf(t *model.Type) class {
	t = t.Underlying()
	switch {
	case t.Kind == model.KindTypeParam:
		return anyClass
	case t.IsDerived() || t.Separator != "":
		return noClass
	case t.Kind == model.KindBitSet:
		return bitSetClass
	case t.Kind == model.KindInteger || t.Kind == model.KindBool:
		return numberClass
	case t.IsString():
		return stringClass
	case enumOf(t) != nil:
		return classOf(t.Def.Base)
	}
	return noClass
}

func isInteger(t *model.Type) bool {
	width, _ := integerWidth(t)
	return width > 0 && !t.IsDerived()
}

// integerWidth is 0 for what is not a plain integer.
func integerWidth(t *model.Type) (width int, signed bool) {
	t = t.Underlying()
	if t.Kind != model.KindInteger {
		return 0, false
	}
	return t.Number.Bits, t.Number.Signed
}

// enumOf returns the enum or flags whose members a value is compared with, or nil.
func enumOf(t *model.Type) *model.Def {
	t = t.Underlying()
	if t.Kind == model.KindTag || t.Kind == model.KindNamed && (t.Def.Form == model.Enum || t.Def.Form == model.Flags) {
		return t.Def
	}
	return nil
}

// bitFieldOf returns the part of an integer that a type is read from, or nil.
func bitFieldOf(t *model.Type) *model.Type {
	if enumOf(t) != nil {
		t = t.Underlying().TagType()
	}
	t = t.Underlying()
	if t.Number.Packed {
		return t
	}
	return nil
}

// packedWidth is 0 for what cannot be a field of a Bits.
func packedWidth(t *model.Type) int {
	if t.Underlying().Kind == model.KindBool {
		return 1
	}
	if part := bitFieldOf(t); part != nil {
		return part.Number.Bits
	}
	return 0
}

// canBeBase reports whether an enum, flags or bits can be made of a type.
func canBeBase(t *model.Type, form model.Form) bool {
	kind := t.Underlying().Kind
	isText := kind == model.KindText && classOf(t) == stringClass
	return isInteger(t) || form == model.Enum && isText || form == model.Flags && kind == model.KindBitSet
}
