package diff

import (
	"slices"
	"sync"

	"mcpdoc/model"
)

// Layout is the comparison of two layouts of one packet or type.
type Layout struct {
	From, To *model.Def // nil where the version lacks it

	differ *Differ
	rows   []Row
	own    bool // its own lines differ

	// Types can be recursive, so what depends on other layouts comes later.
	usesOnce, chainOnce, rowsOnce sync.Once
	mentions                      []mention
	chain                         Chain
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
	l := &Layout{From: from.def, To: to.def, differ: d}
	if !SameLayout(l.From, l.To) {
		l.rows = append(make([]Row, 0, 2+max(len(from.fields), len(to.fields))), compare(Head, from.head, to.head))
		l.rows = appendFields(l.rows, Parameter, from.params, to.params)
		l.rows = appendFields(l.rows, Field, from.fields, to.fields)
		l.rows = appendMembers(l.rows, from.members, to.members, !isFlags(l.From) && !isFlags(l.To))
		l.own = anyChange(l.rows)
	}
	if from.compared == nil {
		from.compared = map[*outline]*Layout{}
	}
	from.compared[to] = l
	return l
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
	if l.status() == Same {
		return nil
	}
	l.rowsOnce.Do(func() {
		for _, m := range l.used() {
			if chain := m.used.nearestChange(); chain != nil {
				m.row.Through = append(m.row.Through, chain)
			}
		}
	})
	return l.rows
}

func (l *Layout) status() Status {
	switch {
	case l.rows == nil:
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

// mention is a type that both sides of a row name, and that may differ.
type mention struct {
	row  *Row
	used *Layout
}

func (l *Layout) used() []mention {
	l.usesOnce.Do(func() { l.findMentions(l.rows) })
	return l.mentions
}

func (l *Layout) findMentions(rows []Row) {
	for i := range rows {
		row := &rows[i]
		if row.From == nil || row.To == nil {
			continue
		}
		for _, to := range row.To.uses {
			for _, from := range row.From.uses {
				if from.def.History == to.def.History && !SameLayout(from.def, to.def) {
					l.mentions = append(l.mentions, mention{row, l.differ.layout(from.outline(), to.outline())})
				}
			}
		}
		l.findMentions(row.Body)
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
		if i := slices.IndexFunc(l.used(), func(m mention) bool { return m.used.own }); i >= 0 {
			l.chain = Chain{l, l.mentions[i].used}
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
		for _, m := range queue[0].used() {
			if _, seen := reachedFrom[m.used]; !seen {
				reachedFrom[m.used] = queue[0]
				queue = append(queue, m.used)
			}
		}
	}
}
