package links

import (
	"cmp"
	"context"
	"html"
	"io"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/markup"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Type spells a type as the language does, with each name linked.
func (v View) Type(t *model.Type) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return cmp.Or(markup.Write(w, `<code class="type">`), v.spell(ctx, w, t), markup.Write(w, "</code>"))
	})
}

func (v View) spell(ctx context.Context, w io.Writer, t *model.Type) (err error) {
	// Every other type is built in.
	//exhaustive:ignore
	switch t.Kind {
	case model.KindTypeParam:
		err = markup.Write(w, html.EscapeString(t.Name()))
	case model.KindNamed:
		err = v.writeLink(w, subject.OfType(t.Def.History), t.Name())
	default:
		err = markup.Link(v.Href(urls.Builtin(t.Name())), t.Name()).Render(ctx, w)
	}
	before, end := "[", ""
	for _, arg := range t.Arguments() {
		if arg.Type != nil {
			err = cmp.Or(err, markup.Write(w, before, "<wbr>"), v.spell(ctx, w, arg.Type))
		} else {
			err = cmp.Or(err, markup.Write(w, before, html.EscapeString(arg.String())))
		}
		before, end = ", ", "]"
	}
	return cmp.Or(err, markup.Write(w, end))
}
