package vscodeproof

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"mcpdoc"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
	"mcpdoc/site/testenv"
)

const extension = "../../../cmd/mcpdoc-vscode"

var tokenizer = testenv.Packages{"vscode-oniguruma@2.0.1", "vscode-textmate@9.3.2"}

// token counts its columns from 0, in units of UTF-16.
type token struct {
	Line, Start, End int
	Scope            string
}

var nmpBlock = regexp.MustCompile("(?s)```nmp\n(.*?)```")

// bundledTexts returns the definitions, and the examples of the manual.
func bundledTexts(t *testing.T) (files []*source.File) {
	err := fs.WalkDir(mcpdoc.Bundled, ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := fs.ReadFile(mcpdoc.Bundled, name)
		if strings.HasSuffix(name, ".nmp") {
			files = append(files, &source.File{Name: name, Text: string(data)})
		} else if strings.HasSuffix(name, ".md") {
			for _, block := range nmpBlock.FindAllSubmatch(data, -1) {
				files = append(files, &source.File{Name: name, Text: string(block[1])})
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func tokenize(t *testing.T, files []*source.File) (tokens [][]token) {
	var texts []string
	for _, file := range files {
		texts = append(texts, file.Text)
	}
	input, _ := json.Marshal(texts)
	cmd := exec.CommandContext(t.Context(), testenv.Node(t), "testdata/tokenize.cjs", extension+"/nmp.tmLanguage.json")
	cmd.Stdin, cmd.Stderr, cmd.Env = bytes.NewReader(input), t.Output(), append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, tokenizer))
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &tokens)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tokens
}

// scopesOfNames says how the name of each kind of line is shown.
var scopesOfNames = map[syntax.Kind]string{
	syntax.Packet:    "entity.name.function",
	syntax.Type:      "entity.name.type",
	syntax.Field:     "variable.other.property",
	syntax.Member:    "variable.other.enummember",
	syntax.Splice:    "support.type",
	syntax.Directive: "keyword.other.directive",
	syntax.Registry:  "entity.name.namespace",
	syntax.Entry:     "variable.other.enummember",
	syntax.Property:  "variable.other.property",
	syntax.Legend:    "entity.name.namespace",
	syntax.Class:     "entity.name.class",
}

func TestTheGrammarSeesWhatTheParserSees(t *testing.T) {
	t.Parallel()
	files, checked := bundledTexts(t), 0
	for i, tokens := range tokenize(t, files) {
		file, failures := files[i], 0
		want := func(span source.Span, scopes ...string) {
			if span.Start == span.End || failures > 2 {
				return
			}
			checked++
			for _, offset := range []int{span.Start, span.End - 1} {
				got := scopeAt(file, tokens, offset)
				if !slices.ContainsFunc(scopes, func(scope string) bool { return strings.HasPrefix(got, scope) }) {
					failures++
					t.Error(file.Errorf(span, "is %s, want %v", got, scopes))
					return
				}
			}
		}
		tree, _ := syntax.Parse(file)
		syntax.Walk(tree.Decls, func(n *syntax.Node) { wantLine(n, want) })
	}
	if checked < 10_000 {
		t.Errorf("only %d words were checked", checked)
	}
}

func wantLine(n *syntax.Node, want func(source.Span, ...string)) {
	want(n.Name.Span, scopesOfNames[n.Kind])
	for _, comment := range append(n.Before, n.After) {
		want(comment.Span, "comment.line")
	}
	if n.Kind == syntax.Directive && n.Name.Text != "example" && n.Name.Text != "default" {
		want(n.Text.Span, "string.unquoted", "source.nmp")
	}
	if n.Marker != nil {
		for _, version := range []*syntax.Expr{n.Marker.From, n.Marker.To} {
			if version != nil {
				want(version.Span, "constant.other.version")
			}
		}
	}
	for _, step := range n.IDs {
		want(step.Version.Span, "constant.numeric")
		want(step.ID.Span, "constant.", "string.quoted")
	}
	if n.Expr != nil && n.Kind == syntax.Packet {
		want(n.Expr.Span, "storage.type")
	} else if n.Expr != nil {
		wantExpr(n.Expr, want)
	}
}

func wantExpr(e *syntax.Expr, want func(source.Span, ...string)) {
	switch {
	case e.Kind == syntax.Number && e.Int >= 0:
		want(e.Span, "constant.numeric")
	case e.Kind == syntax.String:
		want(e.Span, "string.quoted")
	case e.Kind == syntax.Name && !strings.Contains(e.Text, ".") && 'A' <= e.Text[0] && e.Text[0] <= 'Z':
		want(source.Span{Start: e.Span.Start, End: e.Span.Start + len(e.Text)}, "support.type", "storage.type", "constant.language")
	}
	if e.Of != nil {
		want(e.Of.Registry.Span, "entity.name.namespace")
	}
	for _, arg := range e.Args {
		wantExpr(arg, want)
	}
}

func scopeAt(file *source.File, tokens []token, offset int) string {
	line := file.Origin(offset).Line
	column := len(utf16.Encode([]rune(strings.ToValidUTF8(file.Text[file.Offset(line, 1):offset], ""))))
	i, _ := slices.BinarySearchFunc(tokens, column, func(t token, column int) int {
		return slices.Compare([]int{t.Line, t.End}, []int{line, column + 1})
	})
	return tokens[i].Scope
}
