package protocoljson

import (
	"encoding/json"

	"mcpdoc/model"
)

type naming struct {
	Name string `json:"name"`
	Key  string `json:"key,omitempty"`
}

type declaration struct {
	naming
	Title          string   `json:"title"`
	Aliases        []string `json:"aliases,omitempty"`
	Description    string   `json:"description,omitempty"`
	Form           string   `json:"form"`
	Base           *typ     `json:"base,omitempty"`
	TypeParameters []string `json:"typeParameters,omitempty"`
	Parameters     []any    `json:"parameters,omitempty"`
	Items          []any    `json:"items,omitzero"`
	Members        []member `json:"members,omitzero"`
}

type field struct {
	naming
	Type        *typ            `json:"type"`
	Description string          `json:"description,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Since       *int            `json:"since,omitempty"`
}

type branch struct {
	If          *expr  `json:"if"`
	Description string `json:"description,omitempty"`
	Then        []any  `json:"then"`
	Else        []any  `json:"else,omitempty"`
}

type member struct {
	naming
	Value       any    `json:"value"`
	Description string `json:"description,omitempty"`
	Items       []any  `json:"items,omitempty"`
	Since       *int   `json:"since,omitempty"`
}

type typ struct {
	Kind          string  `json:"kind"`
	Name          string  `json:"name,omitempty"`
	Count         *count  `json:"count,omitempty"`
	Of            *typ    `json:"of,omitempty"`
	Max           *int64  `json:"max,omitempty"`
	End           *byte   `json:"end,omitempty"`
	Width         int     `json:"width,omitempty"`
	Signed        *bool   `json:"signed,omitempty"`
	State         *string `json:"state,omitempty"`
	Direction     string  `json:"direction,omitempty"`
	TypeArguments []*typ  `json:"typeArguments,omitempty"`
	Arguments     []*expr `json:"arguments,omitempty"`
}

type count struct {
	Prefix *typ     `json:"prefix,omitempty"`
	Field  []string `json:"field,omitempty"`
	Offset int64    `json:"offset,omitempty"`
	Fixed  *int64   `json:"fixed,omitempty"`
	Rest   bool     `json:"rest,omitempty"`
}

type expr struct {
	Op       string   `json:"op,omitempty"`
	Operands []*expr  `json:"operands,omitempty"`
	Field    []string `json:"field,omitempty"`
	Value    any      `json:"value,omitempty"`
	Label    string   `json:"label,omitempty"`
}

func namingOf(n model.Naming) naming {
	if n.Key == n.Name {
		return naming{Name: n.Name}
	}
	return naming{n.Name, n.Key}
}

func since(v *model.Version) *int {
	if v == nil {
		return nil
	}
	return &v.Number
}

func declarationOf(def *model.Def) declaration {
	d := declaration{
		naming: namingOf(def.Naming), Title: def.Title, Aliases: def.Aliases, Description: def.Doc.Value,
		Form: def.Form.String(), Base: typeOf(def.Base), TypeParameters: def.TypeParams,
	}
	for _, param := range def.Params {
		d.Parameters = append(d.Parameters, fieldOf(param))
	}
	switch def.Form {
	case model.Struct, model.Bits:
		d.Items = itemsOf(def.Items)
	case model.Enum, model.Flags:
		d.Members = make([]member, len(def.Members))
		for i, m := range def.Members {
			d.Members[i] = member{namingOf(m.Naming), m.Value, m.Doc.Value, itemsOf(m.Body), since(m.Since)}
			if def.HasStringTags() {
				d.Members[i].Value = m.String
			}
		}
	case model.Alias:
	}
	return d
}

func itemsOf(items []model.Item) []any {
	list := make([]any, len(items))
	for i, item := range items {
		if b := item.Branch; b != nil {
			list[i] = branch{exprOf(b.If), b.Doc.Value, itemsOf(b.Then), itemsOf(b.Else)}
		} else {
			list[i] = fieldOf(item.Field)
		}
	}
	return list
}

func fieldOf(f *model.Field) field {
	return field{namingOf(f.Naming), typeOf(f.Type), f.Doc.Value, json.RawMessage(f.Default.Value), since(f.Since)}
}

func typeOf(t *model.Type) *typ {
	if t == nil {
		return nil
	}
	out := &typ{Of: typeOf(t.Elem), Arguments: exprsOf(t.Args)}
	switch t.Kind {
	case model.KindInteger, model.KindFloat, model.KindBool, model.KindUUID, model.KindText, model.KindNBT, model.KindVector:
		out.setPrimitive(t)
	case model.KindBytes:
		out.Kind, out.Count = "bytes", countOf(t.Count)
	case model.KindList:
		out.setList(t.Count)
	case model.KindSized:
		out.Kind, out.Count = "sized", countOf(t.Count)
	case model.KindOptional:
		out.Kind = "optional"
	case model.KindNamed:
		out.setDeclared("named", t.Def)
	case model.KindTag:
		out.setDeclared("tag", t.Def)
		out.Of = typeOf(t.TagAs)
	case model.KindBody:
		out.setDeclared("body", t.Def)
	case model.KindPacket:
		out.Kind, out.State, out.Direction = "packet", &t.State.Name, t.To.String()
	case model.KindTypeParam:
		out.Kind, out.Name = "typeParameter", t.Param
	}
	return out
}

func (out *typ) setPrimitive(t *model.Type) {
	switch {
	case t.Limited:
		out.Kind, out.Of, out.Max = "constrained", typeOf(t.Written[0].Type), &t.Max
	case t.Number.Packed:
		out.Kind, out.Width, out.Signed = "bitField", t.Number.Bits, &t.Number.Signed
	case t.Builtin == "String":
		out.Kind, out.Max = "string", &t.Max
	default:
		out.Kind, out.Name = "scalar", t.Builtin
	}
}

func (out *typ) setList(c *model.Count) {
	switch c.Ending {
	case model.Terminated:
		out.Kind, out.End = "until", &c.End
	case model.Chained:
		out.Kind = "chained"
	case model.Fixed, model.Prefixed, model.Computed, model.Rest:
		out.Kind, out.Count = "array", countOf(c)
	}
}

func (out *typ) setDeclared(kind string, def *model.Def) {
	out.Kind, out.Name = kind, def.Name
	for _, arg := range def.TypeArgs {
		out.TypeArguments = append(out.TypeArguments, typeOf(arg))
	}
}

func countOf(c *model.Count) *count {
	if line, isLinear := c.Linear(); isLinear {
		return &count{Field: line.Field.Path, Offset: line.Offset}
	}
	if c.Ending == model.Fixed {
		return &count{Fixed: &c.N}
	}
	return &count{Prefix: typeOf(c.Prefix), Rest: c.Ending == model.Rest}
}

func exprOf(e *model.Expr) *expr {
	switch e.Op {
	case model.OpField:
		return &expr{Field: e.Path}
	case model.OpInt:
		return &expr{Value: e.Int, Label: e.Label}
	case model.OpString:
		return &expr{Value: e.Text, Label: e.Label}
	default:
		return &expr{Op: e.Op.String(), Operands: exprsOf(e.Args)}
	}
}

func exprsOf(exprs []*model.Expr) []*expr {
	var list []*expr
	for _, e := range exprs {
		list = append(list, exprOf(e))
	}
	return list
}
