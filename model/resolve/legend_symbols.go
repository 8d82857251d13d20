package resolve

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// declareLegends enters legends as registries, whose names they share after "of".
func (t *symbolTable) declareLegends() {
	for _, file := range t.files {
		for _, n := range file.Decls {
			if n.Kind == syntax.Legend {
				t.declare(t.root.child(RegistrySymbol, n.Name.Text), n, file)
			}
		}
	}
}

// useAfterOf enters the name of a registry or a legend, without any ".value".
func (t *symbolTable) useAfterOf(word syntax.Word, file *syntax.File) {
	name := strings.TrimSuffix(word.Text, model.LegendValue)
	t.use(t.root.find(RegistrySymbol, name), place{file.Source, source.Span{Start: word.Span.Start, End: word.Span.Start + len(name)}})
}

// usesInLegend enters what a legend names. The type of a row looks like that of
// a field, but is a member of the legend's enum.
func (t *symbolTable) usesInLegend(legend *syntax.Node, file *syntax.File) {
	for _, arg := range legend.Expr.Args {
		t.use(t.root.find(RegistrySymbol, arg.Text), place{file.Source, arg.Span})
	}
	var enum *Symbol
	for _, n := range legend.Body {
		if n.Kind == syntax.Directive && n.Name.Text == "types" {
			enum = t.root.find(TypeSymbol, n.Text.Text)
			t.use(enum, place{file.Source, n.Text.Span})
		}
	}
	syntax.Walk(legend.Body, func(n *syntax.Node) {
		t.usesOfVersions(n, file)
		if rowType, _ := withoutFlags(n.Expr); rowType != nil && enum != nil {
			t.use(enum.find(MemberSymbol, rowType.Text), place{file.Source, rowType.Span})
		}
	})
}
