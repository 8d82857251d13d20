package lsp_test

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcpdoc/site"
)

//go:embed testdata/project.txtar
var project string

const (
	packets  = "definitions/wands/play/packets.nmp"
	types    = "definitions/wands/types/types.nmp"
	manifest = "definitions/wands/protocol.toml"
	guide    = "content/guide.md"
)

// inEachState runs a test on the sound project, on one with mistakes, and on one as Windows saves it.
func inEachState(t *testing.T, test func(t *testing.T, e *editor)) {
	t.Run("sound", func(t *testing.T) { test(t, start(t, project)) })
	t.Run("faulty", func(t *testing.T) {
		e := start(t, project)
		e.set(packets, e.text(packets)+"\nHalf(1, 0x04) -> Client:\n  a: Array[\n  b: Missing\n\nBroken(\n")
		test(t, e)
	})
	t.Run("CRLF and a BOM", func(t *testing.T) {
		e := start(t, project)
		e.set(packets, "\uFEFF"+strings.ReplaceAll(e.text(packets), "\n", "\r\n"))
		e.write(types, strings.ReplaceAll(e.text(types), "\n", "\r\n"))
		test(t, e)
	})
}

func TestMistakesFollowUnsavedText(t *testing.T) {
	e := start(t, project)
	e.set(packets, e.text(packets))
	e.await(packets)
	for _, c := range []struct{ file, old, text, in, message, marked string }{
		{packets, "traits: Traits", "traits: Traitz", packets, "unknown type Traitz\ndid you mean Traits?", "packets.nmp:11 Traitz"},
		{packets, "😀 at a [Target]", "😀 at a [Targit]", packets, "no packet or type is called Targit", "packets.nmp:1 Targit"},
		{packets, `!default "Aimed"`, `!default "Lost"`, packets, "the default does not encode", `packets.nmp:8 "Lost"`},
		{packets, `"ticks": 3`, `"tocks": 3`, packets, "the example does not encode", ""},
		{types, "Traits ->", "Quirks ->", packets, "unknown type Traits", "packets.nmp:11 Traits"},
		{manifest, "states", "stats", manifest, "stats", "protocol.toml:2 stats"},
	} {
		sound := e.text(c.file)
		e.replace(c.file, c.old, c.text)
		if got := e.show(c.in, e.await(c.in, c.message)[0].Range); c.marked != "" && got != c.marked {
			t.Errorf("%s is marked at %q, want %q", c.text, got, c.marked)
		}
		e.set(c.file, sound)
		e.await(c.in)
	}
}

func TestMistakesFollowTheDisk(t *testing.T) {
	e := start(t, project)
	e.set(packets, strings.Replace(e.text(packets), "traits: Traits", "traits: Traits\n  more: Extra", 1))
	e.await(packets, "unknown type Extra")
	e.write("definitions/wands/types/deep/extra.nmp", "Extra -> Bool\nOther -> Nope\n")
	e.await("definitions/wands/types/deep/extra.nmp", "unknown type Nope")
	e.await(packets)
	e.must(os.RemoveAll(filepath.Join(e.dir, "definitions/wands/types/deep")))
	e.await("definitions/wands/types/deep/extra.nmp")
	e.await(packets, "unknown type Extra")

	const unsaved = "definitions/wands/types/new/extra.nmp"
	e.set(unsaved, "Extra -> Bool\n")
	e.await(packets)
	e.close(unsaved)
	e.await(packets, "unknown type Extra")
	e.close(packets)
	e.await(packets)
}

func TestProjectsAndLoneFilesStayApart(t *testing.T) {
	e := start(t, project+"-- other/definitions/x/a.nmp --\nA(1, 0) -> Client: None\n")
	const text = "B(1, 9) -> Client:\n  at: Target\n"
	e.set("definitions/wands/play/b.nmp", text)
	for _, name := range []string{"other/definitions/x/b.nmp", "notes/lone.nmp", "untitled:Untitled-1"} {
		e.set(name, text)
		e.await(name, "unknown type Target")
	}
	e.await("definitions/wands/play/b.nmp")
	e.set("untitled:Untitled-1", text+"\x00")
	e.await("untitled:Untitled-1", "not UTF-8")
}

