package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// session is a view with the documents that it was loaded from.
type session struct {
	*view
	open map[uri.URI]document
}

// textOf pairs a file with its document.
func (s session) textOf(file *source.File) text { return s.textAt(file, s.realPaths[file]) }

func (s session) textAt(file *source.File, realPath string) text {
	for _, doc := range s.open {
		if doc.realPath == realPath {
			return text{file, doc}
		}
	}
	path := s.project.Path(file.Name)
	return text{file, document{uri: uri.File(path), path: path, realPath: realPath}}
}

func (s session) locate(places []resolve.Location) []protocol.Location {
	located := make([]protocol.Location, len(places))
	for i, place := range places {
		t := s.textOf(place.File)
		located[i] = protocol.Location{URI: t.uri, Range: t.rangeOf(place.Span)}
	}
	return located
}

// question is the document that a request is about, in its project.
type question struct {
	session
	text
}

// about returns nil for a document that is not open, or that no project reads.
func (s *server) about(id protocol.TextDocumentIdentifier) *question {
	open := s.documents.all()
	doc, isOpen := open[id.URI]
	if !isOpen {
		return nil
	}
	project := s.host.ProjectOf(doc.path)
	if project == nil {
		return nil
	}
	v := s.load(project, open)
	for file, realPath := range v.realPaths {
		if realPath == doc.realPath {
			return &question{session{v, open}, text{file, doc}}
		}
	}
	return nil
}

// aboutName is about for a request that points at a name. It finds no symbols where there is none.
func (s *server) aboutName(at protocol.TextDocumentPositionParams) (q *question, symbols []*resolve.Symbol, name source.Span) {
	q = s.about(at.TextDocument)
	if q != nil {
		symbols, name = q.symbolsAt(q.File, q.offset(at.Position))
	}
	return q, symbols, name
}
