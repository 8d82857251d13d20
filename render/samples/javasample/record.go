package javasample

import (
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
)

// maxComponents keeps a constructor within the JVM's 255 slots, where a long takes two.
const maxComponents = 127

// record is a packet, a struct or a member's body as a Java record.
type record struct {
	*generator
	name               string
	items              []model.Item
	names              names
	params, components []*variable
	variables          map[*model.Field]*variable
}

// variable holds a field, or those of one name and Java type in exclusive branches.
type variable struct {
	name, java  string
	field       *model.Field
	conditional bool
}

func (g *generator) newRecord(name string, params []*model.Field, items []model.Item) *record {
	r := &record{generator: g, name: name, items: items, names: names{}, variables: map[*model.Field]*variable{}}
	for field := range model.Fields(items) {
		java := g.java(field.Type)
		i := slices.IndexFunc(r.components, func(v *variable) bool { return v.field.Name == field.Name && v.java == java })
		if i < 0 {
			conditional := !slices.Contains(items, model.Item{Field: field})
			i, r.components = len(r.components), append(r.components, &variable{r.names.take(fieldName(field.Name)), java, field, conditional})
		}
		if r.variables[field] = r.components[i]; len(r.components) > maxComponents {
			g.unsupported()
			break
		}
	}
	for _, param := range params {
		r.params = append(r.params, &variable{name: r.names.take(fieldName(param.Name)), java: g.argumentType(param.Type), field: param})
	}
	return r
}

// argumentType is the Java type of a parameter. An enum is passed as its tag.
func (g *generator) argumentType(t *model.Type) string {
	if t = plain(t); t.Kind == model.KindNamed && t.Def.Form == model.Enum {
		return g.java(t.Def.Base)
	}
	return g.java(t)
}

// open writes the record's header: on one line, unless that is long or has comments.
func (r *record) open(modifiers, implements string) {
	var components, hints []string
	for _, v := range r.components {
		hint := r.hint(v.field.Type)
		if v.conditional {
			hint = strings.TrimPrefix(hint+"; "+zero(v.java)+" when not sent", "; ")
		}
		components, hints = append(components, v.java+" "+v.name), append(hints, hint)
	}
	if len(join(components)) < 60 && strings.Join(hints, "") == "" {
		r.generator.open("%srecord %s(%s)%s", modifiers, r.name, join(components), implements)
		return
	}
	r.line("%srecord %s(", modifiers, r.name)
	for i, component := range components {
		if i < len(components)-1 {
			component += ","
		}
		r.line("    %s", strings.TrimSuffix(component+" // "+hints[i], " // "))
	}
	r.generator.open(")%s", implements)
}

// methods writes both methods, and ends the record.
func (r *record) methods() {
	r.writeMethod(func(*method) {})
	r.blank()
	r.readMethod()
	r.close()
}

func (r *record) writeMethod(first func(*method)) {
	m := r.openMethod("void write(DataOutputStream", "out")
	first(m)
	m.block(r.items, func(v *variable, t *model.Type) { m.write(t, v.name) })
	r.close()
}

func (r *record) readMethod() {
	m := r.openMethod("static "+r.name+" read(DataInputStream", "in")
	declared := map[*variable]bool{}
	for i, item := range r.items {
		for field := range model.Fields(r.items[i : i+1]) {
			if v := r.variables[field]; item.Branch != nil && !r.failed && !declared[v] {
				r.line("%s %s = %s;", v.java, v.name, zero(v.java))
				declared[v] = true
			}
		}
		m.block(r.items[i:i+1], func(v *variable, t *model.Type) { m.readInto(v.name, !v.conditional, t) })
	}
	r.line("return new %s(%s);", r.name, r.componentNames())
	r.close()
}

func (r *record) componentNames() string {
	var list []string
	for _, v := range r.components {
		list = append(list, v.name)
	}
	return join(list)
}

// method is the body of write or read while it is written.
type method struct {
	*record
	stream  string
	locals  names
	present []*variable // what is sure to be on the wire at this point
}

func (r *record) openMethod(signature, stream string) *method {
	params := []string{stream}
	for _, param := range r.params {
		params = append(params, param.java+" "+param.name)
	}
	r.generator.open("public %s %s) throws IOException", signature, join(params))
	return &method{record: r, stream: stream, locals: maps.Clone(r.names), present: slices.Clone(r.params)}
}

// block writes the statements of each field, inside an if for each branch.
func (m *method) block(items []model.Item, statements func(*variable, *model.Type)) {
	for _, item := range items {
		if m.failed {
			return
		}
		if item.Field != nil {
			statements(m.variables[item.Field], item.Field.Type)
			m.present = append(m.present, m.variables[item.Field])
			continue
		}
		m.generator.open("if (%s)", m.expr(item.Branch.If, nil).asBool().code)
		m.chain(item.Branch, statements)
		m.close()
	}
}

// chain writes what follows the opening of an if: its block, and any else.
func (m *method) chain(b *model.Branch, statements func(*variable, *model.Type)) {
	before := len(m.present)
	m.block(b.Then, statements)
	m.present = m.present[:before]
	switch {
	case len(b.Else) == 1 && b.Else[0].Branch != nil:
		next := b.Else[0].Branch
		m.reopen("else if (%s)", m.expr(next.If, nil).asBool().code)
		m.chain(next, statements)
	case len(b.Else) > 0:
		m.reopen("else")
		m.block(b.Else, statements)
		m.present = m.present[:before]
	}
}
