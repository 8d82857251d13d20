package codec

import (
	"fmt"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// Filler makes up the values that JSON lacks. The codec walks the layout,
// follows conditions and keeps counts right.
type Filler interface {
	// Value returns the JSON for a gap that is not a struct, bits, a list, an
	// optional or sized. The name alone will do for an enum's member, and
	// {"id":N} for a packet.
	Value(Gap) string
	// Length returns a number from Min to Max: how long a list or bytes are, a
	// count field, or 1 if an optional is present.
	Length(Gap) int64
}

// Gap is a missing value.
type Gap struct {
	Kind   Kind
	Type   *model.Type  // with aliases followed
	Alias  *model.Type  // as declared
	Field  *model.Field // the field that it is, or is an element of; may be nil
	Parent *model.Field // the field around that one; may be nil
	Index  int          // in the nearest list
	Depth  int
	// Min and Max bound an integer or a length. For the Value of bytes, both
	// are the length.
	Min, Max int64
	Version  *model.Version
	// Default is the JSON that the field declares, or empty if the version has no use for it.
	Default string

	simplest *simplest
}

// place is where the builder is, for a filler.
type place struct {
	field, parent *model.Field
	index         int
}

const (
	// maxFilled is the longest list or bytes that a filler is asked for.
	maxFilled = 1 << 16
	// maxMadeUp is the most values and bytes that it is asked for in a packet.
	maxMadeUp = 4 * maxFilled
	// TooMuchToFill is the reason of the error for a packet that needs more.
	TooMuchToFill = "cannot make up so many values"
)

// spend counts what is made up, which a short definition can make vast.
func (b *builder) spend(at int32, amount int64) {
	b.madeUp += amount
	if b.madeUp > maxMadeUp {
		b.refuse(at, TooMuchToFill)
	}
}

func (b *builder) gap(o *op, least, most int64) Gap {
	return Gap{
		Kind: kinds[o.code], Type: o.actual, Alias: o.declared, Field: b.place.field, Parent: b.place.parent,
		Index: b.place.index, Depth: b.depth, Min: least, Max: most, Version: b.version, simplest: &b.simplest,
		Default: b.defaultOf(b.place.field),
	}
}

// defaultOf returns a field's default, unless that names an entry which has no ID
// here: the version's registry may be unknown, or may have failed to download.
func (b *builder) defaultOf(field *model.Field) string {
	if field == nil {
		return ""
	}
	declared := field.Default.Value
	if mayName := strings.Contains(declared, `"`); mayName && b.codec.Check(b.version, field.Type, declared) != nil {
		return ""
	}
	return declared
}

// orDefault reads null as missing where it is no value of the type, and gives
// a missing field its declared default if the filler wants that.
func (b *builder) orDefault(o *op, v jsontree.Value) jsontree.Value {
	if v.Kind() == jsontree.Null && !o.transparent() && o.code != codeNBT {
		v = jsontree.Value{}
	}
	if _, wanted := b.filler.(Defaults); wanted && v.Kind() == jsontree.Missing && o.field != nil {
		if declared, err := jsontree.Parse(b.defaultOf(o.field)); err == nil {
			return declared
		}
	}
	return v
}

func (b *builder) refuseMissing(at int32, o *op) {
	if b.filler == nil {
		b.refuse(at, "the field is missing; expected "+o.declared.String())
	}
}

func (b *builder) fill(at int32, o *op) jsontree.Value {
	b.refuseMissing(at, o)
	least, most := o.num.min, o.num.max
	switch {
	case o.code == codeBytes:
		least = b.missingLength(at, o)
		most = least
		b.spend(at, least)
	case b.followsFields(o):
		length := b.missingLength(at, o)
		b.spend(at, length)
		return jsonString(strings.Repeat(padding, int(length)))
	case o.textual:
		_, room := o.count.Range()
		least, most = 0, min(o.text.Max, room)
	case !o.num.signed:
		least = 0
	}
	return b.ask(at, o, least, most)
}

// padding makes up a text that has to be longer than a filler's.
const padding = "a"

func (b *builder) fillText(at int32, o *op, least, most int64) string {
	text := b.ask(at, o, 0, most).Text()
	return text + strings.Repeat(padding, max(0, int(least)-len(text)))
}

func jsonString(text string) jsontree.Value {
	v, _ := jsontree.Parse(string(jsontree.AppendString(nil, text))) // the codec writes only valid JSON
	return v
}

func (b *builder) ask(at int32, o *op, least, most int64) jsontree.Value {
	v, err := jsontree.Parse(b.filler.Value(b.gap(o, least, most)))
	if err != nil {
		b.refuse(at, "cannot make up a value of "+o.declared.String())
	}
	return v
}

func (b *builder) fillLength(o *op, least, most int64) int64 {
	return max(least, min(b.filler.Length(b.gap(o, least, most)), most))
}

// missingLength returns how long a missing list or missing bytes must be.
func (b *builder) missingLength(at int32, o *op) (length int64) {
	b.refuseMissing(at, o)
	switch o.count.Ending {
	case model.Fixed:
		length = o.count.N
	case model.Computed:
		length = max(0, b.eval(o.count.expr).number)
	case model.Prefixed:
		length = b.fillLength(o, 0, o.num.max)
	case model.Rest, model.Terminated, model.Chained:
		fewest, _ := o.count.Range()
		length = b.fillLength(o, fewest, maxFilled)
	}
	if length > maxFilled {
		b.refuse(at, fmt.Sprintf("cannot make up %s; the limit is %d", model.Plural(length, o.unit()), maxFilled))
	}
	return length
}

// Defaults is the [Filler] that gives a field its declared default, and
// anything else its simplest value: zero, empty, absent, or the first member.
type Defaults struct{}

// Length returns the least that is allowed.
func (Defaults) Length(g Gap) int64 { return g.Min }

// Value returns the simplest value.
func (Defaults) Value(g Gap) string {
	switch g.Kind {
	case KindBool:
		return "false"
	case KindUUID:
		return `"00000000-0000-0000-0000-000000000000"`
	case KindString:
		return `""`
	case KindBytes:
		return `"` + strings.Repeat("00", int(g.Min)) + `"`
	case KindNBT:
		return `"{}"`
	case KindVector:
		return `{"x":0,"y":0,"z":0}`
	case KindFlags:
		return "[]"
	case KindEnum:
		if m := g.simplest.member(g.Type.Def); m != nil {
			return string(jsontree.AppendString(nil, m.Name))
		}
	case KindPacket:
		for _, p := range (Scope{g.Version, g.Type.State, g.Type.To}).Packets() {
			if g.simplest.ends(p.Def) {
				return fmt.Sprintf(`{"id":%d}`, p.ID)
			}
		}
	case KindInt, KindFloat:
	case KindNone, KindBits, KindStruct, KindList, KindOptional, KindSized:
		panic(model.Unhandled(g.Kind))
	}
	return "0"
}
