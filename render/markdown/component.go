package markdown

import (
	"context"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// componentNode puts a piece of the site's own HTML into a Markdown tree.
type componentNode struct {
	ast.BaseInline
	component templ.Component
}

var componentKind = ast.NewNodeKind("Component")

func nodeOf(component templ.Component) ast.Node { return &componentNode{component: component} }

func (*componentNode) Kind() ast.NodeKind              { return componentKind }
func (n *componentNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type componentRenderer struct{}

func (componentRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(componentKind, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		return ast.WalkContinue, n.(*componentNode).component.Render(context.Background(), w)
	})
}

func replace(n ast.Node, component templ.Component) {
	n.Parent().ReplaceChild(n.Parent(), n, nodeOf(component))
}

// unwrap puts a node's children in its place, between two tags.
func unwrap(n ast.Node, opening, closing templ.Component) {
	parent := n.Parent()
	parent.InsertBefore(parent, n, nodeOf(opening))
	for n.HasChildren() {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	replace(n, closing)
}
