package history

import (
	"encoding/json"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/caption"
)

// maxPairedLayouts bounds the pairs made for one packet or type, which grow
// with the square of its layouts. Past it, pages show the steps in between.
const maxPairedLayouts = 64

// pairs is what the browser picks from, to show any two versions.
type pairs struct {
	Layouts []int    `json:"layouts"` // by version: which layout it has, or -1 for none
	IDs     []string `json:"ids,omitempty"`
	// Table holds what was made for each two layouts, by their numbers plus
	// one. It is nil if there are too many.
	Table [][]any `json:"table"`
}

// pairs calls describe for each ordered pair of layouts that differ, and returns the results as JSON.
func (h history) pairs(describe func(diff.Entry) any) (string, error) {
	type identity struct {
		fingerprint uint64
		name        string
	}
	var data pairs
	numbers := map[identity]int{}
	samples := []*model.Version{nil} // a version with each layout; the first has none
	for _, v := range h.protocol.Versions {
		if h.Packet != nil && (h.Packet.State.IDType != nil || caption.ShowsChannel(h.Packet)) {
			data.IDs = append(data.IDs, h.idIn(v))
		}
		def := h.In(v)
		if def == nil {
			data.Layouts, samples[0] = append(data.Layouts, -1), v
			continue
		}
		key := identity{def.Fingerprint, def.Name}
		if _, known := numbers[key]; !known {
			numbers[key], samples = len(numbers), append(samples, v)
		}
		data.Layouts = append(data.Layouts, numbers[key])
	}
	if len(numbers) <= maxPairedLayouts {
		for _, from := range samples {
			row := make([]any, len(samples))
			for j, to := range samples {
				if from != nil && to != nil && from != to {
					row[j] = describe(h.compare(from, to))
				}
			}
			data.Table = append(data.Table, row)
		}
	}
	text, err := json.Marshal(data)
	return string(text), err
}

// interned numbers distinct values in the order in which they first come.
type interned[K comparable, V any] struct {
	numbers map[K]int
	values  []V
}

func (in *interned[K, V]) number(key K, value func() V) int {
	n, known := in.numbers[key]
	if !known {
		if in.numbers == nil {
			in.numbers = map[K]int{}
		}
		n = len(in.values)
		in.numbers[key], in.values = n, append(in.values, value())
	}
	return n
}

// pairedRows returns, for each pair of layouts, its status and the
// numbers of its rows; and those rows, each once. Among the numbers, -n stands
// for the next n after the one before it.
func (h history) pairedRows() (data string, rows []diffRow, err error) {
	var distinct interned[diffRowKey, diffRow]
	data, err = h.pairs(func(e diff.Entry) any {
		numbers, next := []int{}, -1
		for row := range diffRows(e) {
			n, last := distinct.number(row.key(), row.detached), len(numbers)-1
			switch {
			case n != next:
				numbers = append(numbers, n)
			case numbers[last] < 0:
				numbers[last]--
			default:
				numbers = append(numbers, -1)
			}
			next = n + 1
		}
		return []any{e.LayoutStatus().String(), numbers}
	})
	return data, distinct.values, err
}

// verdict is what the compare page says of a pair of layouts before it is opened.
type verdict struct {
	status  diff.Status
	summary string
	changes string // for the filter: what the summary has no room for
}

type verdicts = interned[verdict, verdict]

// pairedVerdicts returns the number, among known, of each pair of layouts' verdict.
func (h history) pairedVerdicts(known *verdicts) (string, error) {
	return h.pairs(func(e diff.Entry) any {
		v := verdict{e.LayoutStatus(), e.Summary(), e.ChangedNames()}
		return known.number(v, func() verdict { return v })
	})
}
