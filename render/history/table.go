package history

import (
	"strconv"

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
	from, to links.View
	anchors  string // what the anchors of its changes start with; empty for none
}

func (h history) diffTable(from, to *model.Version, anchors string) *diffTable {
	return &diffTable{h, links.At(h.Root, h.protocol, from), links.At(h.Root, h.protocol, to), anchors}
}

// rows gives each change an anchor of its own, also where a name comes twice.
func (t *diffTable) rows(e diff.Entry) []diffRow {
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

// typeHref leads to the same two versions of a type.
func (t *diffTable) typeHref(used *diff.Layout) string {
	href := t.Href(urls.Subject(t.protocol, nil, subject.OfType(used.To.History)))
	if t.from.Version == nil {
		return href
	}
	return href + urls.RangeQuery(t.from.Version, t.to.Version)
}
