package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// outlineKinds has the lines that an outline shows. The entries of a registry are too many.
var outlineKinds = map[syntax.Kind]protocol.SymbolKind{
	syntax.Packet:   protocol.SymbolKindEvent,
	syntax.Type:     protocol.SymbolKindStruct,
	syntax.Field:    protocol.SymbolKindField,
	syntax.Member:   protocol.SymbolKindEnumMember,
	syntax.Registry: protocol.SymbolKindNamespace,
	syntax.Legend:   protocol.SymbolKindNamespace,
	syntax.Class:    protocol.SymbolKindClass,
}

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	q := s.about(params.TextDocument)
	if q == nil || !q.isDefinition() {
		return protocol.DocumentSymbolSlice{}, nil
	}
	tree, _ := syntax.Parse(q.File)
	return protocol.DocumentSymbolSlice(q.outline(tree.Decls)), nil
}

func (q *question) isDefinition() bool {
	in := q.inputOf(q.File)
	return in != nil && in.Manifest != q.File
}

// outline puts what stands under a condition or a marker in the place of that line.
func (t text) outline(nodes []*syntax.Node) []protocol.DocumentSymbol {
	symbols := []protocol.DocumentSymbol{}
	for _, n := range nodes {
		kind, shown := outlineKinds[n.Kind]
		if !shown || n.Name.Text == "" {
			symbols = append(symbols, t.outline(n.Body)...)
			continue
		}
		detail, extent := "", source.Span{Start: n.Span.Start, End: max(n.Span.End, n.Name.Span.End)}
		if len(n.Body) > 0 {
			extent.End = max(extent.End, n.End)
		}
		if n.Expr != nil {
			detail = n.Expr.String()
		}
		if n.Kind == syntax.Type && n.Expr != nil && (n.Expr.Text == "Enum" || n.Expr.Text == "Flags") {
			kind = protocol.SymbolKindEnum
		}
		if n.Marker != nil {
			detail = n.Marker.String() + " " + detail
		}
		symbols = append(symbols, protocol.DocumentSymbol{
			Name: n.Name.Text, Detail: &detail, Kind: kind,
			Range: t.rangeOf(extent), SelectionRange: t.rangeOf(n.Name.Span), Children: t.outline(n.Body),
		})
	}
	return symbols
}
