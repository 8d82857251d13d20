package resolve

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

func (r *resolver) unknownType(name string, at place) {
	if r.mayBeLost(name) {
		return
	}
	mistake := r.errorf(at, "unknown type %s", name)
	if mistake.mistake == nil {
		return
	}
	if meant := r.typeMeantBy(name); meant != "" {
		mistake.suggest("did you mean " + meant + "?").replaceWith(meant)
	} else if game := r.gameNotUsed(); game.typeCalled(name) != "" {
		mistake.suggest(game.howToBorrow(game.typeCalled(name), "type"))
	}
}

func (r *resolver) unknownRegistry(name string, at place) {
	mistake := r.errorf(at, "unknown registry %s", name)
	if game := r.gameNotUsed(); game != nil && game.protocol.Registries.Find(name) != nil {
		mistake.suggest(game.howToBorrow(game.protocol.Registries.Find(name).Name, "registry"))
		return
	}
	mistake.suggestNear(name, func() []string {
		names := r.registryNames()
		if r.lender != nil {
			for _, theirs := range r.lender.protocol.Registries.All() {
				names = append(names, theirs.Name)
			}
		}
		return names
	})
}

// typeMeantBy returns the type that an unknown name must stand for, or "".
func (r *resolver) typeMeantBy(name string) string {
	if entry := builtinCalled(name); entry != nil {
		return entry.Name
	}
	if theirs := r.lender.typeCalled(name); theirs != "" && theirs != name && r.types[theirs] == r.borrowed[theirs] {
		return theirs
	}
	return model.Nearest(name, r.typesLike(name))
}

// builtinCalled returns the built-in that another reference calls by a name.
// Byte order goes without saying only where it is big-endian.
func builtinCalled(name string) *builtin.Entry {
	if entry := builtin.KnownAs(name); entry != nil {
		return entry
	}
	entry := builtin.Named(strings.TrimSuffix(name, "BE"))
	if entry == nil || entry.Type == nil || entry.Type.Number.Bits == 0 || entry.Type.Number.LittleEndian {
		return nil
	}
	return entry
}

// typesLike lists the types that a name may be a slip for. A name that is near
// another is not enough: SInt32LE is not a slip for SInt32, nor Vec2 for Vec3,
// and taking that advice would change the bytes without a word.
func (r *resolver) typesLike(name string) (names []string) {
	known := slices.Sorted(maps.Keys(r.types))
	if r.lender != nil {
		known = append(known, slices.Sorted(maps.Keys(r.lender.types))...)
	}
	for _, declared := range known {
		if keep(declared, unicode.IsDigit) == keep(name, unicode.IsDigit) {
			names = append(names, declared)
		}
	}
	for _, entry := range builtin.All() {
		if model.Fold(entry.Name) == model.Fold(name) || keep(entry.Name, isTelling) == keep(name, isTelling) {
			names = append(names, entry.Name)
		}
	}
	return names
}

// isTelling reports whether a character of a built-in's name says something of
// its bytes: the capitals and digits spell its sign, width, order and kind.
func isTelling(c rune) bool { return !unicode.IsLower(c) }

func keep(text string, wanted func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return !wanted(c) }), "")
}
