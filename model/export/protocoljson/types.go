package protocoljson

import (
	"cmp"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

// typ is a use of a type. Which keys it has depends on its kind.
type typ struct {
	Kind          string  `json:"kind"`
	Name          string  `json:"name,omitempty"`
	Count         *count  `json:"count,omitempty"`
	Of            *typ    `json:"of,omitempty"`
	Max           *int64  `json:"max,omitempty"`
	End           *byte   `json:"end,omitempty"`
	Width         int     `json:"width,omitempty"`
	Signed        *bool   `json:"signed,omitempty"`
	Encoding      string  `json:"encoding,omitempty"`
	Root          string  `json:"root,omitempty"`
	Gzipped       bool    `json:"gzipped,omitempty"`
	Separator     string  `json:"separator,omitempty"`
	Value         any     `json:"value,omitempty"`
	State         *string `json:"state,omitempty"`
	Direction     string  `json:"direction,omitempty"`
	TypeArguments []*typ  `json:"typeArguments,omitempty"`
	Arguments     []*expr `json:"arguments,omitempty"`

	Reading  *reading `json:"reading,omitempty"`
	Stack    *stack   `json:"stack,omitempty"`
	Each     bool     `json:"each,omitempty"`
	Registry *idRef   `json:"registry,omitempty"`
}

type count struct {
	Prefix     *typ     `json:"prefix,omitempty"`
	Field      []string `json:"field,omitempty"`
	Offset     int64    `json:"offset,omitempty"`
	Fixed      *int64   `json:"fixed,omitempty"`
	Rest       bool     `json:"rest,omitempty"`
	Until      *byte    `json:"until,omitempty"`
	Expression *expr    `json:"expression,omitempty"`
}

// builtins describes each named built-in by its parameters.
func builtins() map[string]*typ {
	all := map[string]*typ{}
	for _, entry := range builtin.All() {
		if entry.Type != nil {
			all[entry.Name] = byParameters(entry.Type)
		}
	}
	return all
}

// typeOf describes a use of a type, which may be nil.
func typeOf(t *model.Type) *typ {
	if t == nil {
		return nil
	}
	out := wireTypeOf(t)
	if t.Of.Registry != "" && t.Reading == nil { // packed values name their own
		out.Registry = &idRef{t.Of.Registry, t.Of.Offset}
	}
	return out
}

// wireTypeOf gives a named built-in by its name, and a type that narrows another
// as a wrapper around that.
func wireTypeOf(t *model.Type) *typ {
	switch {
	case t.Constant != nil:
		return &typ{Kind: "constant", Of: typeOf(t.Written[0].Type), Value: exprOf(t.Constant).Value}
	case t.Tally != nil:
		return typeOf(t.Written[0].Type)
	case t.MeasuresRest:
		return &typ{Kind: "length", Of: typeOf(t.Written[0].Type)}
	case t.Limited:
		return &typ{Kind: "constrained", Of: typeOf(t.Written[0].Type), Max: &t.Max}
	case t.Separator != "":
		return &typ{Kind: "separated", Of: typeOf(t.Written[1].Type), Separator: t.Separator}
	case t.Number.Packed:
		return &typ{Kind: "bitField", Width: t.Number.Bits, Signed: &t.Number.Signed}
	case t.Builtin == "String":
		return &typ{Kind: "string", Max: &t.Max}
	case t.Builtin != "" && len(t.Written) == 0 && builtin.Named(t.Builtin).Type != nil:
		return &typ{Kind: "scalar", Name: t.Builtin}
	}
	return byParameters(t)
}

func byParameters(t *model.Type) *typ {
	switch t.Kind {
	case model.KindInteger:
		return &typ{Kind: "integer", Width: t.Number.Bits, Signed: &t.Number.Signed, Encoding: numberEncoding(t.Number)}
	case model.KindFloat:
		return &typ{Kind: "float", Width: t.Number.Bits, Encoding: numberEncoding(t.Number)}
	case model.KindBool:
		return &typ{Kind: "bool"}
	case model.KindUUID:
		return &typ{Kind: "uuid", Encoding: numberEncoding(t.Number)}
	case model.KindBitSet:
		return &typ{Kind: "bitSet"}
	case model.KindText:
		return textOf(t)
	case model.KindBytes:
		return &typ{Kind: "bytes", Count: countOf(t.Count), Reading: readingOf(t.Reading)}
	case model.KindList:
		return listOf(t)
	case model.KindSized:
		return &typ{Kind: "sized", Count: countOf(t.Count), Of: typeOf(t.Elem)}
	case model.KindOptional:
		if t.Trailing {
			return &typ{Kind: "trailing", Of: typeOf(t.Elem)}
		}
		return &typ{Kind: "optional", Of: typeOf(t.Elem)}
	case model.KindNBT:
		return nbtOf(t.NBT)
	case model.KindVector:
		return &typ{Kind: "packedVector"}
	case model.KindNamed:
		return declared("named", t)
	case model.KindTag:
		return declared("tag", t)
	case model.KindBody:
		return declared("body", t)
	case model.KindPacket:
		return &typ{Kind: "packet", State: &t.State.Name, Direction: t.To.String()}
	case model.KindTypeParam:
		return &typ{Kind: "typeParameter", Name: t.Param}
	}
	panic(model.Unhandled(t.Kind))
}

func numberEncoding(n model.Number) string {
	switch {
	case n.ZigZag:
		return "zigzag"
	case n.Varint:
		return "varint"
	case n.LittleEndian:
		return "little"
	}
	return "big"
}

func textOf(t *model.Type) *typ {
	text := &typ{Kind: "text", Count: countOf(t.Count), Encoding: t.Encoding.String()}
	if t.Max != model.AnyLength {
		text.Max = &t.Max
	}
	return text
}

func nbtOf(format model.NBTFormat) *typ {
	var root string
	if format.NamedRoot {
		root = "named"
	} else if format.BodyOnly {
		root = "body"
	}
	numbers := model.Number{LittleEndian: format.LittleEndian, Varint: format.Varint}
	return &typ{Kind: "nbt", Encoding: numberEncoding(numbers), Root: cmp.Or(root, "unnamed"), Gzipped: format.Gzipped}
}

func listOf(t *model.Type) *typ {
	switch t.Count.Ending {
	case model.Terminated:
		return &typ{Kind: "until", End: &t.Count.End, Of: typeOf(t.Elem)}
	case model.Chained:
		return &typ{Kind: "chained", Of: typeOf(t.Elem)}
	case model.Fixed, model.Prefixed, model.Computed, model.Rest:
		return &typ{Kind: "array", Count: countOf(t.Count), Of: typeOf(t.Elem), Stack: stackOf(t.Stack), Each: t.Count.Each}
	}
	panic(model.Unhandled(t.Count.Ending))
}

func declared(kind string, t *model.Type) *typ {
	out := &typ{Kind: kind, Name: t.Def.Name, Of: typeOf(t.TagAs), Arguments: exprsOf(t.Args)}
	for _, arg := range t.Def.TypeArgs {
		out.TypeArguments = append(out.TypeArguments, typeOf(arg))
	}
	return out
}

func countOf(c *model.Count) *count {
	switch c.Ending {
	case model.Fixed:
		return &count{Fixed: &c.N}
	case model.Prefixed:
		return &count{Prefix: typeOf(c.Prefix)}
	case model.Rest:
		return &count{Rest: true}
	case model.Terminated:
		return &count{Until: &c.End}
	case model.Computed:
		if line, isLinear := c.Linear(); isLinear && line.Scale == 1 {
			return &count{Field: line.Field.Path, Offset: line.Offset}
		}
		return &count{Expression: exprOf(c.Expr)}
	case model.Chained: // only a list has it, and that is a kind of its own
	}
	panic(model.Unhandled(c.Ending))
}
