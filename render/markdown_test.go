package render

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
)

const onePacket = "Ping(1, 0) -> Client:\n  at: Point\n  (2) id: VInt\nPoint -> Struct:\n  x: SInt8\n"

func TestMarkdownPage(t *testing.T) {
	s := testSite(t, map[string]string{
		"a.nmp":                 onePacket,
		"content/demo/index.md": "# Start\n\nRead [this](<Z Guide.md>) first.",
		"content/demo/b.md":     "No title. [A change](/demo/clientbound/ping/?from=1&to=2#change-id), [bytes](/demo/workbench/#hex=00).",
		"content/demo/a b.png":  "image",
		"content/demo/Z Guide.md": `# The guide

A List<String>, an Array[VInt], a[i][j], [x] and [not a name]. <!-- hidden -->

<!--
hidden too
-->

## Größe & protocol.toml

[Ping], [VInt], [its type][Point], [b](b.md), [up](../index.md), [latest](/demo/latest/types/point/#field-x), [out](https://example.org/a.md)

## Größe & protocol.toml

![An <i>"image"</i> of [Ping]](a%20b.png)

| a |
|--:|
| 1 |

` + "```embed\ntable Ping 1\n```\n",
	})
	if problems := checkSite(s); len(problems) > 0 {
		t.Error(problems)
	}
	page := visit(t, s, "/demo/z-guide/")
	wantTexts(t, page, "h1, article > p:first-of-type", "The guide", "A List<String>, an Array[VInt], a[i][j], [x] and [not a name].")
	wantTexts(t, page, `p:contains("hidden"), [style]`)
	wantAttributes(t, page, "article h2", "id", "größe--protocoltoml", "größe--protocoltoml-1")
	wantTexts(t, page, ".outline a", "Größe & protocol.toml", "Größe & protocol.toml")
	wantAttributes(t, page, "article > p a", "href", "/repo/demo/2/clientbound/ping/", "/repo/types/vint/", "/repo/demo/2/types/point/",
		"/repo/demo/b/", "/repo/", "/repo/demo/2/types/point/#field-x", "https://example.org/a.md")
	wantAttributes(t, page, "article img", "src", "/repo/demo/a%20b.png")
	wantAttributes(t, page, "article img", "alt", `An <i>"image"</i> of Ping`)
	wantLines(t, "embedded table", tableLines(page), "at | Point | 1", ". x | SInt8 | 1")
	wantTexts(t, page, ".sidebar > ul a", "The guide", "b")
	wantTexts(t, visit(t, s, "/demo/"), "h1, .cards a", "Start", "b")
}

func TestCheck(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"content/a.md", "é [Pnig]", "content/a.md:1:4+4: no packet or type is called Pnig; did you mean Ping?"},
		{"content/a.md", "a\n[the\nreply][pont]", "content/a.md:3:8+4: no packet or type is called pont; did you mean Point?"},
		{"content/a.md", "[Enter]", `content/a.md:1:2+5: no packet or type is called Enter; for plain brackets, write \[ or put the text in backticks`},
		{"content/guide.md", "[x](gide.md)", "content/guide.md:1:5+7: the link gide.md leads nowhere; did you mean guide?"},
		{"content/a.md", "![x](gone.png)", "content/a.md:1:6+8: the link gone.png leads nowhere; nothing is published at /gone.png"},
		{"content/a.md", "[x](../README.md)", "content/a.md:1:5+12: the link ../README.md leads nowhere; only files inside content/ are published"},
		{"content/a.md", "[x](/repo/demo/)", "content/a.md:1:5+11: the link /repo/demo/ leads nowhere; leave out the base path: /demo/"},
		{"content/a.md", "[x](100%)", "content/a.md:1:5+4: the link 100% is not a valid address; write a percent sign as %25"},
		{"content/a.md", "## Usage\n[x](#usag)", "content/a.md:2:5+5: /a/ has no anchor #usag; did you mean usage?"},
		{"content/a.md", "[x](/demo/1/types/point/#feld-x)", "content/a.md:1:5+27: /demo/1/types/point/ has no anchor #feld-x; did you mean field-x?"},
		{"content/a.md", "---\ntitle: A\n---", "content/a.md:1:1+3: front matter is not read; remove it; the first # heading is the page's title"},
		{"content/a.md", "```embed\ntabel Ping\n```", "content/a.md:2:1+10: cannot read this embed; write table NAME, table NAME VERSION, diff NAME FROM TO or transitions PROTOCOL"},
		{"content/a.md", "```embed\ndiff Ping 1 x\n```", `content/a.md:2:1+13: demo has no version "x"; the latest is 2; `},
		{"content/a.md", "<!-- a\nb --> [Pnig]", "content/a.md:2:8+4: no packet or type is called Pnig; did you mean Ping?"},
		{"b.nmp", "## <!-- a\n## b --> [x](y.png)\nB(1, 1) -> Client: None", "definitions/demo/b.nmp:2:14+5: the link y.png leads nowhere; nothing is published at /demo/y.png"},
		{"b.nmp", "## " + strings.Repeat(">", 33) + "\nB(1, 1) -> Client: None", "definitions/demo/b.nmp:1:36+1: quotes and lists nest deeper than the limit of 32; flatten them"},
		{
			"content/a.md", "[r]: //a.b/" + strings.Repeat("c", 9994) + "\n" + strings.Repeat("\n[r]\n", 2000),
			"content/a.md:131:1+1: the links of this text, written out, are over the limit of 32 times its length; shorten the address, or use it less often",
		},
		{"content/a.md", "```embed\n" + strings.Repeat("table Ping\n", 200), "content/a.md:102:1+10: this page embeds more than the limit of 100 tables and diffs; split the page"},
		{"b.nmp", "## One.\n## See [Pnig].\nB(1, 1) -> Client: None", "definitions/demo/b.nmp:2:9+4: no packet or type is called Pnig; did you mean Ping?"},
		{"b.nmp", "B(1, 1) -> Client:\n  (..<2) a: Bool  ## [Pnig]", "definitions/demo/b.nmp:2:23+4: no packet or type is called Pnig; did you mean Ping?"},
		{"b.nmp", "B(1, 1) -> Client:\n  (2) !note See\n    also [Pnig].\n  a: Bool", "definitions/demo/b.nmp:3:11+4: no packet or type is called Pnig; did you mean Ping?"},
		{"b.nmp", "E -> Enum[VInt]:\n  M  ## [x](a.md)", "definitions/demo/b.nmp:2:13+4: the link a.md leads nowhere; nothing is published at /demo/a/"},
	} {
		var got []string
		for _, p := range checkSite(testSite(t, map[string]string{"a.nmp": onePacket, c.file: c.text})) {
			got = append(got, fmt.Sprintf("%s:%d:%d+%d: %s; %s", p.File, p.Line, p.Column, p.Length, p.Message, p.Suggestion))
		}
		wantLines(t, c.text, got, c.want)
	}
}

