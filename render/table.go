package render

import (
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// fieldTable is the table of a packet or a type. It has no ids, so a page may hold several.
func (sc scope) fieldTable(def *model.Def) templ.Component { return sc.table(def, false) }

func (sc scope) table(def *model.Def, anchored bool) templ.Component {
	return sc.fill(sc.site.tables.get(tableKey{def, sc.from, anchored}, func() *fragment {
		b := tableBuilders.Get().(*tableBuilder)
		defer tableBuilders.Put(b)
		t := newTable(def, b.flatten(def, sc.from), anchored)
		return sc.record(func(sc scope) templ.Component { return sc.tableView(t) })
	}))
}

var tableBuilders = sync.Pool{New: func() any { return new(tableBuilder) }}

// table is rows, and the columns that they need.
type table struct {
	heading, unit           string
	rows                    []row
	typed, described, dated bool
}

func newTable(def *model.Def, rows []row, anchored bool) *table {
	t := &table{heading: "Field", unit: "Bytes", rows: rows}
	switch def.Form {
	case model.Enum, model.Flags:
		t.heading = "Member"
	case model.Bits:
		t.unit = "Place"
	}
	taken, explained := make(map[string]bool, len(rows)), map[*model.Def]bool{def: true}
	for i := range t.rows {
		r := &t.rows[i]
		if r.explained != nil && (explained[r.explained] || r.explained.Doc.Value == "") {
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

func (r *row) described() bool {
	return len(r.docs) > 0 || len(r.inline) > 0 || r.linked != nil || r.explained != nil || r.preset != ""
}

// maxIndent is the deepest level that the style sheet draws.
const maxIndent = 8

func (r *row) class() string {
	class := "d" + strconv.Itoa(min(r.depth, maxIndent))
	if r.keyword != "" {
		return class + " condition"
	}
	return class + r.style
}

// sinceLink leads to the change that added a row.
func (sc scope) sinceLink(r *row) string {
	return sc.site.href(r.owner.path(sc.protocol, nil) + "#" + stepAnchor(r.since) + "-" + r.key)
}

// extent says how much lies behind the link to a type.
func extent(def *model.Def) string {
	if len(def.Members) > 0 {
		return source.Count(len(def.Members), "member")
	}
	n := 0
	for range model.Fields(def.Items) {
		n++
	}
	return source.Count(n, "field")
}
