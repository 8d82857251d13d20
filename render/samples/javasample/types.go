package javasample

import (
	"cmp"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// java returns the Java type that holds a value.
func (f *file) java(t *plan.Type) string {
	switch t.Kind {
	case plan.KindInteger:
		return javaInteger(t.Number)
	case plan.KindFloat:
		return javaFloat(t.Number)
	case plan.KindBool:
		return "boolean"
	case plan.KindUUID:
		return "UUID"
	case plan.KindBitSet:
		return "BitSet"
	case plan.KindText:
		return "String"
	case plan.KindBytes:
		return "byte[]"
	case plan.KindVector:
		return "double[]"
	case plan.KindNBT:
		return f.need("Nbt")
	case plan.KindList, plan.KindSeparated:
		return "List<" + boxed(f.java(t.Elem)) + ">"
	case plan.KindOptional, plan.KindTrailing:
		return "Optional<" + boxed(f.java(t.Elem)) + ">"
	case plan.KindSized, plan.KindConstant, plan.KindLength:
		return f.java(t.Elem)
	case plan.KindRecord:
		return f.qualifier + t.Record.Name
	case plan.KindUnion, plan.KindBody:
		return f.qualifier + t.Union.Name
	}
	panic(model.Unhandled(t.Kind))
}

func javaInteger(n model.Number) string {
	if plan.IsWide(n) {
		return "long"
	}
	return "int"
}

func javaFloat(n model.Number) string {
	if n.Bits == 64 {
		return "double"
	}
	return "float"
}

var boxes = map[string]string{"boolean": "Boolean", "int": "Integer", "long": "Long", "float": "Float", "double": "Double"}

func boxed(java string) string { return cmp.Or(boxes[java], java) }

// absent is the value of a variable that is not on the wire.
func absent(t *plan.Type) string {
	kind := t.Held().Kind
	if kind == plan.KindBool {
		return "false"
	}
	if kind == plan.KindInteger || kind == plan.KindFloat {
		return "0"
	}
	return "null"
}

// hint says what the Java type of a variable does not.
func (f *file) hint(t *plan.Type) string {
	switch {
	case t.Constants != nil && t.Constants.Flags:
		return "bits of " + f.qualifier + t.Constants.Name
	case t.Constants != nil:
		return "see " + f.qualifier + t.Constants.Name
	case t.TagOf != "":
		return "a tag of " + t.TagOf
	case t.Unit != "":
		return "in " + t.Unit
	case t.Kind == plan.KindLength:
		return "the number of bytes after it, which you must give"
	case t.Kind == plan.KindVector:
		return "x, y and z"
	case t.Kind == plan.KindInteger && plan.ClassOf(t) == plan.Uint64:
		return "unsigned"
	case t.Elem != nil && t.Kind != plan.KindUnion:
		return f.hint(t.Elem)
	}
	return ""
}
