package addversion

import (
	"slices"
	"strconv"

	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// editor edits the trees of a protocol's files, which already have the new version.
type editor struct {
	in      resolve.Input
	request Request
	trees   []*syntax.File
	before  []string // the canonical text of each tree before any edit
}

func newEditor(in resolve.Input, request Request) *editor {
	e := &editor{in: in, request: request}
	for _, file := range in.Files {
		tree, _ := syntax.Parse(file)
		e.trees, e.before = append(e.trees, tree), append(e.before, syntax.Format(tree))
	}
	return e
}

func (e *editor) treeOf(file string) *syntax.File {
	return e.trees[slices.IndexFunc(e.in.Files, func(f *source.File) bool { return f.Name == file })]
}

// edited prints the trees that have changed, and leaves the other files as they are.
func (e *editor) edited() resolve.Input {
	in := e.in
	in.Files = slices.Clone(in.Files)
	for i, tree := range e.trees {
		if text := syntax.Format(tree); text != e.before[i] {
			in.Files[i] = &source.File{Name: in.Files[i].Name, Text: text}
		}
	}
	return in
}

// isOpen reports whether a line's own marker lets it hold in the latest version.
func isOpen(n *syntax.Node) bool { return n.Marker == nil || n.Marker.To == nil }

// end takes a line out of force from the new version on.
func (e *editor) end(n *syntax.Node) {
	if n.Marker == nil {
		n.Marker = &syntax.Marker{}
	}
	n.Marker.To = numberExpr(int64(e.request.Number))
}

// newNode makes a line that holds from the new version on.
func (e *editor) newNode(kind syntax.Kind, name string) *syntax.Node {
	return &syntax.Node{Kind: kind, Name: syntax.Word{Text: name}, Marker: &syntax.Marker{From: numberExpr(int64(e.request.Number))}}
}

func numberExpr(n int64) *syntax.Expr {
	return &syntax.Expr{Kind: syntax.Number, Text: strconv.FormatInt(n, 10), Int: n}
}
