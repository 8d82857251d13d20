package resolve

import (
	"math"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// withIDs adds the "of item" after a type to it.
func (s *scope) withIDs(t *model.Type, e *syntax.Expr) *model.Type {
	if e.Of == nil || classOf(t) == anyClass {
		return t
	}
	marked, at := *t, place{s.file.Source, e.Of.Registry.Span}
	marked.Of.Registry, marked.Of.Offset = s.registryMeant(e.Of.Registry.Text), 0
	if e.Of.Offset != nil {
		marked.Of.Offset = s.constant(e.Of.Offset, 0, math.MaxInt32)
	}
	switch {
	case marked.Of.Registry == model.OuterRegistry && (s.owner.Form != model.Struct || s.owner.decl.isPacket() || s.detached):
		s.errorf(at, "_ stands for a registry only in the fields of a struct, outside the arguments of a generic type").suggest("name the registry")
	case isInteger(t), t.Builtin == "Packed" && e.Of.Offset == nil:
	case !s.takesRegistry(t):
		s.errorf(at, "%v cannot hold an ID", t).suggest("put of after an integer type, as in Optional[VInt of item], or after IdOr[T] or IdSet")
	case e.Of.Offset != nil:
		s.errorf(s.at(e.Of.Offset), "only an integer can have an offset")
	}
	return &marked
}

// takesRegistry reports whether a type is a struct with a field "of _".
func (r *resolver) takesRegistry(t *model.Type) (found bool) {
	t = t.Underlying()
	if t.Kind != model.KindNamed {
		return false
	}
	eachOf(r.infos[t.Def].line.Body, func(_ *syntax.Node, e *syntax.Expr) {
		found = found || e.Of.Registry.Text == model.OuterRegistry
	})
	return found
}

// checkIDRefs checks the registries that lines name. A registry need not exist
// in every version of a field: where it does not, the field is a plain number.
func (r *resolver) checkIDRefs() {
	for _, file := range r.files {
		eachOf(file.Decls, func(n *syntax.Node, e *syntax.Expr) {
			name, at := e.Of.Registry.Text, place{file.Source, e.Of.Registry.Span}
			isHeader := e == n.Expr && n.Kind == syntax.Type && slices.Contains(syntax.Forms, e.Text)
			switch {
			case n.Kind == syntax.If || n.Kind == syntax.Registry || isHeader:
				r.errorf(at, "of can only follow a type").suggest("write VInt of " + name + ", or Enum[VInt of " + name + "]")
			case name != model.OuterRegistry && r.registries[name] == nil && r.borrowedRegistries[name] == nil && !r.isLegendRef(name) && !r.mayBeLost(name):
				r.unknownRegistry(name, at)
			}
		})
	}
}

// eachOf visits the types that are followed by "of".
func eachOf(nodes []*syntax.Node, visit func(*syntax.Node, *syntax.Expr)) {
	var inExpr func(*syntax.Node, *syntax.Expr)
	inExpr = func(n *syntax.Node, e *syntax.Expr) {
		if e.Of != nil {
			visit(n, e)
		}
		for _, arg := range e.Args {
			inExpr(n, arg)
		}
	}
	syntax.Walk(nodes, func(n *syntax.Node) {
		if n.Expr != nil {
			inExpr(n, n.Expr)
		}
	})
}
