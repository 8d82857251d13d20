package fieldtable

import (
	"strconv"

	"mcpdoc/model"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
	"mcpdoc/render/urls"
)

// drawing is what the template of a table needs besides its rows.
type drawing struct {
	links.View
	texts *markdown.Texts
}

// table is rows, and the columns that they need.
type table struct {
	heading, unit           string
	rows                    []row
	typed, described, dated bool
	filtered                bool
}

// manyRows is where a table gets a filter: about four screens of a phone.
const manyRows = 40

func newTable(def *model.Def, rows []row, anchored bool) *table {
	t := &table{heading: "Field", unit: "Bytes", rows: rows, filtered: anchored && len(rows) > manyRows}
	switch def.Form {
	case model.Enum, model.Flags:
		t.heading = "Member"
	case model.Bits:
		t.unit = "Place"
	case model.Struct, model.Alias:
	}
	taken, explained := make(map[string]bool, len(rows)), map[*model.Def]bool{def: true}
	for i := range t.rows {
		r := &t.rows[i]
		if r.explained != nil && (explained[r.explained] || !explainsItsUses(r.explained)) {
			r.explained = nil
		}
		explained[r.explained] = true
		t.typed = t.typed || r.typ != nil
		t.described = t.described || r.described()
		t.dated = t.dated || r.since != nil
		// Exclusive branches may share a name; the first gets the anchor.
		if !anchored || taken[r.path] {
			r.path = ""
		}
		taken[r.path] = true
	}
	return t
}

// sinceLink leads to the change that added a row.
func (d *drawing) sinceLink(r *row) string {
	return d.Href(urls.Subject(d.Protocol, nil, r.owner) + "#" + urls.StepAnchor(d.Protocol.Versions[r.since.Index]) + "-" + r.key)
}

// extent says how much lies behind the link to a type.
func extent(def *model.Def) string {
	if len(def.Members) > 0 {
		return model.Plural(len(def.Members), "member")
	}
	n := 0
	for range model.Fields(def.Items) {
		n++
	}
	return model.Plural(n, "field")
}

// manyBytes is where an upper bound stops being worth showing.
const manyBytes = 10_000

// Size spells the bytes that a value can take.
func Size(size model.Size) string {
	switch {
	case size.Max >= manyBytes:
		return "varies"
	case size.Min == size.Max:
		return strconv.FormatInt(size.Min, 10)
	}
	return strconv.FormatInt(size.Min, 10) + "–" + strconv.FormatInt(size.Max, 10)
}

// explainsItsUses tells whether a type's description can stand in for a field's.
// That of a generic alias, such as List[T], says nothing of what the field holds.
func explainsItsUses(def *model.Def) bool {
	return def.Doc.Value != "" && (def.Form != model.Alias || len(def.TypeArgs) == 0)
}
