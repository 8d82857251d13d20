package resolve_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
)

func fullName(s *resolve.Symbol) string {
	if s.Parent != nil {
		return fullName(s.Parent) + "." + s.Name
	}
	return s.Name
}

// A name that ends in «Symbol:lines» must lead to that symbol, declared on those lines.
var meaning = regexp.MustCompile(`«(.*?)»`)

const faulty = `A(1«1:2», 0 -> 2«2:2», 1) -> Client:
  mode: Mode«Mode:17»
  pos: Point«Point:19»[SInt8«SInt8:»]
  (2«2:2») pos: Vec3«Vec3:»[Missing«»]
  ...Shared«Shared:22»
  @ mode«A.mode:2» in {On«Mode.On:18», Mode«Mode:17».Auto«Mode.Auto:18»}:
    (..<2) a: Bytes[pos«A.pos:3,4».x«Point.x:20»]
  @ size«Shared.size:23» > 1:
    b: Packet[play«play:1», Client]
  c: Optional[Mode«Mode:17», Shared«Shared:22»]
  d: Array[mode«A.mode:2» Point«Point:19»]
  e: Bytes[later«A.later:13»]
  later«A.later:13»: VInt of item«item:28»
Choice[T] -> Enum[VInt]:
  One:
    value: T«Choice.T:14»
Mode -> Enum[VInt]:
  Off, On, (2) Auto
Point -> Struct[T]:
  x: T«Point.T:19»
  y VInt
Shared -> Struct:
  size: VInt
Unneeded -> Struct[n: Mode«Mode:17»]:
  @ n«Unneeded.n:24» == Off«Mode.Off:18»:
    Mode: VInt
    list: Bytes[Mode«Unneeded.Mode:26»]
item -> Registry[minecraft]:
  air
`

func TestEachUseLeadsToItsDeclarationDespiteMistakes(t *testing.T) {
	const manifest = "states = [{ name = 'play' }] # name = \"play\"\nversions = [{ number = 1 }, { number = 2 }]\n"
	for _, manifest := range []string{manifest, manifest + "id_type = 3\n"} {
		text := meaning.ReplaceAllString(faulty, "")
		a := resolve.Analyze(resolvetest.Input(t, "test", map[string]string{"protocol.toml": manifest, "play/a.nmp": text}))
		if source.Usable(a.Mistakes) {
			t.Fatal("the project should have mistakes")
		}
		for _, match := range meaning.FindAllStringSubmatchIndex(faulty, -1) {
			offset := len(meaning.ReplaceAllString(faulty[:match[0]], ""))
			symbols, _ := a.At("definitions/test/play/a.nmp", offset)
			var got []string
			for _, s := range symbols {
				var lines []string
				for _, d := range s.Declarations {
					lines = append(lines, fmt.Sprint(d.File.Origin(d.Span.Start).Line))
				}
				got = append(got, fullName(s)+":"+strings.Join(lines, ","))
			}
			if want := faulty[match[2]:match[3]]; strings.Join(got, " ") != want {
				t.Errorf("line %d: got %q, want %q", 1+strings.Count(text[:offset], "\n"), got, want)
			}
		}
	}
}

func TestAnalysisKeepsWhatCanBeResolved(t *testing.T) {
	a := resolve.Analyze(loneFile("## Hello.\nA(1, 0) -> Client:\n  a: Nope\n  b: Optional[VInt]\n"))
	items := a.Protocol.Packets[0].Latest().Items
	if got := fmt.Sprint(items[0].Field.Type, " ", items[1].Field.Type); got != "? Optional[VInt]" || len(a.Mistakes) != 1 {
		t.Errorf("got %s, with %v", got, a.Mistakes)
	}
	symbols, _ := a.At("test.nmp", len("## Hello.\n"))
	if s := symbols[0]; s.Doc != "Hello." || len(s.Children) != 2 || !strings.HasSuffix(s.Declarations[0].File.Slice(s.Declarations[0].Extent), "[VInt]") {
		t.Errorf("got %+v", s)
	}
}

func eachSymbol(symbols []*resolve.Symbol, visit func(*resolve.Symbol)) {
	for _, s := range symbols {
		visit(s)
		eachSymbol(s.Children, visit)
	}
}

// A use that was missed, or given to the wrong symbol, would be left without a meaning.
func TestRenamingEverySymbolKeepsAProtocolValid(t *testing.T) {
	projects := []map[string]string{resolvetest.BundledFiles(t, "java"), resolvetest.BundledFiles(t, "openboatutils")}
	for seed := range uint64(60) {
		projects = append(projects, resolvetest.RandomFiles(seed))
	}
	for i, files := range projects {
		in := resolvetest.Input(t, "test", files)
		edits, count := map[*source.File]map[source.Span]string{}, 0
		eachSymbol(resolve.Analyze(in).Symbols, func(s *resolve.Symbol) {
			if len(s.Declarations) == 0 || s.Kind == resolve.VersionSymbol || s.Kind == resolve.StateSymbol {
				return
			}
			count++
			mentions := slices.Clone(s.Uses)
			for _, d := range s.Declarations {
				mentions = append(mentions, d.Location)
			}
			for _, at := range mentions {
				if edits[at.File] == nil {
					edits[at.File] = map[source.Span]string{}
				}
				edits[at.File][at.Span] = fmt.Sprint(s.Name, "R", count)
			}
		})
		for j, file := range in.Files {
			text := file.Text
			for _, span := range slices.SortedFunc(maps.Keys(edits[file]), func(a, b source.Span) int { return b.Start - a.Start }) {
				text = source.Fix{Span: span, Text: edits[file][span]}.Apply(text)
			}
			in.Files[j] = &source.File{Name: file.Name, Text: text}
		}
		if _, mistakes := resolve.Protocol(in); len(mistakes) > 0 || count == 0 {
			t.Errorf("project %d, with %d symbols renamed: %.1000v", i, count, fmt.Sprint(mistakes))
		}
	}
}

func TestAnalysisOfDamagedFilesAgreesWithProtocol(t *testing.T) {
	for seed := range uint64(300) {
		files, random := resolvetest.RandomFiles(seed), rand.New(rand.NewPCG(seed, 2))
		for range 1 + seed%8 {
			files["test.nmp"], _, _ = damage(random, files["test.nmp"])
		}
		in := resolvetest.Input(t, "test", files)
		a := resolve.Analyze(in)
		if _, mistakes := resolve.Protocol(in); !slices.Equal(a.Mistakes, mistakes) {
			t.Errorf("seed %d: got %v, want %v", seed, a.Mistakes, mistakes)
		}
		eachSymbol(a.Symbols, func(s *resolve.Symbol) {
			for _, use := range s.Uses {
				if found, _ := a.At(use.File.Name, use.Span.Start); !slices.Contains(found, s) || use.File.Slice(use.Span) != s.Name {
					t.Errorf("seed %d: %s is said to be used as %q", seed, fullName(s), use.File.Slice(use.Span))
				}
			}
		})
	}
}
