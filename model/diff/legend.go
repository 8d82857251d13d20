package diff

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// LegendEntry is a part of a legend between two versions: all the rows of one
// subject or, in a report on a whole protocol, those that one class declares.
// There, a new index of every entity is told once, and not for each of them. A
// subject is listed too if it changes classes, with the rows that this brings.
type LegendEntry struct {
	Legend  *model.Legend
	Subject *model.Subject // nil for a class, or for the legend's own notes
	Class   string
	Status  Status // Same, Changed, Noted, New or Gone
	Rows    []LegendRow
	Notes   []model.Note // on the steps in between, oldest first
}

// Path is the full name: "metadata/zombie", or "metadata, class Living".
func (e LegendEntry) Path() string {
	switch {
	case e.Subject != nil:
		return e.Subject.Path()
	case e.Class != "":
		return e.Legend.Name + ", class " + e.Class
	}
	return e.Legend.Name
}

// Name is that of the subject or the class, and is empty for the legend itself.
func (e LegendEntry) Name() string {
	if e.Subject != nil {
		return e.Subject.Name()
	}
	return e.Class
}

// LegendRow is one row in two versions. From or To is nil where that version lacks it.
type LegendRow struct {
	From, To *model.Row
	Change   Change // Rebodied stands for a change in Values
	Values   []LegendValue
}

// LegendValue is a flag or a value of a row that differs between two versions.
type LegendValue struct{ From, To *model.Member }

// Row returns the row in the second version, or else in the first.
func (r LegendRow) Row() *model.Row { return cmp.Or(r.To, r.From) }

// Sign is as for a [Row].
func (r LegendRow) Sign() string { return (&Row{Change: r.Change}).Sign() }

// Subject compares all the rows of a subject in two versions.
func Subject(s *model.Subject, from, to *model.Version) LegendEntry {
	a, b := s.In[from.Index], s.In[to.Index]
	e := LegendEntry{Legend: s.Legend, Subject: s, Rows: compareClasses(a, b), Notes: s.NotesBetween(from.Index, to.Index)}
	switch {
	case a == nil && b != nil:
		e.Status = New
	case a != nil && b == nil:
		e.Status = Gone
	case slices.ContainsFunc(e.Rows, func(r LegendRow) bool { return r.Change != 0 }):
		e.Status = Changed
	case len(e.Notes) > 0:
		e.Status = Noted
	}
	return e
}

// compareClasses pairs rows by their keys, so that one which moves to another
// class is still the same row.
func compareClasses(from, to *model.Class) (rows []LegendRow) {
	if from == to {
		return nil
	}
	rows = slices.Grow(rows, len(rowsOf(to)))
	unpaired := make(map[string]*model.Row, len(rowsOf(from)))
	for _, row := range rowsOf(from) {
		unpaired[row.Key] = row
	}
	for _, row := range rowsOf(to) {
		rows = append(rows, Rows(unpaired[row.Key], row))
		delete(unpaired, row.Key)
	}
	for _, row := range rowsOf(from) {
		if unpaired[row.Key] != nil {
			rows = append(rows, Rows(row, nil))
		}
	}
	slices.SortStableFunc(rows, ByNumber)
	return rows
}

// ByNumber is the order of the second version. A removed row stands just before
// the one that has its number now.
func ByNumber(a, b LegendRow) int {
	return cmp.Or(cmp.Compare(a.Row().Number, b.Row().Number), cmp.Compare(b.Change&Removed, a.Change&Removed))
}

func rowsOf(c *model.Class) []*model.Row {
	if c == nil {
		return nil
	}
	return c.Rows
}

// Rows compares a row in two versions. It is nil in one that lacks it.
func Rows(from, to *model.Row) LegendRow {
	switch {
	case from == to:
		return LegendRow{From: from, To: to}
	case from == nil:
		return LegendRow{To: to, Change: Added}
	case to == nil:
		return LegendRow{From: from, Change: Removed}
	}
	var values []LegendValue
	// A new type may name the values itself, so to lack a list is not to lose them.
	if from.Type == to.Type || len(to.Values) > 0 && len(from.Values) > 0 {
		values = compareValues(from.Values, to.Values)
	}
	var row Row
	row.note(Renamed, from.Name != to.Name)
	row.note(Retyped, from.Type != to.Type)
	row.note(Renumbered, from.Number != to.Number)
	row.note(Rebodied, len(values) > 0)
	return LegendRow{From: from, To: to, Change: row.Change, Values: values}
}

