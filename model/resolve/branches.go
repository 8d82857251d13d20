package resolve

import (
	"slices"

	"mcpdoc/model"
)

// maxElseIfs bounds the chains that lead to a line. In the model each "else if"
// is a branch inside the one before, so a chain is as deep as it is long.
const maxElseIfs = 256

// chain is a condition and the "else if" lines that have followed it so far.
type chain struct {
	last    *model.Branch
	guards  *fact // what holds once all its conditions have failed
	elseIfs int
}

// branch adds a condition to a chain.
func (s *scope) branch(c *chain, l *line) *model.Branch {
	b := &model.Branch{Doc: l.doc, Declared: l.origin, If: invalidExpr}
	s.owner.link(b, link{condition: l})
	outer := s.guards
	s.guards = c.guards
	switch {
	case l.Broken:
	case s.packed:
		s.errorf(l.place(), "bits cannot hold a condition")
		s.unsure = true
	default:
		b.If = s.condition(l.Expr)
	}
	s.guards = outer
	b.Then = s.guarded(c, c.guards.assuming(b.If, true), l.body)
	c.last, c.guards = b, c.guards.assuming(b.If, false)
	return b
}

func (s *scope) elseIf(c *chain, l *line) {
	c.elseIfs++
	if over := s.elseIfs + c.elseIfs - maxElseIfs; over > 0 {
		if over == 1 {
			s.errorf(l.place(), "more else if lines lead here than the limit of %d", maxElseIfs).suggest("use an enum with bodies")
		}
		s.unsure = true
		return
	}
	above := c.last
	s.owner.link(above, link{s.owner.links[above].condition, l})
	above.Else = []model.Item{{Branch: s.branch(c, l)}}
}

func (s *scope) otherwise(c *chain, l *line) {
	s.owner.link(c.last, link{s.owner.links[c.last].condition, l})
	c.last.Else = s.guarded(c, c.guards, l.body)
}

// chainAbove returns the chain that an else goes on with. If there is none, it
// makes one up, so that the lines under the else are still checked.
func (s *scope) chainAbove(above *chain, l *line) *chain {
	if above != nil {
		return above
	}
	if !s.unsure && !s.owner.decl.damaged {
		s.errorf(l.place(), "no condition stands directly above this else in version %s", s.versionKey()).
			suggest("put it after an @ block, with the same marker")
	}
	return &chain{last: &model.Branch{If: invalidExpr}, guards: s.guards.assuming(invalidExpr, false)}
}

// guarded resolves the lines under one link of a chain.
func (s *scope) guarded(c *chain, guards *fact, lines []*line) []model.Item {
	outerGuards, outerElseIfs := s.guards, s.elseIfs
	defer func() { s.guards, s.elseIfs = outerGuards, outerElseIfs }()
	s.guards, s.elseIfs = guards, s.elseIfs+c.elseIfs
	return s.items(lines)
}

// withoutEmptyBranches drops the conditions that have nothing under them in
// this version, and so are no part of the layout.
func withoutEmptyBranches(items []model.Item) []model.Item {
	items = slices.DeleteFunc(items, func(item model.Item) bool {
		b := item.Branch
		if b != nil && len(b.Else) == 1 { // perhaps an "else if"
			b.Else = withoutEmptyBranches(b.Else)
		}
		return b != nil && len(b.Then)+len(b.Else) == 0
	})
	if len(items) == 0 {
		return nil
	}
	return items
}
