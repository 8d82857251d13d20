package fieldtable

import (
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/render/subject"
)

// row is one line of a field table: a field, a member or a condition.
type row struct {
	depth     int
	path      string // dotted, from the table's top; empty for a condition
	name      string
	tag       string // a member's value
	style     string // a member's classes
	keyword   string // "if", "else if" or "else"
	condition *model.Expr
	typ       *model.Type
	bits      string     // which bits of its integer a packed field takes
	key       string     // dotted, from its owner's top, as the owner's history names it
	hint      string     // what a named type is, where the rows below do not show it
	unfolds   *model.Def // a type whose rows follow
	linked    *model.Def // a type whose rows are left to its own page
	explained *model.Def // a type whose description stands in for the row's own
	inline    []inlineValue
	docs      [2]*model.Text // a member and its sole value may each have one; those that are nil come last
	preset    string         // the default value
	since     *model.Milestone
	owner     subject.Ref
}

func (r *row) addDoc(text *model.Text) {
	switch {
	case text.Value == "":
	case r.docs[0] == nil:
		r.docs[0] = text
	case r.docs[0].Value != text.Value:
		r.docs[1] = text
	}
}

func (r *row) described() bool {
	return r.docs[0] != nil || len(r.inline) > 0 || r.linked != nil || r.explained != nil || r.preset != ""
}

// indents has the class of each level that the style sheet draws.
var indents = [...]string{"d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "d8"}

func (r *row) class() string {
	class := indents[min(r.depth, len(indents)-1)]
	if r.keyword != "" {
		return class + " condition"
	}
	return class + r.style
}

// numberBits counts from the last field, which holds bit 0.
func numberBits(rows []row, depth int) {
	low := 0
	for i := range slices.Backward(rows) {
		if r := &rows[i]; r.depth == depth && r.typ != nil {
			width := bitWidth(r.typ)
			r.bits = "bit " + strconv.Itoa(low)
			if width > 1 {
				r.bits = "bits " + strconv.Itoa(low) + "–" + strconv.Itoa(low+width-1)
			}
			low += width
		}
	}
}

func bitWidth(t *model.Type) int {
	t = t.Underlying()
	switch {
	case t.Kind == model.KindTag:
		return bitWidth(t.TagType())
	case t.Def != nil:
		return bitWidth(t.Def.Base)
	}
	if t.Number.Packed {
		return t.Number.Bits
	}
	return 1
}
