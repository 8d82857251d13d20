package resolve

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// line is a node with the versions in which it is in force.
type line struct {
	*syntax.Node
	period
	file    *syntax.File
	slot    *slot
	origin  model.Origin // of its name, or else of its start
	doc     model.Text
	body    []*line // in wire order, without directives
	attrs   []*line // the directives
	invalid bool    // a mistake in it has been reported, so it must cause no more
	checked bool    // the names of its types have been looked up
}

func (l *line) at(e *syntax.Expr) place { return place{l.file.Source, e.Span} }
func (l *line) place() place            { return place{l.file.Source, l.Span} }
func (l *line) namePlace() place        { return place{l.file.Source, l.Name.Span} }

// markChecked writes only once, as mods may be reading a line that an earlier load has checked.
func (l *line) markChecked() {
	if !l.checked {
		l.checked = true
	}
}

// removes reports whether the line is "name: None" or "Name -> None".
func (l *line) removes() bool {
	return l.Expr.Is("None") && l.Kind != syntax.If && (l.Kind != syntax.Member || l.Marker != nil)
}

func (l *line) starts() bool {
	return l.Marker != nil && l.Marker.From != nil && l.Marker.From.VersionKey() != "0"
}

// hasMistake reports whether the line or any under it is invalid.
func (l *line) hasMistake() bool { return l.invalid || slices.ContainsFunc(l.body, (*line).hasMistake) }

// slot is the lines that are one thing at one position, through its history.
type slot struct {
	lines   []*line
	renames []*line // its "!was" lines, oldest first
}

func (s *slot) last() *line { return s.lines[len(s.lines)-1] }

// at returns the line in force in a version, or nil.
func (s *slot) at(v int) *line {
	for _, l := range s.lines {
		if l.has(v) && !l.removes() {
			return l
		}
	}
	return nil
}

func (s *slot) naming(v int) model.Naming {
	key := s.lines[0].Name.Text
	for _, was := range s.renames {
		if v < was.lo {
			return model.Naming{Key: key, Name: was.Text.Text}
		}
	}
	return model.Naming{Key: key, Name: key}
}

// slotName is what lines of one slot have in common, or "" for a line that
// always stands alone.
func slotName(n *syntax.Node) string {
	switch {
	case n.Kind == syntax.Field || n.Kind == syntax.Member || n.Kind == syntax.Class:
		return n.Name.Text
	case n.Kind == syntax.Splice:
		return "..." + n.Name.Text
	case n.ElseIf && n.Expr != nil:
		return "@else if " + n.Expr.String()
	case n.Kind == syntax.If && n.Expr != nil:
		return "@" + n.Expr.String()
	case n.Kind == syntax.Else:
		return "@else"
	case n.Kind == syntax.Directive && directives[n.Name.Text].single:
		return "!" + n.Name.Text
	}
	return ""
}

func (r *resolver) newLine(n *syntax.Node, file *syntax.File) *line {
	p, ok := r.marked(n.Marker, file)
	origin := file.Source.Origin(max(n.Name.Span.Start, n.Span.Start))
	return &line{Node: n, period: p, file: file, origin: origin, doc: docOf(n, file), invalid: n.Broken || !ok}
}

// groupSlots applies the slot rule to a block, and returns its slots in order.
func (r *resolver) groupSlots(nodes []*syntax.Node, file *syntax.File) []*slot {
	if len(nodes) == 0 {
		return nil
	}
	slots := make([]*slot, 0, len(nodes))
	var above *slot // the one that the line above is in
	named, afterBroken := make(map[string][]*slot, len(nodes)), false
	for _, n := range nodes {
		l, name := r.newLine(n, file), slotName(n)
		// A broken line may be the one that a removal is meant for.
		l.invalid = l.invalid || afterBroken && l.removes()
		afterBroken = afterBroken || n.Broken
		if above != nil && slotName(above.last().Node) != name {
			above = nil
		}
		var s *slot
		if name != "" && r.spend(l.place(), len(named[name])) {
			s = l.slotAmong(named[name], above)
		}
		if s == nil {
			s = &slot{}
			slots = append(slots, s)
			if name != "" {
				named[name] = append(named[name], s)
			}
		}
		r.extend(s, l)
		above = s
	}
	return slots
}

