package codec

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// compiler makes the ops of one layout. The codec is locked while it runs.
type compiler struct {
	*Codec
	slots         map[string]int // of the names that expressions refer to, from 1
	params        int
	fields        []*op
	outerRegistry string
}

// layoutKey tells "IdSet of item" from "IdSet of block".
type layoutKey struct {
	def           *model.Def
	outerRegistry string
}

func (c *Codec) layoutOf(key layoutKey) *layout {
	l, def := c.layouts[key], key.def
	if l == nil {
		l = new(layout)
		c.layouts[key] = l // first, as it may contain itself
		t := &model.Type{Kind: model.KindNamed, Def: def}
		l.asFields = op{code: codeStruct, standsAlone: true, layout: l, name: "fields", jsonKey: `"fields":`, declared: t, actual: t}
		c.compileLayout(l, def.Params, def.Items, key.outerRegistry)
	}
	return l
}

func (c *Codec) compileLayout(l *layout, params []*model.Field, items []model.Item, outerRegistry string) {
	k := compiler{Codec: c, slots: map[string]int{}, params: len(params), outerRegistry: outerRegistry}
	for _, param := range params {
		k.slotOf(param.Name)
	}
	l.steps = k.steps(items)
	l.fields = k.fields
	l.hasTally = slices.ContainsFunc(l.fields, func(o *op) bool { return o.actual.Tally != nil })
	if len(k.slots) == 0 {
		return
	}
	l.slots = 1 + len(k.slots)
	counts := make([][][]string, l.slots)
	for _, path := range countPaths(items) {
		slot := k.slots[path[0]]
		counts[slot] = append(counts[slot], path[1:])
	}
	for _, o := range l.fields {
		o.slot = k.slots[o.name]
		o.counts = counts[o.slot]
		o.standsAlone = o.standsAlone && len(o.counts) == 0
		l.looksAhead = l.looksAhead || o.looksAhead
	}
	l.width = widthField(l.fields)
}

func (k *compiler) slotOf(name string) int {
	if k.slots[name] == 0 {
		k.slots[name] = 1 + len(k.slots)
	}
	return k.slots[name]
}

func (c *Codec) enumOf(def *model.Def) *enum {
	if e := c.enums[def]; e != nil {
		return e
	}
	e := &enum{
		def: def, hasBodies: def.HasBodies(), small: make([]*member, 2*len(def.Members)),
		byTag: map[int64]*member{}, byText: map[string]*member{}, byName: make(map[string]*member, len(def.Members)),
	}
	c.enums[def] = e
	textual := def.HasStringTags()
	for _, declared := range def.Members {
		m := &member{Member: declared, index: int64(len(e.members)), jsonName: string(jsontree.AppendString(nil, declared.Name))}
		e.members = append(e.members, m)
		e.byName[m.Name] = m
		if e.byName[m.Key] == nil {
			e.byName[m.Key] = m
		}
		switch {
		case m.CatchAll:
			e.catchAll = m
		case textual:
			e.byText[m.String] = m
		case uint64(m.Value) < uint64(len(e.small)):
			e.small[m.Value] = m
		default:
			e.byTag[m.Value] = m
		}
		if len(m.Body) > 0 || m.CatchAll {
			m.body = new(layout)
			c.compileLayout(m.body, nil, m.Body, "")
		}
	}
	if m := e.catchAll; m != nil {
		tag := &model.Field{Naming: model.Naming{Key: TagKey, Name: TagKey}, Type: def.Base, Default: model.Text{Value: e.spareTag()}}
		m.tagged = new(layout)
		c.compileLayout(m.tagged, nil, slices.Concat([]model.Item{{Field: tag}}, m.Body), "")
	}
	return e
}

func (k *compiler) steps(items []model.Item) []step {
	steps := make([]step, len(items))
	for i, item := range items {
		if b := item.Branch; b != nil {
			steps[i] = step{test: k.expr(b.If), then: k.steps(b.Then), otherwise: k.steps(b.Else)}
			continue
		}
		o := k.op(item.Field.Type)
		o.field, o.name = item.Field, item.Field.Name
		o.jsonKey = string(append(jsontree.AppendString(make([]byte, 0, 64), o.name), ':'))
		steps[i].field = o
		k.fields = append(k.fields, o)
	}
	return steps
}

