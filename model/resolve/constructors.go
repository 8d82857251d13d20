package resolve

import (
	"math"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// usage says how a built-in type with arguments is written.
type usage struct {
	kind      model.Kind
	min, max  int
	holdsType bool // its last argument is its element
	spelling  string
}

var usages = map[string]usage{
	"String":     {model.KindString, 0, 1, false, "String or String[max]"},
	"Bytes":      {model.KindBytes, 0, 1, false, "Bytes[count], or Bytes for the rest"},
	"Array":      {model.KindArray, 1, 2, true, "Array[count, T], or Array[T] for the rest"},
	"Optional":   {model.KindOptional, 1, 1, true, "Optional[T]"},
	"Sized":      {model.KindSized, 2, 2, true, "Sized[count, T]"},
	"Until":      {model.KindUntil, 2, 2, true, "Until[0xFF, T]"},
	"Chained":    {model.KindChained, 1, 1, true, "Chained[T]"},
	"ConstrainU": {model.KindConstrain, 2, 2, false, "ConstrainU[T, max]"},
	"SInt":       {model.KindBitField, 1, 1, false, "SInt[bits] inside Bits, or SInt32 and the like"},
	"UInt":       {model.KindBitField, 1, 1, false, "UInt[bits] inside Bits, or UInt32 and the like"},
	"Tag":        {model.KindTag, 1, 2, false, "Tag[SomeEnum], or Tag[SomeEnum, SInt32]"},
	"Body":       {model.KindBody, 2, 2, false, "Body[SomeEnum, tag]"},
	"Packet":     {model.KindPacket, 1, 2, false, "Packet[state, Client], or Packet[Client] without states"},
}

// wrapper is a type whose element can only be judged once all types are finished.
type wrapper struct {
	*model.Type
	at place
}

func (s *scope) constructed(e *syntax.Expr, u usage) *model.Type {
	if len(e.Args) < u.min || len(e.Args) > u.max {
		s.errorf(s.at(e), "%s cannot take %s", e.Text, source.Count(len(e.Args), "argument")).suggest("write " + u.spelling)
		return invalidType
	}
	t, args := &model.Type{Kind: u.kind}, e.Args
	if u.holdsType {
		t.Elem, args = s.inner(args[len(args)-1]), args[:len(args)-1]
		s.owner.wrappers = append(s.owner.wrappers, wrapper{t, s.at(e)})
	}
	switch u.kind {
	case model.KindString:
		if t.Max = model.DefaultStringMax; len(args) > 0 {
			t.Max = s.constant(args[0], 0, math.MaxInt32)
		}
	case model.KindBytes, model.KindArray, model.KindSized:
		if t.Count = (&model.Count{Rest: true}); len(args) > 0 {
			t.Count = s.count(args[0])
		}
	case model.KindUntil:
		t.End = byte(s.constant(args[0], 0, math.MaxUint8))
	case model.KindConstrain:
		return s.constrained(t, args)
	case model.KindBitField:
		t.Width, t.Signed = int(s.constant(args[0], 1, 64)), e.Text == "SInt"
	case model.KindTag, model.KindBody:
		return s.halfOfEnum(t, args)
	case model.KindPacket:
		return s.nestedPacket(t, e)
	}
	return t
}

func (s *scope) constant(e *syntax.Expr, least, most int64) int64 {
	if e.Kind != syntax.Number || e.Int < least || e.Int > most {
		s.errorf(s.at(e), "expected a number from %d to %d, found %v", least, most, e)
		s.unsure = true
		return most
	}
	return e.Int
}

func (s *scope) integerType(e *syntax.Expr) *model.Type {
	t := s.inner(e)
	if !isInteger(t) && classOf(t) != anyClass {
		s.errorf(s.at(e), "expected an integer type, found %v", t)
		return invalidType
	}
	return t
}

func (s *scope) constrained(t *model.Type, args []*syntax.Expr) *model.Type {
	t.Elem, t.Max = s.integerType(args[0]), s.constant(args[1], 0, math.MaxInt64)
	width, signed := integerWidth(t.Elem)
	if width == 0 {
		return t.Elem
	}
	if args[1].Kind == syntax.Number && !fits(t.Max, width, signed) {
		s.errorf(s.at(args[1]), "%d does not fit in %v", t.Max, t.Elem)
	}
	return t
}

func (s *scope) count(e *syntax.Expr) *model.Count {
	count := &model.Count{}
	switch {
	case e.Kind == syntax.Number:
		count.N = s.constant(e, 0, math.MaxInt32)
		return count
	case e.Kind == syntax.Binary && (e.Text == "+" || e.Text == "-"):
		if count.N = s.constant(e.Args[1], 0, math.MaxInt32); e.Text == "-" {
			count.N = -count.N
		}
		e = e.Args[0]
	case e.Kind == syntax.Name && s.namesType(e):
		count.Prefix = s.integerType(e)
		return count
	}
	if !e.Is(e.Text) {
		s.errorf(s.at(e), "%v cannot be a count", e).suggest("use a number, an integer type, or an earlier field with an optional + or -")
		return &model.Count{Prefix: invalidType}
	}
	path, t := s.path(e)
	if !isInteger(t) && classOf(t) != anyClass {
		s.errorf(s.at(e), "%s cannot be a count, because it is a %v", e.Text, t)
	}
	count.Field = path
	return count
}

// namesType tells a prefix from a field. Of two things with one name the field
// wins, and an unknown name is judged by its case.
func (s *scope) namesType(e *syntax.Expr) bool {
	head, _, _ := strings.Cut(e.Text, ".")
	if len(e.Args) == 0 && s.fields[head] != nil {
		return false
	}
	_, foreign := foreignNames[head]
	return len(e.Args) > 0 || s.types[head] != nil || s.typeParam(head) != nil || foreign || 'A' <= head[0] && head[0] <= 'Z'
}

func (s *scope) halfOfEnum(t *model.Type, args []*syntax.Expr) *model.Type {
	whole := s.anyType(args[0]).Underlying()
	if whole.Kind == model.KindTypeParam {
		return whole
	}
	if whole.Kind != model.KindNamed || whole.Def.Form != model.Enum {
		s.errorf(s.at(args[0]), "expected an enum, found %v", whole)
		return invalidType
	}
	if t.Def = whole.Def; t.Kind == model.KindBody {
		t.Args = []*model.Expr{s.argument(args[1], whole)}
	} else if len(args) > 1 {
		s.retag(t, args[1])
	}
	return t
}

// retag gives a Tag another integer type than its enum's.
func (s *scope) retag(t *model.Type, e *syntax.Expr) {
	t.Elem = s.integerType(e)
	if classOf(t.Def.Base) == stringClass {
		s.errorf(s.at(e), "the tag of %s is a string, so it cannot be a %v", t.Def.Key, t.Elem)
	}
	width, signed := integerWidth(t.Elem)
	for _, m := range t.Def.Members {
		if s.work++; width > 0 && !fits(m.Value, width, signed) {
			s.errorf(s.at(e), "the value of %s, %d, does not fit in %v", m.Key, m.Value, t.Elem)
		}
	}
}

func (s *scope) nestedPacket(t *model.Type, e *syntax.Expr) *model.Type {
	name, at, direction := "", s.at(e), e.Args[len(e.Args)-1]
	if len(e.Args) == 2 {
		name, at = e.Args[0].Text, s.at(e.Args[0])
	}
	if direction.Is("Server") {
		t.To = model.Serverbound
	} else if !direction.Is("Client") {
		s.errorf(s.at(direction), "expected Client or Server, found %v", direction).suggest("write " + usages["Packet"].spelling)
		return invalidType
	}
	if t.State = s.stateNamed(name); t.State == nil {
		advice := source.Advise(name, s.stateNames())
		if s.stateNamed("") != nil {
			advice = "this protocol has no states, so write Packet[" + direction.Text + "]"
		}
		s.errorf(at, "unknown state %q", name).suggest(advice)
		return invalidType
	}
	return t
}
