package resolve

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

const (
	maxValues = 4096    // of one property
	maxStates = 1 << 20 // of one entry
)

// stateList is what a States declaration adds to the registry that it names.
type stateList struct {
	base   *registry
	stride int64                    // an entry's states start at its ID times this; 0 if they follow one another
	common stateGroup               // the properties of entries that are in no group
	byKey  map[string][]groupMember // by the key without its namespace
}

// stateGroup is the properties that some entries share.
type stateGroup struct{ properties []listedProperty }

type groupMember struct {
	listedEntry
	group *stateGroup
}

type listedProperty struct {
	*model.Property
	period
	at place
}

func (r *resolver) resolveStates(list *entryList) {
	if !r.statesHeader(list) {
		return
	}
	states := list.states
	var waiting []*syntax.Node // entries whose properties are under a later one
	for _, n := range list.Body {
		// Directives are read apart, and the parser lets nothing else stand here.
		//exhaustive:ignore
		switch n.Kind {
		case syntax.Entry:
			waiting = append(waiting, n)
			if len(n.Body) > 0 || n.Broken {
				r.readGroup(list, waiting, n.Body)
				waiting = nil
			}
		case syntax.Property:
			r.readProperty(list, &states.common, n)
		case syntax.Versions:
			r.errorf(place{list.file.Source, n.Span}, "a block of versions cannot stand in States").suggest("mark each entry or property")
		}
	}
	if len(waiting) > 0 {
		r.errorf(list.placeOf(waiting[0]), "no properties follow %s", waiting[0].Name.Text).suggest("end the last entry with a colon, and indent them under it")
	}
	r.checkGroup(list, &states.common)
	r.checkMembers(list)
	for v := list.lo + 1; v < list.hi; v++ {
		if states.base.In[v] != states.base.In[v-1] {
			list.breaks.add(v)
		}
	}
	list.fillListings(list.stateListing)
}

func (r *resolver) statesHeader(list *entryList) bool {
	args := list.Expr.Args
	hasStride := len(args) == 2 && args[1].Kind == syntax.Number && args[1].Int > 0 && args[1].Int <= maxStates
	if len(args) != 1 && !hasStride {
		r.errorf(list.at(list.Expr), "States takes a registry and, perhaps, the number of IDs that each entry takes").
			suggest("write States[block] or States[block, 16]")
		return false
	}
	base := r.registries[args[0].Text]
	if base == nil {
		r.errorf(list.at(args[0]), "unknown registry %v", args[0]).suggestNear(args[0].Text, r.registryNames)
		return false
	}
	if slices.ContainsFunc(base.lists, func(other *entryList) bool { return other.states != nil }) {
		r.errorf(list.at(args[0]), "%s lists states, which have none of their own", base.Name)
		return false
	}
	list.states.base = base
	if hasStride {
		list.states.stride = args[1].Int
	}
	return true
}

func (r *resolver) readGroup(list *entryList, entries, body []*syntax.Node) {
	group := &stateGroup{}
	r.refuseDirectives(list, body)
	for _, n := range body {
		// Directives are refused above, and the parser lets nothing else stand here.
		//exhaustive:ignore
		switch n.Kind {
		case syntax.Property:
			r.readProperty(list, group, n)
		case syntax.Entry, syntax.Versions:
			r.errorf(place{list.file.Source, n.Span}, "expected a property").suggest("write axis: x, y, z, with a space after the colon")
		}
	}
	r.checkGroup(list, group)
	for _, n := range entries {
		if n.Tag != nil {
			r.errorf(list.at(n.Tag), "the IDs of states follow from their properties").suggest("remove this number")
		}
		member, key := groupMember{listedEntry{Node: n, period: r.during(list, n, list.period)}, group}, n.Name.Text
		i := slices.IndexFunc(list.states.byKey[key], func(other groupMember) bool { return other.overlaps(member.period) })
		if i >= 0 {
			r.errorf(list.placeOf(n), "%s already has properties, at %v", key, list.placeOf(list.states.byKey[key][i].Node)).
				suggest("end the other with a range such as (..<N)")
			continue
		}
		list.states.byKey[key] = append(list.states.byKey[key], member)
	}
}

