package resolve

import (
	"fmt"
	"iter"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/resolve/internal/reach"
	"mcpdoc/model/syntax"
)

// link is the lines that a branch was made from.
type link struct {
	condition *line
	otherwise *line // the else or "else if" after it, if any
}

func (info *defInfo) link(b *model.Branch, lines link) {
	if info.links == nil {
		info.links = map[*model.Branch]link{}
	}
	info.links[b] = lines
}

// way is a line that opens one side of a branch. The line is resolved in many
// versions, instances and splices, and is dead only if it is dead in them all.
type way struct {
	node   *syntax.Node
	isElse bool // an "else if" is both: it must be reached, and then hold
}

// conditionSet is what the resolver knows of the ways that conditions can go.
type conditionSet struct {
	findings             reach.Findings
	hasDoubtfulCondition bool // one can go only one way, or was too hard to judge
}

// checkUnreachable refuses the conditions that never hold, and the elses that
// are never reached. It needs a protocol whose meaning is clear.
func (r *resolver) checkUnreachable() {
	layouts := r.layouts()
	defs := make([]*model.Def, len(layouts))
	for i, info := range layouts {
		defs[i] = info.Def
	}
	r.findings, r.hasDoubtfulCondition = reach.Judge(defs, invalidExpr, r.findings)

	taken := map[way]bool{}
	for lines, outcome := range r.outcomes(layouts) {
		then, otherwise := lines.ways()
		taken[then] = taken[then] || outcome.CanHold
		taken[otherwise] = taken[otherwise] || outcome.CanFail
	}
	for lines, outcome := range r.outcomes(layouts) {
		switch then, otherwise := lines.ways(); {
		case outcome.CanHold && outcome.CanFail:
		case !taken[then]:
			r.neverHolds(lines.condition, outcome)
			r.hasDoubtfulCondition = true
		case !taken[otherwise] && len(outcome.Branch.Else) > 0:
			r.neverReached(lines, outcome)
			r.hasDoubtfulCondition = true
		}
	}
}

// outcomes yields what can happen at each branch of some layouts, with its lines.
func (r *resolver) outcomes(layouts []*defInfo) iter.Seq2[link, reach.Outcome] {
	return func(yield func(link, reach.Outcome) bool) {
		for _, info := range layouts {
			for _, outcome := range r.findings[info.Def].Outcomes {
				if !yield(info.links[outcome.Branch], outcome) {
					return
				}
			}
		}
	}
}

func (lines link) ways() (then, otherwise way) {
	if lines.otherwise != nil {
		otherwise = way{lines.otherwise.Node, true}
	}
	return way{node: lines.condition.Node}, otherwise
}

func (r *resolver) neverHolds(l *line, outcome reach.Outcome) {
	mistake := r.flawf(l.at(l.Expr), "this condition can never hold")
	switch {
	case outcome.FromOutside:
		mistake.suggest("the conditions before it rule it out; a field that is not on the wire counts as 0")
	case outcome.Misfit != nil:
		explainMisfit(mistake, l, outcome.Misfit)
	default:
		mistake.suggest("no values of its fields make it true; check each and, not and &")
	}
}

func (r *resolver) neverReached(lines link, outcome reach.Outcome) {
	mistake := r.flawf(lines.otherwise.place(), "this else can never be reached, because %v always holds here", lines.condition.Expr)
	if outcome.Misfit != nil && !outcome.FromOutside {
		explainMisfit(mistake, lines.condition, outcome.Misfit)
	} else {
		mistake.suggest("correct the condition, or remove the else")
	}
}

func explainMisfit(mistake advisable, l *line, misfit *reach.Misfit) {
	advice := fmt.Sprintf("%v is a %v", misfit.Field, misfit.Type)
	least, most, known := reach.Range(misfit.Type)
	switch enum := enumOf(misfit.Type); {
	case enum != nil && reach.IsClosed(enum):
		advice += ", which can only be one of its members"
	case misfit.Constant.Op == model.OpString:
		advice += fmt.Sprintf(", which cannot hold %v", misfit.Constant)
	case known:
		advice += fmt.Sprintf(", from %d to %d", least, most)
		written := numberIn(l.Expr, misfit.Constant.Int)
		if twin, found := withSameBits(misfit, least, most); found && written != nil {
			advice += fmt.Sprintf("; write %d, which has the same bits as %v", twin, written)
			mistake.replace(written.Span, strconv.FormatInt(twin, 10))
		}
	}
	mistake.suggest(advice)
}

// withSameBits finds the number that was meant by one that is only out of range
// because of its sign, as 0xFF is for an SInt8.
func withSameBits(misfit *reach.Misfit, least, most int64) (twin int64, found bool) {
	t, n := misfit.Type.Underlying(), misfit.Constant.Int
	testsEquality := misfit.Op == model.OpEq || misfit.Op == model.OpNe || misfit.Op == model.OpIn
	if bits := t.Number.Bits; testsEquality && t.Kind == model.KindInteger && bits < 64 && (fits(n, bits, true) || fits(n, bits, false)) {
		twin = n & (1<<bits - 1)
		if t.Number.Signed {
			twin = n << (64 - bits) >> (64 - bits)
		}
		return twin, twin != n && least <= twin && twin <= most
	}
	return 0, false
}

// numberIn finds the one place at which an expression spells a number, or returns nil.
func numberIn(e *syntax.Expr, n int64) *syntax.Expr {
	var found []*syntax.Expr
	var visit func(*syntax.Expr)
	visit = func(e *syntax.Expr) {
		if e.Kind == syntax.Number && e.Int == n {
			found = append(found, e)
		}
		for _, arg := range e.Args {
			visit(arg)
		}
	}
	visit(e)
	if len(found) != 1 {
		return nil
	}
	return found[0]
}
