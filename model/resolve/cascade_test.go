package resolve_test

import (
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

var anyToken = regexp.MustCompile(`"[^"\n]*"|\w+|\.\.[.<]|->|[=!<>]=|\S`)

// damage deletes, doubles, misspells or replaces one token of a text.
func damage(random *rand.Rand, text string) (damaged, token string, line int) {
	tokens := anyToken.FindAllStringIndex(text, -1)
	at := tokens[random.IntN(len(tokens))]
	token = text[at[0]:at[1]]
	strays := strings.Fields(`? -> : , ( ) [ ] { } " @ 7 Zz`)
	stray := strays[random.IntN(len(strays))]
	choices := []string{"", token + " " + token, token + "q", stray, token + " " + stray}
	return text[:at[0]] + choices[random.IntN(len(choices))] + text[at[1]:], token, 1 + strings.Count(text[:at[0]], "\n")
}

// Damage that leaves its own line sound, as when a declaration gets another
// name, is rightly reported at each line that it makes wrong.
func TestOneMistakeGivesOneMessage(t *testing.T) {
	blamed := 0
	for seed := range uint64(100) {
		valid, random := resolvetest.RandomFiles(seed), rand.New(rand.NewPCG(seed, 1))
		for range 20 {
			files, name := maps.Clone(valid), "test.nmp"
			if random.IntN(10) == 0 {
				name = "protocol.toml"
			}
			damaged, token, line := damage(random, files[name])
			files[name] = damaged
			_, mistakes := resolve.Protocol(resolvetest.Input(t, "test", files))
			blames := func(m source.Diagnostic) bool {
				return m.Line == line && strings.HasSuffix(m.File, name) && !slices.Contains(strings.Fields(m.Message), token)
			}
			if !slices.ContainsFunc(mistakes, blames) {
				continue
			}
			blamed++
			if len(mistakes) > 1 {
				t.Errorf("seed %d: damage to line %d gives %d messages:\n%v\n%v", seed, line, len(mistakes), mistakes[0], mistakes[1])
			}
		}
	}
	if blamed < 500 {
		t.Errorf("only %d damaged lines were blamed", blamed)
	}
}

func TestBrokenHeaderInALongHistoryGivesOneMessage(t *testing.T) {
	files := resolvetest.BundledFiles(t, "openboatutils")
	for name, text := range files {
		if !strings.Contains(text, ") -> Client:") {
			continue
		}
		damaged := maps.Clone(files)
		damaged[name] = strings.Replace(text, ") -> Client:", " ->) -> Client:", 1)
		_, mistakes := resolve.Protocol(resolvetest.Input(t, "test", damaged))
		if len(mistakes) != 1 || mistakes[0].Fix.Apply(damaged[name]) != text {
			t.Errorf("%s: want one mistake whose fix removes the arrow, got %v", name, mistakes)
		}
	}
}
