package diff

import (
	"iter"
	"slices"
	"sync"

	"mcpdoc/model"
)

// One new item moves the ID of every item after it. So the entries of a registry
// are matched by key, and neighbours to which the same happened are told as one run.
//
// A site compares every two tables of each registry, which is millions of entries.
// So keys and names are numbered once, and a comparison looks nothing up and keeps nothing.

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

// HasRuns reports whether both versions have a table, and the two differ.
func (e RegistryEntry) HasRuns() bool { return e.counts != entryCounts{} }

// Runs yields what happened to the entries, in the order of the second version.
// What is removed comes where it stood.
func (e RegistryEntry) Runs() iter.Seq[EntryRun] {
	return func(yield func(EntryRun) bool) {
		if !e.HasRuns() {
			return
		}
		from, to := e.tables.from.Entries, e.tables.to.Entries
		var run EntryRun
		for c := range e.tables.changes {
			if !e.tables.continues(&run, c) {
				if run.Change != 0 && !yield(run) {
					return
				}
				run = EntryRun{Change: c.change, FromIndex: c.from, ToIndex: c.to}
			}
			if c.from != unmatched {
				run.From = from[run.FromIndex : c.from+1]
			}
			if c.to != unmatched {
				run.To = to[run.ToIndex : c.to+1]
			}
		}
		yield(run)
	}
}

// RegistryDiffer compares registries, and remembers the numbering of each table that
// it has met. Its zero value is ready, and it is safe for concurrent use.
type RegistryDiffer struct {
	tables sync.Map // *model.Registry -> *numberedTables
}

// numberedTables holds the tables of one registry that have been compared.
type numberedTables struct {
	mutex   sync.Mutex
	numbers map[string]int // of each key and name
	tables  map[*model.Table]*numberedTable
}

type numberedTable struct {
	*model.Table
	keys, names []int // by entry
	indexes     []int // of the entry with each key; keys past its end have none
}

func (d *RegistryDiffer) pairTables(r *model.Registry, from, to *model.Table) tablePair {
	known, found := d.tables.Load(r)
	if !found {
		known, _ = d.tables.LoadOrStore(r, &numberedTables{numbers: map[string]int{}, tables: map[*model.Table]*numberedTable{}})
	}
	all := known.(*numberedTables)
	all.mutex.Lock()
	defer all.mutex.Unlock()
	return tablePair{all.table(from), all.table(to)}
}

func (all *numberedTables) table(t *model.Table) *numberedTable {
	if known := all.tables[t]; known != nil {
		return known
	}
	numbered := &numberedTable{Table: t, keys: make([]int, len(t.Entries)), names: make([]int, len(t.Entries))}
	for i := range t.Entries {
		numbered.keys[i], numbered.names[i] = all.number(t.Entries[i].Key), all.number(t.Entries[i].Name)
	}
	numbered.indexes = slices.Repeat([]int{unmatched}, len(all.numbers))
	for i, key := range numbered.keys {
		numbered.indexes[key] = i
	}
	all.tables[t] = numbered
	return numbered
}

func (all *numberedTables) number(name string) int {
	number, known := all.numbers[name]
	if !known {
		number = len(all.numbers)
		all.numbers[name] = number
	}
	return number
}

func (t *numberedTable) indexOf(key int) int {
	if key >= len(t.indexes) {
		return unmatched
	}
	return t.indexes[key]
}

type tablePair struct{ from, to *numberedTable }

// entryChange is what happened to one entry, and its index in each table that has it.
type entryChange struct {
	change   Change
	from, to int
}

// changes yields the entries that differ.
func (p tablePair) changes(yield func(entryChange) bool) {
	removeFrom := func(i int) bool {
		for ; i < len(p.from.keys) && p.to.indexOf(p.from.keys[i]) == unmatched; i++ {
			if !yield(entryChange{Removed, i, unmatched}) {
				return false
			}
		}
		return true
	}
	if !removeFrom(0) {
		return
	}
	for j, key := range p.to.keys {
		i := p.from.indexOf(key)
		if change := p.change(i, j); change != 0 && !yield(entryChange{change, i, j}) {
			return
		}
		if i != unmatched && !removeFrom(i+1) {
			return
		}
	}
}

func (p tablePair) change(i, j int) Change {
	if i == unmatched {
		return Added
	}
	var change Change
	from, to := &p.from.Entries[i], &p.to.Entries[j]
	if p.from.names[i] != p.to.names[j] {
		change |= Renamed
	}
	if from.ID != to.ID {
		change |= Renumbered
	}
	if !slices.EqualFunc(from.Properties, to.Properties, sameProperty) {
		change |= Rebodied
	}
	return change
}

// sameProperty ignores the default, which no ID depends on.
func sameProperty(a, b *model.Property) bool {
	return a == b || a.Name == b.Name && slices.Equal(a.Values, b.Values)
}

// entryCounts is how many entries each thing happened to.
type entryCounts struct{ added, removed, renamed, renumbered, rebodied int }

func (p tablePair) count() (counts entryCounts) {
	add := func(count *int, happened Change) {
		if happened != 0 {
			*count++
		}
	}
	for c := range p.changes {
		add(&counts.added, c.change&Added)
		add(&counts.removed, c.change&Removed)
		add(&counts.renamed, c.change&Renamed)
		add(&counts.renumbered, c.change&Renumbered)
		add(&counts.rebodied, c.change&Rebodied)
	}
	return counts
}

func (p tablePair) continues(run *EntryRun, c entryChange) bool {
	if c.change != run.Change || c.change&(Renamed|Rebodied) != 0 {
		return false
	}
	inFrom, inTo := c.from == run.FromIndex+len(run.From), c.to == run.ToIndex+len(run.To)
	if c.change == Added {
		return inTo && p.to.Entries[c.to].ID == lastID(run.To)+1
	}
	if c.change == Removed {
		return inFrom && p.from.Entries[c.from].ID == lastID(run.From)+1
	}
	return inFrom && inTo && p.to.Entries[c.to].ID-p.from.Entries[c.from].ID == run.To[0].ID-run.From[0].ID
}

func lastID(entries []model.Entry) int64 { return entries[len(entries)-1].LastID() }