func TestAProjectBehindALinkKeepsTheEditorsPaths(t *testing.T) {
	e := start(t, project)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(e.dir, link); err != nil {
		t.Skip(err)
	}
	e.dir = link
	e.replace(packets, "SetData", "\nSetData")
	found, err := e.server.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: e.at(packets, "value: ‸Effect")})
	e.must(err)
	if got := found.(protocol.LocationSlice); len(got) != 1 || got[0].URI != e.id(types).URI {
		t.Errorf("got %v", got)
	}
}

func TestFixesAreCodeActions(t *testing.T) {
	inEachState(t, func(t *testing.T, e *editor) {
		sound := e.text(packets)
		e.replace(packets, "mode == Aimed", "mode == Aimd")
		at := e.at(packets, "‸@ mode")
		actions, err := e.server.CodeAction(t.Context(), &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}})
		if err != nil || len(actions) != 1 {
			t.Fatalf("got %v, %v", actions, err)
		}
		action := actions[0].(*protocol.CodeAction)
		e.apply(action.Edit.Changes)
		if action.Title != "Change Aimd to Aimed" || e.text(packets) != sound {
			t.Errorf("%s gives\n%s", action.Title, e.text(packets))
		}
	})
}

func TestDefinitionsAndReferences(t *testing.T) {
	inEachState(t, func(t *testing.T, e *editor) {
		for _, c := range []struct{ file, at, declared, used string }{
			{packets, "😀 at a [Target‸]", "types.nmp:2 Target", "guide.md:3 Target, packets.nmp:1 Target, packets.nmp:10 Target, packets.nmp:15 Target, packets.nmp:36 Target"},
			{guide, "table Spell‸List", "packets.nmp:14 SpellList", "guide.md:3 SpellList, guide.md:6 SpellList, packets.nmp:1 SpellList, " +
				"packets.nmp:5 spell-list, packets.nmp:5 Spell List, packets.nmp:21 SpellList, types.nmp:25 spell-list"},
			{packets, "Array[‸count", "packets.nmp:16 count, packets.nmp:17 count", "packets.nmp:18 count"},
			{packets, `"ti‸cks"`, "types.nmp:14 ticks", "packets.nmp:4 ticks"},
			{types, "‸x: SInt32", "types.nmp:3 x", "packets.nmp:3 x, packets.nmp:21 x, packets.nmp:33 x"},
			{types, "‸Aimed", "types.nmp:7 Aimed", "packets.nmp:3 Aimed, packets.nmp:8 Aimed, packets.nmp:9 Aimed"},
			{types, "heat: ‸Burn", "types.nmp:13 Burn", "packets.nmp:4 Burn, types.nmp:31 Burn"},
			{packets, "wands:fr‸ost", "types.nmp:18 frost", "packets.nmp:3 frost, types.nmp:21 frost, types.nmp:34 frost"},
			{types, "!extends ‸Spell", "types.nmp:29 Spell", "types.nmp:33 Spell"},
			{packets, "(‸2) count", "protocol.toml:1 2", "packets.nmp:5 2, packets.nmp:17 2"},
			{packets, "[‸school]", "types.nmp:24 school", "packets.nmp:28 school"},
			{packets, "is ‸Loose", "types.nmp:7 Loose", "packets.nmp:31 Loose, packets.nmp:33 Loose"},
			{packets, "`[Tar‸get]`", "", ""},
		} {
			at := e.at(c.file, c.at)
			declared, err := e.server.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})
			e.must(err)
			used, err := e.server.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at})
			e.must(err)
			places, _ := declared.(protocol.LocationSlice)
			if e.showAll(places) != c.declared || e.showAll(used) != c.used {
				t.Errorf("%s is declared at %s, and used at %s", c.at, e.showAll(places), e.showAll(used))
			}
		}
	})
}

