package history

import (
	"iter"
	"strings"

	"mcpdoc/model/diff"
)

// diffRow is a row of a side-by-side table.
type diffRow struct {
	*diff.Row
	member *diff.Row // the row whose body it is in, if any
	repeat string    // tells apart the changes of one name in a table
}

// diffRows flattens a comparison. The lines that did not change are context,
// which is left out where only shared types did.
func diffRows(e diff.Entry) iter.Seq[diffRow] {
	rows, context := e.Rows(), e.Status != diff.ThroughType
	return func(yield func(diffRow) bool) {
		for i := range rows {
			row := &rows[i]
			if row.Kind == diff.Head && row.Line().Type == "Struct" && row.Change&(diff.Renamed|diff.Retyped) == 0 {
				continue // it would say nothing
			}
			if (context || row.Differs()) && !yield(diffRow{Row: row}) {
				return
			}
			for j := range row.Body {
				if (context || row.Body[j].Differs()) && !yield(diffRow{Row: &row.Body[j], member: row}) {
					return
				}
			}
		}
	}
}

// detached copies the row, so that keeping it does not keep its whole comparison.
func (r diffRow) detached() diffRow {
	r.Row = new(*r.Row)
	if r.member != nil {
		r.member = new(*r.member)
	}
	return r
}

// look returns how the row is marked.
func (r diffRow) look() (class, sign string) {
	var status diff.Status
	switch {
	case r.Kind == diff.Vacancy:
		return "vacancy", ""
	case r.Change == diff.Added:
		status = diff.New
	case r.Change == diff.Removed:
		status = diff.Gone
	case r.Change == diff.Renumbered:
		status = diff.NewID
	case r.Change != 0:
		status = diff.Changed
	case r.Differs():
		status = diff.ThroughType
	default:
		return "same", ""
	}
	return status.String(), statusLook[status].sign
}

// anchor names the row's change, and is empty for context.
func (r diffRow) anchor() string {
	switch {
	case !r.Differs():
		return ""
	case r.member != nil:
		return r.member.Line().Key + "." + r.Line().Key + r.repeat
	}
	return r.Line().Key + r.repeat
}

// moved rows leave their old side to their vacancy, so that each column reads
// as its version's layout. Their remarks then say what that side was.
func (r diffRow) moved() bool { return r.Change&diff.Moved != 0 }

func (r diffRow) remarks() string {
	if r.Kind == diff.Vacancy {
		return "moved from here"
	}
	return strings.Join(r.Remarks(r.moved()), "; ")
}

// headForm is "Enum" for the head of an enum, and empty where the line is only a type.
func (r diffRow) headForm(line *diff.Line) string {
	if r.Kind != diff.Head || line.Ref == nil || line.Type == line.Ref.String() {
		return ""
	}
	form, _, _ := strings.Cut(line.Type, "[")
	return form
}

// diffRowKey is equal for two rows that are drawn the same.
type diffRowKey struct {
	from, to, passed, member, runFrom, runTo diff.Look
	runLength                                int
	kind                                     diff.Kind
	change                                   diff.Change
	differs, later                           bool
	through                                  string
}

func (r diffRow) key() diffRowKey {
	key := diffRowKey{from: r.From.Look(), to: r.To.Look(), passed: r.Passed.Look(), later: r.Later, kind: r.Kind, change: r.Change, differs: r.Differs()}
	if r.member != nil {
		key.member = r.member.Line().Look()
	}
	if r.Kind == diff.Run {
		key.runLength = len(r.Members.To)
		key.runFrom, key.runTo = r.Members.From[key.runLength-1].Look(), r.Members.To[key.runLength-1].Look()
	}
	var through []byte
	for _, chain := range r.Through {
		for _, used := range chain {
			through = append(append(through, used.To.Name...), ' ')
		}
		through = append(through, ',')
	}
	key.through = string(through)
	return key
}