func (k *compiler) op(declared *model.Type) *op {
	t := declared.Underlying()
	o := &op{declared: declared, actual: t, solid: t.Size().Min > 0, derived: t.IsDerived(), trailing: t.Trailing}
	o.ids = declared.IDs()
	if o.ids.Registry == model.OuterRegistry {
		o.ids.Registry = k.outerRegistry
	}
	for _, arg := range t.Args {
		o.args = append(o.args, k.expr(arg))
	}
	switch t.Kind {
	case model.KindInteger:
		o.code, o.num = codeInt, numberOf(t)
	case model.KindFloat:
		o.code, o.num = codeFloat, numberOf(t)
	case model.KindBool:
		o.code, o.num = codeBool, numberOf(t)
	case model.KindUUID:
		o.code, o.num = codeUUID, numberOf(t)
	case model.KindText:
		o.code = codeString
		k.carrier(o, t)
		if t.Separator != "" {
			o.code, o.elem = codeSeparated, partOp(t)
		}
	case model.KindBytes:
		o.code = codeBytes
		k.count(o, t.Count)
	case model.KindList:
		o.code, o.elem = codeList, k.elem(declared)
		k.count(o, t.Count)
	case model.KindSized:
		o.code, o.elem = codeSized, k.elem(declared)
		k.count(o, t.Count)
	case model.KindOptional:
		o.code, o.elem, o.num = codeOptional, k.elem(declared), oneByte
	case model.KindNBT:
		o.code = codeNBT
	case model.KindVector:
		o.code = codeVector
	case model.KindNamed, model.KindTag:
		k.named(o, t.Def)
	case model.KindBody:
		o.code, o.enum, o.textual = codeBody, k.enumOf(t.Def), t.Def.HasStringTags()
	case model.KindPacket:
		o.setPacket()
	case model.KindBitSet, model.KindTypeParam:
		o.code = codeTypeParam
	}
	k.meaning(o, t)
	hasOwnEnd := (o.count.Ending == model.Fixed || o.count.Ending == model.Prefixed) && !o.trailing
	o.standsAlone = hasOwnEnd && !o.derived && o.keeps == nil && o.inside == nil && o.code != codeSeparated
	return o
}

// elem returns the op for what a type holds. That of an alias is made once, as
// the alias may hold itself, and refers to no field.
func (k *compiler) elem(holder *model.Type) *op {
	if holder.Kind != model.KindNamed {
		return k.op(holder.Elem)
	}
	o := k.aliased[holder.Def]
	if o == nil {
		o = new(op)
		k.aliased[holder.Def] = o
		*o = *k.op(holder.Underlying().Elem)
	}
	return o
}

// carrier takes the integer or the text that carries the value.
func (k *compiler) carrier(o *op, t *model.Type) {
	t = t.Underlying()
	if t.Kind != model.KindText {
		o.num = numberOf(t)
		return
	}
	o.textual, o.encoding, o.text = true, t.Encoding, t
	k.count(o, t.Count)
}

func (o *op) setPacket() {
	o.code, o.standsAlone = codePacket, true
	if id := o.actual.State.IDType; id != nil {
		o.elem = &op{code: codeInt, num: numberOf(id), name: "id", declared: id, actual: id, headerMask: o.actual.State.HeaderMask()}
	}
}

func (k *compiler) named(o *op, def *model.Def) {
	if def.Form == model.Struct {
		o.code, o.layout = codeStruct, k.layoutOf(layoutKey{def, o.ids.Registry})
		return
	}
	if def.Base.Underlying().Kind == model.KindBitSet {
		o.code, o.enum, o.num = codeBitSet, k.enumOf(def), bitPosition
		return
	}
	o.tagOnly = o.actual.Kind == model.KindTag
	k.carrier(o, o.actual.TagType())
	switch def.Form {
	case model.Flags:
		o.code, o.enum, o.num = codeFlags, k.enumOf(def), o.num.unsigned()
	case model.Bits:
		o.code, o.layout = codeBits, k.bitsOf(def, o.num.bits)
	case model.Enum:
		o.code, o.enum = codeEnum, k.enumOf(def)
	case model.Struct, model.Alias:
		panic(model.Unhandled(def.Form))
	}
}

func (k *compiler) bitsOf(def *model.Def, width uint8) *layout {
	if l := k.layouts[layoutKey{def: def}]; l != nil {
		return l
	}
	l := k.layoutOf(layoutKey{def: def})
	for _, o := range l.fields {
		if o.code == codeBool {
			o.num = widthNumber(1, false)
		}
		width -= o.num.bits
		o.shift = width
	}
	return l
}

func (k *compiler) count(o *op, c *model.Count) {
	o.count.Count = *c
	if c.Prefix != nil {
		o.num = numberOf(c.Prefix)
	}
	if c.Expr != nil {
		o.count.expr = k.expr(c.Expr)
	}
	if line, isLinear := c.Linear(); isLinear {
		o.count.field, o.count.scale, o.count.offset = k.expr(line.Field), line.Scale, line.Offset
	}
}

func (k *compiler) expr(source *model.Expr) *expr {
	e := &expr{Expr: source, constant: operand{number: source.Int, text: source.Text, huge: source.Huge}}
	for _, arg := range source.Args {
		e.args = append(e.args, k.expr(arg))
	}
	if source.Op == model.OpField {
		e.slot = k.slotOf(source.Path[0])
	}
	return e
}