func (e *editor) hover(file, marked string) string {
	hover, err := e.server.Hover(e.t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at(file, marked)})
	e.must(err)
	if hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func TestHover(t *testing.T) {
	inEachState(t, func(t *testing.T, e *editor) {
		for at, want := range map[string]string{
			"target: ‸Target": "```nmp\nTarget -> Struct:\n```\n\nWhere a spell lands.\n\nSize in version 2: 8 bytes.",
			"@ ‸mode":         "```nmp\nmode: Mode\n```\n\nHow it finds its way.\n\nSize in version 2: 1 byte.",
			"‸count: UInt8":   "Size in version 1: 1 byte.",
			"[‸count":         "count: UInt8\n(2) count: UInt16\n```\n\nSize in version 2: 2 bytes.",
			"== ‸Aimed":       "Value in version 2: 1.",
			"‸SpellList(":     "Size in version 2: at least 10 bytes, without its ID.",
			"spell: ‸VInt":    "Size: 1 to 5 bytes.",
			"(‸2) count":      "0.2",
		} {
			if got := e.hover(packets, at); !strings.HasSuffix(got, want) {
				t.Errorf("at %s: got %q, want %q", at, got, want)
			}
		}
		e.replace(types, "y: SInt32", "y SInt32")
		for _, at := range []string{"target: ‸Target", "‸target:", "‸SpellList("} {
			if got := e.hover(packets, at); got == "" || strings.Contains(got, "Size") {
				t.Errorf("at %s, whose size is not known: got %q", at, got)
			}
		}
	})
}

func TestCompletion(t *testing.T) {
	const inCast, inLegend = "  traits: Traits", "    heat: Burn"
	inEachState(t, func(t *testing.T, e *editor) {
		for _, c := range []struct{ file, under, line, first, never string }{
			{packets, inCast, "  a: ‸", "Target Mode", "mode"},
			{packets, inCast, "  a: Tar‸get  # 😀", "Target", "mode"},
			{packets, inCast, "  a: Array[‸", "spell mode target traits Target", "effects"},
			{packets, inCast, "  @ ‸", "spell mode target traits", "effects"},
			{packets, inCast, "  @ mode == ‸", "Loose Aimed", "Silent"},
			{packets, inCast, "  @ mode in {Loose, ‸", "Loose Aimed", "Silent"},
			{packets, inCast, "  @ traits & Traits.‸", "Silent Homing", "mode"},
			{packets, inCast, "  a: Bytes[target.‸", "x y", "mode"},
			{packets, inCast, "  a: VInt of ‸", "spell spell_state school spell_data", "Target"},
			{packets, inCast, "  a: Packet[‸", "play Client", "Target"},
			{packets, inCast, "  ...‸", "Target", "Mode"},
			{packets, inCast, "  (‸", "2 1", "Target"},
			{packets, inCast, "  (1..<‸)", "2 1", "Target"},
			{packets, inCast, "  (2) ‸", "spell mode", "Target"},
			{packets, inCast, "  (2) !‸", "alias", "default"},
			{packets, inCast, "    !‸", "default", "example"},
			{packets, inCast, "  !effect ‸", "enter both", "STATE"},
			{packets, inCast, "  !effect enter ‸", "play", "mode"},
			{packets, inCast, "  !effect enter play if mode is ‸", "Loose Aimed", "mode"},
			{packets, inCast, "  !during ‸", "play configuration login", "mode"},
			{packets, inCast, "  a: Bytes[VInt] ‸", "of as", "Target"},
			{packets, inCast, "  a: Bytes[VInt] as ‸", "Target", "mode"},
			{packets, "  value: Effect", `New(1, "wands:new" -> ‸`, "2 1", "Target"},
			{packets, inCast, "  ## See [‸", "CastSpell", "mode"},
			{packets, inCast, "  # a: ‸", "", "Target"},
			{packets, inCast, `  !example {"‸`, "spell mode target", "x"},
			{packets, inCast, `  !example {"target": {"x": 1}, "mode": "‸`, "Loose Aimed", "x"},
			{packets, inCast, `  !example {"effects": [{"Burn": {"‸`, "ticks", "mode"},
			{packets, "  names: Array[count, String]", "  @ ‸", "count names x y", "mode"},
			{packets, "  value: Effect", "New(1, 0x09 -> ‸", "2 1", "Target"},
			{packets, "  value: Effect", "New(1, 0x09) -> ‸", "Client Server Both", "Target"},
			{packets, "  value: Effect", "New -> ‸", "Struct Enum", "Client"},
			{types, "  Slow: Float32", "Pair[T] -> Struct:\n  a: ‸", "T Target", "ticks"},
			{types, "    ticks: VInt", "    @ ‸", "ticks", "Burn"},
			{types, inLegend, "    cold: ‸", "Burn Slow", "Target"},
			{types, inLegend, "    !for ‸", "spark frost", "Target"},
			{types, inLegend, "    !extends ‸", "Spell Cold", "Target"},
			{types, "  spark, frost, ember", "  !‸", "alias note sent unknown", "was"},
			{types, "  spark, frost, ember", "  !sent ‸", "CastSpell", "Target"},
		} {
			sound := e.text(c.file)
			e.replace(c.file, c.under, c.under+"\n"+strings.Replace(c.line, "‸", "", 1))
			result, err := e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.at(c.file, c.under+"\n"+c.line)})
			e.must(err)
			var words []string
			items, _ := result.(protocol.CompletionItemSlice)
			for _, item := range items {
				words = append(words, item.Label)
			}
			if !strings.HasPrefix(strings.Join(words, " ")+" ", c.first+" ") || slices.Contains(words, c.never) {
				t.Errorf("%q: got %.150s, want %s first, and no %s", c.line, strings.Join(words, " "), c.first, c.never)
			}
			e.set(c.file, sound)
		}
	})
}

