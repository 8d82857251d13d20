package javaproof

import (
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/internal/proof"
)

func TestEveryPacketAndTypeIsDescribed(t *testing.T) {
	t.Parallel()
	proof.Described(t, resolvetest.Bundled(t, "java"))
}

// plainNames are the fields whose name, with the description of what holds
// them, leaves nothing to say.
var plainNames = []string{
	"entityId", "entityIds", "x", "y", "z", "w", "red", "green", "blue", "unused",
	"onGround", "jump", "enabled", "showCape", "showInTooltip", "showParticles",
	"craftingOpen", "craftingFiltered", "furnaceOpen", "furnaceFiltered",
	"blastFurnaceOpen", "blastFurnaceFiltered", "smokerOpen", "smokerFiltered",
}

// A field of a declared type has that type's description to lean on. A bare
// number, flag or string has only its own.
func TestEveryPrimitiveFieldIsDescribed(t *testing.T) {
	t.Parallel()
	java := resolvetest.Bundled(t, "java")
	reported := map[string]bool{}
	for _, version := range java.Versions {
		defs := slices.Clone(version.Types)
		for _, p := range version.Packets {
			defs = append(defs, p.Def)
		}
		for _, def := range defs {
			for _, name := range undescribedFields(def) {
				place := def.Declared.File + ": " + name
				if !reported[place] {
					t.Errorf("%s has no description in %d", place, version.Number)
				}
				reported[place] = true
			}
		}
	}
}

func undescribedFields(def *model.Def) []string {
	if def.History != nil && def.History.Prelude {
		return nil
	}
	var names []string
	collect := func(holder string, items []model.Item) {
		for field := range model.Fields(items) {
			if field.Doc.Value == "" && isPrimitive(field.Type) && !slices.Contains(plainNames, field.Key) {
				names = append(names, holder+"."+field.Key)
			}
		}
	}
	collect(def.Key, def.Items)
	for _, member := range def.Members {
		// In `Health: Float32`, the member names and describes its one value.
		isShorthand := len(member.Body) == 1 && member.Body[0].Field != nil && member.Body[0].Field.Key == "value"
		if !isShorthand {
			collect(def.Key+"."+member.Key, member.Body)
		}
	}
	return names
}

// isPrimitive reports whether a type, or the element of a list or an optional,
// is none of the protocol's own declarations.
func isPrimitive(t *model.Type) bool {
	switch {
	case t.Def != nil:
		return t.Def.History.Prelude && len(t.Def.TypeArgs) == 0 || t.Def.Key == "Vec3"
	case t.Elem != nil:
		return isPrimitive(t.Elem)
	}
	return t.Kind != model.KindTypeParam && t.Kind != model.KindPacket
}
