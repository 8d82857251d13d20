package links

import (
	"cmp"
	"context"
	"io"

	"mcpdoc/model"
	"mcpdoc/render/markup"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Type is a type as the language spells it, with each name linked.
type Type struct {
	view View
	typ  *model.Type
}

// Type spells a type, with links that lead to the view's version.
func (v View) Type(t *model.Type) Type { return Type{v, t} }

// Render writes the type.
func (t Type) Render(ctx context.Context, w io.Writer) error {
	return cmp.Or(markup.Write(w, `<code class="type">`), t.view.spell(ctx, w, t.typ), markup.Write(w, "</code>"))
}

func (v View) spell(ctx context.Context, w io.Writer, t *model.Type) (err error) {
	// Every other type is built in.
	//exhaustive:ignore
	switch t.Kind {
	case model.KindTypeParam:
		err = markup.Write(w, markup.Escape(t.Name()))
	case model.KindNamed:
		err = v.Link(subject.OfType(t.Def.History), t.Name()).Render(ctx, w)
	default:
		err = markup.Link(v.Href(urls.Builtin(t.Name())), t.Name()).Render(ctx, w)
	}
	before, end := "[", ""
	for _, arg := range t.Arguments() {
		if arg.Type != nil {
			err = cmp.Or(err, markup.Write(w, before, "<wbr>"), v.spell(ctx, w, arg.Type))
		} else {
			err = cmp.Or(err, markup.Write(w, before, markup.Escape(arg.String())))
		}
		before, end = ", ", "]"
	}
	return cmp.Or(err, markup.Write(w, end))
}
