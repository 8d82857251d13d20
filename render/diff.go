package render

import (
	"iter"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
)

// diffRow is a row of a side-by-side table, ready to draw.
type diffRow struct {
	diffRowText
	row *diff.Row
}

// diffRowText is equal for two rows that look the same.
type diffRowText struct {
	class, sign string
	change      string // names the change in an anchor; empty for context
	nested      bool
	from, to    diffSide
	remarks     string
	through     string
}

type diffSide struct{ name, typ, tag, condition string }

// diffRows flattens a comparison. The lines that did not change are context,
// which is left out where only shared types did.
func diffRows(e diff.Entry) iter.Seq[diffRow] {
	rows, context := e.Rows(), e.Status != diff.ThroughType
	return func(yield func(diffRow) bool) {
		for i := range rows {
			row := &rows[i]
			if row.Kind == diff.Head && row.Line().Type == "Struct" && row.Change&(diff.Renamed|diff.Retyped) == 0 {
				continue // it would say nothing
			}
			if (context || row.Differs()) && !yield(newDiffRow(row, nil)) {
				return
			}
			for j := range row.Body {
				if (context || row.Body[j].Differs()) && !yield(newDiffRow(&row.Body[j], row)) {
					return
				}
			}
		}
	}
}

func newDiffRow(row, member *diff.Row) diffRow {
	r := diffRow{row: row}
	r.class, r.nested, r.from, r.to = "same", member != nil, sideOf(row.From), sideOf(row.To)
	switch {
	case row.Kind == diff.Vacancy:
		r.class, r.remarks = "vacancy", "moved from here"
	case row.Change == diff.Added:
		r.class, r.sign = "added", statusLook[diff.New].sign
	case row.Change == diff.Removed:
		r.class, r.sign = "removed", statusLook[diff.Gone].sign
	case row.Change == diff.Renumbered:
		r.class, r.sign = "renumbered", statusLook[diff.NewID].sign
	case row.Change != 0:
		r.class, r.sign = "changed", statusLook[diff.Changed].sign
	case row.Differs():
		r.class, r.sign = "through", statusLook[diff.ThroughType].sign
	}
	if row.Kind == diff.Run {
		r.from.name = row.Name()
		r.to.name = r.from.name
		r.from.tag, r.to.tag = row.Tags()
	}
	if r.sign == "" {
		return r
	}
	// Each column reads as its version's layout, so a moved field's old side stays in its vacancy.
	moved := row.Change&diff.Moved != 0
	if moved {
		r.from = diffSide{}
	}
	r.change, r.remarks = row.Line().Key, strings.Join(row.Remarks(moved), "; ")
	if member != nil {
		r.change = member.Line().Key + "." + r.change
	}
	for _, chain := range row.Through {
		r.through += strings.Join(chain.Names(), " ") + ","
	}
	return r
}

func sideOf(line *diff.Line) diffSide {
	if line == nil {
		return diffSide{}
	}
	return diffSide{line.Name, line.Type, line.Tag, line.Condition}
}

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
		if seen[row.change]++; row.change != "" && seen[row.change] > 1 {
			row.change += "-" + strconv.Itoa(seen[row.change])
		}
		rows = append(rows, row)
	}
	return rows
}

// typeHref leads to the same two versions of a type.
func (t diffTable) typeHref(used *diff.Layout) string {
	href := t.site.href(typeHistoryPath(t.protocol, used.To.History))
	if t.from == nil {
		return href
	}
	return href + rangeQuery(t.from, t.to)
}

// headForm is "Enum" for the head of an enum, and empty where the line is only a type.
func headForm(line *diff.Line) string {
	if line.Ref == nil || line.Type == line.Ref.String() {
		return ""
	}
	form, _, _ := strings.Cut(line.Type, "[")
	return form
}

// embeddedDiffAssets are the theme's files that a page with an embedded diff loads.
var embeddedDiffAssets = []string{"diff.css"}
