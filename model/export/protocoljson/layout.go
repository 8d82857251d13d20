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
	Effects        []effect `json:"effects,omitempty"`
}

type field struct {
	naming
	Type        *typ            `json:"type"`
	Description string          `json:"description,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	since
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
	since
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

type since struct {
	Number   *int   `json:"since,omitempty"`
	Revision string `json:"sinceRevision,omitempty"`
}

func sinceOf(v *model.Milestone) since {
	if v == nil {
		return since{}
	}
	return since{&v.Number, v.Revision}
}

func declarationOf(def *model.Def) declaration {
	d := declaration{
		naming: namingOf(def.Naming), Title: def.Title, Aliases: def.Aliases, Description: def.Doc.Value,
		Form: def.Form.String(), Base: typeOf(def.Base), TypeParameters: def.TypeParams,
	}
	for _, param := range def.Params {
		d.Parameters = append(d.Parameters, fieldOf(param))
	}
	for _, e := range def.Effects {
		d.Effects = append(d.Effects, effectOf(e))
	}
	switch def.Form {
	case model.Struct, model.Bits:
		d.Items = itemsOf(def.Items)
	case model.Enum, model.Flags:
		d.Members = make([]member, len(def.Members))
		for i, m := range def.Members {
			d.Members[i] = member{namingOf(m.Naming), m.Value, m.Doc.Value, itemsOf(m.Body), sinceOf(m.Since)}
			if m.CatchAll {
				d.Members[i].Value = nil
			} else if def.HasStringTags() {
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
	return field{namingOf(f.Naming), typeOf(f.Type), f.Doc.Value, json.RawMessage(f.Default.Value), sinceOf(f.Since)}
}

func exprOf(e *model.Expr) *expr {
	// Every other operator has its own spelling.
	//exhaustive:ignore
	switch e.Op {
	case model.OpField:
		return &expr{Field: e.Path}
	case model.OpInt:
		return &expr{Value: e.Int, Label: e.Label}
	case model.OpString:
		return &expr{Value: e.Text, Label: e.Label}
	case model.OpHasBit:
		return &expr{Op: "hasBit", Operands: exprsOf(e.Args)}
	}
	return &expr{Op: e.Op.String(), Operands: exprsOf(e.Args)}
}

func exprsOf(exprs []*model.Expr) []*expr {
	var list []*expr
	for _, e := range exprs {
		list = append(list, exprOf(e))
	}
	return list
}