func compareValues(from, to []*model.Member) (changed []LegendValue) {
	if slices.Equal(from, to) {
		return nil
	}
	pairs := map[string]LegendValue{}
	for _, m := range from {
		pairs[m.Key] = LegendValue{From: m}
	}
	for _, m := range to {
		pairs[m.Key] = LegendValue{From: pairs[m.Key].From, To: m}
	}
	for _, m := range from {
		if pairs[m.Key].To == nil {
			changed = append(changed, pairs[m.Key])
		}
	}
	for _, m := range to {
		if old := pairs[m.Key].From; old == nil || old.Value != m.Value || old.Name != m.Name {
			changed = append(changed, pairs[m.Key])
		}
	}
	return changed
}

// Legends compares every legend of a protocol.
func Legends(p *model.Protocol, from, to *model.Version) (entries []LegendEntry) {
	for _, legend := range p.Legends.All() {
		entries = append(entries, Legend(legend, from, to)...)
	}
	return entries
}

// Legend compares a legend class by class. A subject that only one of the
// versions has is left to its registry's diff.
func Legend(legend *model.Legend, from, to *model.Version) (entries []LegendEntry) {
	byPath := map[string]*LegendEntry{}
	entry := func(owner LegendEntry) *LegendEntry {
		owner.Legend, owner.Status = legend, Noted
		if byPath[owner.Path()] == nil {
			byPath[owner.Path()] = &owner
		}
		return byPath[owner.Path()]
	}
	for _, s := range legend.Subjects {
		a, b := s.In[from.Index], s.In[to.Index]
		if a == nil || b == nil {
			continue
		}
		compared := Subject(s, from, to)
		for _, row := range compared.Rows {
			if row.Change == 0 {
				continue
			}
			owner := LegendEntry{Class: row.Row().Class}
			// A row that comes or goes with its whole class is no change to that class.
			if row.Change&(Added|Removed) != 0 && (!extends(a, owner.Class) || !extends(b, owner.Class)) {
				owner = LegendEntry{Subject: s}
			}
			e := entry(owner)
			if !slices.ContainsFunc(e.Rows, func(told LegendRow) bool { return told.From == row.From && told.To == row.To }) {
				e.Rows, e.Status = append(e.Rows, row), Changed
			}
		}
		for _, note := range compared.Notes {
			if e := entry(LegendEntry{Class: classWithNote(s, note)}); !slices.Contains(e.Notes, note) {
				e.Notes = append(e.Notes, note)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		entries = append(entries, *byPath[path])
	}
	return entries
}

// extends reports whether a class, or one of its ancestors, has a name.
func extends(c *model.Class, name string) bool {
	return c != nil && (c.Name == name || extends(c.Parent, name))
}

// classWithNote names the class of a subject that has a note, or returns "" if it is the legend's.
func classWithNote(s *model.Subject, note model.Note) string {
	for c := s.In[note.Version.Index]; c != nil; c = c.Parent {
		if slices.Contains(c.Notes, note) {
			return c.Name
		}
	}
	return ""
}

// Remarks says what happened to the row, to a reader who sees both sides. With
// inFull, the remarks also hold what the sides would show.
func (r LegendRow) Remarks(inFull bool) (remarks []string) {
	say := func(change Change, remark string, detail func() string) {
		if r.Change&change == 0 {
			return
		}
		if inFull {
			remark += detail()
		}
		remarks = append(remarks, remark)
	}
	number := func(row *model.Row) string { return strconv.FormatInt(row.Number, 10) }
	whole := func() string { return strings.TrimSuffix(number(r.Row())+", "+r.Row().Type, ", ") }
	say(Added, "added", func() string { return " as " + whole() })
	say(Removed, "removed", func() string { return " (was " + whole() + ")" })
	say(Renamed, "renamed", func() string { return " from " + r.From.Name })
	say(Renumbered, "renumbered", func() string { return " from " + number(r.From) + " to " + number(r.To) })
	say(Retyped, "type changed", func() string { return " from " + r.From.Type + " to " + r.To.Type })
	for _, value := range r.Values {
		remarks = append(remarks, r.valueRemark(value))
	}
	return remarks
}

func (r LegendRow) valueRemark(v LegendValue) string {
	switch {
	case v.From == nil:
		return "gains " + v.To.Name + " (" + r.To.Spell(v.To) + ")"
	case v.To == nil:
		return "loses " + v.From.Name + " (" + r.From.Spell(v.From) + ")"
	case v.From.Name != v.To.Name:
		return v.From.Name + " (" + r.From.Spell(v.From) + ") becomes " + v.To.Name + " (" + r.To.Spell(v.To) + ")"
	}
	return v.To.Name + " moves from " + r.From.Spell(v.From) + " to " + r.To.Spell(v.To)
}

// Report holds only the entry, if it differs.
func (e LegendEntry) Report(p *model.Protocol, from, to *model.Version) *Report {
	r := &Report{Protocol: p, From: from, To: to}
	if e.Status != Same {
		r.Legends = []LegendEntry{e}
	}
	return r
}
