package diff

import (
	"iter"

	"mcpdoc/model"
)

// One new item moves the ID of every item after it. So the entries of a registry
// are matched by key, and neighbours to which the same happened are told as one run.
//
// A site compares every two tables of each registry, which is millions of entries.
// So it works on numbered tables, looks nothing up, and keeps only its counts.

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
		var run stretch
		for c := range e.tables.changes {
			if e.tables.continues(run, c) {
				run.length++
				continue
			}
			if run.length > 0 && !yield(e.tables.entries(run)) {
				return
			}
			run = stretch{c, 1}
		}
		yield(e.tables.entries(run))
	}
}

// stretch is a run as its first change, and the number of its entries.
type stretch struct {
	entryChange
	length int
}

func (p tablePair) entries(s stretch) EntryRun {
	run := EntryRun{Change: s.change, FromIndex: s.from, ToIndex: s.to}
	if s.from != unmatched {
		run.From = p.from.Entries[s.from : s.from+s.length]
	}
	if s.to != unmatched {
		run.To = p.to.Entries[s.to : s.to+s.length]
	}
	return run
}

type tablePair struct{ from, to *numberedTable }

// entryChange is what happened to one entry, and its index in each table that has it.
type entryChange struct {
	change   Change
	from, to int
}

// changes yields the entries that differ.
func (p tablePair) changes(yield func(entryChange) bool) {
	if !p.removedFrom(0, yield) {
		return
	}
	for j := range p.to.entries {
		i := p.from.indexOf(p.to.entries[j].key)
		if change := p.change(i, j); change != 0 && !yield(entryChange{change, i, j}) {
			return
		}
		if i != unmatched && p.isRemoved(i+1) && !p.removedFrom(i+1, yield) {
			return
		}
	}
}

// removedFrom yields the entries of the first table from an index on, up to one that stays.
func (p tablePair) removedFrom(i int, yield func(entryChange) bool) bool {
	for ; p.isRemoved(i); i++ {
		if !yield(entryChange{Removed, i, unmatched}) {
			return false
		}
	}
	return true
}

func (p tablePair) isRemoved(i int) bool {
	return i < len(p.from.entries) && p.to.indexOf(p.from.entries[i].key) == unmatched
}

func (p tablePair) change(i, j int) (change Change) {
	if i == unmatched {
		return Added
	}
	from, to := &p.from.entries[i], &p.to.entries[j]
	if from.name != to.name {
		change |= Renamed
	}
	if from.id != to.id {
		change |= Renumbered
	}
	if from.properties != to.properties {
		change |= Rebodied
	}
	return change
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

// reversed is the counts from the second table to the first.
func (c entryCounts) reversed() entryCounts {
	c.added, c.removed = c.removed, c.added
	return c
}

func (p tablePair) continues(run stretch, c entryChange) bool {
	if c.change != run.change || c.change&(Renamed|Rebodied) != 0 {
		return false
	}
	inFrom, inTo := c.from == run.from+run.length, c.to == run.to+run.length
	if c.change == Added {
		return inTo && p.to.followsLast(c.to)
	}
	if c.change == Removed {
		return inFrom && p.from.followsLast(c.from)
	}
	return inFrom && inTo && p.shift(c) == p.shift(run.entryChange)
}

// shift is how far the ID of an entry moved.
func (p tablePair) shift(c entryChange) int64 {
	return p.to.entries[c.to].id - p.from.entries[c.from].id
}

func lastID(entries []model.Entry) int64 { return entries[len(entries)-1].LastID() }
