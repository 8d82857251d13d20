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
)

// Anchored is the table of a layout, with an id on each row. The packet is nil for a
// type. A layout that goes both ways belongs to two, and their links differ.
func Anchored(view links.View, texts *markdown.Texts, def *model.Def, packet *model.PacketHistory) templ.Component {
	return (&drawing{view, texts}).table(newTable(def, flatten(def, packet), true))
}

// Plain is the same table without ids, so that a page may hold several.
func Plain(view links.View, texts *markdown.Texts, def *model.Def, packet *model.PacketHistory) templ.Component {
	return (&drawing{view, texts}).table(newTable(def, flatten(def, packet), false))
}