// slotAmong picks the earlier slot of its name that a line goes on with, if any.
func (l *line) slotAmong(earlier []*slot, adjacent *slot) *slot {
	if l.Kind == syntax.If || l.Kind == syntax.Else {
		if adjacent != nil && l.starts() && l.lo > adjacent.last().lo && l.lo < adjacent.last().hi {
			return adjacent
		}
		return nil
	}
	if adjacent != nil {
		return adjacent
	}
	for _, s := range slices.Backward(earlier) {
		if l.invalid || l.starts() && s.at(l.lo) != nil {
			return s
		}
	}
	return nil
}

// extend adds a line to a slot, which ends the line before it.
func (r *resolver) extend(s *slot, l *line) {
	l.slot = s
	defer func() { s.lines = append(s.lines, l) }()
	if len(s.lines) == 0 {
		if l.removes() && !l.invalid {
			r.nothingToRemove(l)
		}
		return
	}
	before := s.last()
	if l.doc.Value == "" {
		l.doc = before.doc
	}
	switch {
	case l.invalid || before.invalid:
		l.invalid, before.invalid = true, true
	case l.lo == before.lo:
		r.errorf(l.place(), "%s is given twice for version %s; the other is at %v", l.subject(), r.key(l.lo), before.place()).
			suggest("rename one, or mark the version from which this one holds")
		l.invalid, before.invalid = true, true
	case l.lo < before.lo:
		r.errorf(l.place(), "markers out of order: this line of %s starts before the one at %v", l.subject(), before.place()).
			suggest("put the older line first")
		l.invalid, before.invalid = true, true
	case l.removes() && (before.removes() || before.hi < l.lo):
		r.nothingToRemove(l)
	case before.Marker != nil && before.Marker.To != nil && before.hi > l.lo:
		r.errorf(l.place(), "%s is in force twice in version %s; the other is at %v", l.subject(), r.key(l.lo), before.place()).
			suggest("end the other's range where this line starts")
		l.invalid = true
	}
	before.hi = min(before.hi, max(l.lo, before.lo))
}

func (r *resolver) nothingToRemove(l *line) {
	r.errorf(l.namePlace(), "cannot remove %s, which is not there in version %s", l.Name.Text, r.key(l.lo)).
		suggest("a removal reaches only an earlier line of its own block")
}

func (l *line) subject() string {
	if l.Kind == syntax.Directive {
		return "!" + l.Name.Text
	}
	return l.Name.Text
}

// plan works out the lines under a slot's lines, given the versions in which
// their holder exists.
func (r *resolver) plan(s *slot, life []period) {
	for _, l := range s.lines {
		own := clip(life, l.period)
		if len(own) == 0 && len(life) > 0 && !l.invalid && !l.removes() && !isEvent(l) {
			r.errorf(l.place(), "this line is in force in no version").
				suggest("check its marker against the next line of its name, and against what holds it")
		}
		for _, child := range r.groupSlots(l.Body, l.file) {
			r.plan(child, own)
			r.adopt(l, child.lines)
		}
	}
	slices.SortStableFunc(s.renames, func(a, b *line) int { return a.lo - b.lo })
}

func (r *resolver) adopt(parent *line, lines []*line) {
	for _, l := range lines {
		// Every other line is part of the body.
		//exhaustive:ignore
		switch l.Kind {
		case syntax.Remark:
		case syntax.Directive:
			r.adoptDirective(parent, l)
		default:
			if l.removes() && l.Marker != nil && l.Marker.To != nil {
				r.errorf(l.place(), "a removal takes one version, not a range").suggest("add a later line that brings it back")
			}
			parent.body = append(parent.body, l)
		}
	}
}

func clip(life []period, to period) (clipped []period) {
	if len(life) > 0 && to.lo <= life[0].lo && life[len(life)-1].hi <= to.hi {
		return life
	}
	for _, p := range life {
		if p.overlaps(to) {
			clipped = append(clipped, p.within(to))
		}
	}
	return clipped
}
