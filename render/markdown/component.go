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

// replace puts a component in a node's place, if the node is still in a tree.
func replace(n ast.Node, component templ.Component) {
	if parent := n.Parent(); parent != nil {
		parent.ReplaceChild(parent, n, nodeOf(component))
	}
}

// unwrap puts a node's children in its place, between two tags.
func unwrap(n ast.Node, opening, closing templ.Component) {
	parent := n.Parent()
	if parent == nil {
		return
	}
	parent.InsertBefore(parent, n, nodeOf(opening))
	for n.HasChildren() {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	replace(n, closing)
}
