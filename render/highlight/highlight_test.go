package highlight_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"mcpdoc/render/highlight"
)

func spans(t *testing.T, language, text string) *goquery.Document {
	t.Helper()
	// The full stop keeps HTML from dropping a first newline.
	page, err := goquery.NewDocumentFromReader(strings.NewReader("<pre>." + highlight.Spans(language, text) + "</pre>"))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestColours(t *testing.T) {
	const definition = "## Doc\nA(4, 0x0C) -> Client:\n  !title Not # a Type\n  (1..<5) in: String[16]\n  @ not a == \"#\":"
	for _, test := range []struct{ language, text, class, want string }{
		{"nmp", definition, "c", "## Doc|# a Type"},
		{"nmp", definition, "t", "A|String"},
		{"nmp", definition, "k", "Client|!title|@ not"},
		{"nmp", definition, "n", "4|0x0C|(1..<5)|16"},
		{"nmp", definition, "s", `Not|"#"`},
		{"nmp", "a -> States[b]:\n  of, x\nB -> Registry\nC -> IdOr[B] of a", "k", "States|of"},
		{"toml", `a = "b"`, "s", `"b"`},
	} {
		runs := spans(t, test.language, test.text).Find("." + test.class).Map(func(_ int, s *goquery.Selection) string {
			return strings.TrimSpace(s.Text())
		})
		if got := strings.Join(runs, "|"); got != test.want {
			t.Errorf("%s .%s: got %q, want %q", test.language, test.class, got, test.want)
		}
	}
}

func TestAnyTextStaysTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pieces := strings.Split(`"|"""|'|\|#|!|!a |(|)|1|..<|/*|*/|//|@|é|A|int|<|&| |  |`+"\n", "|")
	for range 1000 {
		var text strings.Builder
		for range random.IntN(25) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		for _, language := range []string{"nmp", "java", "unknown"} {
			if got := spans(t, language, text.String()).Text(); got != "."+text.String() {
				t.Fatalf("%s turned %q into %q", language, &text, got)
			}
		}
	}
}
