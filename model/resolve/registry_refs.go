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
func (r *resolver) takesRegistry(t *model.Type) bool {
	t = t.Underlying()
	isOuter := func(ref idRef) bool { return ref.typ.Of.Registry.Text == model.OuterRegistry }
	return t.Kind == model.KindNamed && slices.ContainsFunc(idRefsIn(r.infos[t.Def].line.Body), isOuter)
}

// checkIDRefs checks the registries that lines name. A registry need not exist
// in every version of a field: where it does not, the field is a plain number.
func (r *resolver) checkIDRefs() {
	for _, file := range r.parsed {
		for _, ref := range file.idRefs() {
			n, e := ref.node, ref.typ
			name, at := e.Of.Registry.Text, place{file.tree.Source, e.Of.Registry.Span}
			isHeader := e == n.Expr && n.Kind == syntax.Type && slices.Contains(syntax.Forms, e.Text)
			switch {
			case n.Kind == syntax.If || n.Kind == syntax.Registry || isHeader:
				r.errorf(at, "of can only follow a type").suggest("write VInt of " + name + ", or Enum[VInt of " + name + "]")
			case name != model.OuterRegistry && r.registries[name] == nil && r.borrowedRegistries[name] == nil && !r.isLegendRef(name) && !r.mayBeLost(name):
				r.unknownRegistry(name, at)
			}
		}
	}
}

// idRef is a type that is followed by "of", and the line in which it stands.
type idRef struct {
	node *syntax.Node
	typ  *syntax.Expr
}

func idRefsIn(nodes []*syntax.Node) (refs []idRef) {
	var inExpr func(*syntax.Node, *syntax.Expr)
	inExpr = func(n *syntax.Node, e *syntax.Expr) {
		if e.Of != nil {
			refs = append(refs, idRef{n, e})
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
	return refs
}
