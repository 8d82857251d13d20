package resolve

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Legends are resolved apart from types, as registries are. A legend is a list
// of classes. Each class becomes one model.Class for each run of versions in
// which it and its parents are unchanged, and its "!for" lines hand that to the
// subjects that they name.

// legendSet is the resolver's part for legends.
type legendSet struct {
	legends map[string]*line // their declarations, by name
}

// legend is the declaration of one legend.
type legend struct {
	*line
	model    *model.Legend
	classes  map[string]*legendClass
	subjects map[string]*model.Subject
	entries  map[string]string // see entriesOf; nil until it is needed
	typeDecl *declaration      // of the enum that "!types" names, if its members can be checked
}

// legendDecls returns the declarations of legends, by name.
func (r *resolver) legendDecls() map[string]*line {
	found := map[string]*line{}
	for _, file := range r.files {
		for _, n := range file.Decls {
			if n.Kind != syntax.Legend {
				continue
			}
			l := r.newLine(n, file)
			if other := found[n.Name.Text]; other != nil {
				r.errorf(l.namePlace(), "legend %s is declared twice; the other is at %v", n.Name.Text, other.place()).
					suggest("put all its classes in one declaration")
				continue
			}
			found[n.Name.Text] = l
		}
	}
	return found
}

// publishLegends checks every legend, and gives them to the protocol.
func (r *resolver) publishLegends() {
	all := r.resolveLegends()
	r.offerLegends(func() []*model.Legend { return all })
}

// postponeLegends is for files that were only skimmed: they are parsed whole
// when a legend is first asked for. If one has a mistake, none is offered, as
// one broken line shifts every number after it.
func (r *resolver) postponeLegends() {
	later := &resolver{protocol: r.protocol, timeline: r.timeline, skimmed: true}
	later.registries = r.registries
	sources := map[*source.File]bool{}
	for _, l := range r.legends {
		sources[l.file.Source] = true
	}
	r.offerLegends(sync.OnceValue(func() []*model.Legend {
		for skimmed := range sources {
			file, mistakes := syntax.Parse(skimmed)
			later.files, later.mistakes = append(later.files, file), append(later.mistakes, mistakes...)
		}
		later.legends = later.legendDecls()
		all := later.resolveLegends()
		if len(later.mistakes) > 0 {
			return nil
		}
		return all
	}))
}

func (r *resolver) offerLegends(list model.Legends) {
	if len(r.legends) == 0 {
		return
	}
	r.protocol.Legends = list
	for _, v := range r.versions {
		v.Legends = list
	}
}

// isLegendRef reports whether the name after an "of" is that of a legend.
func (r *resolver) isLegendRef(name string) bool {
	return r.legends[strings.TrimSuffix(name, model.LegendValue)] != nil
}

func (r *resolver) resolveLegends() (all []*model.Legend) {
	for _, name := range slices.Sorted(maps.Keys(r.legends)) {
		legend := r.keptLegends[name]
		if legend == nil {
			legend = r.resolveLegend(r.legends[name])
		}
		all = append(all, legend)
	}
	return all
}

func (r *resolver) resolveLegend(l *line) *model.Legend {
	declared := &slot{}
	r.extend(declared, l)
	r.plan(declared, []period{r.always()})
	g := &legend{line: l, classes: map[string]*legendClass{}, subjects: map[string]*model.Subject{}}
	newest := l.hi - 1
	g.model = &model.Legend{
		Name:     l.Name.Text,
		Title:    cmp.Or(l.attr("title", newest).Value, l.Name.Text),
		Doc:      l.doc,
		Declared: l.file.Source.Origin(l.Span.Start),
		Notes:    r.withNotes(nil, declared),
		Types:    l.attr("types", newest).Value,
	}
	r.legendHeader(g)
	r.legendTypes(g)
	classes := r.declareClasses(g, l.body, l.period)
	for v := 0; v < len(r.versions) && r.spend(l.place(), len(classes)); v++ {
		for _, c := range classes {
			r.classIn(g, c, v, 0)
			r.checkRowTypes(g, c, v)
		}
	}
	for _, c := range classes {
		r.assignSubjects(g, c)
	}
	for _, key := range slices.Sorted(maps.Keys(g.subjects)) {
		g.model.Subjects = append(g.model.Subjects, g.subjects[key])
	}
	return g.model
}