func TestCheckNamesBothSidesOfAClashOrAChoice(t *testing.T) {
	project := testProject(t, map[string]string{
		"a.nmp":        "Ping(1, 0) -> Client: None\nPing(1, 0) -> Server: None\n",
		"content/a.md": "[Ping]", "content/a/index.md": "",
	})
	project.Navigation = []Link{{Title: "Fine", URL: "/demo/?x#all-versions"}, {Title: "Away", URL: "https://example.org/"}, {Title: "Broken", URL: "/dmeo/"}}
	var got []string
	for _, p := range checkSite(New(project)) {
		got = append(got, p.File+": "+p.Message+"; "+p.Suggestion)
	}
	wantLines(t, "problems", got,
		"content/a.md: several things are called Ping; write one of demo/clientbound/ping, demo/serverbound/ping",
		"mcpdoc.toml: in the navigation, the link /dmeo/ leads nowhere; did you mean demo?")
}

func jumble(random *rand.Rand, pieces []string) string {
	var text strings.Builder
	for range random.IntN(25) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestAnyMarkdownRenders(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Split("[|]|[Ping]|[demo/Point]|][|(|)|!|Ping|# |\n|\n\n|```|embed|table |`|*|<|>|<!--|-->|> |- |é|\\|: |a.md|\t|&#xff;", "|")
	project := testProject(t, map[string]string{"a.nmp": onePacket, "content/demo/a.md": ""})
	for range 500 {
		text := jumble(random, pieces)
		project.Pages[0] = &source.File{Name: "content/demo/a.md", Text: text}
		s := New(project)
		checkSite(s)
		if page := routeBytes(t, s, "/demo/a/"); !utf8.Valid(page) {
			t.Fatalf("%q is not drawn as UTF-8", text)
		}
	}
}

func TestLongCodeIsShownWithoutColours(t *testing.T) {
	block := func(lines int) string { return "```toml\n" + strings.Repeat("a = 1\n", lines) + "```\n" }
	page := visit(t, testSite(t, map[string]string{"a.nmp": onePacket, "content/a.md": block(3000) + block(2)}), "/a/")
	if lines, numbers := strings.Count(page.Find("pre").Text(), "a = 1"), page.Find("pre .n").Length(); lines != 3002 || numbers != 2 {
		t.Errorf("the page has %d lines, of which %d have colours", lines, numbers)
	}
}

func TestEffectsAreStatedAndListed(t *testing.T) {
	s := testSite(t, map[string]string{
		"a.nmp":        "Squeeze(1, 0) -> Client:\n  (2) !effect compress size\n  !effect wait\n  size: VInt\n",
		"content/a.md": "```embed\ntransitions demo\n```\n",
	})
	const sentence = "Later frames in both directions are compressed from size bytes."
	wantTexts(t, visit(t, s, "/demo/2/clientbound/squeeze/"), "#effects + ul li", sentence, "The client answers it.")
	wantTexts(t, visit(t, s, "/a/"), "article td a, article td + td", "Squeeze", "From protocol 2", sentence)
}

func TestHomeListsProtocolsAsTheNavigationDoes(t *testing.T) {
	var project Project
	for _, name := range []string{"a", "b", "c", "d"} {
		p := resolvetest.Must(t, resolvetest.Input(t, name, map[string]string{"p.nmp": "P(1, 0) -> Client:\n  x: Bool\n"}))
		p.Title, p.Secondary = name, name == "a" || name == "d"
		project.Protocols = append(project.Protocols, p)
	}
	wantTexts(t, visit(t, New(project), "/"), ".cards a", "b", "c", "a", "d")
	project.Navigation = []Link{{Title: "C", URL: "/c/"}, {Title: "Elsewhere", URL: "https://example.com/b/"}, {Title: "D", URL: "/d/1/"}}
	wantTexts(t, visit(t, New(project), "/"), ".cards a", "c", "d", "b", "a")
}
