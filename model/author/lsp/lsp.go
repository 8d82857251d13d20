// Package lsp is the language server for definitions.
//
// An editor asks about text that is unsaved and, most of the time, half written.
// The server therefore keeps no model of its own that edits would have to be
// applied to. For each question it loads the file's project again, with the open
// texts in the place of their files, and gets back all that was made of the
// unchanged ones. An answer is thus never older than the editor's text or the
// disk, and the mistakes are exactly those of the command check.
//
// Messages are answered one at a time, in order. Only the search for mistakes
// runs beside them, and it skips the texts that were typed over in the meantime.
//
//	host                   what the server needs to be told about projects
//	documents, text        the open files, and positions in them
//	view, values           a project at one moment, and where each name stands in it
//	question               the document and the name that a request is about
//	diagnostics            mistakes and their fixes
//	navigate, hover, outline, rename, format, cursor, complete   the answers
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/fsnotify/fsnotify"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// server answers one editor.
type server struct {
	protocol.UnimplementedServer
	host    Host
	version string
	client  protocol.Client
	watcher *fsnotify.Watcher

	documents documents
	changed   chan struct{} // holds a value while the mistakes on show may be out of date

	loading sync.Mutex
	views   map[string]*view // the last of each project, by its ID

	shutDown bool
	exited   chan struct{}
}

// Serve speaks the protocol until the editor ends the session or hangs up. The
// version is that of the program.
func Serve(ctx context.Context, editor io.ReadWriteCloser, host Host, version string) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch for changes: %w", err)
	}
	defer watcher.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(editor), jsonrpc2.WithCodec(messageCodec{}))
	s := &server{
		host: host, version: version, client: protocol.ClientDispatcher(conn), watcher: watcher,
		changed: make(chan struct{}, 1), views: map[string]*view{}, exited: make(chan struct{}, 1),
	}
	go s.followDisk()
	go s.showMistakes(ctx)
	conn.Go(ctx, s.handle)

	select {
	case <-s.exited:
		if !s.shutDown {
			return errors.New("the editor sent exit before shutdown")
		}
		return nil
	case <-conn.Done():
		if errors.Is(conn.Err(), io.EOF) {
			return nil
		}
		return conn.Err()
	}
}

// messageCodec knows the protocol's unions. The library's own way to start a
// server would set it too, but would also handle messages out of order.
type messageCodec struct{}

func (messageCodec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (messageCodec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// handle keeps one bad message from ending the session.
func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "mcpdoc failed: %v", fault)
		}
		if err != nil && !request.IsCall() {
			err = nil // a notification has no answer to carry it
		}
	}()
	return protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)(ctx, request)
}

func (s *server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	const yes = protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "mcpdoc", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:           &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull)},
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"!", ".", "(", "[", "<"}},
			RenameProvider:             &protocol.RenameOptions{PrepareProvider: new(true)},
			CodeActionProvider:         yes,
			DefinitionProvider:         yes,
			DocumentFormattingProvider: yes,
			DocumentSymbolProvider:     yes,
			HoverProvider:              yes,
			ReferencesProvider:         yes,
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	signal(s.exited)
	return nil
}

// signal leaves a value in a channel with room for one, unless one is waiting.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
