package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Registries are resolved apart from types. A field only names its registry, so
// renumbering one starts no era of any packet. Checking a registry takes one
// pass over its lines, and a version's table is laid out when it is asked for.

// registrySet is what the resolver knows of registries.
type registrySet struct {
	registries map[string]*registry
	senders    map[string][]*model.PacketHistory // by the name after a !sent
}

// registry is the declarations of one registry, for different versions.
type registry struct {
	*model.Registry
	lists   []*entryList
	renames map[string][]rename // by an entry's key, oldest first
}

// entryList is one declaration of a registry.
type entryList struct {
	*line
	owner     *registry
	namespace string
	entries   []listedEntry
	numbered  bool       // some entry states its ID
	gaps      []gap      // where the entries are not known
	states    *stateList // nil unless the declaration is a States
	breaks    versionSet // where a new listing starts
}

// gap is a run of versions in which a registry has no table, and the reason.
type gap struct {
	period
	listing *model.Listing
}

// declareRegistries finds the declarations, without looking into them.
func (r *resolver) declareRegistries() {
	r.registries, r.senders = map[string]*registry{}, map[string][]*model.PacketHistory{}
	maps.Copy(r.registries, r.keptRegistries)
	for _, file := range r.files {
		for _, n := range file.Decls {
			name := n.Name.Text
			if n.Kind != syntax.Registry || r.keptRegistries[name] != nil {
				continue
			}
			if r.registries[name] == nil {
				r.registries[name] = &registry{
					Registry: &model.Registry{Name: name, EntryDocs: map[string]model.Text{}, In: make([]*model.Listing, len(r.versions))},
					renames:  map[string][]rename{},
				}
			}
			reg := r.registries[name]
			reg.lists = append(reg.lists, &entryList{line: r.newLine(n, file), owner: reg})
		}
	}
}

// publishRegistries checks every registry, and gives them to the protocol.
func (r *resolver) publishRegistries() {
	all := r.resolveRegistries()
	r.offerRegistries(func() []*model.Registry { return all })
	r.checkIDRefs()
}

func (r *resolver) registryFiles() []*syntax.File {
	return slices.DeleteFunc(slices.Clone(r.files), func(file *syntax.File) bool {
		return !slices.ContainsFunc(file.Decls, func(n *syntax.Node) bool { return n.Kind == syntax.Registry })
	})
}

// postponeRegistries is for files that were only skimmed: they are parsed whole
// when a registry is first asked for.
func (r *resolver) postponeRegistries() {
	later := &resolver{protocol: r.protocol, timeline: r.timeline, decls: r.decls}
	files := r.registryFiles()
	r.offerRegistries(sync.OnceValue(func() []*model.Registry {
		for _, skimmed := range files {
			file, mistakes := syntax.Parse(skimmed.Source)
			later.files, later.mistakes = append(later.files, file), append(later.mistakes, mistakes...)
		}
		later.declareRegistries()
		all := later.resolveRegistries()
		if len(later.mistakes) > 0 {
			withdraw(all, source.Sort(later.mistakes)[0])
		}
		return all
	}))
}

// withdraw takes the tables away, as one broken line shifts every ID after it.
func withdraw(all []*model.Registry, mistake source.Diagnostic) {
	reason, _, _ := strings.Cut(mistake.String(), "\n")
	broken := &model.Listing{Unknown: model.Text{Value: reason}}
	for _, reg := range all {
		reg.In = slices.Repeat([]*model.Listing{broken}, len(reg.In))
	}
}

func (r *resolver) offerRegistries(list model.Registries) {
	if len(r.registries) == 0 {
		return
	}
	r.protocol.Registries = list
	for _, v := range r.versions {
		v.Registries = list
	}
}

func (r *resolver) registryNames() []string { return slices.Sorted(maps.Keys(r.registries)) }

func (r *resolver) resolveRegistries() (all []*model.Registry) {
	var stateLists []*entryList
	for _, name := range r.registryNames() {
		reg := r.registries[name]
		all = append(all, reg.Registry)
		if r.keptRegistries[name] != nil {
			continue
		}
		r.readRegistry(reg)
		for _, list := range reg.lists {
			if list.states != nil {
				stateLists = append(stateLists, list)
			} else {
				list.fillListings(list.entryListing)
			}
		}
	}
	// States come last, as they change whenever their blocks do.
	for _, list := range stateLists {
		r.resolveStates(list)
	}
	return all
}

func (r *resolver) readRegistry(reg *registry) {
	// Files have no order, so only markers can order declarations from several.
	if slices.ContainsFunc(reg.lists, func(list *entryList) bool { return list.file != reg.lists[0].file }) {
		slices.SortStableFunc(reg.lists, func(a, b *entryList) int { return a.lo - b.lo })
	}
	var declared slot
	for _, list := range reg.lists {
		r.extend(&declared, list.line)
	}
	for _, list := range reg.lists {
		reg.Doc, reg.Declared = list.doc, list.file.Source.Origin(list.Span.Start)
		list.breaks = r.newVersionSet()
		r.registryHeader(list)
		r.readEntries(list, list.Body, list.period)
		for _, n := range list.Body {
			if n.Kind == syntax.Directive {
				r.registryDirective(list, r.newLine(n, list.file))
			}
		}
	}
	slices.SortStableFunc(reg.Notes, func(a, b model.Note) int { return a.Version.Index - b.Version.Index })
	r.checkEntries(reg)
}