func TestRenamesReachEveryMention(t *testing.T) {
	renames := []struct{ file, at, name string }{
		{types, "‸Target ->", "Goal"},
		{packets, "‸SpellList(", "KnownMagic"},
		{types, "‸x:", "east"},
		{packets, "‸mode:", "way"},
		{packets, "if ‸mode is", "way"},
		{types, "‸school", "guild"},
		{packets, "== ‸Aimed", "Sure"},
		{types, "‸Silent", "Quiet"},
		{types, "‸Burn:", "Scorch"},
		{packets, `"‸ticks"`, "time"},
		{types, "!for ‸frost", "ice"},
		{types, "!extends ‸Spell", "Base"},
		{packets, "of ‸spell_data", "lore"},
	}
	inEachState(t, func(t *testing.T, e *editor) {
		before := e.text(packets) + e.text(types) + e.text(guide)
		for _, r := range renames {
			e.must(e.rename(r.file, r.at, r.name))
		}
		want := strings.NewReplacer(
			"`[Target]`", "`[Target]`", "not [Target]", "not [Target]", "Target", "Goal",
			"SpellList", "KnownMagic", "spell-list", "known-magic", "Spell List", "Known Magic",
			`"x"`, `"east"`, " x:", " east:", "mode", "way", "Aimed", "Sure", "Silent", "Quiet", "Burn", "Scorch",
			"ticks", "time", "frost", "ice", " Spell:", " Base:", "extends Spell", "extends Base", "spell_data", "lore", "school", "guild",
		).Replace(before)
		if got := e.text(packets) + e.text(types) + e.text(guide); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestRenamesThatWouldDoHarmAreRefused(t *testing.T) {
	e := start(t, project)
	for _, c := range []struct{ file, at, name, reason string }{
		{types, "‸Target ->", "Mode", "cannot rename Target to Mode"},
		{types, "‸Target ->", "VInt", "cannot rename Target to VInt"},
		{types, "‸Target ->", "two words", "cannot be a name"},
		{types, "‸y:", "x", "cannot rename y to x"},
		{types, "‸spark", "frost", "cannot rename spark to frost"},
		{types, "‸ember", "ash", "packets.nmp:32 may mean this ember"},
		{packets, "‸Wrapper", "Box", "content/guide.md:9: the link /wands/play/clientbound/wrapper/ leads nowhere"},
		{packets, "spell: ‸VInt", "Number", "VInt is not declared in this project"},
		{packets, "Packet[‸play", "game", "is a folder"},
		{packets, "(‸2) count", "3", "a version cannot be renamed"},
		{packets, "Ca‸sts", "Throws", "no name here"},
	} {
		if err := e.rename(c.file, c.at, c.name); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s to %s: got %v, want %q", c.at, c.name, err, c.reason)
		}
	}
	// Both projects are sound, but the second has one field where the first has two.
	e.set("lone.nmp", "A(1, 0) -> Client:\n  a: VInt\n  (2) b: Bool\n")
	if err := e.rename("lone.nmp", "‸b:", "a"); err == nil || !strings.Contains(err.Error(), "already means something else") {
		t.Errorf("got %v", err)
	}
}

func TestAModUsesTheTypesOfItsGame(t *testing.T) {
	const mod, shop = "definitions/mod/a.nmp", "definitions/shop/a.nmp"
	e := start(t, project+`-- definitions/mod/protocol.toml --
uses = "wands"
versions = [{ number = 1, runs_on = "0.2" }]
-- definitions/mod/a.nmp --
Aim(1, "mod:aim") -> Client:
  at: Target
-- definitions/shop/protocol.toml --
versions = [{ number = 1, runs_on = "1.21.4" }]
-- definitions/shop/a.nmp --
Open(1, "shop:open") -> Client:
  at: Position
`)
	if got := e.hover(shop, "‸Position"); !strings.Contains(got, "Position ->") || !strings.HasSuffix(got, "8 bytes.") {
		t.Errorf("got %q", got)
	}
	result, err := e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.at(shop, "‸Position")})
	e.must(err)
	if !slices.ContainsFunc(result.(protocol.CompletionItemSlice), func(item protocol.CompletionItem) bool { return item.Label == "Slot" }) {
		t.Error("Slot is not offered")
	}
	if err := e.rename(shop, "‸Position", "Place"); err == nil {
		t.Error("a bundled type was renamed")
	}
	e.must(e.rename(mod, "‸Target", "Goal"))
	if mistakes := e.save(); mistakes != "[]" || !strings.Contains(e.text(mod), "at: Goal") {
		t.Errorf("got %s, with %s", e.text(mod), mistakes)
	}
}

