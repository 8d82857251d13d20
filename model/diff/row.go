package diff

import "slices"

// Kind is what a [Row] compares.
type Kind uint8

// The kinds of row.
const (
	Head      Kind = iota // the declaration's name and form
	Parameter             // a struct's value parameter
	Field
	Vacancy // where a moved field stood; its change is in the row at its new place
	Member
	Run // neighbouring members, all unchanged or all renumbered alike
)

func (k Kind) String() string {
	return [...]string{"declaration", "parameter", "field", "vacancy", "member", "members"}[k]
}

// Change is a set of things that happened to a line.
type Change uint8

// The changes.
const (
	Added Change = 1 << iota
	Removed
	Renamed
	Moved
	Retyped
	Reconditioned
	Renumbered
	Rebodied // a member's fields changed, and not only through their types
)

// Row is one line of a side-by-side table. From or To is nil where that
// version lacks the line.
type Row struct {
	Kind     Kind
	Change   Change
	Later    bool // with Moved: it went towards the end
	From, To *Line
	Before   *Line    // with Moved: the field that now follows, or nil at the end
	Passed   *Line    // with Moved: the nearest of the unmoved fields that it passed
	Members  *Members // of a Run, whose From and To are the first of them
	Body     []Row    // a member's fields
	Through  []Chain  // the types named on both sides that have changed
}

// Members holds the same members of an enum in two versions.
type Members struct{ From, To []*Line }

// Line returns the line in the second version, or else in the first.
func (r *Row) Line() *Line {
	if r.To != nil {
		return r.To
	}
	return r.From
}

// Differs reports whether the row is more than context.
func (r *Row) Differs() bool {
	return r.Change != 0 || len(r.Through) > 0 || slices.ContainsFunc(r.Body, func(r Row) bool { return r.Differs() })
}

func (r *Row) eachChain(visit func(Chain)) {
	for _, chain := range r.Through {
		visit(chain)
	}
	for i := range r.Body {
		r.Body[i].eachChain(visit)
	}
}

func compare(kind Kind, from, to *Line) Row {
	row := Row{Kind: kind, From: from, To: to}
	switch {
	case from == nil:
		row.Change = Added
	case to == nil:
		row.Change = Removed
	default:
		row.note(Renamed, from.Name != to.Name)
		row.note(Retyped, from.typeKey != to.typeKey)
		row.note(Reconditioned, from.conditionKey != to.conditionKey && from.conditionValues != to.conditionValues)
		row.note(Renumbered, from.numbered != to.numbered || from.value != to.value || !to.numbered && from.Tag != to.Tag)
	}
	return row
}

func (r *Row) note(change Change, happened bool) {
	if happened {
		r.Change |= change
	}
}

func appendFields(rows []Row, kind Kind, from, to []*Line) []Row {
	if len(from) == 0 && len(to) == 0 {
		return rows
	}
	a := align(from, to)
	rows = slices.Grow(rows, a.steps())
	var unmoved []int // listed at the first move, as most layouts have none
	a.walk(func(i, j int) {
		switch {
		case j == unmatched && a.inTo[i] == unmatched:
			rows = append(rows, compare(kind, from[i], nil))
		case j == unmatched:
			rows = append(rows, Row{Kind: Vacancy, From: from[i]})
		case a.inFrom[j] == unmatched:
			rows = append(rows, compare(kind, nil, to[j]))
		default:
			row := compare(kind, from[a.inFrom[j]], to[j])
			row.note(Moved, i == unmatched)
			if i == unmatched && j+1 < len(to) {
				row.Before = to[j+1]
				if unmoved == nil {
					unmoved = a.unmoved()
				}
				row.Passed, row.Later = a.passed(j, unmoved)
			}
			rows = append(rows, row)
		}
	})
	return rows
}

func anyChange(rows []Row) bool {
	return slices.ContainsFunc(rows, func(r Row) bool { return r.Change != 0 })
}
