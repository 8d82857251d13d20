package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"mcpdoc/model/resolve"
)

// Definition leads to each line that declares a name, as it may have one for each of several versions.
func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	q, symbols, _ := s.aboutName(params.TextDocumentPositionParams)
	if len(symbols) == 0 {
		return protocol.LocationSlice{}, nil
	}
	return protocol.LocationSlice(q.locate(declarationsOf(symbols))), nil
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	q, symbols, _ := s.aboutName(params.TextDocumentPositionParams)
	switch {
	case len(symbols) == 0:
		return []protocol.Location{}, nil
	case params.Context.IncludeDeclaration:
		return q.locate(q.mentionsOf(symbols)), nil
	}
	return q.locate(q.usesOf(symbols)), nil
}

func (v *view) mentionsOf(symbols []*resolve.Symbol) []resolve.Location {
	return inOrder(slices.Concat(declarationsOf(symbols), v.usesOf(symbols)))
}