func (r *resolver) legendHeader(g *legend) {
	if r.registries[g.Name.Text] != nil {
		r.errorf(g.namePlace(), "%s is also the name of a registry", g.Name.Text).suggest("choose another name")
	}
	if len(g.Expr.Args) == 0 && !g.invalid {
		r.errorf(g.at(g.Expr), "Legend takes the registries whose entries it is about").suggest("write Legend[entity_type]")
	}
	for _, arg := range g.Expr.Args {
		reg := r.registries[arg.Text]
		if reg == nil || !arg.Is(arg.Text) {
			r.errorf(g.at(arg), "unknown registry %s", arg).suggestNear(arg.Text, r.registryNames)
			continue
		}
		g.model.Registries = append(g.model.Registries, arg.Text)
		// The header is all that a skimmed registry has, so its namespace is read from there.
		if header := reg.lists[0].Expr; g.model.Namespace == "" && header.Text == "Registry" && len(header.Args) > 0 {
			g.model.Namespace = header.Args[0].Text
		}
	}
}

func (r *resolver) legendTypes(g *legend) {
	i := slices.IndexFunc(g.attrs, func(a *line) bool { return a.Name.Text == "types" })
	if i < 0 || r.skimmed {
		return
	}
	at, d := g.attrs[i].textPlace(), r.types[g.model.Types]
	switch {
	case d == nil:
		r.errorf(at, "unknown type %s", g.model.Types).
			suggestNear(g.model.Types, func() []string { return slices.Sorted(maps.Keys(r.types)) })
	case d.typ.Prelude || slices.ContainsFunc(d.typ.In, func(def *model.Def) bool { return def != nil && def.Form != model.Enum }):
		r.errorf(at, "%s is not an enum", g.model.Types).suggest("name the enum whose members are the types of the rows")
	default:
		g.typeDecl = d
	}
}

func (l *line) textPlace() place { return place{l.file.Source, l.Text.Span} }

var listedSubject = regexp.MustCompile(`[^\s,]+`)

// assignSubjects gives a class to each subject that its "!for" lines name.
func (r *resolver) assignSubjects(g *legend, c *legendClass) {
	for _, l := range c.lines {
		for _, a := range l.attrs {
			if a.Name.Text != "for" {
				continue
			}
			start := a.Text.Span.Start
			for _, found := range listedSubject.FindAllStringIndex(a.file.Source.Slice(a.Text.Span), -1) {
				name := place{a.file.Source, source.Span{Start: start + found[0], End: start + found[1]}}
				r.assignSubject(g, c, name, a.within(l.period))
			}
		}
	}
}

func (r *resolver) assignSubject(g *legend, c *legendClass, at place, during period) {
	name := at.text()
	key := model.Qualify(g.model.Namespace, name)
	s := g.subjects[key]
	if s == nil {
		r.checkSubject(g, at, name)
		s = &model.Subject{Legend: g.model, Key: key, In: make([]*model.Class, len(r.versions))}
		g.subjects[key] = s
	}
	for v := during.lo; v < during.hi && r.spend(at, 1); v++ {
		if other := s.In[v]; other != nil {
			r.errorf(at, "%s already has the class %s in version %s", name, other.Name, r.key(v)).
				suggest("end the other !for with a range such as (..<N)")
			return
		}
		s.In[v] = c.in[v]
	}
}

// checkSubject makes sure that a registry lists a name, in whichever version.
func (r *resolver) checkSubject(g *legend, at place, name string) {
	// A registry that is unknown, or that has a broken line, may well list it.
	if r.skimmed || len(g.model.Registries) < max(1, len(g.Expr.Args)) || r.unread[name] {
		return
	}
	if g.entries == nil {
		g.entries = r.entriesOf(g.model)
	}
	if g.entries[model.Qualify(g.model.Namespace, name)] == "" {
		r.errorf(at, "%s has no entry %s", g.model.Registries[0], name).
			suggestNear(name, func() []string { return slices.Sorted(maps.Values(g.entries)) })
	}
}

// entriesOf maps the key of each entry of a legend's registries to its name as written.
func (r *resolver) entriesOf(legend *model.Legend) map[string]string {
	entries := map[string]string{}
	for _, registry := range legend.Registries {
		for _, list := range r.registries[registry].lists {
			for _, e := range list.entries {
				entries[model.Qualify(list.namespace, e.Name.Text)] = e.Name.Text
			}
		}
	}
	return entries
}
