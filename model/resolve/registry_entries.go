package resolve

import (
	"iter"
	"math"
	"slices"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// listedEntry is one mention of an entry. One that moves has several.
type listedEntry struct {
	*syntax.Node
	period
	key string // with its namespace, made once for all the tables that have the entry
}

// rename says that an entry had another name before a version.
type rename struct {
	before int
	name   string
}

func (list *entryList) placeOf(n *syntax.Node) place { return place{list.file.Source, n.Name.Span} }

// during finds the versions in which a line of a registry is in force.
func (r *resolver) during(list *entryList, n *syntax.Node, outer period) period {
	own, known := r.marked(n.Marker, list.file)
	own = own.within(outer)
	if !known || n.Broken {
		return period{}
	}
	if own.empty() && !outer.empty() {
		r.errorf(place{list.file.Source, n.Span}, "this line is in force in no version").suggest("check its marker against what holds it")
	}
	list.changesAt(own)
	return own
}

// readEntries collects the entries of a block, and those of the version blocks in it.
func (r *resolver) readEntries(list *entryList, nodes []*syntax.Node, outer period) {
	if list.states != nil {
		return
	}
	for _, n := range nodes {
		// Directives are read apart, and the parser lets nothing else stand here.
		//exhaustive:ignore
		switch n.Kind {
		case syntax.Entry:
			r.readEntry(list, n, r.during(list, n, outer))
		case syntax.Versions:
			r.refuseDirectives(list, n.Body)
			r.readEntries(list, n.Body, r.during(list, n, outer))
		case syntax.Property:
			r.strayProperty(list, n)
		}
	}
}

func (r *resolver) refuseDirectives(list *entryList, nodes []*syntax.Node) {
	for _, n := range nodes {
		if n.Kind == syntax.Directive {
			r.errorf(list.placeOf(n), "!%s cannot stand here", n.Name.Text).suggest("indent it directly under what it belongs to")
		}
	}
}

func (r *resolver) strayProperty(list *entryList, n *syntax.Node) {
	if n.Broken {
		return
	}
	r.errorf(list.placeOf(n), "the entries of a Registry have no properties").
		suggest("list them in a registry of their own: " + list.Name.Text + "_state -> States[" + list.Name.Text + "]:")
}

func (r *resolver) readEntry(list *entryList, n *syntax.Node, during period) {
	list.entries = append(list.entries, listedEntry{n, during, model.Qualify(list.namespace, n.Name.Text)})
	list.numbered = list.numbered || n.Tag != nil
	if doc := docOf(n, list.file); doc.Value != "" {
		list.owner.EntryDocs[n.Name.Text] = doc
	}
	for _, under := range n.Body {
		// The parser lets only a property stand here besides.
		//exhaustive:ignore
		switch under.Kind {
		case syntax.Directive:
			r.readRename(list, n.Name.Text, r.newLine(under, list.file))
		case syntax.Remark, syntax.Invalid:
		default:
			r.strayProperty(list, n)
		}
	}
}

func (r *resolver) readRename(list *entryList, key string, l *line) {
	switch {
	case l.invalid:
	case l.Name.Text != "was":
		r.errorf(l.namePlace(), "!%s cannot stand under an entry", l.Name.Text).suggest("only !was can")
	case l.Marker == nil || l.Marker.To != nil || l.lo == 0:
		r.errorf(l.place(), "!was needs the first version with the new name").suggest("write (N) !was")
	case !syntax.IsEntryName(l.Text.Text):
		r.errorf(place{l.file.Source, l.Text.Span}, "%q cannot be the name of an entry", l.Text.Text).suggest("use letters, digits and _ . - /")
	case slices.ContainsFunc(list.owner.renames[key], func(was rename) bool { return was.before == l.lo }):
		r.errorf(l.place(), "%s is renamed twice in version %s", key, r.key(l.lo))
	default:
		renames := list.owner.renames
		renames[key] = append(renames[key], rename{l.lo, l.Text.Text})
		slices.SortFunc(renames[key], func(a, b rename) int { return a.before - b.before })
	}
}

// names yields the names that an entry has during a period, each with its part of that.
func (reg *registry) names(key string, during period) iter.Seq2[string, period] {
	return func(yield func(string, period) bool) {
		for _, was := range reg.renames[key] {
			part := during.within(period{0, was.before})
			if !part.empty() && !yield(was.name, part) {
				return
			}
			during.lo = max(during.lo, was.before)
		}
		if !during.empty() {
			yield(key, during)
		}
	}
}

// checkEntries makes sure that no name or ID stands for two entries at once.
func (r *resolver) checkEntries(reg *registry) {
	for _, list := range reg.lists {
		taken := make(map[string][]listedEntry, len(list.entries))
		for _, e := range list.entries {
			for name, during := range reg.names(e.Name.Text, e.period) {
				list.changesAt(during)
				r.takeName(list, taken, name, listedEntry{e.Node, during, e.key})
			}
		}
		for v := list.lo; v < list.hi && list.numbered; v++ {
			if list.breaks.floor(v) == v && r.spend(list.namePlace(), len(list.entries)) {
				r.checkIDs(list, v)
			}
		}
	}
}

func (r *resolver) takeName(list *entryList, taken map[string][]listedEntry, name string, e listedEntry) {
	name = list.withoutNamespace(name)
	i := slices.IndexFunc(taken[name], func(other listedEntry) bool { return other.overlaps(e.period) })
	if i < 0 {
		taken[name] = append(taken[name], e)
		return
	}
	other := taken[name][i]
	r.errorf(list.placeOf(e.Node), "entry %s is in force twice in version %s; the other is at %v",
		name, r.key(max(e.lo, other.lo)), list.placeOf(other.Node)).suggest("to move an entry, end it with a range such as (..<N)")
}

// withoutNamespace gives "minecraft:stone" and "stone" one spelling.
func (list *entryList) withoutNamespace(name string) string {
	size := len(list.namespace)
	if len(name) > size && name[size] == ':' && name[:size] == list.namespace {
		return name[size+1:]
	}
	return name
}

// inOrder yields the entries of a version, each with its ID.
func (list *entryList) inOrder(v int) iter.Seq2[int64, listedEntry] {
	return func(yield func(int64, listedEntry) bool) {
		id := int64(-1)
		for _, e := range list.entries {
			if !e.has(v) {
				continue
			}
			id++
			if e.Tag != nil {
				id = e.Tag.Int
			}
			if !yield(id, e) {
				return
			}
		}
	}
}

func (r *resolver) checkIDs(list *entryList, v int) {
	last := int64(-1)
	for id, e := range list.inOrder(v) {
		switch {
		case id < 0 || id > math.MaxInt32:
			r.errorf(list.placeOf(e.Node), "the ID of %s is above the limit of %d", e.Name.Text, math.MaxInt32)
			return
		case id <= last:
			r.errorf(list.placeOf(e.Node), "%s has the ID %d, but the entry before it has %d in version %s", e.Name.Text, id, last, r.key(v)).
				suggest("list the entries in the order of their IDs")
		}
		last = id
	}
}

func (list *entryList) entryListing(v int) *model.Listing {
	return &model.Listing{Table: sync.OnceValue(func() *model.Table { return list.table(v) })}
}

func (list *entryList) table(v int) *model.Table {
	reg := list.owner
	table := &model.Table{Registry: reg.Name, Namespace: list.namespace, Entries: make([]model.Entry, 0, len(list.entries))}
	for id, e := range list.inOrder(v) {
		entry := model.Entry{Naming: model.Naming{Key: e.key, Name: e.key}, ID: id}
		if doc, described := reg.EntryDocs[e.Name.Text]; described {
			entry.Doc = new(doc)
		}
		for name := range reg.names(e.Name.Text, period{v, v + 1}) {
			if name != e.Name.Text {
				entry.Name = model.Qualify(list.namespace, name)
			}
		}
		table.Entries = append(table.Entries, entry)
	}
	return table
}
