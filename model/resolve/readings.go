package resolve

import (
	"math"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// A reading is the part of "Bytes[VInt] as Column[mask]" after the word as. It is
// not needed to find where the bytes end, so it may rest on later fields too, and
// on values that the packet does not hold at all.

func hasReading(e *syntax.Expr) bool { return e.Kind == syntax.Binary && e.Text == syntax.As }

// fieldType resolves the type of a field, whose reading waits for the fields after it.
func (s *scope) fieldType(e *syntax.Expr) *model.Type {
	if !hasReading(e) {
		return s.typ(e)
	}
	t := s.readBytes(e.Args[0])
	file, guards, splices := s.file, s.guards, slices.Clone(s.splices)
	s.waiting = append(s.waiting, func() {
		s.file, s.guards, s.splices = file, guards, splices
		s.read(t, e.Args[1])
	})
	return t
}

// resolveWaiting resolves the readings of a declaration's fields.
func resolveWaiting(info *defInfo) {
	for _, s := range info.scopes {
		for _, resolve := range s.waiting {
			resolve()
		}
		s.waiting = nil
	}
}

// withReading resolves bytes and their reading at once.
func (s *scope) withReading(e *syntax.Expr) *model.Type {
	t := s.readBytes(e.Args[0])
	s.read(t, e.Args[1])
	return t
}

// readBytes resolves what stands before the word as.
func (s *scope) readBytes(e *syntax.Expr) *model.Type {
	t := s.typ(e)
	if t != invalidType && t.Builtin != "Bytes" {
		s.errorf(s.at(e), "only Bytes can be read as something else, not %v", t).suggest("write Bytes[count] as SomeType")
		return invalidType
	}
	return t
}

// Reading = "Zlib[" Type "]" | "Channel[" Argument ["," Enum] "]" | Packed | Type
func (s *scope) read(bytes *model.Type, e *syntax.Expr) {
	r, outer := new(model.Reading), s.reading
	s.reading = r
	if e.Kind == syntax.Name && s.types[e.Text] == nil && (e.Text == "Zlib" || e.Text == "Channel") {
		s.wrapsReading = true
	}
	r.As = s.inner(e)
	s.reading, s.wrapsReading = outer, false
	switch {
	case bytes == invalidType || r.As == invalidType:
		return
	case r.As.Builtin == "Packed" && r.As.Reading != nil:
		r.Packing = r.As.Reading.Packing
	case !r.Zlib && r.Channel == nil:
		r.Content = r.As
	}
	bytes.Reading = r
}

// opensReading reports whether the type stands directly after the word as.
func (b *typeBuilder) opensReading() bool {
	opens := b.wrapsReading
	b.wrapsReading = false
	if !opens {
		b.errorf(b.at(b.whole), "%s can only stand directly after as", b.t.Builtin).suggest("write Bytes[count] as " + b.whole.String())
	}
	b.t.Kind, b.t.Count = model.KindBytes, &model.Count{Ending: model.Rest} // as it is never read, only shown
	return opens
}

func (b *typeBuilder) zlib(args []*syntax.Expr) {
	if b.opensReading() {
		b.element(args[0])
		b.reading.Zlib, b.reading.Content = true, b.t.Elem
	}
}

func (b *typeBuilder) channel(args []*syntax.Expr) {
	if !b.opensReading() {
		return
	}
	name := b.expect(args[0], stringClass, nil).Expr
	b.note(model.Argument{Expr: name})
	b.reading.Channel = name
	if len(args) == 1 {
		return
	}
	known := b.noteType(b.inner(args[1]))
	switch enum := enumOf(known); {
	case known == invalidType:
	case enum == nil || !enum.HasStringTags():
		b.errorf(b.at(args[1]), "expected an enum whose tags are the names of channels, found %v", known)
	default:
		b.reading.Content = &model.Type{Builtin: "Body", Kind: model.KindBody, Def: enum, Written: []model.Argument{{Type: known}}, Args: []*model.Expr{name}}
		b.t.Elem = b.reading.Content
	}
}

func (s *scope) isGiven(e *syntax.Expr) bool {
	return e.Kind == syntax.Name && e.Text == "Given" && len(e.Args) > 0 && e.Args[0].Kind == syntax.Param
}

// Given = "Given[" Name ":" Type "]"
func (s *scope) given(e *syntax.Expr) operand {
	param := e.Args[0]
	switch {
	case len(e.Args) > 1 || !syntax.IsName(param.Text):
		s.errorf(s.at(e), "expected a name and its type").suggest("write Given[skyLight: Bool]")
		return invalidOperand
	case s.reading == nil || s.detached:
		s.errorf(s.at(e), "Given can only be a value in a reading").suggest("take it as a parameter, and pass Given[…] after the word as")
		return invalidOperand
	}
	t := s.inner(param.Args[0])
	if t == invalidType {
		return invalidOperand
	}
	if classOf(t) != numberClass && classOf(t) != stringClass || enumOf(t) != nil {
		s.errorf(s.at(param.Args[0]), "%v cannot be given", t).suggest("use a Bool, an integer or a string")
		return invalidOperand
	}
	i := slices.IndexFunc(s.reading.Given, func(f *model.Field) bool { return f.Name == param.Text })
	if i < 0 {
		s.reading.Given = append(s.reading.Given, &model.Field{Naming: model.Naming{Key: param.Text, Name: param.Text}, Type: t})
	} else if other := s.reading.Given[i].Type; other.String() != t.String() {
		s.errorf(s.at(param.Args[0]), "%s is given as a %v and as a %v", param.Text, other, t)
	}
	label := "Given[" + param.Text + ": " + t.String() + "]"
	return operand{Expr: &model.Expr{Op: model.OpField, Path: model.GivenPath(param.Text), Label: label}, class: classOf(t)}
}

// Each = "Each[" Name "," Type "]"
func (b *typeBuilder) each(args []*syntax.Expr) {
	name := args[0]
	if b.reading == nil || !syntax.IsName(name.Text) || !name.Is(name.Text) {
		b.errorf(b.at(b.whole), "Each takes the name of a list, and can only stand in a reading").suggest("write Bytes as Each[list, T[list.field]]")
		return
	}
	path, t := b.path(name)
	list := t.Underlying()
	if list.Kind != model.KindList {
		if t != invalidType {
			b.errorf(b.at(name), "%s is a %v, not a list", name.Text, t)
		}
		b.t = invalidType
		return
	}
	field := &model.Expr{Op: model.OpField, Path: path}
	b.note(model.Argument{Expr: field})
	b.t.Kind = model.KindList
	b.t.Count = &model.Count{Ending: model.Computed, Each: true, Expr: &model.Expr{Op: model.OpLength, Args: []*model.Expr{field}}}

	whole := b.fields[name.Text]
	element := &model.Field{Naming: whole[0].Naming, Type: list.Elem}
	b.fields[name.Text] = []*visibleField{{Field: element, at: whole[0].at}}
	b.element(args[1])
	b.fields[name.Text] = whole
}

// Stack = "Stack[" Number "," Count "," Type ["," Argument] "]"
func (b *typeBuilder) stack(args []*syntax.Expr) {
	b.t.Stack = &model.Stack{Side: b.number(args[0], 1, math.MaxUint16)}
	b.array(args[1:3])
	if len(args) > 3 {
		b.t.Stack.Bottom = b.expect(args[3], numberClass, nil).Expr
		b.note(model.Argument{Expr: b.t.Stack.Bottom})
	}
}

// Call = "ones(" Path ")" | "max(" Arithmetic "," Arithmetic ")"
func (s *scope) call(e *syntax.Expr) operand {
	switch {
	case e.Text == "max" && len(e.Args) == 2:
		return combine(model.OpMax, s.arithmetic(e.Args[0]), s.arithmetic(e.Args[1]))
	case e.Text != "ones" || len(e.Args) != 1 || !e.Args[0].Is(e.Args[0].Text):
		s.errorf(s.at(e), "%v has the wrong arguments", e).suggest("write ones(mask) or max(a, b)")
		return invalidOperand
	}
	path, t := s.path(e.Args[0])
	mask := t.Underlying()
	isLong := mask.Kind == model.KindList && isInteger(mask.Elem) || mask.Kind == model.KindBytes
	if !isInteger(t) && (!isLong || s.reading == nil) && classOf(t) != anyClass {
		s.errorf(s.at(e), "%s has no bits to count, because it is a %v", e.Args[0].Text, t).suggest("ones takes an integer or, in a reading, a list of integers or bytes")
		return invalidOperand
	}
	return combine(model.OpOnes, operand{Expr: &model.Expr{Op: model.OpField, Path: path}})
}
