package plan

import (
	"math"
	"slices"
	"strings"

	"mcpdoc/model"
)

// typeName names a declaration. An instance of a generic type is named after
// its arguments too.
func (p *planner) typeName(def *model.Def, suffix string) string {
	parts := []string{p.style.Type(def.Name)}
	for _, arg := range def.TypeArgs {
		parts = append(parts, p.style.Type(arg.Name()))
	}
	return p.typeNames.Take(strings.Join(parts, "") + suffix)
}

func (p *planner) declare(d Declaration, fill func()) {
	p.Declarations, p.firstRound = append(p.Declarations, d), append(p.firstRound, fill)
}

func (p *planner) newRecord(name string) *Record {
	return &Record{Name: name, Names: NewScope(p.style)}
}

// record declares a struct, bits, or an alias that wraps itself.
func (p *planner) record(def *model.Def) *Record {
	key := layoutOf(def)
	if known := p.records[key]; known != nil {
		return known
	}
	r := p.newRecord(p.typeName(def, ""))
	p.records[key] = r
	p.declare(r, func() {
		b := p.builder(r, def)
		b.declareParams(def.Params)
		switch def.Form {
		case model.Struct:
			b.build(def.Items)
		case model.Bits:
			b.pack(def)
		case model.Alias:
			b.build([]model.Item{{Field: &model.Field{Naming: model.Naming{Name: "value"}, Type: def.Base}}})
		case model.Enum, model.Flags:
			panic(model.Unhandled(def.Form))
		}
	})
	return r
}

// emptyBody declares the Body of an enum that has none in this version.
func (p *planner) emptyBody(def *model.Def) *Record {
	key := layoutOf(def)
	if p.records[key] == nil {
		p.records[key] = p.newRecord(p.typeName(def, "Body"))
		p.declare(p.records[key], func() {})
	}
	return p.records[key]
}

// union declares an enum with bodies.
func (p *planner) union(def *model.Def) *Union {
	key := layoutOf(def)
	if known := p.unions[key]; known != nil {
		return known
	}
	u := &Union{Name: p.typeName(def, ""), Tag: p.builder(nil, nil).typ(def.Base)}
	p.unions[key] = u
	p.declare(u, func() {
		for _, member := range def.Members {
			v := &Variant{Record: p.newRecord(member.Name)}
			b := p.builder(v.Record, def)
			if member.CatchAll {
				u.CatchAll = v
				v.Variables = []*Variable{{Name: v.Names.Take(p.style.Variable("tag")), Type: u.Tag}}
			} else {
				v.Tag = tagOf(member, u.Tag)
				u.Variants = append(u.Variants, v)
			}
			b.build(member.Body)
		}
	})
	p.secondRound = append(p.secondRound, func() { p.nameVariants(u) })
	return u
}

// packets declares the union of all that a nested packet can be.
func (p *planner) packets(t *model.Type) *Union {
	key := layout{name: t.String()}
	if known := p.unions[key]; known != nil {
		return known
	}
	u := &Union{Name: p.typeNames.Take(p.style.Type("Packet")), Tag: smallInteger()}
	if t.State.IDType != nil {
		u.Tag = p.builder(nil, nil).typ(t.State.IDType)
	}
	p.unions[key] = u
	p.declare(u, func() {
		for _, packet := range p.roots[0].Version.PacketsOf(t.State, t.To) {
			v := &Variant{Record: p.newRecord(packet.Name), Tag: number(int64(packet.ID))}
			v.Tag.Hex = true
			p.builder(v.Record, packet.Def).build(packet.Items)
			u.Variants = append(u.Variants, v)
		}
	})
	p.secondRound = append(p.secondRound, func() { p.nameVariants(u) })
	return u
}

// nameVariants keeps variants, which are declared inside their union, from
// hiding the types outside it.
func (p *planner) nameVariants(u *Union) {
	names := p.typeNames.Inner()
	for _, v := range u.All() {
		wanted := p.style.Type(v.Name)
		if !names.isFree(wanted) {
			wanted += "Value"
		}
		v.Name = names.Take(wanted)
	}
}

// All lists the variants, and then the catch-all.
func (u *Union) All() []*Variant {
	if u.CatchAll == nil {
		return u.Variants
	}
	return append(slices.Clip(u.Variants), u.CatchAll)
}

func (p *planner) constantsOf(def *model.Def) *Constants {
	key := layoutOf(def)
	if known := p.constants[key]; known != nil {
		return known
	}
	c := &Constants{Name: p.typeName(def, ""), Flags: def.Form == model.Flags, Type: p.builder(nil, nil).plainValue(def, def.Base)}
	p.constants[key] = c
	p.declare(c, func() {
		areMasks := c.Flags && c.Type.Kind == KindInteger
		if c.Type.Kind == KindBitSet {
			c.Type = smallInteger()
		}
		names := NewScope(p.style)
		for _, member := range def.Members {
			value := tagOf(member, c.Type)
			if areMasks {
				value = number(member.Value & int64(uint64(math.MaxUint64)>>(64-c.Type.Number.Bits)))
				value.Hex = true
			}
			c.Members = append(c.Members, &Constant{names.Take(p.style.Constant(member.Name)), c, value})
		}
	})
	return c
}

func smallInteger() *Type {
	return &Type{Kind: KindInteger, Number: model.Number{Bits: 32, Signed: true}}
}

func tagOf(member *model.Member, held *Type) *Expr {
	if held.Kind == KindText {
		return &Expr{Op: OpLiteral, Class: Text, Text: member.String}
	}
	return number(member.Value)
}
