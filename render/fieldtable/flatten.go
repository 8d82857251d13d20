package fieldtable

import (
	"cmp"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/render/subject"
)

// How much of a type is unfolded below the row that uses it. A larger type is
// left as a link: in full, an item stack would fill a thousand rows.
var rowsByNesting = [...]int{40, 12, 6}

const (
	maxInlineValues = 20
	// A table with more rows of its own than this is a catalogue, and only the
	// smallest types are unfolded in it.
	catalogueRows = 40
)

// tableBuilder flattens a layout into rows.
type tableBuilder struct {
	rows     []row
	unfolded map[*model.Def]bool // each type is shown once, and never inside itself
}

// rollBack drops the rows from an index on, so that their types can be unfolded elsewhere.
func (b *tableBuilder) rollBack(start int) {
	for _, r := range b.rows[start:] {
		delete(b.unfolded, r.unfolds)
	}
	b.rows = b.rows[:start]
}

// place is where in the table the next rows go.
type place struct {
	depth, nesting int
	prefix         string
	owner          subject.Ref
	keyPrefix      string
	since          *model.Milestone
}

func (at place) below(r *row) place {
	at.depth++
	at.prefix, at.keyPrefix = r.path+".", r.key+"."
	at.since = cmp.Or(r.since, at.since)
	return at
}

// newer drops a since mark that the row above has made needless.
func (at place) newer(since *model.Milestone) *model.Milestone {
	if since == nil || at.since != nil && since.Index <= at.since.Index {
		return nil
	}
	return since
}

// flatten lists the rows of a layout, in the place of its last result. The packet is nil for a type.
func (b *tableBuilder) flatten(def *model.Def, packet *model.PacketHistory) []row {
	b.rows, b.unfolded = b.rows[:0], map[*model.Def]bool{def: true}
	at := place{owner: subject.OfPacket(packet)}
	if def.History != nil {
		at.owner = subject.OfType(def.History)
	}
	if hasMoreRows(def, catalogueRows) {
		at.nesting = len(rowsByNesting) - 1
	}
	if def.Form == model.Alias {
		b.typed(row{name: "value", path: "value", typ: def.Base}, at)
	} else {
		b.contents(def, at)
	}
	return b.rows
}

func (b *tableBuilder) contents(def *model.Def, at place) {
	at.keyPrefix = ""
	first := len(b.rows)
	b.items(def.Items, at)
	if def.Form == model.Bits {
		numberBits(b.rows[first:], at.depth)
	}
	style := memberStyle(def)
	for _, m := range def.Members {
		r := row{
			depth: at.depth, path: at.prefix + m.Name, name: m.Name, tag: def.Tag(m), style: style, key: m.Key,
			since: at.newer(m.Since), owner: at.owner,
		}
		r.addDoc(&m.Doc)
		if value := soleValue(m); value != nil {
			r.typ, r.preset = value.Type, value.Default.Value
			r.addDoc(&value.Doc)
			b.typed(r, at)
		} else {
			b.rows = append(b.rows, r)
			if len(m.Body) > 0 {
				b.items(m.Body, at.below(&r))
			}
		}
	}
}

func (b *tableBuilder) items(items []model.Item, at place) {
	for _, item := range items {
		if item.Branch != nil {
			b.branch("if", item.Branch, at)
			continue
		}
		f := item.Field
		r := row{
			depth: at.depth, path: at.prefix + f.Name, name: f.Name, typ: f.Type, key: at.keyPrefix + f.Key,
			preset: f.Default.Value, since: at.newer(f.Since), owner: at.owner,
		}
		r.addDoc(&f.Doc)
		b.typed(r, at)
	}
}

func (b *tableBuilder) branch(keyword string, branch *model.Branch, at place) {
	r := row{depth: at.depth, keyword: keyword, condition: branch.If, owner: at.owner}
	r.addDoc(&branch.Doc)
	b.rows = append(b.rows, r)
	inside := at
	inside.depth++
	b.items(branch.Then, inside)
	if len(branch.Else) == 1 && branch.Else[0].Branch != nil {
		b.branch("else if", branch.Else[0].Branch, at)
	} else if len(branch.Else) > 0 {
		b.rows = append(b.rows, row{depth: at.depth, keyword: "else"})
		b.items(branch.Else, inside)
	}
}

// typed adds a row, and below it as much of its type and its reading as reads well there.
func (b *tableBuilder) typed(r row, at place) {
	b.laidOut(r, at)
	if reading := r.typ.WrittenReading(); reading != nil {
		at = at.below(&r)
		b.typed(row{depth: at.depth, path: at.prefix + codec.ReadingKey, name: codec.ReadingName, typ: reading, key: r.key, owner: at.owner}, at)
	}
}

func (b *tableBuilder) laidOut(r row, at place) {
	use, alias := innermost(r.typ)
	def := use.Def
	r.hint = hint(r.typ, use, alias)
	if first := cmp.Or(alias, def); first != nil && r.docs[0] == nil && !first.History.Prelude {
		r.explained = first
	}
	if def == nil || alias == nil && componentNames(def) != "" {
		b.rows = append(b.rows, r)
		return
	}
	tagOnly := use.Kind == model.KindTag && def.HasBodies()
	var values []inlineValue
	if len(def.Members) <= maxInlineValues && (tagOnly || !def.HasBodies()) {
		values = inlineValues(def)
	}
	described := values != nil && slices.ContainsFunc(def.Members, func(m *model.Member) bool { return m.Doc.Value != "" })
	b.rows = append(b.rows, r)
	// Rows below a tag would show bodies that are not sent there.
	if !tagOnly && (values == nil || described) && b.unfold(def, at.below(&r)) {
		return
	}
	if last := &b.rows[len(b.rows)-1]; values != nil {
		last.inline = values
	} else {
		last.linked = def
	}
}

// unfold adds a type's rows below the last row, if there is room for them all.
func (b *tableBuilder) unfold(def *model.Def, at place) bool {
	if at.nesting >= len(rowsByNesting) || b.unfolded[def] {
		return false
	}
	limit := rowsByNesting[at.nesting]
	if hasMoreRows(def, limit) {
		return false
	}
	at.owner = subject.OfType(def.History)
	start := len(b.rows)
	b.unfolded[def], b.rows[start-1].unfolds = true, def
	at.nesting++
	b.contents(def, at)
	if len(b.rows)-start > limit {
		// The types inside it do not fit as well, so they stay links.
		b.rollBack(start)
		at.nesting = len(rowsByNesting)
		b.contents(def, at)
	}
	return true
}

// memberStyle sets off members that have bodies, most of all where there are few.
func memberStyle(def *model.Def) string {
	switch {
	case !def.HasBodies():
		return " member plain"
	case len(def.Members) <= maxInlineValues:
		return " member action"
	}
	return " member"
}
