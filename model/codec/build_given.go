package codec

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// fewFields is the most that are quicker to search than to index.
const fewFields = 32

// given is an object whose members are being matched to fields.
type given struct {
	jsontree.Value
	cursor jsontree.Cursor
	at     int32
	layout *layout
	counts [][]string
	used   int
	spelt  bool                      // all its keys are known to name fields
	byKey  map[string]jsontree.Value // for a layout of many fields
}

// search finds a field's member wherever it stands, and under either of its names.
func (g *given) search(o *op) jsontree.Value {
	v := g.get(o.name)
	if v.Kind() == jsontree.Missing && o.field.Key != o.name && g.layout.field(o.field.Key) == o {
		return g.get(o.field.Key)
	}
	return v
}

func (g *given) get(key string) jsontree.Value {
	if len(g.layout.fields) <= fewFields {
		return g.Get(key)
	}
	if g.byKey == nil {
		g.byKey = map[string]jsontree.Value{}
		for key, v := range g.Members() {
			if g.byKey[key].Kind() == jsontree.Missing {
				g.byKey[key] = v
			}
		}
	}
	return g.byKey[key]
}

// byName indexes fields by the keys that name them. Present names win over
// declared ones, and earlier fields over later ones.
func byName(fields []*op) map[string]*op {
	named := make(map[string]*op, len(fields))
	for _, o := range slices.Backward(fields) {
		named[o.field.Key] = o
	}
	for _, o := range slices.Backward(fields) {
		named[o.name] = o
	}
	return named
}

// field returns the field that a key names, or nil.
func (l *layout) field(key string) *op {
	l.indexed.Do(func() { l.named = byName(l.fields) })
	return l.named[key]
}

func (b *builder) refuseUnknown(g *given) {
	if g.spelt {
		return
	}
	g.spelt = true
	for key, v := range g.Members() {
		if g.layout.field(key) != nil {
			continue
		}
		var names []string
		for _, o := range g.layout.fields {
			if g.layout.field(o.name) == o {
				names = append(names, o.name)
			}
		}
		b.offset = v.Offset()
		b.refuse(g.at, "unknown field "+quote(key)+"; "+choices(names))
	}
}

func (b *builder) refuseUnused(g *given) {
	seen, present := map[string]bool{}, map[string]bool{}
	for at := g.at + 1; at < b.after(g.at); at = b.after(at) {
		present[b.nodes[at].op.name] = true
	}
	for key, v := range g.Members() {
		o := g.layout.field(key)
		b.offset = v.Offset()
		if seen[o.name] {
			b.refuse(g.at, "the field "+o.name+" is given twice")
		}
		if !present[o.name] {
			b.refuse(g.at, "the field "+o.name+" is on the wire only when "+strings.Join(conditions(g.layout.steps, o.name), ", or when "))
		}
		seen[o.name] = true
	}
}

// conditions spells when each field with a name is on the wire.
func conditions(steps []step, name string) (ways []string) {
	for _, s := range steps {
		if s.field != nil {
			if s.field.name == name {
				ways = append(ways, "")
			}
			continue
		}
		for side, test := range []*model.Expr{s.test.Expr, {Op: model.OpNot, Args: []*model.Expr{s.test.Expr}}} {
			for _, inner := range conditions([][]step{s.then, s.otherwise}[side], name) {
				if inner == "" {
					ways = append(ways, test.String())
				} else {
					ways = append(ways, "("+test.String()+") and "+inner)
				}
			}
		}
	}
	return ways
}
