package diff

import (
	"cmp"
	"slices"
	"sort"
)

const unmatched = -1

// alignment pairs the lines of two lists.
type alignment struct {
	from, to []*Line
	inTo     []int  // for each line of from, its place in to, or unmatched
	inFrom   []int  // the reverse
	stays    []bool // for each line of from, whether it is matched and did not move
}

// align matches lines by Key, and takes as few of them as it can to have moved.
func align(from, to []*Line) alignment {
	a := alignment{
		from: from, to: to,
		inTo:   slices.Repeat([]int{unmatched}, len(from)),
		inFrom: slices.Repeat([]int{unmatched}, len(to)),
		stays:  make([]bool, len(from)),
	}
	// Exclusive branches can hold one Key twice, so the closest likeness goes first.
	a.matchInPlace()
	a.match(func(l *Line) likeness { return likeness{l.Key, l.conditionKey} })
	a.match(func(l *Line) likeness { return likeness{l.Key, l.typeKey} })
	a.match(func(l *Line) likeness { return likeness{l.Key} })

	// Of two lines that swap, either could be the one that moved. Starting from
	// the same side whichever way we compare gives both ways the same answer.
	if slices.CompareFunc(from, to, compareLines) <= 0 {
		for _, i := range longestRise(a.inTo) {
			a.stays[i] = true
		}
	} else {
		for _, j := range longestRise(a.inFrom) {
			a.stays[a.inFrom[j]] = true
		}
	}
	return a
}

func compareLines(a, b *Line) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.conditionKey, b.conditionKey))
}

// matchInPlace settles the common case without a map.
func (a alignment) matchInPlace() {
	for i := range min(len(a.from), len(a.to)) {
		if a.from[i].Key == a.to[i].Key && a.from[i].conditionKey == a.to[i].conditionKey {
			a.inTo[i], a.inFrom[i] = i, i
		}
	}
}

type likeness [2]string

// match pairs, in order, the lines still unmatched that are alike.
func (a alignment) match(by func(*Line) likeness) {
	if !slices.Contains(a.inTo, unmatched) || !slices.Contains(a.inFrom, unmatched) {
		return
	}
	first := map[likeness]int{} // one more than the first waiting line
	next := make([]int, len(a.to))
	for j, line := range slices.Backward(a.to) {
		if a.inFrom[j] == unmatched {
			next[j], first[by(line)] = first[by(line)], j+1
		}
	}
	for i, line := range a.from {
		if a.inTo[i] != unmatched {
			continue
		}
		if j := first[by(line)] - 1; j >= 0 {
			a.inTo[i], a.inFrom[j], first[by(line)] = j, i, next[j]
		}
	}
}

// longestRise returns the indexes of a longest increasing subsequence of places.
func longestRise(places []int) []int {
	ends := make([]int, 0, len(places)) // ends[n] is where the best rise of length n+1 ends
	before := make([]int, len(places))
	for i, place := range places {
		if place == unmatched {
			continue
		}
		n := sort.Search(len(ends), func(k int) bool { return places[ends[k]] > place })
		if n > 0 {
			before[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = before[ends[n]]
	}
	return ends
}

// walk visits both lists in order, a row at a time. A line that moved is
// visited twice, each time with the other index unmatched.
func (a alignment) walk(visit func(i, j int)) {
	i, j := 0, 0
	for i < len(a.from) || j < len(a.to) {
		switch {
		case i < len(a.from) && !a.stays[i]:
			visit(i, unmatched)
			i++
		case a.inFrom[j] == unmatched || !a.stays[a.inFrom[j]]:
			visit(unmatched, j)
			j++
		default:
			visit(i, j)
			i++
			j++
		}
	}
}
