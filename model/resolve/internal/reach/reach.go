// Package reach finds out which ways the conditions of a layout can go.
//
// A condition is limited by the types of its fields, by the conditions around
// it, and by the rule that a field that was not on the wire counts as 0. This
// package turns all three into claims of package logic. What it cannot express,
// such as arithmetic, becomes an unknown value, so it may think that a condition
// can hold when it cannot, but never the reverse.
package reach

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/resolve/internal/logic"
)

// Outcome is what can happen at a branch that some packet gets to.
type Outcome struct {
	Branch           *model.Branch
	CanHold, CanFail bool
	// When it can go only one way, these say why.
	Misfit      *Misfit
	FromOutside bool // on its own, it could go both ways
}

// Misfit is a constant that a field's type puts out of reach.
type Misfit struct {
	Op              model.Op
	Field, Constant *model.Expr
	Type            *model.Type
}

// maxTables bounds the effort for a protocol, whose conditions could be a puzzle.
const maxTables = 8

// Findings is what is known of each of a protocol's layouts.
type Findings map[*model.Def]*Finding

// Finding is what is known of one layout.
type Finding struct {
	Outcomes []Outcome      // of each branch that can be reached
	loosened []*model.Field // the parameters to which it may pass a value outside their type
	loose    []bool         // for each of its own parameters, whether any layout does that
}

// Judge examines all the layouts of a protocol, apart from those that have an earlier
// finding which must still hold. Unknown is the expression that stands for one that has
// no meaning yet, as in a generic template. It reports whether it gave up on any
// condition, which then has the benefit of the doubt.
func Judge(defs []*model.Def, unknown *model.Expr, earlier Findings) (findings Findings, gaveUp bool) {
	j := &judge{Table: logic.NewTable(), tables: 1, unknown: unknown, texts: map[string]uint64{"": 0}, loose: map[*model.Field]bool{}}
	findings = make(Findings, len(defs))
	var open []*model.Def // the new ones, and those that depend on what is passed to them
	for _, def := range defs {
		finding := earlier[def]
		if finding == nil || len(def.Params) > 0 {
			open = append(open, def)
		}
		if finding == nil {
			finding = &Finding{loosened: j.loosenedBy(def)}
		}
		for _, param := range finding.loosened {
			j.loose[param] = true
		}
		findings[def] = finding
	}
	for _, def := range open {
		var loose []bool
		for _, param := range def.Params {
			loose = append(loose, j.loose[param])
		}
		if earlier[def] == nil || !slices.Equal(loose, earlier[def].loose) {
			findings[def] = &Finding{j.outcomes(def), findings[def].loosened, loose}
		}
	}
	return findings, j.gaveUp || j.Overflowed()
}

func (j *judge) outcomes(def *model.Def) (outcomes []Outcome) {
	eachBody(def, func(items []model.Item) {
		if j.HalfFull() && j.tables < maxTables {
			j.gaveUp = j.gaveUp || j.Overflowed()
			j.Table = logic.NewTable()
			j.tables++
		}
		outcomes = append(outcomes, j.body(def.Params, items)...)
	})
	return outcomes
}

func eachBody(def *model.Def, visit func([]model.Item)) {
	visit(def.Items)
	for _, m := range def.Members {
		visit(m.Body)
	}
}

type judge struct {
	*logic.Table
	tables  int  // how many it has started
	gaveUp  bool // one of the earlier tables overflowed
	unknown *model.Expr
	texts   map[string]uint64     // a number for each string, so that strings are words too
	loose   map[*model.Field]bool // parameters that may be passed a value outside their type
}

// claim is something that may hold, with what is sure of the words that it speaks of.
type claim struct{ holds, given logic.Claim }

var always = claim{logic.True, logic.True}

func (j *judge) and(a, b claim) claim { return claim{j.And(a.holds, b.holds), j.And(a.given, b.given)} }
func (j *judge) or(a, b claim) claim  { return claim{j.Or(a.holds, b.holds), j.And(a.given, b.given)} }
func (j *judge) not(a claim) claim    { return claim{j.Not(a.holds), a.given} }

func (j *judge) possible(a claim) bool { return j.And(a.holds, a.given) != logic.False }

// walk goes through the fields of one struct or member.
type walk struct {
	*judge
	fields   map[string][]field // those so far, by name
	words    map[string]*word   // by what they stand for
	misfit   *Misfit            // the first of the current condition
	outcomes []Outcome
}

type field struct {
	*model.Field
	present claim
}

func (j *judge) body(params []*model.Field, items []model.Item) []Outcome {
	if !hasBranch(items) {
		return nil
	}
	w := &walk{judge: j, fields: map[string][]field{}, words: map[string]*word{}}
	for _, param := range params {
		w.fields[param.Name] = []field{{param, always}}
	}
	w.items(items, always)
	if j.Overflowed() {
		return anyOutcome(nil, items)
	}
	return w.outcomes
}

func (w *walk) items(items []model.Item, here claim) {
	for _, item := range items {
		if w.Overflowed() {
			return
		}
		if f := item.Field; f != nil {
			w.fields[f.Name] = append(w.fields[f.Name], field{f, here})
			continue
		}
		w.misfit = nil
		holds := w.condition(item.Branch.If)
		then, otherwise := w.and(here, holds), w.and(here, w.not(holds))
		if w.possible(here) {
			w.outcomes = append(w.outcomes, Outcome{
				Branch: item.Branch, CanHold: w.possible(then), CanFail: w.possible(otherwise),
				Misfit: w.misfit, FromOutside: w.possible(holds) && w.possible(w.not(holds)),
			})
		}
		w.items(item.Branch.Then, then)
		w.items(item.Branch.Else, otherwise)
	}
}

func hasBranch(items []model.Item) bool {
	for _, item := range items {
		if item.Branch != nil {
			return true
		}
	}
	return false
}

// anyOutcome gives the benefit of the doubt to every branch among items.
func anyOutcome(outcomes []Outcome, items []model.Item) []Outcome {
	for _, item := range items {
		if b := item.Branch; b != nil {
			outcomes = append(outcomes, Outcome{Branch: b, CanHold: true, CanFail: true})
			outcomes = anyOutcome(anyOutcome(outcomes, b.Then), b.Else)
		}
	}
	return outcomes
}
