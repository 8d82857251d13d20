// Package fieldtable draws a layout as one flat table, which is what a reader of a
// packet's page came for.
//
// A layout is a tree: fields have types that have fields. Nesting is shown by
// indentation, never by a table inside a table. A small type is unfolded below the
// row that uses it, a plain enum is listed in its cell, and a large or recursive
// type is left as a link.
package fieldtable

import (
	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
	"mcpdoc/render/memo"
	"mcpdoc/render/subject"
)

// Tables draws the tables of some layouts, each once for all its versions. It
// is safe for concurrent use.
type Tables struct {
	texts *markdown.Texts
	drawn memo.Map[tableKey, *links.Fragment]
}

type tableKey struct {
	def      *model.Def
	packet   *model.PacketHistory // a layout that goes both ways has two, and their links differ
	anchored bool
}

// New returns a set of tables, which holds all that it has drawn.
func New(texts *markdown.Texts) *Tables { return &Tables{texts: texts} }

// Anchored is the table of a packet or a type in the view's version, with an id on each row.
func (t *Tables) Anchored(view links.View, ref subject.Ref) templ.Component {
	return t.draw(view, tableKey{ref.In(view.Version), ref.Packet, true})
}

// Plain is the same table without ids, so that a page may hold several.
func (t *Tables) Plain(view links.View, ref subject.Ref) templ.Component {
	return t.draw(view, tableKey{ref.In(view.Version), ref.Packet, false})
}

func (t *Tables) draw(view links.View, key tableKey) templ.Component {
	return view.Fill(t.drawn.Get(key, func() *links.Fragment {
		return view.Record(func(view links.View) templ.Component {
			return drawing{view, t.texts}.table(newTable(key.def, flatten(key.def, key.packet), key.anchored))
		})
	}))
}
