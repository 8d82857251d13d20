package guard

import (
	"slices"
	"strings"

	"mcpdoc/model"
)

// To say for the first time whose IDs a number holds, or what is inside some bytes,
// is only documentation. To say something else changes what is sent.

// sameMeaning compares what two uses of a type both say beyond their layout.
func (c *comparison) sameMeaning(prefixes [2]string, a, b *model.Type) bool {
	if a.Separator != "" && b.Separator != "" && a.Separator != b.Separator {
		return false
	}
	return c.sameIDs(a.Of, b.Of) && c.sameReading(prefixes, a.Reading, b.Reading)
}

// sameIDs takes a registry that the release lacks for one that was renamed.
func (c *comparison) sameIDs(a, b model.IDRef) bool {
	if a.Registry == "" || b.Registry == "" {
		return true
	}
	isRenamed := c.released.Registries.Find(b.Registry) == nil && c.edited.Registries.Find(a.Registry) == nil
	isMadeWay := b.Registry == c.lenderPrefix()+a.Registry // for one of the mod's own
	return a.Offset == b.Offset && (a.Registry == b.Registry || isRenamed || isMadeWay)
}

func (c *comparison) lenderPrefix() string {
	if c.edited.Uses == nil {
		return ""
	}
	return c.edited.Uses.Name + "_"
}

func (c *comparison) sameReading(prefixes [2]string, a, b *model.Reading) bool {
	switch {
	case a == nil || b == nil:
		return true
	case a.Zlib != b.Zlib || !c.sameExpr(prefixes, a.Channel, b.Channel) || !c.samePacking(prefixes, a.Packing, b.Packing):
		return false
	}
	return a.Content == nil || b.Content == nil || c.sameTypeIn(prefixes, a.Content, b.Content)
}

func (c *comparison) samePacking(prefixes [2]string, a, b *model.Packing) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameValues := c.sameExpr(prefixes, a.Palette, b.Palette) && c.sameIDs(model.IDRef{Registry: a.Registry}, model.IDRef{Registry: b.Registry})
	return slices.Equal(a.Shape, b.Shape) && a.Word == b.Word && a.Spanning == b.Spanning && c.sameExpr(prefixes, a.Bits, b.Bits) && sameValues
}

// spell writes a type as its definition has it, with what follows "of" and "as".
func spell(t *model.Type) string {
	var args []string
	for _, arg := range t.Arguments() {
		if arg.Type != nil {
			args = append(args, spell(arg.Type))
		} else {
			args = append(args, arg.String())
		}
	}
	text := t.Name()
	if args != nil {
		text += "[" + strings.Join(args, ", ") + "]"
	}
	if t.Of.Registry != "" {
		text += " of " + t.Of.String()
	}
	if t.Reading != nil && t.Reading.As != nil {
		text += " as " + spell(t.Reading.As)
	}
	return text
}
