package resolve_test

import (
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
)

var expectation = regexp.MustCompile(`(?m) ### "(.*)"$`)

// mistakeCases returns the files of each case, by the case's name.
func mistakeCases(t testing.TB) map[string]map[string]string {
	archive, err := txtar.ParseFile("testdata/mistakes.txt")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]map[string]string{}
	for _, file := range archive.Files {
		name, path, inFolder := strings.Cut(file.Name, "/")
		if !inFolder {
			path = "test.nmp"
		}
		if cases[name] == nil {
			cases[name] = map[string]string{}
		}
		cases[name][path] = string(file.Data)
	}
	return cases
}

func TestMistakes(t *testing.T) {
	for name, files := range mistakeCases(t) {
		t.Run(name, func(t *testing.T) {
			wanted := map[string]string{}
			for path, text := range files {
				lines := strings.Split(text, "\n")
				for i, line := range lines {
					if match := expectation.FindStringSubmatch(line); match != nil {
						wanted[fmt.Sprintf("definitions/test/%s:%d", path, i+1)] = match[1]
						lines[i] = strings.TrimSuffix(line, match[0])
					}
				}
				files[path] = strings.Join(lines, "\n")
			}
			_, mistakes := resolve.Protocol(resolvetest.Input(t, "test", files))
			for _, m := range mistakes {
				at := fmt.Sprintf("%s:%d", m.File, m.Line)
				if want, expected := wanted[at]; !expected || !strings.Contains(m.Message+"\n"+m.Suggestion, want) {
					t.Errorf("wanted %q, got\n%v", want, m)
				}
				delete(wanted, at)
			}
			for at, want := range wanted {
				t.Errorf("%s: no mistake; wanted %q", at, want)
			}
		})
	}
}

func TestEveryFixMendsItsMistake(t *testing.T) {
	fixes := 0
	for name, files := range mistakeCases(t) {
		for path, text := range files {
			files[path] = expectation.ReplaceAllString(text, "") // after a "!" it would count as text
		}
		_, before := resolve.Protocol(resolvetest.Input(t, "test", files))
		for _, m := range before {
			if m.Fix == (source.Fix{}) {
				if strings.HasPrefix(m.Suggestion, "did you mean") && !strings.HasPrefix(m.Message, "folder") {
					t.Errorf("%s: no fix for %v", name, m)
				}
				continue
			}
			fixes++
			mended, path := maps.Clone(files), strings.TrimPrefix(m.File, "definitions/test/")
			mended[path] = m.Fix.Apply(files[path])
			_, after := resolve.Protocol(resolvetest.Input(t, "test", mended))
			if slices.ContainsFunc(after, func(left source.Diagnostic) bool { return left.File == m.File && left.Line == m.Line }) {
				t.Errorf("%s: the fix %q leaves a mistake on the line of %v", name, m.Fix.Text, m)
			}
		}
	}
	if fixes < 20 {
		t.Errorf("only %d mistakes have a fix", fixes)
	}
}

func resolveText(text string) []source.Diagnostic {
	_, mistakes := resolve.Protocol(resolve.Input{Files: []*source.File{{Name: "test.nmp", Text: text}}})
	return mistakes
}

func TestMistakePointsAtTheSmallestSpan(t *testing.T) {
	mistakes := resolveText("A(1, 0) -> Client:\n\tlist: Array[VInt, Strng[4]]  # é\n")
	want := "test.nmp:2:20: unknown type Strng\n" +
		"  | \tlist: Array[VInt, Strng[4]]  # é\n" +
		"  | \t                  ^^^^^\n" +
		"  = did you mean String?"
	if len(mistakes) != 1 || mistakes[0].String() != want {
		t.Errorf("got %v, want\n%s", mistakes, want)
	}
}

