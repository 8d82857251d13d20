package resolve

import (
	"math"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// constructor is a built-in type that takes arguments.
type constructor struct {
	fewest, most int
	holdsType    bool // its last argument is a type
	usage        string
	build        func(b *typeBuilder, args []*syntax.Expr)
}

// constructors is filled by init, as building a type leads back to it.
var constructors map[string]constructor

func init() {
	constructors = map[string]constructor{
		"Bytes":      {0, 1, false, "Bytes[count], or Bytes for the rest", (*typeBuilder).bytes},
		"Array":      {1, 2, true, "Array[count, T], or Array[T] for the rest", (*typeBuilder).array},
		"Until":      {2, 2, true, "Until[0xFF, T]", (*typeBuilder).until},
		"Chained":    {1, 1, true, "Chained[T]", (*typeBuilder).chained},
		"Sized":      {2, 2, true, "Sized[count, T]", (*typeBuilder).sized},
		"Optional":   {1, 1, true, "Optional[T]", (*typeBuilder).optional},
		"Trailing":   {1, 1, true, "Trailing[T]", (*typeBuilder).trailing},
		"Packed":     {3, 5, false, "Packed[count, bits, UInt64], then perhaps spanning and a palette", (*typeBuilder).packedValues},
		"Stack":      {3, 4, false, "Stack[side, count, T], or Stack[side, count, T, bottom]", (*typeBuilder).stack},
		"Tally":      {4, syntax.MaxDepth, false, `Tally[SInt16, blocks, except, "air"], or with only`, (*typeBuilder).tally},
		"Each":       {2, 2, true, "Each[list, T]", (*typeBuilder).each},
		"Zlib":       {1, 1, true, "Bytes[count] as Zlib[T]", (*typeBuilder).zlib},
		"Channel":    {1, 2, false, "Bytes as Channel[name], or Channel[name, SomeEnum]", (*typeBuilder).channel},
		"Integer":    {2, 3, false, "SInt32 or the like, or Integer[40, unsigned, little]", (*typeBuilder).integer},
		"Chars":      {1, 3, false, "Chars[count, UTF8], or Chars[UTF8] for the rest", (*typeBuilder).chars},
		"Separated":  {2, 2, true, `Separated[",", String]`, (*typeBuilder).separated},
		"Const":      {2, 2, false, "Const[T, value]", (*typeBuilder).constantType},
		"Length":     {1, 1, true, "Length[T]", (*typeBuilder).length},
		"ConstrainU": {2, 2, false, "ConstrainU[T, max]", (*typeBuilder).constrained},
		"SInt":       {1, 1, false, "SInt[bits] inside Bits, or SInt32 and the like", (*typeBuilder).signedPart},
		"UInt":       {1, 1, false, "UInt[bits] inside Bits, or UInt32 and the like", (*typeBuilder).unsignedPart},
		"Tag":        {1, 2, false, "Tag[SomeEnum], or Tag[SomeEnum, SInt32]", (*typeBuilder).tag},
		"Body":       {2, 2, false, "Body[SomeEnum, tag]", (*typeBuilder).body},
		"Packet":     {1, 2, false, "Packet[state, Client], or Packet[Client] without states", (*typeBuilder).nestedPacket},
	}
}

// typeBuilder makes one use of a built-in type. Each argument that it reads is
// also noted in the type, in its canonical spelling.
type typeBuilder struct {
	*scope
	t     *model.Type
	whole *syntax.Expr
}

// builtUse is a type that can only be judged once the sizes of all types are known.
type builtUse struct {
	*model.Type
	at place
}

func (s *scope) constructed(e *syntax.Expr, c constructor) *model.Type {
	if len(e.Args) < c.fewest || len(e.Args) > c.most {
		if !s.mayBeLost(e.Text) { // a project's own type may have this name
			s.errorf(s.at(e), "%s cannot take %s", e.Text, model.Plural(len(e.Args), "argument")).suggest("write " + c.usage)
		}
		return invalidType
	}
	b := typeBuilder{s, &model.Type{Builtin: e.Text}, e}
	before := s.errorCount
	c.build(&b, e.Args)
	if s.errorCount > before {
		return invalidType
	}
	if b.t.Elem != nil || b.t.Count != nil && b.t.Constant == nil && b.t.Separator == "" {
		s.owner.built = append(s.owner.built, builtUse{b.t, s.at(e)})
	}
	return b.t
}

// scalar resolves a built-in that the table describes in full. A text may be
// given a limit of its own.
func (s *scope) scalar(e *syntax.Expr, declared *model.Type) *model.Type {
	t := *declared
	switch {
	case t.Kind != model.KindText || len(e.Args) == 0:
		return s.withoutArgs(e, &t)
	case len(e.Args) > 1:
		s.errorf(s.at(e), "%s cannot take %s", e.Text, model.Plural(len(e.Args), "argument")).suggest("write " + e.Text + " or " + e.Text + "[max]")
		return invalidType
	}
	t.Max = s.constant(e.Args[0], 0, math.MaxInt32)
	if t.Max != declared.Max {
		t.Written = []model.Argument{{Text: strconv.FormatInt(t.Max, 10)}}
	}
	return &t
}

func (b *typeBuilder) note(arg model.Argument) { b.t.Written = append(b.t.Written, arg) }

func (b *typeBuilder) noteType(t *model.Type) *model.Type {
	b.note(model.Argument{Type: t})
	return t
}

func (b *typeBuilder) number(e *syntax.Expr, least, most int64) int64 {
	n := b.constant(e, least, most)
	b.note(model.Argument{Text: strconv.FormatInt(n, 10)})
	return n
}

func (b *typeBuilder) element(e *syntax.Expr) { b.t.Elem = b.noteType(b.inner(e)) }

func (b *typeBuilder) bytes(args []*syntax.Expr) {
	b.t.Kind = model.KindBytes
	b.countOrRest(args)
}

func (b *typeBuilder) array(args []*syntax.Expr) {
	last := len(args) - 1
	b.t.Kind = model.KindList
	b.countOrRest(args[:last])
	b.element(args[last])
}

func (b *typeBuilder) until(args []*syntax.Expr) {
	b.t.Kind, b.t.Count = model.KindList, b.terminator(args[0])
	b.note(model.Argument{Text: model.Hex(int64(b.t.Count.End))})
	b.element(args[1])
}

func (b *typeBuilder) chained(args []*syntax.Expr) {
	b.t.Kind, b.t.Count = model.KindList, &model.Count{Ending: model.Chained}
	b.element(args[0])
}

func (b *typeBuilder) sized(args []*syntax.Expr) {
	b.t.Kind, b.t.Count = model.KindSized, b.count(args[0])
	if b.t.Count.Ending == model.Terminated {
		b.errorf(b.at(args[0]), "a sized value needs a count of its bytes").suggest("use a number, an integer type or an earlier field")
	}
	b.element(args[1])
}

func (b *typeBuilder) optional(args []*syntax.Expr) {
	b.t.Kind = model.KindOptional
	b.element(args[0])
}

func (b *typeBuilder) trailing(args []*syntax.Expr) {
	b.optional(args)
	b.t.Trailing = true
}

func (b *typeBuilder) unsignedPart(args []*syntax.Expr) {
	b.t.Kind, b.t.Number = model.KindInteger, model.Number{Bits: int(b.number(args[0], 1, 64)), Packed: true}
}

func (b *typeBuilder) signedPart(args []*syntax.Expr) {
	b.unsignedPart(args)
	b.t.Number.Signed = true
}

// enum reads the first argument of a Tag or a Body, and reports whether to go on.
func (b *typeBuilder) enum(kind model.Kind, e *syntax.Expr) bool {
	whole := b.anyType(e).Underlying()
	switch {
	case whole.Kind == model.KindTypeParam:
		b.t = whole
		return false
	case whole.Kind != model.KindNamed || whole.Def.Form != model.Enum:
		b.errorf(b.at(e), "expected an enum, found %v", whole)
		b.t = invalidType
		return false
	}
	b.t.Kind, b.t.Def = kind, b.noteType(whole).Def
	return true
}

func (b *typeBuilder) body(args []*syntax.Expr) {
	if b.enum(model.KindBody, args[0]) {
		b.t.Args = []*model.Expr{b.argument(args[1], b.t.Written[0].Type)}
	}
}

func (b *typeBuilder) tag(args []*syntax.Expr) {
	if !b.enum(model.KindTag, args[0]) || len(args) == 1 {
		return
	}
	enum, at := b.t.Def, b.at(args[1])
	b.t.TagAs = b.noteType(b.integerType(args[1]))
	if classOf(enum.Base) == stringClass {
		b.errorf(at, "the tag of %s is a string, so it cannot be a %v", enum.Key, b.t.TagAs)
	}
	width, signed := integerWidth(b.t.TagAs)
	b.work += len(enum.Members)
	for _, m := range enum.Members {
		if width > 0 && !m.CatchAll && !fits(m.Value, width, signed) {
			b.errorf(at, "the value of %s, %d, does not fit in %v", m.Key, m.Value, b.t.TagAs)
		}
	}
}

func (b *typeBuilder) nestedPacket(args []*syntax.Expr) {
	name, at, direction := "", b.at(b.whole), args[len(args)-1]
	if len(args) == 2 {
		name, at = args[0].Text, b.at(args[0])
		b.note(model.Argument{Text: name})
	}
	b.note(model.Argument{Text: direction.Text})
	b.t.Kind, b.t.State = model.KindPacket, b.stateNamed(name)
	if direction.Is("Server") {
		b.t.To = model.Serverbound
	}
	switch {
	case !direction.Is("Server") && !direction.Is("Client"):
		b.errorf(b.at(direction), "expected Client or Server, found %v", direction).suggest("write " + constructors["Packet"].usage)
		b.t = invalidType
	case b.t.State == nil:
		mistake := b.errorf(at, "unknown state %q", name)
		if b.stateNamed("") != nil {
			mistake.suggest("this protocol has no states, so write Packet[" + direction.Text + "]")
		} else {
			mistake.suggestChoice(name, b.stateNames())
		}
		b.t = invalidType
	}
}

func (s *scope) constant(e *syntax.Expr, least, most int64) int64 {
	if e.Kind != syntax.Number || e.Int < least || e.Int > most {
		s.errorf(s.at(e), "expected a number from %d to %d, found %v", least, most, e)
		s.unsure = true
		return max(least, 1)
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
