package resolve

import (
	"slices"

	"mcpdoc/model"
)

// bindings records the uses whose meaning depends on types, and so is only
// known while a layout is resolved. It is nil unless an [Analysis] is wanted,
// and its methods then do nothing.
type bindings struct {
	origins map[*model.Field]place   // where the name of a field or parameter is declared
	fields  map[place][]place        // from a use to such origins
	members map[place][]*declaration // from a use to the enums or flags that it names a member of
}

func (b *bindings) declareField(f *model.Field, name place) {
	if b != nil {
		b.origins[f] = name
	}
}

// useField records a use of a field, by the name at a place in a dotted path.
func (b *bindings) useField(path place, step int, f *model.Field) {
	if b == nil {
		return
	}
	use := path.steps()[step]
	if origin := b.origins[f]; !slices.Contains(b.fields[use], origin) {
		b.fields[use] = append(b.fields[use], origin)
	}
}

// useMember records a use of a member, by the last name of a dotted path.
func (b *bindings) useMember(path place, enum *defInfo) {
	if b == nil {
		return
	}
	steps := path.steps()
	if use := steps[len(steps)-1]; !slices.Contains(b.members[use], enum.decl) {
		b.members[use] = append(b.members[use], enum.decl)
	}
}
