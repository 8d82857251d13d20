package resolve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model/builtin"
	"mcpdoc/model/syntax"
)

// Once every symbol is declared, a second walk over the trees enters each name as a use of one.

func (t *symbolTable) usesInFile(file *syntax.File) {
	unread := file.Unread
	for _, n := range file.Decls {
		holder := cmp.Or(t.declared[place{file.Source, n.Name.Span}], &Symbol{})
		t.usesInLine(holder, n, file)
		for ; len(unread) > 0 && unread[0].Span.Start < max(n.End, n.Span.End); unread = unread[1:] {
			t.useName(holder, place{file.Source, unread[0].Span}, false)
		}
	}
	for _, word := range unread {
		t.useName(&Symbol{}, place{file.Source, word.Span}, false)
	}
}

func (t *symbolTable) usesOfVersions(n *syntax.Node, file *syntax.File) {
	versions := make([]*syntax.Expr, len(n.IDs), len(n.IDs)+2)
	for i, step := range n.IDs {
		versions[i] = step.Version
	}
	if n.Marker != nil {
		versions = append(versions, n.Marker.From, n.Marker.To)
	}
	for _, e := range versions {
		if e != nil {
			t.use(t.root.find(VersionSymbol, strconv.FormatInt(e.Int, 10)), place{file.Source, e.Span})
		}
	}
}

func (t *symbolTable) usesInLine(holder *Symbol, n *syntax.Node, file *syntax.File) {
	t.usesOfVersions(n, file)
	switch {
	case n.Kind == syntax.Legend:
		t.usesInLegend(holder, n, file)
		return
	case n.Kind == syntax.Splice:
		if spliced := t.root.find(TypeSymbol, n.Name.Text); spliced != nil {
			t.use(spliced, place{file.Source, n.Name.Span})
			holder.Splices = append(holder.Splices, spliced)
		}
	case n.Kind == syntax.Field || n.Kind == syntax.Type && n.Expr != nil && !slices.Contains(syntax.Forms, n.Expr.Text):
		if s := t.declared[place{file.Source, n.Name.Span}]; s != nil {
			s.Type = cmp.Or(t.declaredType(n.Expr), s.Type)
		}
	case n.Kind == syntax.Entry && len(holder.About) > 0:
		t.useEntry(holder, place{file.Source, n.Name.Span})
	case n.Kind == syntax.Member:
		holder = cmp.Or(t.declared[place{file.Source, n.Name.Span}], holder)
	case n.Kind == syntax.Registry && n.Expr.Text == "States":
		t.usesInHeader(holder, n, file)
	case n.Kind == syntax.Directive && n.Name.Text == "sent":
		t.usePacket(place{file.Source, n.Text.Span})
	case n.Kind == syntax.Directive && n.Name.Text == "effect":
		t.usesInEffect(place{file.Source, n.Text.Span})
	}
	if n.Expr != nil && n.Kind != syntax.Packet && n.Kind != syntax.Registry && n.Kind != syntax.Legend {
		t.usesInExpr(holder, n.Expr, file, n.Kind == syntax.If)
	}
	for _, param := range n.Params {
		t.usesInExpr(holder, param, file, false)
	}
	for _, under := range n.Body {
		t.usesInLine(holder, under, file)
	}
}

func (t *symbolTable) usesInExpr(holder *Symbol, e *syntax.Expr, file *syntax.File, inCondition bool) {
	args := e.Args
	if e.Kind == syntax.Name {
		for i, step := range headOf(e, file).steps() {
			if !t.useBound(step) && i == 0 {
				t.useName(holder, step, inCondition)
			}
		}
	}
	if e.Kind == syntax.Name && e.Text == "Packet" && len(args) == 2 {
		t.use(t.root.find(StateSymbol, args[0].Text), place{file.Source, args[0].Span})
		args = nil
	}
	for _, arg := range args {
		if e.Text == "Tally" && arg.Kind == syntax.String {
			t.mayUseEntry(arg.Text, place{file.Source, arg.Span})
		}
	}
	if e.Of != nil {
		t.useAfterOf(e.Of.Registry, file)
	}
	for _, arg := range args {
		t.usesInExpr(holder, arg, file, inCondition)
	}
}

// declaredType returns the declared type that a type is, or else the last that it is made of.
func (t *symbolTable) declaredType(e *syntax.Expr) (found *Symbol) {
	if e == nil || e.Kind != syntax.Name {
		return nil
	}
	for _, arg := range e.Args {
		found = cmp.Or(t.declaredType(arg), found)
	}
	return cmp.Or(t.root.find(TypeSymbol, e.Text), found)
}

// usePacket enters the last name of a packet's path, however it is spelt.
func (t *symbolTable) usePacket(path place) {
	name := path
	name.span.Start += strings.LastIndexByte(path.text(), '/') + 1
	for _, h := range t.senders[path.text()] {
		for _, s := range t.packets[h] {
			t.use(s, name)
		}
	}
}

// useBound enters a name that a layout took for a field or a member, if one did.
func (t *symbolTable) useBound(name place) bool {
	for _, origin := range t.bindings.fields[name] {
		t.use(t.declared[origin], name)
	}
	for _, enum := range t.bindings.members[name] {
		t.use(t.root.find(TypeSymbol, enum.name).find(MemberSymbol, name.text()), name)
	}
	return t.seen[name]
}

// useName enters a name whose meaning follows from where it stands. That is any
// type, and a field that no layout found because of a mistake.
func (t *symbolTable) useName(holder *Symbol, name place, inCondition bool) {
	if t.seen[name] || t.declared[name] != nil {
		return
	}
	text, generic := name.text(), holder
	if holder.Kind == MemberSymbol {
		generic = holder.Parent
	}
	value := cmp.Or(holder.find(FieldSymbol, text), holder.find(ValueParamSymbol, text))
	typ := cmp.Or(generic.find(TypeParamSymbol, text), t.root.find(TypeSymbol, text))
	if typ == nil && builtin.Named(text) != nil {
		typ = t.root.child(BuiltInSymbol, text)
	}
	if inCondition {
		t.use(cmp.Or(value, typ), name)
	} else {
		t.use(cmp.Or(typ, value), name)
	}
}

// use enters a use of a symbol, unless that is nil.
func (t *symbolTable) use(s *Symbol, name place) {
	if s == nil {
		return
	}
	at := Location{name.file, name.span}
	if len(s.Uses) == 0 || s.Uses[len(s.Uses)-1] != at {
		s.Uses = append(s.Uses, at)
	}
	t.seen[name] = true
}
