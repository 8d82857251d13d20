package diff

import (
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
)

// numberedTables holds the tables of one registry that have been compared. Each key,
// name and list of properties in them has a number, and so is compared in one step.
type numberedTables struct {
	mutex   sync.Mutex
	numbers map[string]int32
	spelled map[*model.Property]string
	tables  map[*model.Table]*numberedTable
	counts  map[tablePair]entryCounts
}

type numberedTable struct {
	*model.Table
	entries []numberedEntry
	indexes []int32 // of the entry with each key; keys past its end have none
}

type numberedEntry struct {
	id                    int64
	key, name, properties int32
}

func (d *Differ) compareTables(r *model.Registry, from, to *model.Table) (tablePair, entryCounts) {
	known, found := d.tables.Load(r)
	if !found {
		known, _ = d.tables.LoadOrStore(r, &numberedTables{
			numbers: map[string]int32{"": 0}, spelled: map[*model.Property]string{},
			tables: map[*model.Table]*numberedTable{}, counts: map[tablePair]entryCounts{},
		})
	}
	all := known.(*numberedTables)
	all.mutex.Lock()
	defer all.mutex.Unlock()
	pair := tablePair{all.table(from), all.table(to)}
	counts, counted := all.counts[pair]
	if !counted {
		counts = pair.count()
		all.counts[pair], all.counts[tablePair{pair.to, pair.from}] = counts, counts.reversed()
	}
	return pair, counts
}

func (all *numberedTables) table(t *model.Table) *numberedTable {
	if known := all.tables[t]; known != nil {
		return known
	}
	numbered := &numberedTable{Table: t, entries: make([]numberedEntry, len(t.Entries))}
	for i := range t.Entries {
		e := &t.Entries[i]
		numbered.entries[i] = numberedEntry{e.ID, all.number(e.Key), all.number(e.Name), all.numberProperties(e.Properties)}
	}
	numbered.indexes = slices.Repeat([]int32{unmatched}, len(all.numbers))
	for i, e := range numbered.entries {
		numbered.indexes[e.key] = int32(i)
	}
	all.tables[t] = numbered
	return numbered
}

func (all *numberedTables) number(text string) int32 {
	number, known := all.numbers[text]
	if !known {
		number = int32(len(all.numbers))
		all.numbers[text] = number
	}
	return number
}

// numberProperties ignores their defaults, which no ID depends on.
func (all *numberedTables) numberProperties(properties []*model.Property) int32 {
	var list strings.Builder
	for _, p := range properties {
		if all.spelled[p] == "" {
			all.spelled[p] = p.Name + "=" + strings.Join(p.Values, ",") + "\n"
		}
		list.WriteString(all.spelled[p])
	}
	return all.number(list.String())
}

func (t *numberedTable) indexOf(key int32) int {
	if int(key) >= len(t.indexes) {
		return unmatched
	}
	return int(t.indexes[key])
}

// followsLast reports whether no ID is left free between an entry and the one before it.
func (t *numberedTable) followsLast(i int) bool { return t.Entries[i].ID == t.Entries[i-1].LastID()+1 }
