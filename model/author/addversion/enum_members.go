package addversion

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/author/ties"
	"mcpdoc/model/syntax"
)

// reseat edits an enum so that the new version has some seats. As with the entries of
// a registry, as many members as can stay where they are, and the others start anew.
func (e *editor) reseat(def *model.Def, seats []seat, change *EnumChange) {
	decl, lines := e.memberLines(def)
	seatOf := map[*syntax.Node]int{} // of the members that could stay, by the line at which each stands
	for i, s := range seats {
		if s.member != nil && fitsSeat(lines[s.member], seats, i) {
			seatOf[slotStart(decl.Body, lines[s.member])] = i
		}
	}
	var candidates []int
	syntax.Walk(decl.Body, func(n *syntax.Node) {
		if i, seated := seatOf[n]; seated {
			candidates = append(candidates, i)
		}
	})

	members := memberMaker{editor: e, def: def, lines: lines, change: change}
	before, stays, next := map[*syntax.Node][]*syntax.Node{}, map[*syntax.Node]bool{}, 0
	for _, i := range longestRising(candidates) {
		line := lines[seats[i].member]
		before[slotStart(decl.Body, line)], stays[line] = members.linesFor(seats, next, i), true
		next = i + 1
	}
	last := members.linesFor(seats, next, len(seats))
	for _, line := range lines {
		if !stays[line] {
			e.end(line)
		}
	}
	decl.Body = append(insertBefore(decl.Body, before), last...)
}

// memberLines finds the declaration of an enum, and the line of each member that has a tag.
func (e *editor) memberLines(def *model.Def) (decl *syntax.Node, lines map[*model.Member]*syntax.Node) {
	tree := e.treeOf(def.Declared.File)
	offset := func(at model.Origin) int { return tree.Source.Offset(at.Line, at.Column) }
	decl = tree.Decls[slices.IndexFunc(tree.Decls, func(n *syntax.Node) bool { return n.Span.Start == offset(def.Declared) })]
	nameAt := map[int]*syntax.Node{}
	syntax.Walk(decl.Body, func(n *syntax.Node) { nameAt[n.Name.Span.Start] = n })

	lines = map[*model.Member]*syntax.Node{}
	for _, m := range slices.Concat(def.Members, def.Unknown) {
		if !m.CatchAll {
			lines[m] = nameAt[offset(m.Declared)]
		}
	}
	return decl, lines
}

// fitsSeat reports whether a line, as it is written, gives its member the tag of a seat.
func fitsSeat(line *syntax.Node, seats []seat, i int) bool {
	if line.Tag != nil && line.Tag.Kind == syntax.Number {
		return line.Tag.Int == seats[i].tag
	}
	return followsOn(seats, i)
}

func followsOn(seats []seat, i int) bool {
	return i == 0 && seats[i].tag == 0 || i > 0 && seats[i].tag == seats[i-1].tag+1
}

// slotStart returns the earliest of the lines that a member's line overrides, as
// that is where the member stands. It is nil if a block does not hold the line.
func slotStart(block []*syntax.Node, line *syntax.Node) *syntax.Node {
	start := slices.Index(block, line)
	if start < 0 {
		for _, n := range block {
			if found := slotStart(n.Body, line); found != nil {
				return found
			}
		}
		return nil
	}
	for i, n := range slices.Backward(block[:start]) {
		if n.Kind != syntax.Member || n.Name.Text != line.Name.Text {
			continue
		}
		if i < start-1 && (!isOpen(n) || n.Marker != nil && n.Expr.Is("None")) {
			break
		}
		start = i
	}
	return block[start]
}

// memberMaker writes the lines that start in the new version.
type memberMaker struct {
	*editor
	def    *model.Def
	lines  map[*model.Member]*syntax.Node
	change *EnumChange
}

func (m memberMaker) linesFor(seats []seat, from, to int) (lines []*syntax.Node) {
	for i := from; i < to; i++ {
		var line *syntax.Node
		if seats[i].member == nil {
			line = m.added(seats[i].entry)
		} else {
			line = m.moved(m.lines[seats[i].member])
		}
		if !followsOn(seats, i) {
			line.Tag = numberExpr(seats[i].tag)
		}
		lines = append(lines, line)
	}
	return lines
}

// added makes the member for a new entry. No report has its fields, so it is
// taken to have none only where no other member has any.
func (m memberMaker) added(entry string) *syntax.Node {
	line := m.newNode(syntax.Member, m.nameFor(entry))
	m.change.Added = append(m.change.Added, line.Name.Text)
	if m.def.HasBodies() {
		m.leaveUnknown(line, "Its fields, if it has any, are still to be written.")
	}
	return line
}

// moved restates a member with its description and its fields. Markers among those
// would not all hold under the new line, and the author must then choose.
func (m memberMaker) moved(old *syntax.Node) *syntax.Node {
	line := m.newNode(syntax.Member, old.Name.Text)
	line.Expr, line.After = old.Expr, old.After
	line.Before = slices.DeleteFunc(slices.Clone(old.Before), func(c syntax.Comment) bool { return !c.IsDoc() })
	line.Body = slices.DeleteFunc(slices.Clone(old.Body), func(n *syntax.Node) bool { return n.Kind == syntax.Directive && n.Name.Text == "was" })
	if hasPast(line.Body) {
		m.leaveUnknown(line, "It has moved, and needs the newest fields of its earlier line.")
	}
	return line
}

func (m memberMaker) leaveUnknown(line *syntax.Node, reason string) {
	line.Expr = nil
	line.Body = []*syntax.Node{{Kind: syntax.Directive, Name: syntax.Word{Text: "unknown"}, Text: syntax.Word{Text: reason}}}
	m.change.Unknown = append(m.change.Unknown, line.Name.Text)
}

// hasPast reports whether any line of a block may have ended, or given way to a later one.
func hasPast(block []*syntax.Node) bool {
	for i, n := range block {
		overrides := n.Marker != nil && slices.ContainsFunc(block[:i], func(earlier *syntax.Node) bool {
			return earlier.Kind == n.Kind && earlier.Name.Text == n.Name.Text
		})
		if !isOpen(n) || overrides || n.Kind == syntax.Directive && n.Name.Text == "was" || hasPast(n.Body) {
			return true
		}
	}
	return false
}

// nameFor turns minecraft:villager/variant into VillagerVariant. The enum's name goes
// in front of one that cannot be a member's, or that another member has.
func (m memberMaker) nameFor(entry string) string {
	var name string
	for _, word := range ties.Words(entry) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if !m.isFree(name) {
		name = m.def.Key + name
	}
	for !m.isFree(name) && syntax.IsName(name) {
		name += "_"
	}
	return name
}

func (m memberMaker) isFree(name string) bool {
	taken := slices.ContainsFunc(slices.Concat(m.def.Members, m.def.Unknown), func(member *model.Member) bool { return member.Key == name })
	return syntax.IsName(name) && name != "None" && !taken && !slices.Contains(m.change.Added, name)
}
