package lsp

import (
	"context"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// document is a file as the editor knows it. Only an open one has a version and a text.
type document struct {
	uri      uri.URI
	path     string // as the editor spells it
	realPath string
	isOpen   bool
	version  int32
	text     string // as it was sent
}

// documents is safe for concurrent use.
type documents struct {
	mutex sync.Mutex
	open  map[uri.URI]document // replaced by each change, never altered
}

func (d *documents) all() map[uri.URI]document {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.open
}

func (s *server) changeDocuments(change func(open map[uri.URI]document)) {
	open := map[uri.URI]document{}
	maps.Copy(open, s.documents.all())
	change(open)
	s.documents.mutex.Lock()
	s.documents.open = open
	s.documents.mutex.Unlock()
	signal(s.changed)
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	path := pathOf(item.URI)
	s.changeDocuments(func(open map[uri.URI]document) {
		open[item.URI] = document{item.URI, path, s.host.RealPath(path), true, item.Version, item.Text}
	})
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	s.changeDocuments(func(open map[uri.URI]document) {
		doc, isOpen := open[params.TextDocument.URI]
		for _, change := range params.ContentChanges {
			if whole, isWhole := change.(*protocol.TextDocumentContentChangeWholeDocument); isWhole && isOpen {
				doc.version, doc.text = params.TextDocument.Version, strings.Clone(whole.Text) // a union may point into the read buffer
				open[doc.uri] = doc
			}
		}
	})
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.changeDocuments(func(open map[uri.URI]document) { delete(open, params.TextDocument.URI) })
	return nil
}

// pathOf returns the path of a document. One that has none, such as an untitled
// one, is taken for a lone definition in a folder that does not exist.
func pathOf(u uri.URI) string {
	if u.IsFile() && u.Path() != "/" {
		return u.FsPath()
	}
	return filepath.Join(os.TempDir(), "mcpdoc-unsaved", url.QueryEscape(string(u)), "unsaved.nmp")
}

// unsavedTexts returns the texts of documents by their real paths.
func unsavedTexts(open map[uri.URI]document) map[string]string {
	texts := map[string]string{}
	for _, doc := range open {
		texts[doc.realPath] = doc.text
	}
	return texts
}
