package codec

import (
	"cmp"
	"slices"

	"mcpdoc/model"
)

// inside is a compiled [model.Reading]. It has a frame of its own, whose slots
// are filled from the fields around the bytes and from what is given.
type inside struct {
	*model.Reading
	names                  []string // of the slots, from 1
	content                *op
	channel, bits, palette *expr
}

func (c *Codec) insideOf(r *model.Reading) *inside {
	if in := c.insides[r]; in != nil {
		return in
	}
	in, k := &inside{Reading: r}, compiler{Codec: c, slots: map[string]int{}}
	c.insides[r] = in // first, as it may contain itself
	if r.Channel != nil {
		in.channel = k.expr(r.Channel)
	}
	if r.Packing != nil {
		in.bits = k.expr(r.Packing.Bits)
	}
	if r.Packing != nil && r.Packing.Palette != nil {
		in.palette = k.expr(r.Packing.Palette)
	}
	if r.Content != nil {
		in.content = k.op(r.Content)
		in.content.name = ReadingKey
	}
	in.names = make([]string, len(k.slots))
	for name, slot := range k.slots {
		in.names[slot-1] = name
	}
	return in
}

// meaning compiles what a type says beyond its layout. The reading of a struct
// that contains itself is not whole until that struct is, so the fields that it
// keeps are taken from its spelling.
func (k *compiler) meaning(o *op, t *model.Type) {
	if t.Stack != nil {
		o.keeps = k.stackOperands(t)
	}
	if t.Reading == nil {
		return
	}
	for _, name := range fieldsRead(t) {
		field := k.expr(&model.Expr{Op: model.OpField, Path: []string{name}})
		o.keeps = append(o.keeps, field)
		isEarlier := field.slot <= k.params || slices.ContainsFunc(k.fields, func(f *op) bool { return f.name == name })
		o.looksAhead = o.looksAhead || !isEarlier
	}
	o.inside = k.insideOf(t.Reading)
}

// fieldsRead names the fields around some bytes that their reading rests on.
func fieldsRead(bytes *model.Type) (names []string) {
	isGiven := func(path []string) bool { return path[0][0] == '$' }
	cmp.Or(bytes.Reading.As, bytes).Walk(func(t *model.Type) bool {
		for _, arg := range t.Arguments() {
			if arg.Expr == nil {
				continue
			}
			for path := range arg.Expr.Paths() {
				if !isGiven(path) && !slices.Contains(names, path[0]) {
					names = append(names, path[0])
				}
			}
		}
		if t != bytes && t.Reading != nil && t.Reading.As != nil {
			names = append(names, fieldsRead(t)...)
		}
		return t.Kind != model.KindNamed
	})
	return names
}
