package schema

import "mcpdoc/model"

func (s *stream) wholeProtocol() {
	p := s.protocol
	s.string(&p.Name)
	s.string(&p.Title)
	s.bool(&p.Listed)
	list(s, &p.Versions, s.version)
	list(s, &p.States, s.state)
	s.require(len(p.Versions) > 0 && len(p.States) > 0)
	list(s, &p.Packets, s.history)
}

func (s *stream) version(at **model.Version) {
	v := required(s, at)
	integer(s, &v.Number)
	list(s, &v.Names, s.string)
}

func (s *stream) state(at **model.State) {
	if state := shared(s, &s.states, at); state != nil {
		s.string(&state.Name)
		s.string(&state.Channel)
		s.scalar(&state.IDType)
	}
	s.require(*at != nil)
}

// scalar moves a row of model.Scalars by its name, so that it stays the same pointer.
func (s *stream) scalar(at **model.Scalar) {
	if !s.scalars.first(s, at) {
		return
	}
	var name string
	if !s.reading {
		name = (*at).Name
	}
	s.string(&name)
	store(s, at, model.ScalarNamed(name))
	s.require(*at != nil)
	s.scalars.add(s, *at)
}

func (s *stream) history(at **model.PacketHistory) {
	h := required(s, at)
	s.string(&h.Name)
	s.string(&h.Slug)
	s.state(&h.State)
	integer(s, &h.To)
	list(s, &h.In, s.packet)
	s.require(len(h.In) == len(s.protocol.Versions))
}

func (s *stream) packet(at **model.Packet) {
	if packet := optional(s, at); packet != nil {
		integer(s, &packet.ID)
		s.def(&packet.Def)
	}
}

func (s *stream) def(at **model.Def) {
	if d := shared(s, &s.defs, at); d != nil {
		s.naming(&d.Naming)
		s.string(&d.Title)
		integer(s, &d.Form)
		s.string(&d.Example.Value)
		if s.marker(d.Base != nil) {
			s.typ(&d.Base)
		}
		list(s, &d.Params, s.field)
		list(s, &d.TypeArgs, s.typ)
		list(s, &d.Items, s.item)
		list(s, &d.Members, s.member)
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
	list(s, &m.Body, s.item)
}

func (s *stream) typ(at **model.Type) {
	t := required(s, at)
	integer(s, &t.Kind)
	switch t.Kind {
	case model.KindScalar:
		s.scalar(&t.Scalar)
	case model.KindString, model.KindConstrain:
		integer(s, &t.Max)
	case model.KindBitField:
		integer(s, &t.Width)
		s.bool(&t.Signed)
	case model.KindBytes, model.KindArray, model.KindSized:
		s.count(required(s, &t.Count))
	case model.KindUntil:
		integer(s, &t.End)
	case model.KindNamed, model.KindTag, model.KindBody:
		s.def(&t.Def)
		list(s, &t.Args, s.expr)
	case model.KindPacket:
		s.state(&t.State)
		integer(s, &t.To)
	case model.KindOptional, model.KindChained, model.KindTypeParam:
	}
	if s.marker(t.Elem != nil) {
		s.typ(&t.Elem)
	}
}

func (s *stream) count(c *model.Count) {
	if s.marker(c.Prefix != nil) {
		s.typ(&c.Prefix)
	}
	list(s, &c.Field, s.string)
	integer(s, &c.N)
	s.bool(&c.Rest)
}

func (s *stream) expr(at **model.Expr) {
	e := required(s, at)
	integer(s, &e.Op)
	list(s, &e.Args, s.expr)
	list(s, &e.Path, s.string)
	integer(s, &e.Int)
	s.string(&e.Text)
	s.string(&e.Label)
}
