package resolve

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// operand is a resolved expression, with what its value is.
type operand struct {
	*model.Expr
	class class
	enum  *model.Def // whose members may stand next to it without their type's name
}

var invalidOperand = operand{Expr: invalidExpr, class: anyClass}

var operators = map[string]model.Op{
	"or": model.OpOr, "and": model.OpAnd, "==": model.OpEq, "!=": model.OpNe, "<": model.OpLt,
	"<=": model.OpLe, ">": model.OpGt, ">=": model.OpGe, "&": model.OpMask,
}

func (s *scope) condition(e *syntax.Expr) *model.Expr { return s.expect(e, numberClass, nil).Expr }

// argument resolves what is passed for a value of a type.
func (s *scope) argument(e *syntax.Expr, t *model.Type) *model.Expr {
	return s.expect(e, classOf(t), enumOf(t)).Expr
}

func (s *scope) expect(e *syntax.Expr, want class, enum *model.Def) operand {
	got := s.operand(e, enum)
	switch {
	case got.class == anyClass || want == anyClass:
	case got.class != want:
		s.errorf(s.at(e), "expected %v, but %v is %v", want, e, got.class)
		return invalidOperand
	case enum != nil && got.enum != nil && got.enum.History != enum.History:
		s.errorf(s.at(e), "expected a value of %s, but %v is one of %s", enum.Key, e, got.enum.Key)
		return invalidOperand
	}
	return got
}

func (s *scope) operand(e *syntax.Expr, enum *model.Def) operand {
	switch e.Kind {
	case syntax.Number:
		return operand{&model.Expr{Op: model.OpInt, Int: e.Int, Huge: e.Int < 0 && e.Text[0] != '-', Label: e.String()}, numberClass, nil}
	case syntax.String:
		return operand{&model.Expr{Op: model.OpString, Text: e.Text}, stringClass, nil}
	case syntax.Group:
		return s.operand(e.Args[0], enum)
	case syntax.Not:
		return combine(model.OpNot, s.expect(e.Args[0], numberClass, nil))
	case syntax.In:
		return s.membership(e)
	case syntax.Binary:
		if op, known := operators[e.Text]; known {
			return s.binary(op, e)
		}
		return s.arithmetic(e)
	case syntax.Length, syntax.Call:
		return s.arithmetic(e)
	case syntax.Name:
		if len(e.Args) == 0 {
			return s.name(e, enum)
		}
		if s.isGiven(e) {
			return s.given(e)
		}
	case syntax.Param, syntax.Release:
	}
	s.errorf(s.at(e), "%v cannot be a value here", e).suggest("use a field, a constant, a member, or a comparison of those")
	return invalidOperand
}

func combine(op model.Op, args ...operand) operand {
	e := &model.Expr{Op: op}
	for _, arg := range args {
		if arg.Expr == invalidExpr {
			return invalidOperand
		}
		e.Args = append(e.Args, arg.Expr)
	}
	return operand{Expr: e, class: numberClass}
}

func (s *scope) binary(op model.Op, e *syntax.Expr) operand {
	if op == model.OpAnd || op == model.OpOr {
		return combine(op, s.expect(e.Args[0], numberClass, nil), s.expect(e.Args[1], numberClass, nil))
	}
	want := numberClass
	if op == model.OpEq || op == model.OpNe || op == model.OpMask {
		want = anyClass
	}
	left := s.expect(e.Args[0], want, nil)
	switch {
	case left.class == anyClass:
		return invalidOperand
	case left.class == bitSetClass:
		return s.hasBit(op, left, e)
	case left.class != numberClass && op == model.OpMask:
		return s.expect(e.Args[0], numberClass, nil)
	}
	result := combine(op, left, s.expect(e.Args[1], left.class, left.enum))
	if op == model.OpMask {
		result.enum = left.enum
	}
	return result
}

// hasBit resolves the one thing that can be asked of a bit set.
func (s *scope) hasBit(op model.Op, set operand, e *syntax.Expr) operand {
	if op == model.OpMask && e.Args[1].Kind == syntax.Name {
		flag := s.expect(e.Args[1], numberClass, set.enum)
		if flag.Op == model.OpInt {
			return combine(model.OpHasBit, set, flag)
		}
	}
	s.errorf(s.at(e), "a bit set can only be tested for one flag at a time").suggest("write " + set.String() + " & SomeFlag")
	return invalidOperand
}

