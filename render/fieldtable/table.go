// Package fieldtable draws a layout as one flat table, which is what a reader of a
// packet's page came for.
//
// A layout is a tree: fields have types that have fields. Nesting is shown by
// indentation, never by a table inside a table. A small type is unfolded below the
// row that uses it, a plain enum is listed in its cell, and a large or recursive
// type is left as a link.
package fieldtable

import (
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
)

// Anchored is the table of a layout, with an id on each row. The packet is nil for a
// type. A layout that goes both ways belongs to two, and their links differ.
func Anchored(view links.View, texts *markdown.Texts, def *model.Def, packet *model.PacketHistory) templ.Component {
	return (&drawing{view, texts}).draw(def, packet, true)
}

// Plain is the same table without ids, so that a page may hold several.
func Plain(view links.View, texts *markdown.Texts, def *model.Def, packet *model.PacketHistory) templ.Component {
	return (&drawing{view, texts}).draw(def, packet, false)
}

// builders holds the memory for rows, which a table needs only while it is drawn.
var builders = sync.Pool{New: func() any { return new(tableBuilder) }}

func (d *drawing) draw(def *model.Def, packet *model.PacketHistory, anchored bool) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		b := builders.Get().(*tableBuilder)
		defer builders.Put(b)
		return d.table(newTable(def, b.flatten(def, packet), anchored)).Render(ctx, w)
	})
}
