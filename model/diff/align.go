package diff

import (
	"cmp"
	"iter"
	"slices"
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
	a.matchNearby()
	// Exclusive branches can hold one Key twice, so the closest likeness goes first.
	if slices.ContainsFunc(from, isConditional) || slices.ContainsFunc(to, isConditional) {
		a.match(func(l *Line) likeness { return likeness{l.Key, l.conditionKey} })
		a.match(func(l *Line) likeness { return likeness{l.Key, l.typeKey} })
	}
	a.match(func(l *Line) likeness { return likeness{l.Key} })

	if a.keptOrder() {
		for i, j := range a.inTo {
			a.stays[i] = j != unmatched
		}
		return a
	}
	// Of two lines that swap, either could be the one that moved. Starting from
	// the same side whichever way we compare gives both ways the same answer.
	if slices.CompareFunc(from, to, compareLines) <= 0 {
		for i := range staying(from, to, a.inTo) {
			a.stays[i] = true
		}
	} else {
		for j := range staying(to, from, a.inFrom) {
			a.stays[a.inFrom[j]] = true
		}
	}
	return a
}

func isConditional(l *Line) bool { return l.conditionKey != "" }

func (a alignment) keptOrder() bool {
	last := unmatched
	for _, j := range a.inTo {
		if j != unmatched && j < last {
			return false
		}
		last = max(last, j)
	}
	return true
}

// unmoved lists the places in to of the lines that stay, in order.
func (a alignment) unmoved() []int {
	var places []int
	for i, stays := range a.stays {
		if stays {
			places = append(places, a.inTo[i])
		}
	}
	return places
}

// passed finds the nearest unmoved line that to[j] has passed, and says whether
// to[j] now comes after it. A line that had passed none would have stayed.
func (a alignment) passed(j int, unmoved []int) (line *Line, later bool) {
	next, _ := slices.BinarySearch(unmoved, j)
	if next > 0 && a.inFrom[unmoved[next-1]] > a.inFrom[j] {
		return a.to[unmoved[next-1]], true
	}
	return a.to[unmoved[next]], false
}

func compareLines(a, b *Line) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.conditionKey, b.conditionKey))
}

// matchNearby settles most lines without a map, by looking just past the last match.
func (a alignment) matchNearby() {
	const reach = 8
	next := 0
	for i, line := range a.from {
		for j := next; j < min(next+reach, len(a.to)); j++ {
			if line.Key == a.to[j].Key && line.conditionKey == a.to[j].conditionKey {
				a.inTo[i], a.inFrom[j], next = j, i, j+1
				break
			}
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

// staying yields the lines of a side that keep their order in the other, where
// places says they are: as many as can be, and among equals those that did not
// change otherwise. It is a heaviest increasing subsequence.
func staying(side, other []*Line, places []int) iter.Seq[int] {
	type rise struct{ weight, last int }
	heavier := func(a, b rise) rise {
		if cmp.Or(a.weight-b.weight, a.last-b.last) > 0 {
			return a
		}
		return b
	}
	best := make([]rise, len(other)+1) // a Fenwick tree over the places
	below := func(place int) rise {
		found := rise{last: unmatched}
		for ; place > 0; place &= place - 1 {
			if best[place].weight > 0 {
				found = heavier(found, best[place])
			}
		}
		return found
	}
	before := make([]int, len(side))
	for i, place := range places {
		if place == unmatched {
			continue
		}
		start := below(place)
		next := rise{start.weight + len(side) + len(other), i}
		if side[i].typeKey == other[place].typeKey && side[i].conditionKey == other[place].conditionKey {
			next.weight++
		}
		before[i] = start.last
		for at := place + 1; at < len(best); at += at & -at {
			best[at] = heavier(best[at], next)
		}
	}
	return func(yield func(int) bool) {
		for i := below(len(other)).last; i != unmatched && yield(i); {
			i = before[i]
		}
	}
}

// steps counts the visits of a walk.
func (a alignment) steps() int {
	steps := len(a.to)
	for _, stays := range a.stays {
		if !stays {
			steps++
		}
	}
	return steps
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
