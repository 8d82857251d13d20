package prose_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"mcpdoc/model/prose"
)

func public(markdown string) string { return prose.Without(markdown, prose.Comments(markdown)) }

func TestComments(t *testing.T) {
	for written, want := range map[string]string{
		"a <!-- x --> b":                  "a b",
		"a  <!-- x -->\nb":                "a\nb",
		"a<!-->b<!--x-->c":                "abc",
		"a <!-- x --> <!-- y -->":         "a",
		"a <!-- x\n\ny --> b":             "a b",
		"a <!-- x\ny\n\nb":                "a\n\nb",
		"a\n<!-- x\n\ny":                  "a\n",
		"| a <!-- x | y --> |\n|-|":       "| a |\n|-|",
		`![a <!-- x -->](b "<!-- y -->")`: `![a ](b "")`,
		"`<!--` a <!-- `x` --> `-->`":     "`<!--` a `-->`",
		"```\n<!-- a -->\n```\n<!--x-->":  "```\n<!-- a -->\n```\n",
		"a\n\n    <!-- b -->":             "a\n\n    <!-- b -->",
		`\<!-- a --> \\<!-- x -->`:        `\<!-- a --> \\`,
	} {
		if got := public(written); got != want {
			t.Errorf("%q became %q, want %q", written, got, want)
		}
	}
}

func TestOffsetsLeadBackToTheSameBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("<!--|-->|<!-->| |\n|\n\n|`|```|\\|a|b|> |- |\t", "|")
	for range 2000 {
		var text strings.Builder
		for range random.IntN(20) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		written := text.String()
		cuts := prose.Comments(written)
		for i, c := range []byte(prose.Without(written, cuts)) {
			if written[prose.OffsetBefore(cuts, i)] != c {
				t.Fatalf("%q: offset %d leads astray", written, i)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	table := func(columns, rows int, row string) string {
		return repeat("|a", columns) + "|\n" + repeat("|-", columns) + "|\n" + repeat(row+"\n", rows)
	}
	for _, test := range []struct{ within, past, want string }{
		{repeat("> ", 32) + "a", repeat("> ", 33) + "a", "nest deeper than the limit of 32"},
		{repeat("- > ", 16) + "a", repeat("- > ", 10_000) + "a", "nest deeper"},
		{table(10, 9000, repeat("|", 11)), table(3000, 3000, "|"), "limit of 100000 cells"},
		{table(4, 100, "|a|b"), table(200, 200, "|"), "1 cell for each byte"},
		{table(1, 2000, "`\\|`"), table(1, 2001, "`\\|`"), "2000 escaped pipes"},
		{repeat("[a]: b\n", 2000), repeat("[a]: b\n", 2001), "2000 link references"},
		{repeat("[a\n]: b\n", 2000), repeat("[a\n]: b\n", 2001), "2000 link references"},
		{repeat("\n", 100_000), repeat("\n", 100_001), "100000 lines"},
		{repeat("- *a*\n", 5000), repeat("[a](", 1001), "2000 brackets"},
		{"```\n" + repeat("[a](", 50_000), repeat("word ", 14_000), "limit of 64 KiB"},
		{"# " + repeat("a", 500), "# " + repeat("a", 501), "limit of 500 bytes"},
	} {
		if excess := prose.Check(test.within); excess != nil {
			t.Errorf("%.30q: %s", test.within, excess.Message)
		}
		const before = "Fine.\n\n"
		if excess := prose.Check(before + test.past); excess == nil || !strings.Contains(excess.Message, test.want) || excess.Offset < len(before) {
			t.Errorf("%.30q: got %+v, want %q", test.past, excess, test.want)
		}
	}
}
