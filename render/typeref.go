package render

import (
	"cmp"
	"context"
	"io"

	"mcpdoc/model"
)

// typeRef spells a type as the language does, with each name linked.
type typeRef struct {
	sc  scope
	typ *model.Type
}

func (sc scope) typeRef(t *model.Type) typeRef { return typeRef{sc, t} }

func (r typeRef) Render(ctx context.Context, w io.Writer) error {
	return cmp.Or(writeAll(w, `<code class="type">`), r.spell(ctx, w, r.typ), writeAll(w, "</code>"))
}

func (r typeRef) spell(ctx context.Context, w io.Writer, t *model.Type) (err error) {
	switch t.Kind {
	case model.KindTypeParam:
		err = escaped(t.Name()).Render(ctx, w)
	case model.KindNamed:
		err = siteAnchor{r.sc.link(target{typ: t.Def.History}), t.Name()}.Render(ctx, w)
	default:
		err = siteAnchor{r.sc.site.builtinHref(t.Name()), t.Name()}.Render(ctx, w)
	}
	before, end := "[", ""
	for _, arg := range t.Arguments() {
		if arg.Type != nil {
			err = cmp.Or(err, writeAll(w, before, "<wbr>"), r.spell(ctx, w, arg.Type))
		} else {
			err = cmp.Or(err, writeAll(w, before), escaped(arg.String()).Render(ctx, w))
		}
		before, end = ", ", "]"
	}
	return cmp.Or(err, writeAll(w, end))
}
