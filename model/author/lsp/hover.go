package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// layout is what a line declares, in the newest version in which it is in force.
type layout struct {
	version *model.Version
	typ     *model.Type // of a packet, a type or a field
	tag     string      // of a member
}

// findLayouts files packets and types under the start of their line, and the rest under their name.
func (x *index) findLayouts() map[model.Origin]layout {
	layouts := map[model.Origin]layout{}
	add := func(at model.Origin, l layout) {
		if _, known := layouts[at]; !known {
			layouts[at] = l
		}
	}
	x.eachLayout(func(v *model.Version, def *model.Def) {
		add(def.Declared, layout{version: v, typ: &model.Type{Kind: model.KindNamed, Def: def}})
		for _, member := range def.Members {
			add(member.Declared, layout{version: v, tag: def.Tag(member)})
		}
		for _, field := range allFields(def) {
			if def.Form != model.Bits { // whose fields take no whole bytes
				add(field.Declared, layout{version: v, typ: field.Type})
			}
		}
	})
	return layouts
}

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	q, symbols, name := s.aboutName(params.TextDocumentPositionParams)
	if len(symbols) == 0 {
		return nil, nil
	}
	symbol := symbols[0]
	parts := []string{"```nmp\n" + signature(symbol) + "\n```", describe(symbol), q.measure(symbol, resolve.Location{File: q.File, Span: name})}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return &protocol.Hover{Contents: markdown(strings.Join(parts, "\n\n")), Range: new(q.rangeOf(name))}, nil
}

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

// signature returns the lines that declare a symbol, without their blocks.
func signature(s *resolve.Symbol) string {
	var lines []string
	for _, d := range slices.Concat(s.Declarations, s.Outside) {
		lines = append(lines, d.File.Slice(d.Line))
	}
	return cmp.Or(strings.Join(lines, "\n"), s.Name)
}

func describe(s *resolve.Symbol) string {
	if s.Kind == resolve.BuiltInSymbol {
		return builtin.Named(s.Name).Description
	}
	return s.Doc
}

// measure tells the size or the tag of the line that is pointed at, or else of the newest.
func (v *view) measure(s *resolve.Symbol, pointedAt resolve.Location) string {
	if s.Kind == resolve.BuiltInSymbol {
		if t := builtin.Named(s.Name).Type; t != nil {
			return "Size: " + spellSize(t.Size()) + "."
		}
	}
	home := pointedAt.File
	if len(s.Declarations) > 0 {
		home = s.Declarations[0].File
	}
	x, newest := v.indexOf(home), layout{}
	if x == nil {
		return ""
	}
	for _, d := range slices.Concat(s.Declarations, s.Outside) {
		key := d.Span.Start
		if s.Parent == nil {
			key = d.Line.Start
		}
		l, known := x.layouts()[d.File.Origin(key)]
		if known && d.Location == pointedAt {
			newest = l
			break
		}
		if known && (newest.version == nil || l.version.Index > newest.version.Index) {
			newest = l
		}
	}
	switch {
	case newest.version == nil || x.isInDoubt(s, newest):
		return ""
	case newest.typ == nil:
		return fmt.Sprintf("Value in version %s: %s.", newest.version.Key(), newest.tag)
	case s.Kind == resolve.PacketSymbol:
		return fmt.Sprintf("Size in version %s: %s, without its ID.", newest.version.Key(), spellSize(newest.typ.Size()))
	}
	return fmt.Sprintf("Size in version %s: %s.", newest.version.Key(), spellSize(newest.typ.Size()))
}

// isInDoubt reports whether a layout rests on a line with a mistake, or on a type parameter.
func (x *index) isInDoubt(s *resolve.Symbol, l layout) bool {
	if l.typ == nil {
		return x.hasMistake(s.Parent) // which may have shifted the members
	}
	doubt := x.hasMistake(s)
	l.typ.Walk(func(t *model.Type) bool {
		doubt = doubt || t.Kind == model.KindTypeParam
		if t.Def != nil {
			for _, used := range append([]*model.Def{t.Def}, t.Def.Uses...) {
				doubt = doubt || used.History != nil && x.hasMistake(x.Find(resolve.TypeSymbol, used.Key))
			}
		}
		return !doubt
	})
	return doubt
}

func (x *index) hasMistake(s *resolve.Symbol) bool {
	return s != nil && slices.ContainsFunc(s.Declarations, func(d resolve.Declaration) bool {
		return slices.ContainsFunc(x.Mistakes, func(m source.Diagnostic) bool {
			return !m.Tolerable && m.File == d.File.Name && holds(d.Extent, d.File.Offset(m.Line, m.Column))
		})
	})
}

func spellSize(size model.Size) string {
	switch {
	case size.Min == size.Max:
		return model.Plural(size.Min, "byte")
	case size.Max >= model.MaxPacketSize:
		return "at least " + model.Plural(size.Min, "byte")
	}
	return fmt.Sprintf("%d to %s", size.Min, model.Plural(size.Max, "byte"))
}
