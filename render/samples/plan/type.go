package plan

import (
	"fmt"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

// Kind says which fields of a [Type] apply.
type Kind uint8

// The kinds of type, each with its fields.
const (
	KindInteger   Kind = iota // Number
	KindFloat                 // Number
	KindBool                  // one byte
	KindUUID                  // two halves, each written as Number
	KindBitSet                // a varint of any width
	KindText                  // Count code units of Encoding
	KindSeparated             // a list of texts, which Separator joins into the text Elem
	KindBytes                 // Count bytes
	KindList                  // Count of Elem
	KindSized                 // one Elem that fills Count bytes
	KindOptional              // a Bool, then Elem if it is true
	KindTrailing              // Elem if any bytes remain
	KindNBT                   // NBT
	KindVector                // as in the model
	KindRecord                // Record, with Args for its Params
	KindUnion                 // the tag as Elem, then the variant of Union that it names
	KindBody                  // only the variant of Union whose tag is Args[0]
	KindConstant              // an Elem that must be Value; the Text of bytes is their hex
	KindLength                // the integer Elem, which must be the number of bytes after it
)

// Type is how one value is read and written.
type Type struct {
	Kind      Kind
	Number    model.Number
	Encoding  model.Encoding
	NBT       model.NBTFormat
	Separator string
	Count     Count
	Elem      *Type
	Record    *Record
	Union     *Union
	Args      []*Expr
	Value     *Expr

	// These only explain a value.
	Constants *Constants // names for its values
	TagOf     string     // the enum with bodies that it is a tag of
	Unit      string
}

// Count is as in the model. Expr is set where it is fixed or computed.
type Count struct {
	Ending model.Ending
	End    byte
	Prefix *Type
	Expr   *Expr
}

// Held returns the type without what only the wire sees of it.
func (t *Type) Held() *Type {
	for t.Kind == KindSized || t.Kind == KindConstant || t.Kind == KindLength {
		t = t.Elem
	}
	return t
}

// IsWide reports whether an integer has values that a signed 32-bit one lacks.
func IsWide(n model.Number) bool { return n.Bits > 32 || n.Bits == 32 && !n.Signed }

// heldAlike reports whether one variable can hold the values of both types.
func heldAlike(a, b *Type) bool {
	a, b = a.Held(), b.Held()
	switch {
	case a.Kind != b.Kind || a.Record != b.Record || a.Union != b.Union:
		return false
	case a.Kind == KindInteger:
		return classOfNumber(a.Number) == classOfNumber(b.Number)
	case a.Kind == KindFloat:
		return a.Number.Bits == b.Number.Bits
	}
	return a.Elem == nil || heldAlike(a.Elem, b.Elem)
}

// typ plans a type. Its expressions see the fields that came before.
func (b *builder) typ(t *model.Type) *Type {
	for t.Kind == model.KindNamed && t.Def.Form == model.Alias && !b.wrapsItself(t.Def) {
		t = t.Def.Base
	}
	if b.nesting > maxNesting {
		b.refusal = fmt.Errorf("a type in %s nests more than %d deep", b.target.Name, maxNesting)
		return smallInteger()
	}
	b.nesting++
	planned := b.primitive(t)
	b.nesting--
	if entry := builtin.Named(t.Builtin); entry != nil {
		planned.Unit = entry.Unit
	}
	switch {
	case t.Constant != nil:
		return &Type{Kind: KindConstant, Elem: planned, Value: literal(t.Constant)}
	case t.MeasuresRest:
		return &Type{Kind: KindLength, Elem: planned}
	case t.Separator != "":
		return &Type{Kind: KindSeparated, Elem: planned, Separator: t.Separator}
	}
	return planned
}

func (b *builder) primitive(t *model.Type) *Type {
	switch t.Kind {
	case model.KindInteger:
		return &Type{Kind: KindInteger, Number: t.Number}
	case model.KindFloat:
		return &Type{Kind: KindFloat, Number: t.Number}
	case model.KindBool:
		return &Type{Kind: KindBool}
	case model.KindUUID:
		return &Type{Kind: KindUUID, Number: t.Number}
	case model.KindBitSet:
		return &Type{Kind: KindBitSet}
	case model.KindText:
		return &Type{Kind: KindText, Encoding: t.Encoding, Count: b.count(t.Count)}
	case model.KindBytes:
		return &Type{Kind: KindBytes, Count: b.count(t.Count)}
	case model.KindList:
		return &Type{Kind: KindList, Count: b.count(t.Count), Elem: b.typ(t.Elem)}
	case model.KindSized:
		return &Type{Kind: KindSized, Count: b.count(t.Count), Elem: b.typ(t.Elem)}
	case model.KindOptional:
		if t.Trailing {
			return &Type{Kind: KindTrailing, Elem: b.typ(t.Elem)}
		}
		return &Type{Kind: KindOptional, Elem: b.typ(t.Elem)}
	case model.KindNBT:
		return &Type{Kind: KindNBT, NBT: t.NBT}
	case model.KindVector:
		return &Type{Kind: KindVector}
	case model.KindNamed:
		return b.named(t)
	case model.KindTag:
		return b.tag(t.Def, t.TagType())
	case model.KindBody:
		return b.body(t)
	case model.KindPacket:
		return b.nestedPacket(t)
	case model.KindTypeParam: // a packet uses only instances of generic types
	}
	panic(model.Unhandled(t.Kind))
}

func (b *builder) count(c *model.Count) Count {
	count := Count{Ending: c.Ending, End: c.End}
	switch c.Ending {
	case model.Prefixed:
		count.Prefix = b.typ(c.Prefix)
	case model.Fixed:
		count.Expr = number(c.N)
	case model.Computed:
		count.Expr = b.later(func(v view) *Expr { return asNumber(v.expr(c.Expr, nil)) })
	case model.Rest, model.Terminated, model.Chained:
	}
	return count
}

func (b *builder) named(t *model.Type) *Type {
	switch def := t.Def; {
	case def.Form == model.Enum && def.HasBodies():
		return &Type{Kind: KindUnion, Elem: b.typ(def.Base), Union: b.union(def)}
	case def.Form == model.Enum || def.Form == model.Flags:
		return b.tag(def, def.Base)
	}
	planned := &Type{Kind: KindRecord, Record: b.record(t.Def)}
	for i, arg := range t.Args {
		planned.Args = append(planned.Args, b.later(func(v view) *Expr { return v.argument(arg, planned.Record.Params[i].Type) }))
	}
	return planned
}

// tag plans the plain value of an enum or of flags.
func (b *builder) tag(def *model.Def, written *model.Type) *Type {
	planned := b.plainValue(def, written)
	if def.HasBodies() {
		planned.TagOf = def.Name
	} else if len(def.Members) > 0 {
		planned.Constants = b.constantsOf(def)
	}
	return planned
}

func (b *builder) plainValue(def *model.Def, written *model.Type) *Type {
	planned := b.typ(written)
	if def.Form == model.Flags {
		planned.Number.Signed = false // the top flag is no sign
	}
	return planned
}

func (b *builder) body(t *model.Type) *Type {
	if !t.Def.HasBodies() {
		return &Type{Kind: KindRecord, Record: b.emptyBody(t.Def)}
	}
	union := b.union(t.Def)
	tag := b.later(func(v view) *Expr { return v.argument(t.Args[0], union.Tag) })
	return &Type{Kind: KindBody, Union: union, Args: []*Expr{tag}}
}

func (b *builder) nestedPacket(t *model.Type) *Type {
	if t.State.IDType == nil {
		return &Type{Kind: KindBody, Union: b.packets(t), Args: []*Expr{number(0)}}
	}
	return &Type{Kind: KindUnion, Elem: b.typ(t.State.IDType), Union: b.packets(t)}
}

// parameter plans how a value is passed. An enum is passed as its tag, and a
// plain integer at full width, as an argument need not fit the declared type.
func (b *builder) parameter(t *model.Type) *Type {
	planned := b.typ(t)
	switch {
	case planned.Kind == KindUnion:
		return b.tag(t.Underlying().Def, t.Underlying().Def.Base)
	case t.Underlying().Kind == model.KindInteger && planned.Number.Bits < 64:
		planned.Number = model.Number{Bits: 64, Signed: true}
	}
	return planned
}

// wrapsItself reports whether an alias stands for the like of a list of itself.
// Few languages can spell that, so it becomes a record with one field.
func (p *planner) wrapsItself(alias *model.Def) bool {
	wraps, known := p.wrappers[alias]
	if !known {
		wraps = leadsBack(alias)
		p.wrappers[alias] = wraps
	}
	return wraps
}

func leadsBack(alias *model.Def) bool {
	seen := map[*model.Def]bool{}
	for t := alias.Base; t != nil; {
		switch {
		case t.Kind != model.KindNamed:
			t = t.Elem
		case t.Def.Form != model.Alias || seen[t.Def]:
			return false
		case t.Def == alias:
			return true
		default:
			seen[t.Def] = true
			t = t.Def.Base
		}
	}
	return false
}