// readProperty follows the slot rule: a later line of one name ends the earlier.
func (r *resolver) readProperty(list *entryList, group *stateGroup, n *syntax.Node) {
	r.refuseDirectives(list, n.Body)
	p := listedProperty{r.propertyValues(list, n), r.during(list, n, list.period), list.placeOf(n)}
	if !r.spend(p.at, len(group.properties)+len(p.Values)) {
		return
	}
	for i := range group.properties {
		earlier := &group.properties[i]
		switch {
		case earlier.Name != p.Name || !earlier.overlaps(p.period):
		case earlier.lo < p.lo:
			earlier.hi = p.lo
		default:
			r.errorf(p.at, "property %s is in force twice in version %s; the other is at %v", p.Name, r.key(earlier.lo), earlier.at).
				suggest("put the older line first, and mark the version from which the other holds")
		}
	}
	group.properties = append(group.properties, p)
}

func (r *resolver) propertyValues(list *entryList, n *syntax.Node) *model.Property {
	p, seen := &model.Property{Name: n.Name.Text}, map[string]bool{}
	for _, value := range n.Values {
		at, texts := place{list.file.Source, value.Span}, []string{value.Text}
		first, last, isRun := value.Run()
		switch {
		case isRun && (first > last || value.Default):
			r.errorf(at, "%s cannot be a run of values", value.Text).suggest("put the lower number first, and the default apart: [0], 1..15")
		case isRun && last-first >= maxValues-len(p.Values) || len(p.Values) >= maxValues:
			r.errorf(at, "property %s has more values than the limit of %d", p.Name, maxValues)
			return p
		case isRun:
			texts = decimals(first, last)
		case value.Default && p.Default != "":
			r.errorf(at, "property %s already has the default %s", p.Name, p.Default)
		case value.Default:
			p.Default = value.Text
		}
		for _, text := range texts {
			if seen[text] {
				r.errorf(at, "property %s has the value %s twice", p.Name, text)
			}
			seen[text], p.Values = true, append(p.Values, text)
		}
	}
	return p
}

func decimals(first, last int) (texts []string) {
	for i := range last - first + 1 {
		texts = append(texts, strconv.Itoa(first+i))
	}
	return texts
}

// checkGroup sorts a group's properties, and makes sure that their states fit.
// Their number can only grow where one of them starts.
func (r *resolver) checkGroup(list *entryList, group *stateGroup) {
	slices.SortStableFunc(group.properties, func(a, b listedProperty) int { return cmp.Compare(a.Name, b.Name) })
	limit := cmp.Or(list.states.stride, maxStates)
	for _, newest := range group.properties {
		count := int64(1)
		for _, p := range group.at(newest.lo) {
			count = min(count*int64(len(p.Values)), math.MaxInt32)
		}
		if count > limit {
			r.errorf(newest.at, "these properties give more states than the limit of %d in version %s", limit, r.key(newest.lo))
			return
		}
	}
}

func (g *stateGroup) at(v int) (properties []*model.Property) {
	for _, p := range g.properties {
		if p.has(v) {
			properties = append(properties, p.Property)
		}
	}
	return properties
}

// checkMembers looks for groups' entries that the registry of blocks lacks.
func (r *resolver) checkMembers(list *entryList) {
	if len(list.states.byKey) == 0 {
		return
	}
	base, known := list.states.base, map[string]bool{}
	for _, baseList := range base.lists {
		for _, e := range baseList.entries {
			known[e.Name.Text] = true
		}
	}
	keys := func() []string { return slices.Sorted(maps.Keys(known)) }
	for _, n := range list.Body {
		if n.Kind == syntax.Entry && !n.Broken && !known[n.Name.Text] {
			r.errorf(list.placeOf(n), "%s has no entry %s", base.Name, n.Name.Text).suggestNear(n.Name.Text, keys)
		}
	}
}

// stateListing is that of the blocks where those are not listed.
func (list *entryList) stateListing(v int) *model.Listing {
	base := list.states.base
	blocks := base.In[v]
	if blocks == nil || blocks.Table == nil {
		return blocks
	}
	return &model.Listing{StatesOf: base.Registry, Table: sync.OnceValue(func() *model.Table { return list.stateTable(blocks.Table(), v) })}
}

func (list *entryList) stateTable(blocks *model.Table, v int) *model.Table {
	states := list.states
	properties := map[string][]*model.Property{}
	for key, members := range states.byKey {
		for _, member := range members {
			if member.has(v) {
				properties[model.Qualify(blocks.Namespace, key)] = member.group.at(v)
			}
		}
	}
	table := &model.Table{Registry: list.owner.Name, Namespace: blocks.Namespace, Entries: slices.Clone(blocks.Entries)}
	common, next := states.common.at(v), int64(0)
	for i := range table.Entries {
		e := &table.Entries[i]
		own, grouped := properties[e.Key]
		e.Properties = common
		if grouped {
			e.Properties = own
		}
		if states.stride > 0 {
			next = e.ID * states.stride
		}
		e.ID = next
		next += e.States()
	}
	return table
}
