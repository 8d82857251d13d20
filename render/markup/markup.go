// Package markup has the small pieces of HTML that a site has millions of.
//
// A template takes each expression through fmt, and allocates for each attribute and
// for each template that it calls. The components here are plain values that only
// write, so templates use them where they run for every page or for every row.
package markup

import (
	"context"
	"html"
	"io"

	"github.com/a-h/templ"
)

// Anchor is a link to an address from package urls. An author's own address may
// have any scheme, and so must pass through a template, which checks it.
type Anchor struct {
	Href, Text string
	Aside      string // small print after the text, if any
}

// Link is an anchor with only a text.
func Link(href, text string) Anchor { return Anchor{Href: href, Text: text} }

// Render writes the link.
func (a Anchor) Render(_ context.Context, w io.Writer) error {
	if a.Aside != "" {
		return Write(w, `<a href="`, Escape(a.Href), `">`, Escape(a.Text), "<small>", Escape(a.Aside), "</small></a>")
	}
	return Write(w, `<a href="`, Escape(a.Href), `">`, Escape(a.Text), "</a>")
}

// Class is the name of that attribute. Used as a name, it skips the merging of
// lists of classes, which in templ costs more than the rest of a table's row.
const Class = "class"

// Escape makes text safe to write, between tags or inside quotes.
func Escape(text string) string { return html.EscapeString(text) }

// Write writes HTML as it is.
func Write(w io.Writer, parts ...string) error {
	for _, part := range parts {
		if _, err := io.WriteString(w, part); err != nil {
			return err
		}
	}
	return nil
}

// Rendered is a component that was rendered once, and repeats the result.
type Rendered struct {
	html string
	err  error
}

// Prerender renders a component now.
func Prerender(component templ.Component) Rendered {
	html, err := templ.ToGoHTML(context.Background(), component)
	return Rendered{string(html), err}
}

// Render writes the result again.
func (r Rendered) Render(_ context.Context, w io.Writer) error {
	if r.err != nil {
		return r.err
	}
	return Write(w, r.html)
}
