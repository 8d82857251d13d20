package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

func refuse(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	q, symbols, name := s.aboutName(params.TextDocumentPositionParams)
	if err := checkRenamable(symbols); err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: q.rangeOf(name), Placeholder: symbols[0].Name}, nil
}

func checkRenamable(symbols []*resolve.Symbol) error {
	if len(symbols) == 0 {
		return refuse("there is no name here that can be renamed")
	}
	for _, s := range symbols {
		switch {
		case s.Kind == resolve.VersionSymbol:
			return refuse("a version cannot be renamed")
		case s.Kind == resolve.StateSymbol:
			return refuse("the state %s is a folder; rename that, and its line in protocol.toml", s.Name)
		case len(s.PossibleUses) > 0:
			at := s.PossibleUses[0]
			return refuse("%s:%d may mean this %s, or that of another registry; change that line first", at.File.Name, at.File.Origin(at.Span.Start).Line, s.Name)
		case len(s.Declarations) == 0:
			return refuse("%s is not declared in this project", s.Name)
		}
	}
	return nil
}

// Rename tries its edits on a copy of the project, and refuses them if they would
// add a mistake or change what some name means.
func (s *server) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	q, symbols, _ := s.aboutName(params.TextDocumentPositionParams)
	if err := checkRenamable(symbols); err != nil {
		return nil, err
	}
	symbols, mentions := q.boundTogether(symbols)
	if err := checkRenamable(symbols); err != nil {
		return nil, err
	}
	old, name, isName := symbols[0].Name, params.NewName, syntax.IsName
	if symbols[0].Kind == resolve.EntrySymbol {
		isName = syntax.IsEntryName
	}
	if !isName(name) {
		return nil, refuse("%q cannot be a name; use letters, digits and _", name)
	}
	fixes := map[*source.File][]source.Fix{}
	for _, m := range mentions {
		fixes[m.File] = append(fixes[m.File], source.Fix{Span: m.Span, Text: respell(m.File.Slice(m.Span), old, name)})
	}

	unsaved := unsavedTexts(q.open)
	for file, inFile := range fixes {
		unsaved[q.realPaths[file]] = applyAll(file.Text, inFile)
	}
	trial := s.loadAfter(q.view, q.project, unsaved)
	if mistake := firstAdded(q.check(), trial.check()); mistake != nil {
		return nil, refuse("cannot rename %s to %s: %s:%d: %s", old, name, mistake.File, mistake.Line, mistake.Message)
	}
	declared := symbols[0].Declarations[0]
	renamed, _ := trial.symbolsAt(trial.files[declared.File.Name], shifted(declared.Span.Start, fixes[declared.File]))
	if _, after := trial.boundTogether(renamed); len(after) != len(mentions) {
		return nil, refuse("cannot rename %s to %s: that name already means something else here", old, name)
	}
	return q.editOf(fixes), nil
}

func (s session) editOf(fixes map[*source.File][]source.Fix) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	for file, inFile := range fixes {
		t := s.textOf(file)
		for _, fix := range inFile {
			changes[t.uri] = append(changes[t.uri], t.edit(fix))
		}
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}

// boundTogether adds the symbols that must keep the same name as some others,
// because one word stands for them all. It also returns all their mentions.
func (v *view) boundTogether(symbols []*resolve.Symbol) ([]*resolve.Symbol, []resolve.Location) {
	for {
		mentions, count := v.mentionsOf(symbols), len(symbols)
		for _, m := range mentions {
			x := v.indexOf(m.File)
			if x == nil {
				continue
			}
			others, _ := x.At(m.File.Name, m.Span.Start)
			for _, s := range others {
				for _, h := range s.Packets {
					others = append(others, x.OfPacket(h)...)
				}
			}
			for _, inValue := range x.inValues() {
				if inValue.Location == m {
					others = append(others, inValue.symbol)
				}
			}
			for _, s := range v.originals(others) {
				if !slices.Contains(symbols, s) {
					symbols = append(symbols, s)
				}
			}
		}
		if len(symbols) == count {
			return symbols, mentions
		}
	}
}

// respell writes a new name in the way that an old one was written: links may say
// keep-alive or Keep Alive. An alias stays as it is.
func respell(written, old, name string) string {
	switch {
	case written == old:
		return name
	case written == model.Slug(old):
		return model.Slug(name)
	case written == model.Title(old):
		return model.Title(name)
	case model.Fold(written) == model.Fold(old):
		return name
	}
	return written
}

// applyAll makes edits that are in order and do not overlap.
func applyAll(text string, fixes []source.Fix) string {
	var edited []byte
	done := 0
	for _, fix := range fixes {
		edited = fmt.Append(edited, text[done:fix.Span.Start], fix.Text)
		done = fix.Span.End
	}
	return string(edited) + text[done:]
}

// shifted returns where an offset is after some edits.
func shifted(offset int, fixes []source.Fix) int {
	moved := offset
	for _, fix := range fixes {
		if fix.Span.Start < offset {
			moved += len(fix.Text) - (fix.Span.End - fix.Span.Start)
		}
	}
	return moved
}

// firstAdded finds a line that has more mistakes than it had. A rename moves no
// line, but it does change columns and messages.
func firstAdded(before, after []source.Diagnostic) *source.Diagnostic {
	counts := map[model.Origin]int{}
	for _, d := range before {
		counts[model.Origin{File: d.File, Line: d.Line}]++
	}
	for i, d := range after {
		line := model.Origin{File: d.File, Line: d.Line}
		if counts[line] == 0 {
			return &after[i]
		}
		counts[line]--
	}
	return nil
}
