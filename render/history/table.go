package history

import (
	"strconv"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/links"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// diffTable says where a table stands. Without versions it is a source of
// rows for the browser, which completes their links and anchors.
type diffTable struct {
	history
	from, to *model.Version
	anchors  string // what the anchors of its changes start with; empty for none
}

// rows gives each change an anchor of its own, also where a name comes twice.
func (t diffTable) rows(e diff.Entry) []diffRow {
	var rows []diffRow
	seen := map[string]int{}
	for row := range diffRows(e) {
		if anchor := row.anchor(); anchor != "" {
			seen[anchor]++
			if seen[anchor] > 1 {
				row.repeat = "-" + strconv.Itoa(seen[anchor])
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// side is a line as one version has it. Most lines stand in many comparisons.
func (t diffTable) side(r diffRow, line *diff.Line, tag string, v *model.Version) templ.Component {
	key := sideKey{line: line.Look(), kind: r.Kind, tag: tag}
	if r.Kind == diff.Run {
		key.line, key.runEnd = r.To.Look(), r.Members.To[len(r.Members.To)-1].Look()
	}
	view := links.At(t.Root, t.protocol, v)
	return view.Fill(t.sides.Get(key, func() *links.Fragment {
		return view.Record(func(view links.View) templ.Component { return diffSide(view, r, line, tag) })
	}))
}

// typeHref leads to the same two versions of a type.
func (t diffTable) typeHref(used *diff.Layout) string {
	href := t.Href(urls.Subject(t.protocol, nil, subject.OfType(used.To.History)))
	if t.from == nil {
		return href
	}
	return href + urls.RangeQuery(t.from, t.to)
}
