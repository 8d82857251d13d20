package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// layouts compares two layouts of one declaration, and those of the types that
// they share. A change is blamed on the line that has it, not on each use.
func (g *guard) layouts(before, after *model.Def) []finding {
	pair := [2]*model.Def{before, after}
	if found, known := g.compared[pair]; known {
		return found
	}
	if g.compared == nil {
		g.compared = map[[2]*model.Def][]finding{}
	}
	g.compared[pair] = nil // what a type finds that contains itself
	c := &comparison{guard: g, def: after}
	switch {
	case after.Base != nil && !c.sameType(before.Base, after.Base):
		what := fmt.Sprintf("%s would change from %v to %v in", after.Key, spell(before.Base), spell(after.Base))
		c.add(onDeclaration(after, what, "keep the old declaration, and add the new one after it with the marker ("+g.next+")"))
	case after.Form == model.Enum || after.Form == model.Flags:
		c.members(before, after)
	default:
		c.fields(before.Params, after.Params, before.Items, after.Items, onDeclaration(after, "", ""))
	}
	g.compared[pair] = c.found
	return c.found
}

// comparison is that of one declaration.
type comparison struct {
	*guard
	def   *model.Def // after the edit
	found []finding
	// places numbers the fields that have been matched, by their paths before and
	// after. Conditions and counts are compared by those numbers, not by names.
	places [2]map[string]place
}

func (c *comparison) add(findings ...finding) {
	for _, f := range findings {
		if !slices.Contains(c.found, f) {
			c.found = append(c.found, f)
		}
	}
}

func (c *comparison) blame(at model.Origin, name, what, advice string) {
	c.add(finding{about: c.def.Key, at: at, length: len(name), what: what, advice: advice})
}

// line is a field or a branch. Its path has the fields around it that were opened.
type line struct {
	model.Item
	prefix string
}

func (l line) name() string {
	if l.Branch != nil {
		return "@"
	}
	return l.Field.Name
}

// maxOpened bounds the lines that opening structs may give, as structs can double at each level.
const maxOpened = 10_000

// open lists items with the fields of a struct in its place, where the other
// side has no such struct: grouping fields changes no bytes.
func open(items, other []model.Item, prefix string, lines []line) []line {
	for _, item := range items {
		inner := plainStruct(item)
		matches := func(o model.Item) bool {
			theirs := plainStruct(o)
			return theirs != nil && sameName(theirs.Naming, inner.Naming)
		}
		if inner == nil || len(lines) > maxOpened || slices.ContainsFunc(other, matches) || strings.Count(prefix, ".") > syntax.MaxDepth {
			lines = append(lines, line{item, prefix})
		} else {
			lines = open(inner.Items, other, prefix+item.Field.Name+".", lines)
		}
	}
	return lines
}

func plainStruct(item model.Item) *model.Def {
	if item.Field == nil {
		return nil
	}
	t := item.Field.Type.Underlying()
	if t.Kind != model.KindNamed || t.Def.Form != model.Struct || len(t.Args) > 0 {
		return nil
	}
	return t.Def
}

// fields compares the body of a struct or of a member. The holder is where a
// field that is gone is blamed.
func (c *comparison) fields(oldParams, params []*model.Field, before, after []model.Item, holder finding) {
	c.places = [2]map[string]place{{}, {}}
	for i := range min(len(oldParams), len(params)) {
		c.match(line{Item: model.Item{Field: oldParams[i]}}, line{Item: model.Item{Field: params[i]}})
	}
	c.items(before, after, [2]string{}, holder)
}

// items compares lines as they are grouped, which names those that were edited.
// What that finds is no change if the same fields remain once the groups are opened.
func (c *comparison) items(before, after []model.Item, prefixes [2]string, holder finding) {
	mark := len(c.found)
	c.lines(linesOf(before, prefixes[0]), linesOf(after, prefixes[1]), holder)
	if len(c.found) == mark {
		return
	}
	oldOpened, opened := open(before, after, prefixes[0], nil), open(after, before, prefixes[1], nil)
	if slices.Equal(oldOpened, linesOf(before, prefixes[0])) && slices.Equal(opened, linesOf(after, prefixes[1])) {
		return
	}
	asGrouped := slices.Clone(c.found)
	c.found = c.found[:mark]
	c.lines(oldOpened, opened, holder)
	if len(c.found) > mark {
		c.found = asGrouped
	}
}

func linesOf(items []model.Item, prefix string) (lines []line) {
	for _, item := range items {
		lines = append(lines, line{item, prefix})
	}
	return lines
}

