package diff

import (
	"cmp"
	"slices"

	"mcpdoc/model"
)

// One new item moves the ID of every item after it. So the entries of a registry
// are compared by key, and neighbours to which the same happened are told as one run.

// RegistryEntry is a registry between two versions.
type RegistryEntry struct {
	Registry *model.Registry
	From, To *model.Listing // nil where the version lacks the registry
	Status   Status         // Same, Changed, Noted, New or Gone
	// Runs are in the order of the second version, with what is removed where it
	// stood. There are none unless both versions have a table.
	Runs  []EntryRun
	Notes []model.Note // on the steps in between, oldest first
	// Distant is set in a report on one packet or type, for a registry whose IDs
	// it holds only inside other types.
	Distant bool
}

// Path is the full name: "registries/item".
func (e RegistryEntry) Path() string { return "registries/" + e.Registry.Name }

// EntryRun is neighbouring entries that were all added, all removed or all
// renumbered by the same amount, or else one entry that changed in other ways.
type EntryRun struct {
	Change Change // Rebodied stands for a change in Properties
	// From and To are parts of the two tables. One is empty if that version lacks the entries.
	From, To []model.Entry
	// FromIndex and ToIndex are where those parts start in Table.Entries.
	FromIndex, ToIndex int
}

// Len counts the entries of the run.
func (r EntryRun) Len() int { return max(len(r.From), len(r.To)) }

// Registries compares every registry of a protocol, and keeps those that differ.
func Registries(p *model.Protocol, from, to *model.Version) (entries []RegistryEntry) {
	for _, r := range p.Registries.All() {
		if e := Registry(r, from, to); e.Status != Same {
			entries = append(entries, e)
		}
	}
	return entries
}

// Registry compares a registry in two versions.
func Registry(r *model.Registry, from, to *model.Version) RegistryEntry {
	a, b := r.In[from.Index], r.In[to.Index]
	e := RegistryEntry{Registry: r, From: a, To: b}
	switch {
	case a == b:
	case a == nil:
		e.Status = New
	case b == nil:
		e.Status = Gone
	case a.Table != nil && b.Table != nil:
		e.Runs = compareTables(a.Table(), b.Table())
		if len(e.Runs) > 0 {
			e.Status = Changed
		}
	case a.Table != nil || b.Table != nil || a.SentBy != b.SentBy:
		e.Status = Changed
	}
	if a != nil || b != nil {
		e.Notes = NotesBetween(r.Notes, from, to)
	}
	if e.Status == Same && len(e.Notes) > 0 {
		e.Status = Noted
	}
	return e
}

// Report holds only the entry, if it differs.
func (e RegistryEntry) Report(p *model.Protocol, from, to *model.Version) *Report {
	r := &Report{Protocol: p, From: from, To: to}
	if e.Status != Same {
		r.Registries = []RegistryEntry{e}
	}
	return r
}

// registriesHeld compares the registries whose IDs a packet or a type holds in both versions.
func (e Entry) registriesHeld(p *model.Protocol, from, to *model.Version) (entries []RegistryEntry) {
	if e.From == nil || e.To == nil {
		return nil
	}
	everywhere := func(*model.Type) bool { return true }
	ownFields := func(t *model.Type) bool { return t.Kind != model.KindNamed || t.Def.Form == model.Alias }
	before, after, own := registriesIn(e.From, everywhere), registriesIn(e.To, everywhere), registriesIn(e.To, ownFields)
	for _, r := range p.Registries.All() {
		if !before[r.Name] || !after[r.Name] {
			continue
		}
		if held := Registry(r, from, to); held.Status != Same {
			held.Distant = !own[r.Name]
			entries = append(entries, held)
		}
	}
	return entries
}

func registriesIn(def *model.Def, enter func(*model.Type) bool) map[string]bool {
	names := map[string]bool{}
	model.Walk(def, func(t *model.Type) bool {
		names[t.IDs().Registry] = true
		return enter(t)
	})
	return names
}

func compareTables(from, to *model.Table) []EntryRun {
	before, kept := pairEntries(from, to)
	c := runCutter{from: from.Entries, to: to.Entries}
	removeFrom := func(i int) {
		for ; i < len(kept) && !kept[i]; i++ {
			c.add(Removed, i, unmatched)
		}
	}
	removeFrom(0)
	for j, i := range before {
		if i == unmatched {
			c.add(Added, unmatched, j)
			continue
		}
		c.add(entryChange(&from.Entries[i], &to.Entries[j]), i, j)
		removeFrom(i + 1)
	}
	return c.runs
}

// pairEntries returns, for each entry of the second table, its index in the first,
// and for each of the first, whether the second has it.
func pairEntries(from, to *model.Table) (before []int, kept []bool) {
	before, kept = make([]int, len(to.Entries)), make([]bool, len(from.Entries))
	next := 0 // most entries follow the one that they followed before, and need no search
	for j := range to.Entries {
		key := to.Entries[j].Key
		if next == len(kept) || from.Entries[next].Key != key {
			old := from.WithKey(key)
			if old == nil {
				before[j] = unmatched
				continue
			}
			next, _ = slices.BinarySearchFunc(from.Entries, old.ID, func(e model.Entry, id int64) int { return cmp.Compare(e.ID, id) })
		}
		before[j], kept[next] = next, true
		next++
	}
	return before, kept
}

func entryChange(from, to *model.Entry) Change {
	var row Row
	row.note(Renamed, from.Name != to.Name)
	row.note(Renumbered, from.ID != to.ID)
	row.note(Rebodied, !slices.EqualFunc(from.Properties, to.Properties, sameProperty))
	return row.Change
}

// sameProperty ignores the default, which no ID depends on.
func sameProperty(a, b *model.Property) bool {
	return a == b || a.Name == b.Name && slices.Equal(a.Values, b.Values)
}

// runCutter gathers changed entries into runs.
type runCutter struct {
	from, to []model.Entry
	runs     []EntryRun
}

// add takes the index of an entry in each table.
func (c *runCutter) add(change Change, i, j int) {
	if change == 0 {
		return
	}
	if len(c.runs) == 0 || !c.continues(&c.runs[len(c.runs)-1], change, i, j) {
		c.runs = append(c.runs, EntryRun{Change: change, FromIndex: i, ToIndex: j})
	}
	run := &c.runs[len(c.runs)-1]
	if i != unmatched {
		run.From = c.from[run.FromIndex : i+1]
	}
	if j != unmatched {
		run.To = c.to[run.ToIndex : j+1]
	}
}

func (c *runCutter) continues(run *EntryRun, change Change, i, j int) bool {
	if change != run.Change || change&(Renamed|Rebodied) != 0 {
		return false
	}
	inFrom, inTo := i == run.FromIndex+len(run.From), j == run.ToIndex+len(run.To)
	if change == Added {
		return inTo && c.to[j].ID == lastID(run.To)+1
	}
	if change == Removed {
		return inFrom && c.from[i].ID == lastID(run.From)+1
	}
	return inFrom && inTo && c.to[j].ID-c.from[i].ID == run.To[0].ID-run.From[0].ID
}

func lastID(entries []model.Entry) int64 { return entries[len(entries)-1].LastID() }
