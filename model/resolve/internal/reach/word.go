package reach

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/resolve/internal/logic"
)

// word is a value that a condition reads.
type word struct {
	logic.Word
	given logic.Claim // what its type and its presence say of it
	order order
	types []*model.Type // those that it may have; nil if it is no field, or may hold anything
}

// order says what the top bit of a word means.
type order uint8

const (
	eitherOrder order = iota
	signed
	unsigned
)

func (v *word) whole() term { return term{word: v, mask: math.MaxUint64, order: v.order} }

func (w *walk) newWord(key string) *word {
	w.words[key] = &word{Word: logic.Word(len(w.words)), given: logic.True}
	return w.words[key]
}

// keyOf tells apart what a path means before and after another field of its name.
func (w *walk) keyOf(path []string) string {
	return strings.Join(path, ".") + "#" + strconv.Itoa(len(w.fields[path[0]]))
}

// field returns the word for a path. It has a value of one of the fields of
// that name that is on the wire, or else it is 0.
func (w *walk) field(path []string) *word {
	key := w.keyOf(path)
	if known := w.words[key]; known != nil {
		return known
	}
	v := w.newWord(key)
	var types []*model.Type
	present, hasValue := settled(false), logic.False
	for _, f := range w.fields[path[0]] {
		if w.loose[f.Field] {
			return v
		}
		inner, mayLack := typesAt(f.Type, path[1:])
		values := logic.False
		if mayLack {
			values = w.is(v.Word, 0)
		}
		for _, t := range inner {
			values = w.Or(values, w.values(v.Word, t))
		}
		present, hasValue = w.or(present, f.present), w.Or(hasValue, w.And(f.present.holds, values))
		types = append(types, inner...)
	}
	absent := w.And(w.Not(present.holds), w.is(v.Word, 0))
	v.given, v.order, v.types = w.And(present.given, w.Or(hasValue, absent)), orderOf(types), types
	return v
}

// typesAt lists the types that a path into a struct can lead to.
func typesAt(root *model.Type, path []string) (types []*model.Type, mayLack bool) {
	types = []*model.Type{root}
	for _, name := range path {
		var inner []*model.Type
		entered := map[*model.Def]bool{}
		for _, t := range types {
			def := t.Underlying().Def
			if def == nil {
				mayLack = true
				continue
			}
			if entered[def] {
				continue
			}
			entered[def] = true
			isAlways := func(item model.Item) bool { return item.Field != nil && item.Field.Name == name }
			mayLack = mayLack || !slices.ContainsFunc(def.Items, isAlways)
			for f := range model.Fields(def.Items) {
				if f.Name == name {
					inner = append(inner, f.Type)
				}
			}
		}
		types = inner
	}
	return types, mayLack
}

// carrier returns the built-in type that a value is read as, and its enum or
// flags if it has any.
func carrier(t *model.Type) (*model.Type, *model.Def) {
	t = t.Underlying()
	if t.Kind == model.KindTag || t.Kind == model.KindNamed && (t.Def.Form == model.Enum || t.Def.Form == model.Flags) {
		return t.TagType().Underlying(), t.Def
	}
	return t, nil
}

func isSigned(base *model.Type, def *model.Def) bool {
	return base.Number.Signed && (def == nil || def.Form != model.Flags)
}

func orderOf(types []*model.Type) order {
	var canBeNegative, canBeHuge bool
	for _, t := range types {
		base, def := carrier(t)
		switch {
		case base.Kind != model.KindInteger && base.Kind != model.KindBool:
			return eitherOrder
		case isSigned(base, def):
			canBeNegative = true
		case base.Number.Bits == 64:
			canBeHuge = true
		}
	}
	switch {
	case !canBeHuge:
		return signed
	case !canBeNegative:
		return unsigned
	}
	return eitherOrder
}

// Range returns the least and the greatest value of an integer, a Bool, or an
// enum or flags over an integer, unless they do not fit in an int64.
func Range(t *model.Type) (least, most int64, known bool) {
	base, def := carrier(t)
	bits := base.Number.Bits
	switch {
	case base.Kind == model.KindBool:
		return 0, 1, true
	case base.Kind != model.KindInteger:
		return 0, 0, false
	case base.Constant != nil:
		return base.Constant.Int, base.Constant.Int, !base.Constant.Huge && def == nil
	case base.Limited:
		return 0, base.Max, true
	case isSigned(base, def):
		return -1 << (bits - 1), 1<<(bits-1) - 1, true
	}
	return 0, 1<<bits - 1, bits < 64
}

// values is the claim that a word holds a value of a type.
func (j *judge) values(v logic.Word, t *model.Type) logic.Claim {
	if _, def := carrier(t); def != nil && IsClosed(def) {
		tags := logic.False
		for _, m := range def.Members {
			if j.Overflowed() {
				break
			}
			if def.HasStringTags() {
				tags = j.Or(tags, j.is(v, j.numberOf(m.String)))
			} else {
				tags = j.Or(tags, j.is(v, uint64(m.Value)))
			}
		}
		return tags
	}
	if least, most, known := Range(t); known {
		return j.between(v, least, most)
	}
	return logic.True
}

// IsClosed reports whether an enum refuses a tag that none of its members has.
func IsClosed(def *model.Def) bool {
	return def.HasBodies() && !slices.ContainsFunc(def.Members, func(m *model.Member) bool { return m.CatchAll })
}

func (j *judge) is(v logic.Word, n uint64) logic.Claim { return j.Equal(v, math.MaxUint64, n) }

func (j *judge) between(v logic.Word, least, most int64) logic.Claim {
	atLeast := j.Not(j.Below(v, math.MaxUint64, uint64(least), true))
	atMost := j.Or(j.Below(v, math.MaxUint64, uint64(most), true), j.is(v, uint64(most)))
	return j.And(atLeast, atMost)
}

// bits returns the word that a constant is.
func (j *judge) bits(constant *model.Expr) uint64 {
	if constant.Op == model.OpString {
		return j.numberOf(constant.Text)
	}
	return uint64(constant.Int)
}

func (j *judge) numberOf(text string) uint64 {
	if _, known := j.texts[text]; !known {
		j.texts[text] = uint64(len(j.texts))
	}
	return j.texts[text]
}

func (v *word) canSpell(text string) bool {
	return text == "" || v.types == nil || slices.ContainsFunc(v.types, func(t *model.Type) bool { return canSpell(t, text) })
}

// canSpell reports whether a text fits in a type, as far as its length and its characters tell.
func canSpell(t *model.Type, text string) bool {
	base, _ := carrier(t)
	switch {
	case base.Kind != model.KindText:
		return true
	case base.Constant != nil:
		return text == base.Constant.Text
	case base.Encoding == model.Latin1 && strings.ContainsFunc(text, func(r rune) bool { return r > 0xFF }):
		return false
	}
	_, mostUnits := base.Count.Range()
	return model.UTF16BE.Units(text) <= base.Max && base.Encoding.Units(text) <= mostUnits
}
