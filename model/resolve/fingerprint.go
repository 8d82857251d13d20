package resolve

import (
	"encoding/binary"
	"hash/fnv"
	"slices"

	"mcpdoc/model"
)

// fingerprint hashes a group of types that contain each other. Inside the group
// a type stands for itself by name, and the group's hash goes into each member's.
func (r *resolver) fingerprint(group []*defInfo) {
	own, named := make([]uint64, len(group)), make([]uint64, len(group))
	d := &r.digest
	for i, info := range group {
		d.def(info.Def)
		own[i] = d.sum()
		d.text(info.Name)
		d.number(own[i])
		named[i] = d.sum()
	}
	var whole uint64
	if len(group) > 1 {
		slices.Sort(named)
		for _, n := range named {
			d.number(n)
		}
		whole = d.sum()
	}
	for i, info := range group {
		d.number(own[i])
		d.number(whole)
		info.Fingerprint = d.sum()
	}
}

// digest spells a layout without ambiguity, for hashing.
type digest struct{ bytes []byte }

func (d *digest) sum() uint64 {
	h := fnv.New64a()
	_, _ = h.Write(d.bytes) // a hash never fails to write
	d.bytes = d.bytes[:0]
	return h.Sum64()
}

func (d *digest) number(n uint64) { d.bytes = binary.AppendUvarint(d.bytes, n) }
func (d *digest) count(n int)     { d.number(uint64(n)) }

func (d *digest) text(s string) {
	d.count(len(s))
	d.bytes = append(d.bytes, s...)
}

func (d *digest) def(def *model.Def) {
	d.count(int(def.Form))
	if def.Base != nil {
		d.typ(def.Base)
	}
	d.count(len(def.Params))
	for _, param := range def.Params {
		d.field(param)
	}
	d.items(def.Items)
	d.count(len(def.Members))
	for _, m := range def.Members {
		d.text(m.Key)
		d.text(m.Name)
		d.text(m.String)
		if m.CatchAll {
			d.text("else")
		}
		d.number(uint64(m.Value))
		d.items(m.Body)
	}
}

func (d *digest) items(items []model.Item) {
	d.count(len(items))
	for _, item := range items {
		if item.Field != nil {
			d.field(item.Field)
			continue
		}
		d.text("")
		d.expr(item.Branch.If)
		d.items(item.Branch.Then)
		d.items(item.Branch.Else)
	}
}

func (d *digest) field(f *model.Field) {
	d.text(f.Key)
	d.text(f.Name)
	d.typ(f.Type)
}

func (d *digest) typ(t *model.Type) {
	d.text(t.String())
	t.Walk(func(part *model.Type) bool {
		for _, arg := range part.Args {
			d.expr(arg)
		}
		if part.Reading != nil && part.Reading.As != nil {
			d.typ(part.Reading.As)
		}
		if part.Kind == model.KindNamed {
			d.number(part.Def.Fingerprint) // still 0 inside the group
		}
		return part.Kind != model.KindNamed
	})
}

func (d *digest) expr(e *model.Expr) {
	d.count(int(e.Op))
	d.number(uint64(e.Int))
	d.text(e.Text)
	d.count(len(e.Path))
	for _, name := range e.Path {
		d.text(name)
	}
	d.count(len(e.Args))
	for _, arg := range e.Args {
		d.expr(arg)
	}
}
