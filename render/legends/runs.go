package legends

import (
	"cmp"
	"slices"
	"strconv"

	"mcpdoc/model"
)

// run is the versions from first to last, by index, in which a value is the same.
type run[T any] struct {
	value       T
	first, last int
}

// String spells the run for the theme's script.
func (r run[T]) String() string { return strconv.Itoa(r.first) + " " + strconv.Itoa(r.last) }

func (r run[T]) has(v *model.Version) bool { return r.first <= v.Index && v.Index <= r.last }

// runsOf cuts a list by version wherever its neighbours are not the same.
func runsOf[T any](values []T, same func(a, b T) bool) (runs []run[T]) {
	for i, value := range values {
		if i > 0 && same(values[i-1], value) {
			runs[len(runs)-1].last = i
		} else {
			runs = append(runs, run[T]{value, i, i})
		}
	}
	return runs
}

// rowHistories returns the runs of each row of a subject. A nil value stands
// for versions that lack the row.
func rowHistories(s *model.Subject) (histories [][]run[*model.Row]) {
	var keys []string
	byKey := map[string][]*model.Row{}
	for v, class := range s.In {
		if class == nil {
			continue
		}
		for _, row := range class.Rows {
			if byKey[row.Key] == nil {
				keys, byKey[row.Key] = append(keys, row.Key), make([]*model.Row, len(s.In))
			}
			byKey[row.Key][v] = row
		}
	}
	for _, key := range keys {
		histories = append(histories, runsOf(byKey[key], drawnAlike))
	}
	return histories
}

func drawnAlike(a, b *model.Row) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameValue := func(a, b *model.Member) bool {
		return a.Name == b.Name && a.Value == b.Value && a.Doc.Value == b.Doc.Value
	}
	return a.Number == b.Number && a.Name == b.Name && a.Type == b.Type && a.Class == b.Class &&
		a.Doc.Value == b.Doc.Value && a.Flags == b.Flags && slices.EqualFunc(a.Values, b.Values, sameValue)
}

// tableRows lists every run that has a row, in an order that is right for each version.
func tableRows(histories [][]run[*model.Row]) []run[*model.Row] {
	rows := slices.DeleteFunc(slices.Concat(histories...), func(r run[*model.Row]) bool { return r.value == nil })
	slices.SortStableFunc(rows, func(a, b run[*model.Row]) int { return cmp.Compare(a.value.Number, b.value.Number) })
	return rows
}
