package lsp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"mcpdoc"
)

var bundledRenames = flag.Int("renames", 1, "how many random names of the bundled project to rename")

var word = regexp.MustCompile(`[A-Za-z_]\w*`)

// renameWord renames the word that starts at an offset, by adding to it.
func (e *editor) renameWord(name string, offset int, suffix string) error {
	text := e.text(name)
	return e.rename(name, text[:offset]+"‸", word.FindString(text[offset:])+suffix)
}

func TestRenamingEveryWordLeavesASoundProject(t *testing.T) {
	e, done := start(t, project), 0
	for _, name := range []string{packets, types, guide} {
		for i := range word.FindAllString(e.text(name), -1) {
			if all := word.FindAllStringIndex(e.text(name), -1); i < len(all) && e.renameWord(name, all[i][0], "x") == nil {
				done++
			}
		}
	}
	if mistakes := e.save(); mistakes != "[]" || done < 70 {
		t.Errorf("after %d renames: %s", done, mistakes)
	}
}

// Here a refusal is a mention that was missed, unless a page links to the address.
func TestBundledNamesCanBeRenamed(t *testing.T) {
	e, random := start(t, ""), rand.New(rand.NewPCG(1, 1))
	e.copyFrom(mcpdoc.Bundled)
	files := e.definitions()
	for done := 0; done < *bundledRenames; {
		name := files[random.IntN(len(files))]
		words := word.FindAllStringIndex(e.text(name), -1)
		err := e.renameWord(name, words[random.IntN(len(words))][0], "x")
		if err == nil {
			done++
		} else if strings.Contains(err.Error(), "cannot rename") && !strings.Contains(err.Error(), "the link") {
			t.Error(err)
			done++
		}
	}
}

func TestEveryQuestionIsAnsweredWhileAFileIsTyped(t *testing.T) {
	e, random := start(t, project), rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{packets, types, manifest} {
		whole := e.text(name)
		for range 20 {
			runes := []rune(whole)
			from := random.IntN(len(runes))
			typed := string(runes[:from])
			e.set(name, typed+string(runes[min(from+random.IntN(60), len(runes)):]))
			at := e.at(name, typed+"‸")
			at.Position.Line += uint32(random.IntN(10) / 9 * 1000)
			var errs [7]error
			_, errs[0] = e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
			_, errs[1] = e.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
			_, errs[2] = e.server.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at})
			_, errs[3] = e.server.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: at.TextDocument})
			_, errs[4] = e.server.CodeAction(t.Context(), &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{End: at.Position}})
			_, errs[5] = e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "Other"})
			if errs[5] != nil && !strings.Contains(errs[5].Error(), "mcpdoc failed") {
				errs[5] = nil
			}
			words := strings.Join(word.FindAllString(e.text(name), -1), " ")
			e.format(name)
			if after := strings.Join(word.FindAllString(e.text(name), -1), " "); len(after) != len(words) {
				errs[6] = fmt.Errorf("formatting left the words %s", after)
			}
			if errs != [7]error{} {
				t.Fatalf("%v, at the end of\n%s\nin\n%s", errs, typed, e.text(name))
			}
		}
		e.set(name, whole)
	}
	e.await(packets)
}

// BenchmarkEdit times a key in Java Edition's definitions, up to its mistakes being shown.
func BenchmarkEdit(b *testing.B) {
	e := start(b, "")
	e.copyFrom(mcpdoc.Bundled)
	const name = "definitions/java/types/new.nmp"
	e.set(name, "New -> Missing\n")
	e.await(name, "Missing")
	for i := 0; b.Loop(); i++ {
		e.set(name, fmt.Sprintf("New -> Missing%d\n", i))
		e.await(name, fmt.Sprint("Missing", i))
	}
}
