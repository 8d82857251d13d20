package javasample

import (
	"strconv"

	"mcpdoc/model"
)

// bits packs the fields into one integer, most significant first.
func (g *generator) bits(name string, def *model.Def) {
	r := g.newRecord(name, nil, def.Items)
	widths, total := make([]int, len(r.components)), 0
	for i, v := range r.components {
		widths[i] = 1
		if n := plain(v.field.Type).Number; n.Packed {
			widths[i] = n.Bits
		}
		total += widths[i]
	}
	mask := func(i int) string { return model.Hex(int64(^uint64(0)>>(64-widths[i]))) + "L" }
	r.open("public ", "")

	m := r.openMethod("void write(DataOutputStream", "out")
	bits := m.locals.take("bits")
	for i, v := range r.components {
		part := value{code: v.name, java: v.java}.asNumber().operand() + " & " + mask(i)
		if i == 0 {
			g.line("long %s = %s;", bits, part)
		} else {
			g.line("%[1]s = %[1]s << %[2]d | (%[3]s);", bits, widths[i], part)
		}
	}
	m.write(def.Base, value{code: bits, java: "long"}.as(g.java(def.Base)))
	g.close()
	g.blank()

	m = r.openMethod("static "+name+" read(DataInputStream", "in")
	g.line("long %s = %s;", bits, m.read(def.Base))
	for i, v := range r.components {
		total -= widths[i]
		part := operation("long", "%s%s & %s", bits, shift(">>>", total), mask(i))
		if plain(v.field.Type).Number.Signed {
			part = operation("long", "%s%s%s", bits, shift("<<", 64-total-widths[i]), shift(">>", 64-widths[i]))
		}
		g.line("%s %s = %s;", v.java, v.name, part.as(v.java))
	}
	g.line("return new %s(%s);", name, r.componentNames())
	g.close()
	g.close()
}

func shift(operator string, by int) string {
	if by == 0 {
		return ""
	}
	return " " + operator + " " + strconv.Itoa(by)
}
