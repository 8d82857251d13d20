package lsp_test

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/txtar"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcpdoc/model/author/lsp"
	"mcpdoc/site/workspace"
)

// editor is a client that keeps texts as an editor does, and counts positions by itself.
type editor struct {
	protocol.UnimplementedClient
	t      testing.TB
	server protocol.Server
	dir    string
	open   map[string]string // texts, by their names below dir
	edits  int32

	mutex    sync.Mutex
	mistakes map[string][]protocol.Diagnostic
	reported chan struct{}
}

// start writes the files of an archive to a folder whose name a URI must escape.
func start(t testing.TB, archive string) *editor {
	t.Helper()
	return startOn(t, workspace.Disk{}, archive)
}

func startOn(t testing.TB, host lsp.Host, archive string) *editor {
	t.Helper()
	e := &editor{
		t: t, dir: filepath.Join(t.TempDir(), "my möd #1 100%"), open: map[string]string{},
		mistakes: map[string][]protocol.Diagnostic{}, reported: make(chan struct{}, 1),
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		e.write(file.Name, string(file.Data))
	}
	near, far := net.Pipe()
	served := make(chan error)
	go func() { served <- lsp.Serve(context.Background(), far, host, "test") }()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(messageCodec{}))
	conn.Go(context.Background(), protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	e.server = protocol.ServerDispatcher(conn)
	_, err := e.server.Initialize(t.Context(), &protocol.InitializeParams{})
	e.must(err)
	t.Cleanup(func() {
		e.must(e.server.Shutdown(context.Background()))
		e.must(e.server.Exit(context.Background()))
		e.must(<-served)
		e.must(near.Close())
	})
	return e
}

type messageCodec struct{}

func (messageCodec) Marshal(v any) ([]byte, error) { return protocol.Marshal(v) }

// Unmarshal copies the data, as the strings in a list of unions would point into a buffer that is used again.
func (messageCodec) Unmarshal(data []byte, v any) error {
	return protocol.Unmarshal(slices.Clone(data), v)
}

func (e *editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) write(name, text string) {
	path := filepath.Join(e.dir, name)
	e.must(os.MkdirAll(filepath.Dir(path), 0o755))
	e.must(os.WriteFile(path, []byte(text), 0o644))
}

func (e *editor) copyFrom(files fs.FS) { e.must(os.CopyFS(e.dir, files)) }

func (e *editor) id(name string) protocol.TextDocumentIdentifier {
	if strings.HasPrefix(name, "untitled:") {
		return protocol.TextDocumentIdentifier{URI: uri.URI(name)}
	}
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.dir, name))}
}

func (e *editor) nameOf(u uri.URI) string {
	if !u.IsFile() {
		return string(u)
	}
	name, _ := filepath.Rel(e.dir, u.FsPath())
	return filepath.ToSlash(name)
}

func (e *editor) text(name string) string {
	if text, isOpen := e.open[name]; isOpen {
		return text
	}
	data, err := os.ReadFile(filepath.Join(e.dir, name))
	e.must(err)
	return string(data)
}

// set opens a document or changes it, and saves nothing.
func (e *editor) set(name, text string) {
	_, isOpen := e.open[name]
	e.open[name] = text
	e.edits++
	if !isOpen {
		e.must(e.server.DidOpen(e.t.Context(), &protocol.DidOpenTextDocumentParams{
			TextDocument: protocol.TextDocumentItem{URI: e.id(name).URI, LanguageID: "nmp", Version: e.edits, Text: text},
		}))
		return
	}
	e.must(e.server.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id(name), Version: e.edits},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}},
	}))
}

func (e *editor) replace(name, old, text string) {
	e.t.Helper()
	if !strings.Contains(e.text(name), old) {
		e.t.Fatalf("%s has no %q", name, old)
	}
	e.set(name, strings.Replace(e.text(name), old, text, 1))
}

func (e *editor) close(name string) {
	delete(e.open, name)
	e.must(e.server.DidClose(e.t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.id(name)}))
}

// at opens a document, and finds the first place that reads as a text, in which ‸ is the cursor.
func (e *editor) at(name, marked string) protocol.TextDocumentPositionParams {
	e.t.Helper()
	text := e.text(name)
	if _, isOpen := e.open[name]; !isOpen {
		e.set(name, text)
	}
	start := strings.Index(text, strings.Replace(marked, "‸", "", 1))
	if start < 0 {
		e.t.Fatalf("%s has no %q", name, marked)
	}
	return protocol.TextDocumentPositionParams{TextDocument: e.id(name), Position: positionAfter(text[:start+strings.Index(marked, "‸")])}
}

func positionAfter(text string) protocol.Position {
	last := text[strings.LastIndexByte(text, '\n')+1:]
	return protocol.Position{Line: uint32(strings.Count(text, "\n")), Character: uint32(len(utf16.Encode([]rune(last))))}
}

func offsetOf(text string, at protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character])))
}

// show spells a range as "file:line text".
func (e *editor) show(name string, r protocol.Range) string {
	text := e.text(name)
	return fmt.Sprintf("%s:%d %s", filepath.Base(name), r.Start.Line+1, text[offsetOf(text, r.Start):offsetOf(text, r.End)])
}

func (e *editor) showAll(places []protocol.Location) string {
	var shown []string
	for _, place := range places {
		shown = append(shown, e.show(e.nameOf(place.URI), place.Range))
	}
	return strings.Join(shown, ", ")
}

func (e *editor) apply(changes map[uri.URI][]protocol.TextEdit) {
	for u, edits := range changes {
		text := e.text(e.nameOf(u))
		for _, edit := range slices.Backward(edits) {
			text = text[:offsetOf(text, edit.Range.Start)] + edit.NewText + text[offsetOf(text, edit.Range.End):]
		}
		e.set(e.nameOf(u), text)
	}
}

func (e *editor) rename(name, marked, to string) error {
	e.t.Helper()
	edit, err := e.server.Rename(e.t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at(name, marked), NewName: to})
	if err == nil {
		e.apply(edit.Changes)
	}
	return err
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.mistakes[e.nameOf(params.URI)] = params.Diagnostics
	select {
	case e.reported <- struct{}{}:
	default:
	}
	return nil
}

// await waits until a file is reported with one mistake for each text, whose message has that text.
func (e *editor) await(name string, texts ...string) []protocol.Diagnostic {
	e.t.Helper()
	for timeout := time.After(time.Minute); ; {
		e.mutex.Lock()
		got, isReported := e.mistakes[name]
		e.mutex.Unlock()
		if isReported && slices.EqualFunc(got, texts, func(d protocol.Diagnostic, text string) bool { return strings.Contains(fmt.Sprint(d.Message), text) }) {
			return got
		}
		select {
		case <-e.reported:
		case <-timeout:
			e.t.Fatalf("%s has the mistakes %+v, want %q", name, got, texts)
		}
	}
}

// definitions lists the saved ones.
func (e *editor) definitions() (names []string) {
	e.must(fs.WalkDir(os.DirFS(e.dir), "definitions", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".nmp") {
			names = append(names, name)
		}
		return err
	}))
	return names
}
