package schema

import "mcpdoc/model"

// meaning moves what a type says beyond its layout.
func (s *stream) meaning(t *model.Type) {
	if r := optional(s, &t.Reading); r != nil {
		s.inside(r)
	}
	if stack := optional(s, &t.Stack); stack != nil {
		integer(s, &stack.Side)
		s.expr(&stack.Bottom)
	}
	if tally := optional(s, &t.Tally); tally != nil {
		s.string(&tally.Field)
		s.bool(&tally.Except)
		list(s, &tally.Patterns, s.string)
	}
	if t.Count != nil {
		s.bool(&t.Count.Each)
	}
}

func (s *stream) inside(r *model.Reading) {
	s.typ(&r.As)
	s.typ(&r.Content)
	s.bool(&r.Zlib)
	s.expr(&r.Channel)
	list(s, &r.Given, s.field)
	if p := optional(s, &r.Packing); p != nil {
		list(s, &p.Shape, func(side *int64) { integer(s, side) })
		s.expr(&p.Bits)
		integer(s, &p.Word.Bits)
		s.flags(&p.Word.Signed, &p.Word.LittleEndian, &p.Spanning)
		s.expr(&p.Palette)
		s.string(&p.Registry)
	}
}