func numbered(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i, i+1)
	}
	return out.String()
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const packet = "A(1, 0) -> Client:\n"
	nested := packet + " a: Bool\n"
	for depth := 1; depth < 100; depth++ {
		nested += strings.Repeat(" ", depth) + "@ a:\n"
	}
	for name, text := range map[string]string{
		"blocks":    nested,
		"else if":   packet + " a: VInt\n @ a < 0:\n  b: Bool\n" + numbered(1000, " @ else if a == %d:\n  b: Bytes[%d]\n"),
		"brackets":  packet + " a: " + strings.Repeat("Optional[", 100_000),
		"negations": packet + " @ " + strings.Repeat("not ", 100_000),
		"operators": packet + " @ " + strings.Repeat("a or ", 100_000),
		"name":      packet + " a: " + strings.Repeat("A", 1_000_000),
		"aliases":   numbered(10_000, "T%d -> T%d\n") + "T10000 -> VInt\n",
		"splices":   numbered(100, "T%d -> Struct:\n ...T%d\n") + "T100 -> Struct:\n None\n",
		"versions":  numbered(5000, "P%d(%d, 0) -> Client: None\n"),
		"generics":  "G -> Struct[A, B]:\n a: Optional[G[G[A, B], G[A, B]]]\n",
		"doubling":  numbered(30, "T%d -> Struct:\n ...T%[2]d\n (1):\n  ...T%[2]d\n") + "T30 -> Struct:\n None\n",
	} {
		t.Run(name, func(t *testing.T) {
			mistakes := resolveText(text)
			if !strings.Contains(fmt.Sprint(mistakes), "than the limit of") {
				t.Errorf("no limit is named in %.500v", fmt.Sprint(mistakes))
			}
		})
	}
}

// Each of these is short, and would expand to more than memory holds.
func TestExpansionIsRefusedEarlyAndOnce(t *testing.T) {
	const packet, last = "A(1, 0) -> Client:\n a: T0[UInt8]\n", "T28[X] -> X\n"
	for name, text := range map[string]string{
		"structs":  packet + numbered(28, "T%d[X] -> Struct:\n a: T%d[Vec3[X]]\n b: T%[2]d[Array[1, X]]\n") + last,
		"enums":    packet + numbered(28, "T%d[X] -> Enum[VInt]:\n A: T%d[Vec3[X]]\n B: T%[2]d[Array[1, X]]\n") + last,
		"aliases":  packet + numbered(28, "T%d[X] -> Two[T%d[Vec3[X]], T%[2]d[Array[1, X]]]\n") + last + "Two[A, B] -> Struct: None\n",
		"versions": "A(1, 0) -> Client:\n k: VInt\n @ k in {" + strings.Repeat("1, ", 50_000) + "2}:\n  x: Bool\n" + numbered(4000, " (%[2]d) f: Bytes[%[1]d]\n"),
		"packets":  "T -> Struct:\n" + numbered(4000, " (%[2]d) f: Bytes[%[1]d]\n") + numbered(20_000, "P%d(1, %d) -> Client: None\n"),
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			mistakes := resolveText(text)
			runtime.ReadMemStats(&after)
			if len(mistakes) != 1 || !strings.Contains(mistakes[0].Message, "expands to more than the limit") || mistakes[0].File != "test.nmp" {
				t.Errorf("got %.500v", fmt.Sprint(mistakes))
			}
			if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 600 {
				t.Errorf("it allocated %d MiB", used)
			}
		})
	}
}

func TestChainOfTypesHasALimit(t *testing.T) {
	chain := func(n int) string {
		return numbered(n, "T%d -> Struct:\n next: T%d\n") + fmt.Sprintf("T%d -> VInt\n", n)
	}
	if mistakes := resolveText(chain(1023)); len(mistakes) > 0 {
		t.Error(mistakes[0])
	}
	for _, text := range []string{chain(20_000), strings.Replace(chain(1024), "-> VInt", "-> Optional[T0]", 1)} {
		if mistakes := resolveText(text); len(mistakes) != 1 || !strings.HasSuffix(mistakes[0].Message, "deeper than the limit of 1024") {
			t.Errorf("got %.500v", fmt.Sprint(mistakes))
		}
	}
}
