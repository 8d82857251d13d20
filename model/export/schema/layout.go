package schema

import (
	"reflect"

	"mcpdoc/model"
)

func (s *stream) def(at **model.Def) {
	shared(s, at, func(d *model.Def) {
		s.naming(&d.Naming)
		s.string(&d.Title)
		list(s, &d.Aliases, s.string)
		integer(s, &d.Form)
		s.string(&d.Example.Value)
		s.size(&d.Size)
		s.size(&d.BodySize)
		s.typ(&d.Base)
		list(s, &d.Params, s.field)
		list(s, &d.TypeArgs, s.typ)
		list(s, &d.Items, s.item)
		list(s, &d.Members, s.member)
		list(s, &d.Effects, s.effect)
	})
}

func (s *stream) effect(e *model.Effect) {
	integer(s, &e.Kind)
	s.bool(&e.Both)
	for _, name := range []*string{&e.Field, &e.State, &e.Member, &e.Entries, &e.Thing, &e.TypeField, &e.TypeName, &e.Given} {
		s.string(name)
	}
}

func (s *stream) naming(n *model.Naming) {
	s.string(&n.Name)
	if s.marker(n.Key != n.Name) {
		s.string(&n.Key)
	} else {
		store(s, &n.Key, n.Name)
	}
}

func (s *stream) item(item *model.Item) {
	b := optional(s, &item.Branch)
	if b == nil {
		s.field(&item.Field)
		return
	}
	s.expr(&b.If)
	list(s, &b.Then, s.item)
	list(s, &b.Else, s.item)
}

func (s *stream) field(at **model.Field) {
	f := required(s, at)
	s.naming(&f.Naming)
	s.typ(&f.Type)
	s.string(&f.Default.Value)
}

func (s *stream) member(at **model.Member) {
	m := required(s, at)
	s.naming(&m.Naming)
	integer(s, &m.Value)
	s.string(&m.String)
	s.bool(&m.CatchAll)
	list(s, &m.Body, s.item)
}

func (s *stream) size(size *model.Size) {
	integer(s, &size.Min)
	integer(s, &size.Max)
	s.flags(&size.Endless, &size.TakesRest, &size.StopsEarly, &size.MeasuresRest, &size.Nests, &size.AlwaysNests)
}

// typ moves a type, which may be nil.
func (s *stream) typ(at **model.Type) {
	t := s.types.move(s, at)
	if t == nil {
		return
	}
	s.string(&t.Builtin)
	integer(s, &t.Kind)
	s.def(&t.Def)
	integer(s, &t.Number.Bits)
	s.flags(&t.Number.Signed, &t.Number.Varint, &t.Number.ZigZag, &t.Number.LittleEndian, &t.Number.Packed)
	if s.marker(!s.reading && hasParameters(*t)) {
		s.parameters(t)
	}
}

// hasParameters reports whether a type is more than a number or a name, as few are.
func hasParameters(t model.Type) bool {
	t.Builtin, t.Kind, t.Def, t.Number = "", 0, nil, model.Number{}
	return !reflect.ValueOf(&t).Elem().IsZero()
}

// parameters moves every one whatever the kind, as the unused ones are zero and compress to nothing.
func (s *stream) parameters(t *model.Type) {
	list(s, &t.Written, s.argument)
	s.flags(&t.Limited, &t.Trailing, &t.MeasuresRest, &t.NBT.NamedRoot, &t.NBT.Gzipped, &t.NBT.BodyOnly, &t.NBT.LittleEndian, &t.NBT.Varint)
	integer(s, &t.Encoding)
	integer(s, &t.To)
	integer(s, &t.Max)
	if count := optional(s, &t.Count); count != nil {
		s.count(count)
	}
	s.typ(&t.Elem)
	s.typ(&t.TagAs)
	s.string(&t.Separator)
	s.expr(&t.Constant)
	s.string(&t.Of.Registry)
	integer(s, &t.Of.Offset)
	list(s, &t.Args, s.expr)
	s.meaning(t)
	if s.marker(t.State != nil) {
		s.state(&t.State)
	}
}

func (s *stream) argument(arg *model.Argument) {
	s.typ(&arg.Type)
	s.expr(&arg.Expr)
	s.string(&arg.Text)
}

func (s *stream) count(c *model.Count) {
	integer(s, &c.Ending)
	integer(s, &c.End)
	integer(s, &c.N)
	s.typ(&c.Prefix)
	s.expr(&c.Expr)
}

func (s *stream) expr(at **model.Expr) {
	e := optional(s, at)
	if e == nil {
		return
	}
	integer(s, &e.Op)
	list(s, &e.Args, s.expr)
	list(s, &e.Path, s.string)
	integer(s, &e.Int)
	s.bool(&e.Huge)
	s.string(&e.Text)
	s.string(&e.Label)
}
