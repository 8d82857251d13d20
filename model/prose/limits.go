package prose

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// The limits of one page, description or note. The manual lists them.
const (
	// The parser keeps a record for each line and each quote or list that is open there.
	maxLines   = 100_000
	maxNesting = 32

	// The time to match brackets and emphasis grows with the square of a paragraph.
	maxParagraphBytes = 64 << 10
	maxParagraphMarks = 2000
	// A heading is repeated in sidebars and in the search index.
	maxHeadingBytes = 500

	maxTableCells = 100_000
	// Each of these is compared with every other.
	maxEscapedPipes = 2000
	maxReferences   = 2000
)

// Excess is the first place at which a text is over a limit.
type Excess struct {
	Offset              int
	Message, Suggestion string
}

// Check returns nil for a text that can be parsed at a cost in proportion to
// its length. It reads only the blocks, and stops short of the costly ones.
func Check(markdown string) *Excess {
	if isPlainlyWithinLimits(markdown) {
		return nil
	}
	if lines := strings.SplitN(markdown, "\n", maxLines+1); len(lines) > maxLines && lines[maxLines] != "" {
		return &Excess{len(markdown) - len(lines[maxLines]), fmt.Sprintf("this text is longer than the limit of %d lines", maxLines), "split the page"}
	}
	found, context := new(tally), parser.NewContext()
	context.Set(tallyKey, found)
	source := []byte(markdown)
	for _, n := range Nodes(blockParser.Parse(text.NewReader(source), parser.WithContext(context))) {
		if n.Type() == ast.TypeBlock && !n.IsRaw() && n.Lines().Len() > 0 {
			found.measureInline(n, source)
		}
	}
	return found.excess
}

// isPlainlyWithinLimits spares most descriptions the parser: they are short, and
// have no table and too few of the characters that open a quote or a list.
func isPlainlyWithinLimits(markdown string) bool {
	return len(markdown) <= maxHeadingBytes && !strings.Contains(markdown, "|") && countAny(markdown, ">-+*.)") <= maxNesting
}

func countAny(text, characters string) (count int) {
	for _, c := range characters {
		count += strings.Count(text, string(c))
	}
	return count
}

var tallyKey = parser.NewContextKey()

// tally is what one text has used so far.
type tally struct {
	cells, escapedPipes, references int
	excess                          *Excess
}

func (t *tally) refuse(offset int, suggestion, format string, limit int) {
	if t.excess == nil {
		t.excess = &Excess{offset, fmt.Sprintf(format, limit), suggestion}
	}
}

// measureInline checks a paragraph, a heading or a table's cell.
func (t *tally) measureInline(n ast.Node, source []byte) {
	content, start := string(n.Lines().Value(source)), n.Lines().At(0).Start
	const split = "split it with blank lines, or put it in a code block"
	switch {
	case n.Kind() == ast.KindHeading && len(content) > maxHeadingBytes:
		t.refuse(start, "move the rest into a paragraph", "this heading is longer than the limit of %d bytes", maxHeadingBytes)
	case len(content) > maxParagraphBytes:
		t.refuse(start, split, "this paragraph is longer than the limit of %d KiB", maxParagraphBytes>>10)
	case countAny(content, "[]*_~`<") > maxParagraphMarks:
		t.refuse(start, split, "this paragraph has more than the limit of %d brackets and marks of emphasis or code", maxParagraphMarks)
	}
}

var blockParser = func() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i, p := range blocks {
		if p.Value == parser.NewBlockquoteParser() || p.Value == parser.NewListParser() {
			blocks[i].Value = shallowParser{p.Value.(parser.BlockParser)}
		}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithParagraphTransformers(
			util.Prioritized(paragraphGuard{}, 0),
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 1),
			util.Prioritized(extension.NewTableParagraphTransformer(), 2),
		),
	)
}()

// shallowParser opens quotes or lists, as far as the limit of nesting.
type shallowParser struct{ parser.BlockParser }

func (p shallowParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, start := reader.Position()
	opened, state := p.BlockParser.Open(parent, reader, context)
	depth := 0
	for above := parent; opened != nil && above != nil; above = above.Parent() {
		if above.Kind() == ast.KindBlockquote || above.Kind() == ast.KindList {
			depth++
		}
	}
	if depth >= maxNesting {
		context.Get(tallyKey).(*tally).refuse(start.Start, "flatten them", "quotes and lists nest deeper than the limit of %d", maxNesting)
		return nil, parser.NoChildren
	}
	return opened, state
}

// paragraphGuard sees a paragraph before tables and link references are made
// from it, and removes one that is over a limit.
type paragraphGuard struct{}

func (paragraphGuard) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	t, lines := context.Get(tallyKey).(*tally), paragraph.Lines()
	mayDefineLinks := bytes.HasPrefix(bytes.TrimSpace(lines.Value(reader.Source())), []byte("["))
	columns, cells, size := 0, 0, 0
	for _, segment := range lines.Sliced(0, lines.Len()) {
		line := strings.TrimSpace(string(segment.Value(reader.Source())))
		columns = max(columns, delimitedColumns(line))
		cells, size = cells+columns, size+segment.Len()
		if columns > 0 {
			t.escapedPipes += strings.Count(line, `\|`)
		} else if mayDefineLinks && strings.Contains(line, "]:") {
			t.references++
		}
	}
	t.cells += cells
	switch start := paragraph.Pos(); {
	case t.cells > maxTableCells:
		t.refuse(start, "move some rows to another page", "the tables of this text have more than the limit of %d cells", maxTableCells)
	case cells > size:
		t.refuse(start, "write a | for each empty cell", "this table has more than the limit of %d cell for each byte of its text", 1)
	case t.escapedPipes > maxEscapedPipes:
		t.refuse(start, "move some rows to another page", "the tables of this text have more than the limit of %d escaped pipes", maxEscapedPipes)
	case t.references > maxReferences:
		t.refuse(start, "split the page", "this text defines more than the limit of %d link references", maxReferences)
	}
	if t.excess != nil {
		paragraph.Parent().RemoveChild(paragraph.Parent(), paragraph)
	}
}

// delimitedColumns counts the columns of a line such as "|---|--:|", and is 0 for any other.
func delimitedColumns(line string) int {
	if strings.Trim(line, "-|: \t\v\f\r") != "" || !strings.Contains(line, "-") {
		return 0
	}
	return strings.Count(strings.Trim(line, "|"), "|") + 1
}
