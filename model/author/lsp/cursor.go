package lsp

import (
	"regexp"
	"slices"
	"strings"

	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// cursor is the place where a word is being typed. Its own line seldom parses, so
// that is read as text. The lines above it are read from the tree.
type cursor struct {
	*index
	file   *source.File
	word   source.Span    // all of it, also after the cursor
	before string         // the line up to the word, without indentation
	blocks []*syntax.Node // the lines that it stands under, outermost first
}

var (
	wordBefore = regexp.MustCompile(`\w*$`)
	wordAfter  = regexp.MustCompile(`^\w*`)
)

func newCursor(x *index, file *source.File, offset int) *cursor {
	start := lineStart(file.Text, offset)
	typed := wordBefore.FindString(file.Text[start:offset])
	c := &cursor{index: x, file: file, word: source.Span{Start: offset - len(typed), End: offset + len(wordAfter.FindString(file.Text[offset:]))}}
	c.before = strings.TrimLeft(file.Text[start:c.word.Start], " \t")

	i := slices.IndexFunc(x.Files, func(tree *syntax.File) bool { return tree.Source == file })
	indent := indentAt(file.Text, start)
	for nodes := x.Files[i].Decls; ; {
		above := lastBefore(nodes, start)
		if above == nil {
			return c
		}
		isInFlushBody := len(c.blocks) == 0 && above.End >= start
		if !isInFlushBody && indentAt(file.Text, above.Span.Start) >= indent {
			return c
		}
		c.blocks, nodes = append(c.blocks, above), above.Body
	}
}

func indentAt(text string, offset int) int {
	line := text[lineStart(text, offset):]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func lastBefore(nodes []*syntax.Node, offset int) *syntax.Node {
	for _, n := range slices.Backward(nodes) {
		if n.Kind != syntax.Remark && n.Span.Start < offset {
			return n
		}
	}
	return nil
}

// parent returns the line that the cursor's stands directly under, or an empty one.
func (c *cursor) parent() *syntax.Node {
	if len(c.blocks) == 0 {
		return &syntax.Node{}
	}
	return c.blocks[len(c.blocks)-1]
}

// owner returns the innermost symbol of some kinds that the cursor is in, or an empty one.
func (c *cursor) owner(kinds ...resolve.SymbolKind) *resolve.Symbol {
	for _, n := range slices.Backward(c.blocks) {
		if s := c.DeclaredAt(c.file.Origin(n.Name.Span.Start)); s != nil && n.Name.Text != "" && slices.Contains(kinds, s.Kind) {
			return s
		}
	}
	return &resolve.Symbol{}
}

// values lists the parameters and the earlier fields, which a condition or a count can read.
func (c *cursor) values() []*resolve.Symbol {
	holder := c.owner(resolve.PacketSymbol, resolve.TypeSymbol, resolve.MemberSymbol)
	return slices.DeleteFunc(append(holder.Fields(), childrenOf(holder, resolve.ValueParamSymbol)...), func(s *resolve.Symbol) bool {
		return s.Parent == holder && len(s.Declarations) > 0 && !slices.ContainsFunc(s.Declarations, func(d resolve.Declaration) bool {
			return d.File != c.file || d.Span.Start < lineStart(c.file.Text, c.word.Start)
		})
	})
}

// follow returns the type that a dotted path leads to, or an empty one.
func (c *cursor) follow(path string) *resolve.Symbol {
	return typeAt(path, append(c.values(), c.all(resolve.TypeSymbol)...))
}

// typeAt is follow for a path that starts with one of some symbols.
func typeAt(path string, among []*resolve.Symbol) (found *resolve.Symbol) {
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(among, func(s *resolve.Symbol) bool { return s.Name == name })
		if i < 0 {
			return &resolve.Symbol{}
		}
		found = among[i].Underlying()
		among = found.Fields()
	}
	return found
}

func (c *cursor) all(kind resolve.SymbolKind) []*resolve.Symbol {
	return ofKind(slices.Concat(c.Symbols, c.Lendable), kind)
}

func childrenOf(s *resolve.Symbol, kind resolve.SymbolKind) []*resolve.Symbol {
	if s == nil {
		return nil
	}
	return ofKind(s.Children, kind)
}

func ofKind(symbols []*resolve.Symbol, kind resolve.SymbolKind) []*resolve.Symbol {
	return slices.DeleteFunc(slices.Clone(symbols), func(s *resolve.Symbol) bool { return s.Kind != kind })
}
