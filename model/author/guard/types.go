package guard

import (
	"slices"
	"strings"

	"mcpdoc/model"
)

// place stands for a field whatever its name.
type place struct {
	number int
	field  *model.Field
}

func (c *comparison) match(before, after line) {
	number := len(c.places[1])
	for side, l := range [2]line{before, after} {
		c.places[side][l.prefix+l.Field.Name] = place{number, l.Field}
	}
}

// positions spells a path as numbers: that of the matched field that it starts
// at, and then the position of each field inside.
func (c *comparison) positions(side int, prefix string, path []string) []int {
	for length := len(path); length > 0; length-- {
		start, matched := c.places[side][prefix+strings.Join(path[:length], ".")]
		if !matched {
			continue
		}
		positions, field := []int{start.number}, start.field
		for _, name := range path[length:] {
			inner := fieldsOf(field.Type)
			i := slices.IndexFunc(inner, func(f *model.Field) bool { return f.Name == name })
			if i < 0 {
				return nil
			}
			positions, field = append(positions, i), inner[i]
		}
		return positions
	}
	return nil
}

// fieldsOf lists what a path can go on to. Inside Each, a list stands for its element.
func fieldsOf(t *model.Type) []*model.Field {
	t = t.Underlying()
	switch {
	case t.Def != nil:
		return slices.Collect(model.Fields(t.Def.Items))
	case t.Elem != nil:
		return fieldsOf(t.Elem)
	}
	return nil
}

func (c *comparison) sameExpr(prefixes [2]string, a, b *model.Expr) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.Op != b.Op:
		return false
	case a.Op == model.OpField:
		return slices.Equal(c.positions(0, prefixes[0], a.Path), c.positions(1, prefixes[1], b.Path))
	case a.Label != "" && a.Label == b.Label: // a member that is renumbered has a message of its own
		return true
	}
	return a.Int == b.Int && a.Text == b.Text && c.sameExprs(prefixes, a.Args, b.Args)
}

func (c *comparison) sameExprs(prefixes [2]string, a, b []*model.Expr) bool {
	return slices.EqualFunc(a, b, func(a, b *model.Expr) bool { return c.sameExpr(prefixes, a, b) })
}

func (c *comparison) sameType(a, b *model.Type) bool { return c.sameTypeIn([2]string{}, a, b) }

// sameTypeIn reports whether a use of a type keeps its bytes. Where it still
// names the same declaration it does, and that declaration answers for itself.
func (c *comparison) sameTypeIn(prefixes [2]string, a, b *model.Type) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case !c.sameMeaning(prefixes, a, b):
		return false
	case a.Def != nil && b.Def != nil && a.Def.Form == b.Def.Form && a.Kind == b.Kind:
		return c.sameDeclared(prefixes, a, b)
	case a != plain(a) || b != plain(b):
		return c.sameTypeIn(prefixes, plain(a), plain(b))
	case a.Def != nil || b.Def != nil || a.Kind != b.Kind:
		return false
	case a.Kind == model.KindPacket:
		return a.To == b.To && c.stateAfter(a.State) == b.State
	case a.Constant != nil && b.Constant != nil && (a.Constant.Int != b.Constant.Int || a.Constant.Text != b.Constant.Text):
		return false
	}
	return a.Number == b.Number && a.Encoding == b.Encoding && a.NBT == b.NBT && a.Trailing == b.Trailing &&
		c.sameCount(prefixes, a.Count, b.Count) && c.sameTypeIn(prefixes, a.Elem, b.Elem)
}

// plain takes one step from a type towards what carries it, where that changes no bytes.
func plain(t *model.Type) *model.Type {
	switch {
	case t.Kind == model.KindTag:
		return t.TagType()
	case t.Kind == model.KindNamed && t.Def.Form != model.Struct && !t.Def.HasBodies():
		return t.Def.Base
	}
	return t
}

func (c *comparison) sameDeclared(prefixes [2]string, a, b *model.Type) bool {
	sameTypeArgs := slices.EqualFunc(a.Def.TypeArgs, b.Def.TypeArgs, c.sameType)
	if !sameTypeArgs || !c.sameExprs(prefixes, a.Args, b.Args) {
		return false
	}
	if (a.TagAs != nil || b.TagAs != nil) && !c.sameType(a.TagType(), b.TagType()) {
		return false
	}
	changes := c.layouts(a.Def, b.Def)
	isRenamed := c.edited.FindType(a.Def.Key) == nil && c.released.FindType(b.Def.Key) == nil
	answersForItself := sameName(a.Def.Naming, b.Def.Naming) && !b.Def.History.Prelude || isRenamed
	if !answersForItself && slices.ContainsFunc(changes, func(f finding) bool { return f.about == b.Def.Key }) {
		return false
	}
	c.add(changes...)
	return true
}

func (c *comparison) sameCount(prefixes [2]string, a, b *model.Count) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Ending == b.Ending && a.N == b.N && a.End == b.End && c.sameType(a.Prefix, b.Prefix) && c.sameExpr(prefixes, a.Expr, b.Expr)
}
