// Package markup writes the small pieces of HTML that a site has millions of.
// Templates take each expression through fmt, at several times the cost.
package markup

import (
	"context"
	"html"
	"io"

	"github.com/a-h/templ"
)

// Link is a link to an address from package urls. An author's own address may
// have any scheme, and so must pass through a template, which checks it.
func Link(href, text string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		return Write(w, `<a href="`, html.EscapeString(href), `">`, html.EscapeString(text), "</a>")
	})
}

// Class is the name of that attribute. Used as a name, it skips the merging of
// lists of classes, which in templ costs more than the rest of a table's row.
const Class = "class"

// Write writes HTML as it is.
func Write(w io.Writer, parts ...string) error {
	for _, part := range parts {
		if _, err := io.WriteString(w, part); err != nil {
			return err
		}
	}
	return nil
}

// Prerender renders a component now, and returns one that repeats the result.
func Prerender(component templ.Component) templ.Component {
	rendered, err := templ.ToGoHTML(context.Background(), component)
	return templ.Raw(rendered, err)
}
