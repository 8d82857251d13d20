package codec

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// compiler makes the ops of one layout. The codec is locked while it runs.
type compiler struct {
	*Codec
	slots  map[string]int // of the names that expressions refer to, from 1
	fields []*op
}

func (c *Codec) layoutOf(def *model.Def) *layout {
	l := c.layouts[def]
	if l == nil {
		l = new(layout)
		c.layouts[def] = l // first, as it may contain itself
		t := &model.Type{Kind: model.KindNamed, Def: def}
		l.asFields = op{code: codeStruct, layout: l, name: "fields", jsonKey: `"fields":`, declared: t, actual: t}
		c.compileLayout(l, def.Params, def.Items)
	}
	return l
}

func (c *Codec) compileLayout(l *layout, params []*model.Field, items []model.Item) {
	k := compiler{Codec: c, slots: map[string]int{}}
	for _, param := range params {
		k.slotOf(param.Name)
	}
	l.steps = k.steps(items)
	l.fields = k.fields
	l.solid = slices.ContainsFunc(l.steps, func(s step) bool { return s.field != nil && s.field.solid })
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
	}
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
		if e.byName[m.Name] = m; e.byName[m.Key] == nil {
			e.byName[m.Key] = m
		}
		switch {
		case textual:
			e.byText[m.String] = m
		case uint64(m.Value) < uint64(len(e.small)):
			e.small[m.Value] = m
		default:
			e.byTag[m.Value] = m
		}
		if len(m.Body) > 0 {
			m.body = new(layout)
			c.compileLayout(m.body, nil, m.Body)
		}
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
	o := &op{declared: declared, actual: t, solid: true}
	for _, arg := range t.Args {
		o.args = append(o.args, k.expr(arg))
	}
	switch t.Kind {
	case model.KindScalar:
		o.setScalar(t)
	case model.KindString:
		o.code = codeString
		o.setBase(t)
	case model.KindConstrain, model.KindBitField:
		o.code, o.num = codeInt, numberOf(t)
	case model.KindBytes:
		o.code = codeBytes
		k.count(o, t.Count)
	case model.KindArray:
		o.code, o.elem = codeArray, k.elem(declared)
		k.count(o, t.Count)
	case model.KindSized:
		o.code, o.elem = codeSized, k.elem(declared)
		k.count(o, t.Count)
	case model.KindOptional:
		o.code, o.elem, o.num = codeOptional, k.elem(declared), oneByte
	case model.KindUntil:
		o.code, o.elem = codeUntil, k.elem(declared)
	case model.KindChained:
		o.code, o.elem = codeChained, k.elem(declared)
	case model.KindNamed, model.KindTag:
		k.named(o, t.Def)
	case model.KindBody:
		o.code, o.enum, o.solid = codeBody, k.enumOf(t.Def), false
		o.textual = t.Def.HasStringTags()
	case model.KindPacket:
		o.setPacket()
	case model.KindTypeParam:
		o.code = codeTypeParam
	}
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

func (o *op) setScalar(t *model.Type) {
	switch t.Scalar.Class {
	case model.ClassInt:
		o.code, o.num = codeInt, numberOf(t)
	case model.ClassFloat:
		o.code, o.num = codeFloat, numberOf(t).unsigned()
	case model.ClassBool:
		o.code, o.num = codeBool, numberOf(t)
	case model.ClassUUID:
		o.code = codeUUID
	case model.ClassJavaUTF:
		o.code = codeString
		o.setBase(t)
	case model.ClassNBT, model.ClassNamedNBT, model.ClassGzipNBT:
		o.code = codeNBT
	case model.ClassLpVec3:
		o.code = codeVector
	}
}

// setBase takes the integer or string that carries the value.
func (o *op) setBase(t *model.Type) {
	switch t = t.Underlying(); {
	case t.Kind == model.KindString:
		o.textual, o.num, o.maxUnits = true, varInt, t.Max
	case t.IsString():
		o.textual, o.modified, o.num, o.maxUnits = true, true, utfLength, utfLength.max
	default:
		o.num = numberOf(t)
	}
}

func (o *op) setPacket() {
	o.code, o.solid = codePacket, false
	if scalar := o.actual.State.IDType; scalar != nil {
		t := &model.Type{Kind: model.KindScalar, Scalar: scalar}
		o.elem = &op{code: codeInt, num: scalarNumber(scalar), name: "id", declared: t, actual: t}
		o.solid = true
	}
}

func (k *compiler) named(o *op, def *model.Def) {
	if def.Form == model.Struct {
		o.code, o.layout = codeStruct, k.layoutOf(def)
		o.solid = o.layout.solid
		return
	}
	if o.tagOnly = o.actual.Kind == model.KindTag; o.tagOnly {
		o.setBase(o.actual.TagType())
	} else {
		o.setBase(def.Base)
	}
	switch def.Form {
	case model.Flags:
		o.code, o.enum, o.num = codeFlags, k.enumOf(def), o.num.unsigned()
	case model.Bits:
		o.code, o.layout = codeBits, k.bitsOf(def, o.num.bits)
	default:
		o.code, o.enum = codeEnum, k.enumOf(def)
	}
}

func (k *compiler) bitsOf(def *model.Def, width uint8) *layout {
	if l := k.layouts[def]; l != nil {
		return l
	}
	l := k.layoutOf(def)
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
	o.count.n, o.solid = c.N, c.Prefix != nil
	switch {
	case c.Rest:
		o.count.from = fromRest
	case c.Prefix != nil:
		o.count.from, o.num = fromPrefix, numberOf(c.Prefix)
	case c.Field != nil:
		o.count.from, o.count.field = fromField, k.expr(&model.Expr{Op: model.OpField, Path: c.Field})
	}
}

func (k *compiler) expr(source *model.Expr) *expr {
	e := &expr{Expr: source, constant: operand{n: source.Int, text: source.Text}}
	for _, arg := range source.Args {
		e.args = append(e.args, k.expr(arg))
	}
	if source.Op == model.OpField {
		e.slot = k.slotOf(source.Path[0])
	}
	return e
}

// countPaths lists what the items use as counts, themselves or through the
// parameters of the structs that they hold.
func countPaths(items []model.Item) (paths [][]string) {
	eachCount(items, func(path []string, param *model.Field, of *model.Def) {
		if param == nil || isCount(param, of, map[*model.Field]bool{}) {
			paths = append(paths, path)
		}
	})
	return paths
}

// eachCount visits the paths that are counts, and those that are passed to a
// parameter of a struct, and so may be.
func eachCount(items []model.Item, visit func(path []string, param *model.Field, of *model.Def)) {
	for field := range model.Fields(items) {
		for t := field.Type; t != nil; t = t.Elem {
			if t.Count != nil && t.Count.Field != nil {
				visit(t.Count.Field, nil, nil)
			}
			for i, arg := range t.Args {
				if t.Kind == model.KindNamed && arg.Op == model.OpField {
					visit(arg.Path, t.Def.Params[i], t.Def)
				}
			}
		}
	}
}

func isCount(param *model.Field, of *model.Def, seen map[*model.Field]bool) (found bool) {
	seen[param] = true
	eachCount(of.Items, func(path []string, next *model.Field, inner *model.Def) {
		found = found || path[0] == param.Name && (next == nil || !seen[next] && isCount(next, inner, seen))
	})
	return found
}

// pathsWithin returns the rest of each path that starts with a name.
func pathsWithin(paths [][]string, name string) (rests [][]string) {
	for _, path := range paths {
		if len(path) > 0 && path[0] == name {
			rests = append(rests, path[1:])
		}
	}
	return rests
}