func (c *comparison) lines(before, after []line, holder finding) {
	has := func(lines []line, l line) bool {
		return slices.ContainsFunc(lines, func(other line) bool { return other.name() == l.name() })
	}
	for len(before) > 0 || len(after) > 0 {
		stays, wasThere := len(before) > 0 && has(after, before[0]), len(after) > 0 && has(before, after[0])
		switch {
		case len(after) > 0 && !wasThere && (stays || len(after) > len(before)):
			c.added(after[0])
			after = after[1:]
		case len(before) > 0 && !stays && (wasThere || len(before) > len(after)):
			c.removed(before[0], holder)
			before = before[1:]
		case before[0].name() != after[0].name() && stays:
			moved := cmp.Or(after[0].Field, before[0].Field)
			c.blame(after[0].at(), moved.Key, "field "+moved.Key+" would move in",
				fmt.Sprintf("mark it (..<%s) in its old place, and (%[1]s) in the new one", c.next))
			return
		default:
			c.pair(before[0], after[0], holder)
			before, after = before[1:], after[1:]
		}
	}
}

func (l line) at() model.Origin {
	if l.Branch != nil {
		return l.Branch.Declared
	}
	return l.Field.Declared
}

func (l line) String() string {
	if l.Branch != nil {
		return "@ " + l.Branch.If.String() + ":"
	}
	return l.Field.Key + ": " + spell(l.Field.Type)
}

func (l line) kind() string {
	if l.Branch != nil {
		return "the block under " + strings.TrimSuffix(l.String(), ":")
	}
	return "field " + l.Field.Key
}

func (c *comparison) added(l line) {
	c.blame(l.at(), l.name(), l.kind()+" would be added to", fmt.Sprintf("write (%s) %v", c.next, l))
}

func (c *comparison) removed(l line, holder finding) {
	holder.what, holder.advice = l.kind()+" would leave", fmt.Sprintf("keep it as (..<%s) %v", c.next, l)
	c.add(holder)
}

func (c *comparison) pair(before, after line, holder finding) {
	prefixes := [2]string{before.prefix, after.prefix}
	switch {
	case before.Field != nil && after.Field != nil:
		if !c.sameTypeIn(prefixes, before.Field.Type, after.Field.Type) {
			what := fmt.Sprintf("%s would change from %v to %v in", after.kind(), spell(before.Field.Type), spell(after.Field.Type))
			c.blame(after.at(), after.Field.Key, what, fmt.Sprintf("keep %s: %v, and add (%s) %v under it", after.Field.Key, spell(before.Field.Type), c.next, after))
		}
		c.match(before, after)
	case before.Branch != nil && after.Branch != nil:
		if !c.sameExpr(prefixes, before.Branch.If, after.Branch.If) {
			what := fmt.Sprintf("the condition would change from %v to %v in", before.Branch.If, after.Branch.If)
			c.blame(after.at(), "@", what, fmt.Sprintf("keep the old block as (..<%s) %v and mark the new one (%[1]s)", c.next, before))
		}
		c.items(before.Branch.Then, after.Branch.Then, prefixes, holder)
		c.items(before.Branch.Else, after.Branch.Else, prefixes, holder)
	default:
		c.removed(before, holder)
		c.added(after)
	}
}

// members compares those of an enum or of flags. One whose name is gone was
// renamed, if a member that is new has its tag.
func (c *comparison) members(before, after *model.Def) {
	named := func(def *model.Def, m *model.Member) *model.Member {
		return find(def.Members, func(other *model.Member) bool { return sameName(other.Naming, m.Naming) })
	}
	var renumbered func()
	kept := map[*model.Member]bool{}
	for _, old := range before.Members {
		m := named(after, old)
		if m == nil {
			m = find(after.Members, func(other *model.Member) bool {
				return after.Tag(other) == before.Tag(old) && named(before, other) == nil
			})
		}
		if m == nil {
			c.add(onDeclaration(after, "member "+old.Key+" would leave", fmt.Sprintf("keep it as (..<%s) %s", c.next, old.Key)))
			continue
		}
		kept[m] = true
		if renumbered == nil && after.Tag(m) != before.Tag(old) {
			renumbered = func() {
				c.blame(m.Declared, m.Key, fmt.Sprintf("the value of %s would change from %s to %s in", m.Key, before.Tag(old), after.Tag(m)),
					fmt.Sprintf("keep {%s} %s, and add (%s) {%s} %[2]s after it", before.Tag(old), m.Key, c.next, after.Tag(m)))
			}
		}
		c.fields(nil, nil, old.Body, m.Body, finding{about: after.Key, at: m.Declared, length: len(m.Key)})
	}
	for _, m := range after.Members {
		if !kept[m] {
			c.blame(m.Declared, m.Key, "member "+m.Key+" would be added to", fmt.Sprintf("write (%s) %s", c.next, m.Key))
		}
	}
	// A member that comes or goes renumbers those after it, and is the one to mark.
	if renumbered != nil && len(kept) == len(before.Members) && len(kept) == len(after.Members) {
		renumbered()
	}
}

func find[T any](list []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return nil
}
