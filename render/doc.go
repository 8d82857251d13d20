package render

import (
	"github.com/a-h/templ"

	"mcpdoc/model"
)

type doc struct {
	html    *fragment
	summary string
}

func (sc scope) parsed(text model.Text) *doc {
	return sc.site.docs.get(docKey{text, sc.from}, func() *doc {
		return &doc{summary: text.Value, html: &fragment{html: []string{"<p>" + templ.EscapeString(text.Value) + "</p>"}}}
	})
}

// doc renders a description or a note as blocks.
func (sc scope) doc(text model.Text) templ.Component {
	if text.Value == "" {
		return templ.NopComponent
	}
	return sc.fill(sc.parsed(text).html)
}

// summary is the first sentence of a description, as plain text.
func (sc scope) summary(text model.Text) string {
	if text.Value == "" {
		return ""
	}
	return sc.parsed(text).summary
}