func (s *scope) membership(e *syntax.Expr) operand {
	left := s.operand(e.Args[0], nil)
	if left.class == anyClass {
		return invalidOperand
	}
	if left.class == bitSetClass {
		return s.hasBit(model.OpIn, left, e)
	}
	args := []operand{left}
	for _, item := range e.Args[1:] {
		if left.enum != nil && item.Kind == syntax.Name {
			enum, key := s.infos[left.enum], strings.TrimPrefix(item.Text, left.enum.Key+".")
			if s.spend(s.at(item), len(enum.Members)/8) && enum.member(key) == nil && enum.everHasMember(key) {
				s.bindings.useMember(headOf(item, s.file), enum)
				continue
			}
		}
		args = append(args, s.expect(item, left.class, left.enum))
	}
	if len(args) == 1 && s.infos[left.enum].decl.damaged {
		return invalidOperand
	}
	if len(args) == 1 {
		s.errorf(s.at(e), "no member of this set exists in version %s", s.versionKey()).suggest("give the line a marker")
		return invalidOperand
	}
	return combine(model.OpIn, args...)
}

// name resolves a field, a path into one, a member, true or false.
func (s *scope) name(e *syntax.Expr, enum *model.Def) operand {
	head, rest, dotted := strings.Cut(e.Text, ".")
	switch {
	case s.fields[head] != nil:
	case e.Text == "true":
		return operand{&model.Expr{Op: model.OpInt, Int: 1, Label: e.Text}, numberClass, nil}
	case e.Text == "false":
		return operand{&model.Expr{Op: model.OpInt, Label: e.Text}, numberClass, nil}
	case dotted && s.types[head] != nil:
		info := s.declared(head, s.at(e), nil)
		if info == nil {
			return invalidOperand
		}
		if owner := enumOf(&model.Type{Kind: model.KindNamed, Def: info.Def}); owner != nil {
			return s.member(e, owner, rest)
		}
		s.errorf(s.at(e), "%s has no members, because it is not an enum or flags", head)
		return invalidOperand
	case !dotted && enum != nil && (head[0] < 'a' || s.infos[enum].decl.damaged || s.infos[enum].everHasMember(head)):
		return s.member(e, enum, head)
	}
	path, t := s.path(e)
	if t == invalidType {
		return invalidOperand
	}
	if classOf(t) == noClass {
		s.errorf(s.at(e), "%s is a %v, which cannot be compared", e.Text, t).suggest("use an integer, a Bool, a string, an enum or flags")
		return invalidOperand
	}
	return operand{&model.Expr{Op: model.OpField, Path: path}, classOf(t), enumOf(t)}
}

func (s *scope) member(e *syntax.Expr, enum *model.Def, key string) operand {
	info := s.infos[enum]
	if !s.spend(s.at(e), len(info.Members)/8) {
		return invalidOperand
	}
	s.bindings.useMember(headOf(e, s.file), info)
	m := info.member(key)
	switch {
	case m == nil && info.decl.damaged:
		return invalidOperand
	case m == nil && info.everHasMember(key):
		s.errorf(s.at(e), "member %s of %s does not exist in version %s", key, enum.Key, s.versionKey()).suggest("give this line a marker")
		return invalidOperand
	case m == nil:
		s.errorf(s.at(e), "%s has no member %s", enum.Key, key).suggestNear(key, info.memberKeys)
		return invalidOperand
	case m.CatchAll:
		s.errorf(s.at(e), "%s has no tag of its own to compare with", key).suggest("test for the other members, and use else")
		return invalidOperand
	case classOf(enum.Base) == stringClass:
		return operand{&model.Expr{Op: model.OpString, Text: m.String, Label: m.Name}, stringClass, enum}
	}
	_, signed := integerWidth(enum.Base)
	huge := m.Value < 0 && (!signed || enum.Form == model.Flags)
	return operand{&model.Expr{Op: model.OpInt, Int: m.Value, Huge: huge, Label: m.Name}, numberClass, enum}
}
