package resolve

import (
	"math/bits"
	"slices"
	"strings"

	"mcpdoc/model/syntax"
)

// An era is a run of versions in which neither a declaration nor any type that
// it uses changes. Eras are found from the text alone, before any type is
// resolved, which is what lets recursive types be resolved once per era too.

// versionSet has a bit for each version.
type versionSet []uint64

func (t *timeline) newVersionSet() versionSet { return make(versionSet, (len(t.versions)+63)/64) }

func (s versionSet) add(v int) {
	if v/64 < len(s) {
		s[v/64] |= 1 << (v % 64)
	}
}

// merge adds the versions of other that lie in a period, and reports whether any was new.
func (s versionSet) merge(other versionSet, in period) (grew bool) {
	for i := in.lo / 64; i*64 < in.hi; i++ {
		word := other[i] &^ (1<<max(in.lo-i*64, 0) - 1) & (1<<(in.hi-i*64) - 1)
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// floor returns the last version in the set that is not after v, or 0.
func (s versionSet) floor(v int) int {
	for i := v / 64; i >= 0; i-- {
		if word := s[i] & (1<<(v-i*64+1) - 1); word != 0 {
			return i*64 + bits.Len64(word) - 1
		}
	}
	return 0
}

// next returns the first version in the set that is after v, or else one past all versions.
func (s versionSet) next(v int) int {
	for i := v / 64; i < len(s); i++ {
		if word := s[i] &^ (1<<max(v+1-i*64, 0) - 1); word != 0 {
			return i*64 + bits.TrailingZeros64(word)
		}
	}
	return len(s) * 64
}

// use says that a declaration names a type during a period.
type use struct {
	by, of *declaration
	period
}

func (r *resolver) findEras() {
	for _, d := range r.decls {
		if !d.kept {
			d.breaks = r.newVersionSet()
		}
		if !d.kept && !r.skimmed {
			r.noteLines(d, d.lines, r.always())
		}
		for _, u := range d.uses {
			u.of.users = append(u.of.users, u)
		}
	}
	changed := slices.Clone(r.decls)
	for i := 0; i < len(changed); i++ {
		for _, u := range changed[i].users {
			if u.by.breaks.merge(changed[i].breaks, u.period) && r.spend(u.by.lines[0].namePlace(), len(u.by.users)) {
				changed = append(changed, u.by)
			}
		}
	}
}

func (r *resolver) noteLines(d *declaration, lines []*line, outer period) {
	for _, l := range lines {
		if l.Kind == syntax.Directive && l.Name.Text == "note" {
			continue
		}
		d.breaks.add(l.lo)
		d.breaks.add(l.hi)
		during := l.within(outer)
		if l.Kind == syntax.Splice {
			r.noteUse(l.Name.Text, use{by: d, period: during})
		}
		r.noteUses(l.Expr, use{by: d, period: during})
		for _, param := range l.Params {
			r.noteUses(param, use{by: d, period: during})
		}
		r.noteLines(d, l.body, during)
		r.noteLines(d, l.attrs, during)
	}
}

func (r *resolver) noteUses(e *syntax.Expr, u use) {
	if e == nil {
		return
	}
	if e.Kind == syntax.Name {
		name, _, _ := strings.Cut(e.Text, ".")
		r.noteUse(name, u)
	}
	for _, arg := range e.Args {
		r.noteUses(arg, u)
	}
}

func (r *resolver) noteUse(name string, u use) {
	u.of = r.typesSeenBy(u.by)[name]
	if u.of != nil && !u.empty() {
		u.by.uses = append(u.by.uses, u)
	}
}
