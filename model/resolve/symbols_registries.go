package resolve

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Entry finds the entry of a registry that a text names, perhaps with its namespace
// or as one of its states. It also returns where the entry's name starts in the text.
func (s *Symbol) Entry(text string) (entry *Symbol, offset int) {
	name, _, _ := strings.Cut(text, "[")
	for _, registry := range append([]*Symbol{s}, s.About...) {
		short := strings.TrimPrefix(name, registry.namespace+":")
		if entry := registry.find(EntrySymbol, name); entry != nil {
			return entry, 0
		}
		if entry := registry.find(EntrySymbol, short); entry != nil {
			return entry, len(name) - len(short)
		}
	}
	return nil, 0
}

// declareRegistry enters a registry with its entries, or a legend with its classes.
func (t *symbolTable) declareRegistry(n *syntax.Node, file *syntax.File) {
	s := t.root.child(RegistrySymbol, n.Name.Text)
	t.declare(s, n, file)
	if n.Expr.Text == "States" {
		return // its entries are those of another
	}
	if n.Kind == syntax.Registry && len(n.Expr.Args) > 0 {
		s.namespace = n.Expr.Args[0].Text
	}
	t.declareBlock(s, n.Body, file)
}

// useAfterOf enters the name of a registry or a legend, without any ".value".
func (t *symbolTable) useAfterOf(word syntax.Word, file *syntax.File) {
	name := strings.TrimSuffix(word.Text, model.LegendValue)
	t.use(t.root.find(RegistrySymbol, name), place{file.Source, source.Span{Start: word.Span.Start, End: word.Span.Start + len(name)}})
}

// usesInHeader enters the registries that states or a legend are about.
func (t *symbolTable) usesInHeader(s *Symbol, n *syntax.Node, file *syntax.File) {
	for _, arg := range n.Expr.Args {
		registry := t.root.find(RegistrySymbol, arg.Text)
		t.use(registry, place{file.Source, arg.Span})
		if registry != nil && !slices.Contains(s.About, registry) {
			s.About = append(s.About, registry)
		}
	}
}

// useEntry enters the name of an entry of the registries that a symbol is about.
func (t *symbolTable) useEntry(of *Symbol, name place) {
	if entry, offset := of.Entry(name.text()); entry != nil {
		start := name.span.Start + offset
		t.use(entry, place{name.file, source.Span{Start: start, End: start + len(entry.Name)}})
	}
}

// mayUseEntry enters a name for each registry that has such an entry.
func (t *symbolTable) mayUseEntry(name string, at place) {
	for _, s := range t.root.Children {
		if s.Kind != RegistrySymbol || len(s.About) > 0 {
			continue
		}
		if entry, _ := s.Entry(name); entry != nil {
			entry.PossibleUses = append(entry.PossibleUses, Location{at.file, at.span})
		}
	}
}

// usesInLegend enters what a legend names. The type of a row looks like that of
// a field, but is a member of the legend's enum.
func (t *symbolTable) usesInLegend(legend *Symbol, header *syntax.Node, file *syntax.File) {
	t.usesInHeader(legend, header, file)
	for _, n := range header.Body {
		if n.Kind == syntax.Directive && n.Name.Text == "types" {
			legend.Type = t.root.find(TypeSymbol, n.Text.Text)
			t.use(legend.Type, place{file.Source, n.Text.Span})
		}
	}
	syntax.Walk(header.Body, func(n *syntax.Node) {
		t.usesOfVersions(n, file)
		if rowType, _ := withoutFlags(n.Expr); rowType != nil && legend.Type != nil {
			t.use(legend.Type.find(MemberSymbol, rowType.Text), place{file.Source, rowType.Span})
		}
		text := place{file.Source, n.Text.Span}
		if n.Kind == syntax.Directive && n.Name.Text == "extends" {
			t.use(legend.find(ClassSymbol, n.Text.Text), text)
		}
		if n.Kind == syntax.Directive && n.Name.Text == "for" {
			for _, at := range listedSubject.FindAllStringIndex(text.text(), -1) {
				t.useEntry(legend, place{file.Source, source.Span{Start: text.span.Start + at[0], End: text.span.Start + at[1]}})
			}
		}
	})
}
