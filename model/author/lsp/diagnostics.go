package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcpdoc/model/source"
)

// watch is called for each folder that a project reads. One that cannot be watched,
// as it may not exist yet, is still read for each edit and each question.
func (s *server) watch(dir string) { _ = s.watcher.Add(dir) }

// followDisk has the mistakes looked for again when a file changes. Not every
// editor would tell of that.
func (s *server) followDisk() {
	for {
		select {
		case event, open := <-s.watcher.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod {
				signal(s.changed)
			}
		case err := <-s.watcher.Errors:
			if err != nil { // events were lost
				signal(s.changed)
			}
		}
	}
}

// publisher keeps the editor's mistakes in step with the projects of its documents.
type publisher struct {
	*server
	shown map[uri.URI]report
	// late holds each project's mistakes that only a check finds. They stay on show
	// until the next check ends, or they would blink at each key.
	late map[string][]source.Diagnostic
	// checked is closed when no check is running. One at a time keeps them from piling up.
	checked <-chan struct{}
}

// report is the mistakes of one file.
type report struct {
	text
	mistakes []source.Diagnostic
}

// pauseBeforeCheck is longer than the time between two keys, so that few checks are in vain.
const pauseBeforeCheck = 200 * time.Millisecond

func (s *server) showMistakes(ctx context.Context) {
	p := &publisher{server: s, checked: startChecks(nil)}
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
			p.update(ctx)
		}
	}
}

func (p *publisher) update(ctx context.Context) {
	defer func() {
		if fault := recover(); fault != nil {
			_ = p.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: fmt.Sprint("mcpdoc failed: ", fault)})
		}
	}()
	open := p.documents.all()
	views := p.loadAll(open)
	p.publish(ctx, views, open, func(id string) []source.Diagnostic { return slices.Concat(views[id].snapshot.Mistakes(), p.late[id]) })
	pause, cancel := context.WithTimeout(ctx, pauseBeforeCheck)
	defer cancel()
	if !p.await(pause.Done()) || ctx.Err() != nil || !p.await(p.checked) {
		return
	}
	p.checked = startChecks(views)
	if !p.await(p.checked) {
		return
	}
	p.late = map[string][]source.Diagnostic{}
	for id, v := range views {
		early := map[source.Diagnostic]bool{}
		for _, mistake := range v.snapshot.Mistakes() {
			early[mistake] = true
		}
		p.late[id] = slices.DeleteFunc(slices.Clone(v.check()), func(d source.Diagnostic) bool { return early[d] })
	}
	p.publish(ctx, views, open, func(id string) []source.Diagnostic { return views[id].check() })
}

// await waits for a channel to be closed, and reports false if an edit comes first.
func (p *publisher) await(done <-chan struct{}) bool {
	select {
	case <-p.changed:
		signal(p.changed)
		return false
	case <-done:
		return true
	}
}

// startChecks checks projects in the background, so that the next edit need not wait.
func startChecks(views map[string]*view) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { _ = recover() }() // a check that panics does so again for whoever asks for its result
		for _, v := range views {
			v.check()
		}
	}()
	return done
}

// loadAll loads the projects of the open documents, and forgets all others.
func (s *server) loadAll(open map[uri.URI]document) map[string]*view {
	views := map[string]*view{}
	for _, doc := range open {
		if project := s.host.ProjectOf(doc.path); project != nil && views[project.ID()] == nil {
			views[project.ID()] = s.load(project, open)
		}
	}
	s.loading.Lock()
	defer s.loading.Unlock()
	maps.DeleteFunc(s.views, func(id string, _ *view) bool { return views[id] == nil })
	return views
}

// publish sends the reports that differ from those on show.
func (p *publisher) publish(ctx context.Context, views map[string]*view, open map[uri.URI]document, mistakesOf func(id string) []source.Diagnostic) {
	reports := map[uri.URI]report{}
	for u, doc := range open {
		reports[u] = report{text: text{document: doc}}
	}
	for id, v := range views {
		for _, mistake := range mistakesOf(id) {
			t := p.textOfMistake(session{v, open}, mistake)
			// Lone files can share a protocol.toml, and its mistakes.
			if known := reports[t.uri].mistakes; !slices.Contains(known, mistake) {
				reports[t.uri] = report{t, append(known, mistake)}
			}
		}
	}
	for u := range p.shown {
		if _, stays := reports[u]; !stays {
			_ = p.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: u, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	for u, r := range reports {
		was, isShown := p.shown[u]
		if !isShown || was.document != r.document || !slices.Equal(was.mistakes, source.Sort(r.mistakes)) {
			_ = p.client.PublishDiagnostics(ctx, r.params()) // if the editor is gone, Serve hears of it
		}
	}
	p.shown = reports
}

// textOfMistake stands in for a file that could not be read with the line that the mistake quotes.
func (s *server) textOfMistake(in session, d source.Diagnostic) text {
	if file := in.files[d.File]; file != nil {
		return in.textOf(file)
	}
	standIn := &source.File{Name: d.File, Text: strings.Repeat("\n", max(d.Line-1, 0)) + d.Source}
	return in.textAt(standIn, s.host.RealPath(in.project.Path(d.File)))
}

func (r report) params() *protocol.PublishDiagnosticsParams {
	params := &protocol.PublishDiagnosticsParams{URI: r.uri, Diagnostics: []protocol.Diagnostic{}}
	if r.isOpen {
		params.Version = protocol.NewOptional(r.version)
	}
	for _, mistake := range r.mistakes {
		params.Diagnostics = append(params.Diagnostics, r.diagnostic(mistake))
	}
	return params
}

func (t text) diagnostic(d source.Diagnostic) protocol.Diagnostic {
	message, severity := d.Message, protocol.DiagnosticSeverityError
	if d.Suggestion != "" {
		message += "\n" + d.Suggestion
	}
	if d.Tolerable {
		severity = protocol.DiagnosticSeverityWarning
	}
	return protocol.Diagnostic{
		Range:    t.rangeOf(source.Span{Start: t.Offset(d.Line, d.Column), End: t.Offset(d.Line, d.Column+d.Length)}),
		Severity: severity, Source: protocol.NewOptional("mcpdoc"), Message: protocol.String(message),
	}
}

// CodeAction offers the fixes of the mistakes in some lines. Those that only a check finds have none.
func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	q, actions := s.about(params.TextDocument), []protocol.CommandOrCodeAction{}
	if only := params.Context.Only; q == nil || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	for _, mistake := range q.snapshot.Mistakes() {
		line := uint32(mistake.Line - 1)
		if mistake.File != q.Name || mistake.Fix == (source.Fix{}) || line < params.Range.Start.Line || line > params.Range.End.Line {
			continue
		}
		actions = append(actions, &protocol.CodeAction{
			Title: q.titleOf(mistake.Fix), Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(true),
			Diagnostics: []protocol.Diagnostic{q.diagnostic(mistake)}, Edit: q.editOf(map[*source.File][]source.Fix{q.File: {mistake.Fix}}),
		})
	}
	return actions, nil
}

func (t text) titleOf(fix source.Fix) string {
	old, text := strings.TrimSpace(t.Slice(fix.Span)), strings.TrimSpace(fix.Text)
	switch {
	case text == "":
		return "Remove " + old
	case old == "":
		return "Insert " + text
	}
	return "Change " + old + " to " + text
}
