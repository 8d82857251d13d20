package resolve

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// typ resolves a use of a type.
func (s *scope) typ(e *syntax.Expr) *model.Type {
	t := s.withIDs(s.anyType(e), e)
	if !s.packed && bitFieldOf(t) != nil {
		s.errorf(s.at(e), "%v is part of an integer, so it can only be a field of a Bits", t)
		return invalidType
	}
	if !s.packed && t.Underlying().Kind == model.KindBitSet {
		s.errorf(s.at(e), "%v can only be the base of flags", t).suggest("declare Name -> Flags[" + t.String() + "]:")
		return invalidType
	}
	return t
}

// inner resolves a type in another's brackets, where whole bytes are needed.
func (s *scope) inner(e *syntax.Expr) *model.Type {
	defer func(packed bool) { s.packed = packed }(s.packed)
	s.packed = false
	return s.typ(e)
}

func (s *scope) anyType(e *syntax.Expr) *model.Type {
	if hasReading(e) {
		return s.withReading(e)
	}
	if e.Kind != syntax.Name {
		s.errorf(s.at(e), "expected a type, found %v", e)
		return invalidType
	}
	if t := s.typeParam(e.Text); t != nil {
		return s.withoutArgs(e, t)
	}
	switch entry := builtin.Named(e.Text); {
	case entry == nil || s.types[e.Text] != nil:
		return s.named(e)
	case entry.Type != nil:
		return s.scalar(e, entry.Type)
	}
	return s.constructed(e, constructors[e.Text])
}

func (s *scope) typeParam(name string) *model.Type {
	i := slices.Index(s.owner.TypeParams, name)
	switch {
	case i < 0 || len(s.splices) > 0:
		return nil
	case i < len(s.owner.TypeArgs):
		return s.owner.TypeArgs[i]
	}
	return &model.Type{Kind: model.KindTypeParam, Param: name}
}

func (s *scope) withoutArgs(e *syntax.Expr, t *model.Type) *model.Type {
	if len(e.Args) > 0 {
		s.errorf(s.at(e), "%s takes no arguments", e.Text).suggest("a list is written Array[count, " + e.Text + "]")
		return invalidType
	}
	return t
}

func headOf(e *syntax.Expr, file *syntax.File) place {
	return place{file.Source, source.Span{Start: e.Span.Start, End: e.Span.Start + len(e.Text)}}
}

func (s *scope) named(e *syntax.Expr) *model.Type {
	at := headOf(e, s.file)
	info := s.declared(e.Text, at, nil)
	if info == nil {
		return invalidType
	}
	params := info.line.Parameters()
	if len(e.Args) != len(params) {
		usage := &syntax.Expr{Text: e.Text, Args: params}
		s.errorf(s.at(e), "%s takes %s, not %d", e.Text, model.Plural(len(params), "argument"), len(e.Args)).
			suggest("it is declared as " + usage.String())
		return invalidType
	}
	// The header of a struct that is a parameter's own type is not finished.
	if len(info.TypeParams)+len(info.Params) != len(params) {
		s.errorf(at, "type %s always contains itself", e.Text)
		return invalidType
	}
	typeArgs, valueArgs := e.Args[:len(info.TypeParams)], e.Args[len(info.TypeParams):]
	if len(typeArgs) > 0 {
		info = s.declared(e.Text, at, s.typeArgs(typeArgs))
		if info == nil || len(info.Params) != len(valueArgs) {
			return invalidType
		}
	}
	t := &model.Type{Kind: model.KindNamed, Def: info.Def}
	for i, arg := range valueArgs {
		t.Args = append(t.Args, s.argument(arg, info.Params[i].Type))
	}
	return t
}

func (s *scope) typeArgs(args []*syntax.Expr) (types []*model.Type) {
	defer func(detached bool) { s.detached = detached }(s.detached)
	s.detached = true
	for _, arg := range args {
		types = append(types, s.inner(arg))
	}
	return types
}

// maxTypeArgText stops a generic type that doubles each time it uses itself.
const maxTypeArgText = 1024

// declared finds a declared type in the scope's version, and records the use.
// It is nil after a mistake.
func (s *scope) declared(name string, at place, args []*model.Type) *defInfo {
	d := s.types[name]
	if d == nil {
		s.unknownType(name, at)
		return nil
	}
	depth := 0
	if args != nil {
		depth = s.owner.depth + 1
	}
	if depth > syntax.MaxDepth || slices.ContainsFunc(args, func(t *model.Type) bool { return len(t.String()) > maxTypeArgText }) {
		s.tooDeep(s.owner)
		return nil
	}
	info := s.def(d, s.owner.version, args, depth)
	if info == nil && !s.mayBeLost(name) {
		s.absentType(d, at)
	}
	if info == nil || info.invalid {
		return nil
	}
	if args != nil || len(info.TypeParams) == 0 {
		s.owner.use(info)
	}
	return info
}

func (info *defInfo) use(other *defInfo) {
	if info.used == nil {
		info.used = map[*defInfo]bool{}
	}
	if !info.used[other] {
		info.used[other] = true
		info.uses, info.Uses = append(info.uses, other), append(info.Uses, other.Def)
	}
}

// mayBeLost reports whether a broken line may be the declaration of a name.
func (r *resolver) mayBeLost(name string) bool {
	return r.lostType || r.types[name] != nil && r.types[name].damaged
}

// checkUnreached looks for unknown types in lines that no layout has used,
// which happens in the versions in which no packet needs their type.
func (r *resolver) checkUnreached(lines []*line, typeParams []*syntax.Expr) {
	for _, l := range lines {
		if l.Broken && l.Kind != syntax.Packet {
			continue
		}
		if l.Kind == syntax.Type {
			typeParams = l.Parameters()
			if slices.ContainsFunc(typeParams, func(param *syntax.Expr) bool { return !syntax.IsName(param.Text) }) {
				continue // any name in its block may be the one that was meant
			}
		}
		e := l.Expr
		for !l.checked && e != nil && e.Kind == syntax.Name && l.Kind != syntax.If && l.Kind != syntax.Packet && !slices.Contains(keywords, e.Text) {
			isParam := slices.ContainsFunc(typeParams, func(p *syntax.Expr) bool { return p.Is(e.Text) })
			if r.types[e.Text] == nil && builtin.Named(e.Text) == nil && !isParam {
				r.unknownType(e.Text, headOf(e, l.file))
			}
			if !constructors[e.Text].holdsType || r.types[e.Text] != nil || len(e.Args) == 0 {
				break
			}
			e = e.Args[len(e.Args)-1]
		}
		l.markChecked()
		r.checkUnreached(l.body, typeParams)
	}
}