func (r *resolver) registryHeader(list *entryList) {
	args := list.Expr.Args
	switch {
	case list.Expr.Text == "States":
		list.states = &stateList{byKey: map[string][]groupMember{}}
	case len(args) == 1 && args[0].Is(args[0].Text):
		list.namespace = args[0].Text
	case len(args) > 0:
		r.errorf(list.at(list.Expr), "Registry takes a namespace, or nothing").suggest("write Registry[minecraft]")
	}
}

var registryDirectives = []string{"alias", "note", "sent", "unknown"}

func (r *resolver) registryDirective(list *entryList, l *line) {
	reg, name, text := list.owner, l.Name.Text, l.text()
	switch {
	case l.invalid:
	case !slices.Contains(registryDirectives, name):
		r.errorf(l.namePlace(), "!%s cannot stand under a registry", name).suggestChoice(name, registryDirectives)
	case text.Value == "":
		r.errorf(l.namePlace(), "!%s needs a text after it", name)
	case name == "alias":
		for alias := range strings.SplitSeq(text.Value, ",") {
			reg.Aliases = append(reg.Aliases, strings.TrimSpace(alias))
		}
	case name == "note" && (l.Marker == nil || l.Marker.To != nil):
		r.errorf(l.place(), "!note needs the one version at which it happened").suggest("write (N) !note")
	case name == "note":
		reg.Notes = append(reg.Notes, model.Note{Version: r.milestones[l.lo], Text: published(text)})
	case name == "sent":
		r.addGap(list, l, &model.Listing{SentBy: r.sender(l, l.within(list.period))})
	default:
		r.addGap(list, l, &model.Listing{Unknown: published(text)})
	}
}

func (r *resolver) addGap(list *entryList, l *line, listing *model.Listing) {
	during := l.within(list.period)
	if slices.ContainsFunc(list.gaps, func(other gap) bool { return other.overlaps(during) }) {
		r.errorf(l.place(), "an earlier !sent or !unknown holds in some of these versions").suggest("end it with a range such as (..<N)")
		return
	}
	list.gaps = append(list.gaps, gap{during, listing})
	list.changesAt(during)
}

// packetsNamed finds packets among the declarations, as they may not be published.
func (r *resolver) packetsNamed(name string) []*model.PacketHistory {
	among := model.Protocol{States: r.protocol.States}
	for _, d := range r.decls {
		among.Packets = append(among.Packets, d.packets...)
	}
	return model.WithoutTwin(among.FindPackets(name, nil))
}

func (r *resolver) packetNames() (names []string) {
	for _, d := range r.decls {
		if d.isPacket() {
			names = append(names, d.name)
		}
	}
	return names
}

// sender finds the packet that a !sent names. Most registries name the same one.
func (r *resolver) sender(l *line, during period) *model.PacketHistory {
	name, at := l.text().Value, place{l.file.Source, l.Text.Span}
	if r.senders[name] == nil {
		r.senders[name] = r.packetsNamed(name)
	}
	found := r.senders[name]
	if len(found) == 0 {
		r.errorf(at, "unknown packet %s", name).suggestNear(name, r.packetNames)
		return nil
	}
	if len(found) > 1 {
		r.errorf(at, "several packets are called %s", name).suggest("write it in full, as " + found[0].Path())
		return nil
	}
	declared := r.decls[slices.IndexFunc(r.decls, func(d *declaration) bool { return slices.Contains(d.packets, found[0]) })]
	for v := during.lo; v < during.hi; v++ {
		if declared.stepAt(v) < 0 {
			r.errorf(at, "packet %s does not exist in version %s", name, r.key(v)).suggest("give this line a marker")
		}
	}
	return found[0]
}

func (list *entryList) changesAt(p period) {
	list.breaks.add(p.lo)
	list.breaks.add(p.hi)
}

// fillListings files a listing under each version, and makes one for each run.
func (list *entryList) fillListings(listingFrom func(v int) *model.Listing) {
	var listing *model.Listing
	for v := list.lo; v < list.hi; v++ {
		if v == list.lo || list.breaks.floor(v) == v {
			listing = cmp.Or(list.gapAt(v), listingFrom(v))
		}
		list.owner.In[v] = listing
	}
}

func (list *entryList) gapAt(v int) *model.Listing {
	i := slices.IndexFunc(list.gaps, func(g gap) bool { return g.has(v) })
	if i < 0 {
		return nil
	}
	return list.gaps[i].listing
}
