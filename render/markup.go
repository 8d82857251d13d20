package render

import (
	"context"
	"html"
	"io"
)

// These write what templ would, for the lines that every page or row has.
// templ takes each { expression } through fmt, at several times the cost.

// escaped is text as a component.
type escaped string

func (e escaped) Render(_ context.Context, w io.Writer) error {
	return writeAll(w, html.EscapeString(string(e)))
}

// siteAnchor is a link to an address from urls.go. An author's own address may
// have any scheme, and so must pass through templ.
type siteAnchor struct{ href, text string }

func (a siteAnchor) Render(_ context.Context, w io.Writer) error {
	return writeAll(w, `<a href="`, html.EscapeString(a.href), `">`, html.EscapeString(a.text), "</a>")
}

// plainClass, as the name of an attribute, skips the work that templ does to
// merge lists of classes, which costs more than the rest of a table's row.
const plainClass = "class"

func writeAll(w io.Writer, markup ...string) error {
	for _, text := range markup {
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
	}
	return nil
}
