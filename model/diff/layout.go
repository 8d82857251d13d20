package diff

import (
	"slices"
	"sync"

	"mcpdoc/model"
)

// Layout is the comparison of two layouts of one packet or type.
//
// A site compares every two layouts, and could not hold the rows of them all. So a
// Layout keeps only what it learnt from its rows, and makes them anew for each caller.
type Layout struct {
	From, To *model.Def // nil where the version lacks it

	differ   *Differ
	from, to *outline
	differs  bool // in anything, at any depth
	own      bool // in its own lines

	// Types can be recursive, so what depends on other layouts comes later.
	usesOnce, chainOnce, digestOnce sync.Once
	uses                            []*Layout
	chain                           Chain
	digest                          digest
}

// Chain leads from a type that a line names, through the types that it uses,
// to the nearest one whose own lines changed.
type Chain []*Layout

// Cause returns the last type of the chain.
func (c Chain) Cause() *Layout { return c[len(c)-1] }

// SameLayout reports whether two versions of a packet or type are alike
// throughout, so that either can stand for the other in any comparison.
func SameLayout(a, b *model.Def) bool {
	return a == b || a != nil && b != nil && a.Fingerprint == b.Fingerprint && a.Name == b.Name
}

func (d *Differ) layout(from, to *outline) *Layout {
	from.mutex.Lock()
	defer from.mutex.Unlock()
	if known := from.compared[to]; known != nil {
		return known
	}
	l := &Layout{From: from.def, To: to.def, differ: d, from: from, to: to, differs: !SameLayout(from.def, to.def)}
	l.own = l.differs && anyChange(l.compareLines())
	if from.compared == nil {
		from.compared = map[*outline]*Layout{}
	}
	from.compared[to] = l
	return l
}

func (l *Layout) compareLines() []Row {
	from, to := l.from, l.to
	rows := []Row{compare(Head, from.head, to.head)}
	rows = appendFields(rows, Parameter, from.params, to.params)
	rows = appendFields(rows, Field, from.fields, to.fields)
	return appendMembers(rows, from.members, to.members, !isFlags(l.From) && !isFlags(l.To))
}

func isFlags(def *model.Def) bool { return def != nil && def.Form == model.Flags }

// Def returns the layout in the second version, or else in the first.
func (l *Layout) Def() *model.Def {
	if l.To != nil {
		return l.To
	}
	return l.From
}

// Rows returns both layouts side by side: the head, and then every line in
// order, changed or not. It returns nil if nothing differs.
func (l *Layout) Rows() []Row {
	rows := l.chainedRows()
	l.digestOnce.Do(func() { l.digest = l.digestOf(rows) }) // while the rows are at hand
	return rows
}

func (l *Layout) chainedRows() []Row {
	if l.LayoutStatus() == Same {
		return nil
	}
	rows := l.compareLines()
	l.eachMention(rows, func(row *Row, used *Layout) {
		if chain := used.nearestChange(); chain != nil {
			row.Through = append(row.Through, chain)
		}
	})
	return rows
}

// LayoutStatus leaves out new IDs and notes, which belong to two versions and not to two layouts.
func (l *Layout) LayoutStatus() Status {
	switch {
	case !l.differs:
		return Same
	case l.From == nil:
		return New
	case l.To == nil:
		return Gone
	case l.own:
		return Changed
	case l.nearestChange() != nil:
		return ThroughType
	}
	return Same
}

// used lists the comparisons of the types that its rows mention.
func (l *Layout) used() []*Layout {
	l.usesOnce.Do(func() {
		if l.differs {
			l.eachMention(l.compareLines(), func(_ *Row, used *Layout) { l.uses = append(l.uses, used) })
		}
	})
	return l.uses
}

// eachMention visits the types that both sides of a row name, and that may differ.
func (l *Layout) eachMention(rows []Row, visit func(*Row, *Layout)) {
	for i := range rows {
		row := &rows[i]
		if row.From == nil || row.To == nil {
			continue
		}
		for _, to := range row.To.uses {
			for _, from := range row.From.uses {
				if from.def.History == to.def.History && !SameLayout(from.def, to.def) {
					visit(row, l.differ.layout(l.differ.outline(from.def, from.version), l.differ.outline(to.def, to.version)))
				}
			}
		}
		l.eachMention(row.Body, visit)
	}
}

// nearestChange returns the shortest chain that starts at l, or nil if no
// layout in its reach has changed.
func (l *Layout) nearestChange() Chain {
	l.chainOnce.Do(func() {
		if l.own {
			l.chain = Chain{l}
			return
		}
		// Most chains are this short, and the search would come to the same.
		if i := slices.IndexFunc(l.used(), func(used *Layout) bool { return used.own }); i >= 0 {
			l.chain = Chain{l, l.uses[i]}
			return
		}
		for chain := range l.chains {
			l.chain = chain
			break
		}
	})
	return l.chain
}

// chains yields, nearest first, a chain from l to each layout in its reach
// whose own lines changed.
func (l *Layout) chains(yield func(Chain) bool) {
	reachedFrom := map[*Layout]*Layout{l: nil}
	for queue := []*Layout{l}; len(queue) > 0; queue = queue[1:] {
		if queue[0].own {
			var chain Chain
			for step := queue[0]; step != nil; step = reachedFrom[step] {
				chain = append(chain, step)
			}
			slices.Reverse(chain)
			if !yield(chain) {
				return
			}
		}
		for _, used := range queue[0].used() {
			if _, seen := reachedFrom[used]; !seen {
				reachedFrom[used] = queue[0]
				queue = append(queue, used)
			}
		}
	}
}
