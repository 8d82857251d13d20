package diff

import "slices"

// appendMembers compares the members of two enums or sets of flags. Their
// order is not on the wire, so none of them moves. With inRuns, neighbours
// that fared alike share a row.
func appendMembers(before []Row, from, to []*Line, inRuns bool) []Row {
	if len(from) == 0 && len(to) == 0 {
		return before
	}
	var scratch [128]Row // the result is kept, so it is copied out with no room to spare
	rows := scratch[:0]
	a := align(from, to)
	var runFrom, runTo, runLength int // the run that the last row holds or could start
	a.walk(func(i, j int) {
		if j == unmatched {
			if a.inTo[i] == unmatched {
				rows, runLength = append(rows, compareMember(from[i], nil)), 0
			}
			return
		}
		i = a.inFrom[j]
		if i == unmatched {
			rows, runLength = append(rows, compareMember(nil, to[j])), 0
			return
		}
		row := compareMember(from[i], to[j])
		switch plain := inRuns && row.Change&^Renumbered == 0 && row.Body == nil; {
		case !plain:
			rows, runLength = append(rows, row), 0
		case runLength > 0 && i == runFrom+runLength && j == runTo+runLength && alike(&rows[len(rows)-1], &row):
			runLength++
			last := &rows[len(rows)-1]
			if last.Kind != Run {
				last.Kind, last.Members = Run, &Members{}
			}
			*last.Members = Members{From: from[runFrom : i+1], To: to[runTo : j+1]}
		default:
			rows, runFrom, runTo, runLength = append(rows, row), i, j, 1
		}
	})
	return slices.Concat(before, rows)
}

// alike reports whether one sentence covers the tags of both rows.
func alike(a, b *Row) bool {
	switch {
	case a.Change != b.Change:
		return false
	case a.From.numbered && a.To.numbered:
		return a.To.value-a.From.value == b.To.value-b.From.value
	default:
		return a.Change == 0 || a.From.numbered != a.To.numbered
	}
}

// compareMember leaves out a body in which nothing can have changed.
func compareMember(from, to *Line) Row {
	row := compare(Member, from, to)
	switch {
	case from == nil:
		row.Body = appendFields(nil, Field, nil, to.body)
	case to == nil:
		row.Body = appendFields(nil, Field, from.body, nil)
	case from.bodyKey != to.bodyKey:
		row.Body = appendFields(nil, Field, from.body, to.body)
		row.note(Rebodied, anyChange(row.Body))
	}
	return row
}
