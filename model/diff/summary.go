package diff

import (
	"slices"
	"strings"
)

// digest is what a comparison keeps of its rows.
type digest struct{ summary, changedNames string }

// Summary says in one line what happened to the layout: "adds dimension, pitch;
// through Position". It is empty for one that is new, gone or the same.
func (l *Layout) Summary() string { return l.digested().summary }

// ChangedNames lists, with spaces, every field and member that differs, and every type
// that the layout changes through. Members that only move along are left out.
func (l *Layout) ChangedNames() string { return l.digested().changedNames }

func (l *Layout) digested() *digest {
	l.digestOnce.Do(func() { l.digest = l.digestOf(l.chainedRows()) })
	return &l.digest
}

func (l *Layout) digestOf(rows []Row) digest {
	if l.From == nil || l.To == nil {
		return digest{}
	}
	var room [64]string
	names := appendChangedNames(room[:0], rows)
	slices.Sort(names)
	return digest{summarize(rows), strings.Join(slices.Compact(names), " ")}
}

func appendChangedNames(names []string, rows []Row) []string {
	for i := range rows {
		row := &rows[i]
		if row.Kind == Run || !row.Differs() {
			continue
		}
		names = append(names, row.Line().Name)
		if row.Change&Renamed != 0 {
			names = append(names, row.From.Name)
		}
		for _, chain := range row.Through {
			for _, used := range chain {
				names = append(names, used.To.Name)
			}
		}
		names = appendChangedNames(names, row.Body)
	}
	return names
}

func summarize(rows []Row) string {
	var parts []string
	var added, removed, moved, changed, renumbered, through few
	for i := range rows {
		row := &rows[i]
		row.eachChain(func(chain Chain) { through.add(chain[0].To.Name) })
		switch {
		case row.Change == 0:
		case row.Kind == Head:
			parts = append(parts, row.Remarks(true)...)
		case row.Change == Added:
			added.add(row.To.Name)
		case row.Change == Removed:
			removed.add(row.From.Name)
		case row.Change == Moved:
			moved.add(row.To.Name)
		case row.Change == Renumbered:
			renumbered.add("members")
		default:
			changed.add(row.To.Name)
		}
	}
	parts = added.appendTo(parts, "adds ")
	parts = removed.appendTo(parts, "removes ")
	parts = moved.appendTo(parts, "moves ")
	parts = changed.appendTo(parts, "changes ")
	parts = renumbered.appendTo(parts, "renumbers ")
	return strings.Join(through.appendTo(parts, "through "), "; ")
}

// few keeps the first distinct names that it is given, and whether there were more.
type few struct {
	names [4]string
	count int
	more  bool
}

func (f *few) add(name string) {
	switch {
	case slices.Contains(f.names[:f.count], name):
	case f.count == len(f.names):
		f.more = true
	default:
		f.names[f.count] = name
		f.count++
	}
}

func (f *few) appendTo(parts []string, verb string) []string {
	if f.count == 0 {
		return parts
	}
	part := verb + strings.Join(f.names[:f.count], ", ")
	if f.more {
		part += " and more"
	}
	return append(parts, part)
}