func TestOutline(t *testing.T) {
	inEachState(t, func(t *testing.T, e *editor) {
		result, err := e.server.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: e.at(packets, "‸Cast").TextDocument})
		e.must(err)
		var got []string
		for _, s := range result.(protocol.DocumentSymbolSlice)[:2] {
			got = append(got, fmt.Sprintf("%s to line %d", e.show(packets, s.SelectionRange), s.Range.End.Line+1))
			for _, child := range s.Children {
				got = append(got, child.Name+": "+*child.Detail)
			}
		}
		want := []string{
			"packets.nmp:2 CastSpell to line 12", "spell: VInt of spell", "mode: Mode", "target: Target", "traits: Traits", "effects: Array[VInt, Effect]",
			"packets.nmp:14 SpellList to line 18", "count: UInt8", "count: (2) UInt16", "names: Array[count, String]",
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	})
}

func (e *editor) format(name string) {
	edits, err := e.server.Formatting(e.t.Context(), &protocol.DocumentFormattingParams{TextDocument: e.id(name)})
	e.must(err)
	e.apply(map[uri.URI][]protocol.TextEdit{e.id(name).URI: edits})
}

func TestFormatting(t *testing.T) {
	inEachState(t, func(t *testing.T, e *editor) {
		want := e.text(packets)
		e.replace(packets, "mode: Mode  ##", "mode :Mode ##")
		e.replace(packets, "SpellList(1, 0x01) ->", "SpellList(1,0x01)->")
		e.format(packets)
		if got := e.text(packets); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

// save writes the open texts, and returns what check then finds.
func (e *editor) save() string {
	for name, text := range e.open {
		e.write(name, text)
	}
	p, err := site.Open(e.dir)
	e.must(err)
	return fmt.Sprint(site.Check(p))
}
