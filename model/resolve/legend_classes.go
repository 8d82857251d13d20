package resolve

import (
	"cmp"
	"maps"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// legendClass is the lines that declare one class of a legend, in all versions.
type legendClass struct {
	lines  []*line
	notes  []model.Note
	breaks versionSet     // where one of its own lines starts or ends
	in     []*model.Class // by version, as far as they have been made
	open   bool           // it is being made, so meeting it again means a circle
}

func (c *legendClass) at(v int) *line {
	i := slices.IndexFunc(c.lines, func(l *line) bool { return l.has(v) })
	if i < 0 {
		return nil
	}
	return c.lines[i]
}

// declareClasses finds the classes in a block, and in the version blocks in it.
func (r *resolver) declareClasses(g *legend, lines []*line, outer period) (classes []*legendClass) {
	for _, l := range lines {
		l.period = l.within(outer)
		if l.Kind == syntax.Versions {
			classes = append(classes, r.declareClasses(g, l.body, l.period)...)
		}
		if l.Kind != syntax.Class {
			continue
		}
		c := g.classes[l.Name.Text]
		if c == nil {
			c = &legendClass{breaks: r.newVersionSet(), in: make([]*model.Class, len(r.versions))}
			g.classes[l.Name.Text], classes = c, append(classes, c)
		}
		i := slices.IndexFunc(c.lines, func(other *line) bool { return other.overlaps(l.period) })
		if i >= 0 && !l.invalid {
			r.errorf(l.namePlace(), "class %s is in force twice; the other is at %v", l.Name.Text, c.lines[i].place())
		}
		c.lines = append(c.lines, l)
		c.notes = r.withNotes(c.notes, &slot{lines: []*line{l}})
		c.markBreaks(l)
	}
	return classes
}

func (c *legendClass) markBreaks(l *line) {
	c.breaks.add(l.lo)
	c.breaks.add(l.hi)
	for _, a := range l.attrs {
		if a.Name.Text == "was" {
			c.breaks.add(a.lo)
		}
	}
	for _, under := range l.body {
		c.markBreaks(under)
	}
}

// classIn returns a class as it is in a version, or nil if it is not there.
// The versions before it must have been made. Depth counts the classes that
// are waiting for this one, their ancestor.
func (r *resolver) classIn(g *legend, c *legendClass, v, depth int) *model.Class {
	l := c.at(v)
	if l == nil || c.in[v] != nil {
		return c.in[v]
	}
	c.open = true
	parent := r.parentIn(g, l, v, depth)
	c.open = false
	if c.breaks.floor(v) != v && c.in[v-1].Parent == parent {
		c.in[v] = c.in[v-1]
		return c.in[v]
	}
	c.in[v] = &model.Class{Name: l.Name.Text, Doc: l.doc, Parent: parent, Notes: c.notes, Rows: r.rows(g, l, parent, v)}
	return c.in[v]
}

func (r *resolver) parentIn(g *legend, l *line, v, depth int) *model.Class {
	i := slices.IndexFunc(l.attrs, func(a *line) bool { return a.Name.Text == "extends" && a.has(v) })
	if i < 0 {
		return nil
	}
	name, at := l.attrs[i].text().Value, l.attrs[i].textPlace()
	parent := g.classes[name]
	switch {
	case parent == nil:
		r.errorf(at, "unknown class %s", name).suggestNear(name, func() []string { return slices.Sorted(maps.Keys(g.classes)) })
	case parent.at(v) == nil:
		r.errorf(at, "class %s does not exist in version %s", name, r.key(v)).suggest("give this line a marker")
	case parent.open:
		r.errorf(at, "class %s extends itself", name)
	case depth >= syntax.MaxDepth || parent.in[v] != nil && ancestors(parent.in[v]) >= syntax.MaxDepth:
		r.errorf(at, "classes extend one another deeper than the limit of %d", syntax.MaxDepth)
	default:
		return r.classIn(g, parent, v, depth+1)
	}
	return nil
}

func ancestors(c *model.Class) (count int) {
	for ; c.Parent != nil; c = c.Parent {
		count++
	}
	return count
}

// rows numbers the rows of a class, which count on from those of its parent.
func (r *resolver) rows(g *legend, l *line, parent *model.Class, v int) []*model.Row {
	var rows []*model.Row
	if parent != nil && r.spend(l.place(), len(parent.Rows)) {
		rows = slices.Clone(parent.Rows)
	}
	next := int64(0)
	byName, byNumber := map[string]*model.Row{}, map[int64]*model.Row{}
	for _, row := range rows {
		byName[row.Name], byNumber[row.Number], next = row, row, row.Number+1
	}
	sure := true // no broken line has shifted the numbers
	r.inForce(l.body, v, func(own *line) {
		sure = sure && !own.invalid
		row := &model.Row{Naming: own.slot.naming(v), Number: r.statedNumber(own, next), Class: l.Name.Text, Doc: own.doc}
		r.rowType(g, own, row)
		row.Values = r.rowValues(own, row, v)
		switch {
		case !sure:
		case byName[row.Name] != nil:
			r.errorf(own.namePlace(), "%s already has a row %s in version %s", byName[row.Name].Class, row.Name, r.key(v))
		case byNumber[row.Number] != nil:
			r.errorf(own.namePlace(), "rows %s and %s have the same number in version %s", byNumber[row.Number].Name, row.Name, r.key(v))
		}
		byName[row.Name], byNumber[row.Number], next = row, row, row.Number+1
		rows = append(rows, row)
	})
	slices.SortStableFunc(rows, func(a, b *model.Row) int { return cmp.Compare(a.Number, b.Number) })
	return rows
}

// statedNumber returns the number in braces before a line, or else the next.
func (r *resolver) statedNumber(l *line, next int64) int64 {
	if l.Tag == nil {
		return next
	}
	if l.Tag.Kind != syntax.Number {
		r.errorf(l.at(l.Tag), "a legend explains numbers, not strings")
		return next
	}
	return l.Tag.Int
}

// rowType reads the "Byte" or "Flags[Byte]" after a row's name.
func (r *resolver) rowType(g *legend, l *line, row *model.Row) {
	e, isFlags := withoutFlags(l.Expr)
	row.Flags = isFlags
	switch {
	case l.invalid || e == nil && g.model.Types == "":
	case e == nil:
		r.errorf(l.namePlace(), "row %s needs a type", row.Key).suggest("write " + row.Key + ": and a member of " + g.model.Types)
	case g.model.Types == "":
		r.errorf(l.at(e), "the rows of %s have no types", g.Name.Text).suggest("name their enum with !types, under the legend")
	case !e.Is(e.Text) || e.Of != nil:
		r.errorf(l.at(e), "the type of a row is the name of a member of %s", g.model.Types)
	default:
		row.Type = e.Text
	}
}

// withoutFlags takes a row's type out of "Flags[…]". A bare "Flags" has none.
func withoutFlags(e *syntax.Expr) (inner *syntax.Expr, isFlags bool) {
	switch {
	case e.Is("Flags"):
		return nil, true
	case e != nil && e.Text == "Flags" && len(e.Args) == 1:
		return e.Args[0], true
	}
	return e, false
}

// checkRowTypes makes sure that each type is in the legend's enum, in every
// version. The enum can change while a class does not.
func (r *resolver) checkRowTypes(g *legend, c *legendClass, v int) {
	l := c.at(v)
	if g.typeDecl == nil || l == nil || g.typeDecl.typ.In == nil || g.typeDecl.typ.In[v] == nil {
		return
	}
	enum := g.typeDecl.typ.In[v]
	if v > 0 && c.in[v-1] == c.in[v] && g.typeDecl.typ.In[v-1] == enum {
		return
	}
	info := r.infos[enum]
	r.inForce(l.body, v, func(own *line) {
		e, _ := withoutFlags(own.Expr)
		if e != nil && e.Is(e.Text) && !own.invalid && info.member(e.Text) == nil {
			r.errorf(own.at(e), "%s has no member %s in version %s", enum.Name, e.Text, r.key(v)).suggestNear(e.Text, info.memberKeys)
		}
	})
}

// rowValues numbers the values under a row, as the members of an enum or of flags are.
func (r *resolver) rowValues(l *line, row *model.Row, v int) (values []*model.Member) {
	next := int64(0)
	if row.Flags {
		next = 1
	}
	taken := map[int64]string{}
	r.inForce(l.body, v, func(own *line) {
		m := &model.Member{Naming: own.slot.naming(v), Value: r.statedNumber(own, next), Doc: own.doc}
		switch {
		case own.invalid:
		case own.Expr != nil || len(own.body) > 0:
			r.errorf(own.namePlace(), "value %s cannot have a type, or values of its own", m.Key)
		case row.Flags && m.Value <= 0:
			r.errorf(own.namePlace(), "flag %s needs a mask above 0", m.Key)
		case taken[m.Value] != "":
			r.errorf(own.namePlace(), "%s and %s have the same value in version %s", taken[m.Value], m.Key, r.key(v))
		}
		taken[m.Value], next = m.Key, m.Value+1
		if row.Flags {
			next = m.Value << 1
		}
		values = append(values, m)
	})
	return values
}
