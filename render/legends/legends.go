// Package legends draws what the numbers of a legend mean, such as the indices
// of each entity's metadata.
//
// A page for each entity in each version would be ten thousand files. But a row
// stays the same for many versions, so a subject has one page, which holds each
// row once for each such run. The theme's script shows those of the reader's
// version. A comparison is picked likewise: the page holds the difference between
// every two runs of each row.
package legends

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/caption"
	"mcpdoc/render/layout"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
	"mcpdoc/render/markup"
	"mcpdoc/render/memo"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Pages draws the legends of a protocol.
type Pages struct {
	*layout.Layout
	Texts    *markdown.Texts
	Protocol *model.Protocol
	// RangePicker draws the form that selects two versions.
	RangePicker func(from, to *model.Version) templ.Component

	// Subjects of one class share its rows, and so the pages share these.
	changes memo.Map[[2]*model.Row, change]
	options memo.Map[*model.Version, markup.Rendered] // by the version that is selected
}

var assets = []string{"diff.css", "history.css", "legend.css", "legend.js"}

// run is the versions from first to last, by index, in which a value is the same.
type run[T any] struct {
	value       T
	first, last int
}

// String spells the run for the theme's script.
func (r run[T]) String() string { return strconv.Itoa(r.first) + " " + strconv.Itoa(r.last) }

func (r run[T]) has(v *model.Version) bool { return r.first <= v.Index && v.Index <= r.last }

// runsOf cuts a list by version wherever its neighbours are not the same.
func runsOf[T any](values []T, same func(a, b T) bool) (runs []run[T]) {
	for i, value := range values {
		if i > 0 && same(values[i-1], value) {
			runs[len(runs)-1].last = i
		} else {
			runs = append(runs, run[T]{value, i, i})
		}
	}
	return runs
}

// rowHistories returns the runs of each row of a subject. A nil value stands
// for versions that lack the row.
func rowHistories(s *model.Subject) (histories [][]run[*model.Row]) {
	var keys []string
	byKey := map[string][]*model.Row{}
	for v, class := range s.In {
		if class == nil {
			continue
		}
		for _, row := range class.Rows {
			if byKey[row.Key] == nil {
				keys, byKey[row.Key] = append(keys, row.Key), make([]*model.Row, len(s.In))
			}
			byKey[row.Key][v] = row
		}
	}
	for _, key := range keys {
		histories = append(histories, runsOf(byKey[key], drawnAlike))
	}
	return histories
}

func drawnAlike(a, b *model.Row) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameValue := func(a, b *model.Member) bool {
		return a.Name == b.Name && a.Value == b.Value && a.Doc.Value == b.Doc.Value
	}
	return a.Number == b.Number && a.Name == b.Name && a.Type == b.Type && a.Class == b.Class &&
		a.Doc.Value == b.Doc.Value && a.Flags == b.Flags && slices.EqualFunc(a.Values, b.Values, sameValue)
}

// tableRows lists every run that has a row, in an order that is right for each version.
func tableRows(histories [][]run[*model.Row]) []run[*model.Row] {
	rows := slices.DeleteFunc(slices.Concat(histories...), func(r run[*model.Row]) bool { return r.value == nil })
	slices.SortStableFunc(rows, func(a, b run[*model.Row]) int { return cmp.Compare(a.value.Number, b.value.Number) })
	return rows
}

// change is how a row differs between two versions, and the cells that show it.
type change struct {
	diff.LegendRow
	cells markup.Rendered
}

func (pg *Pages) change(from, to *model.Row) change {
	return pg.changes.Get([2]*model.Row{from, to}, func() change {
		row := diff.Rows(from, to)
		return change{row, markup.Prerender(diffCells(row))}
	})
}

func (pg *Pages) sharedOptions(selected *model.Version) markup.Rendered {
	return pg.options.Get(selected, func() markup.Rendered { return markup.Prerender(versionOptions(pg.Protocol, selected)) })
}

// pair is how a row differs between any version of one run and any of another.
type pair struct {
	change
	from, to run[*model.Row]
}

// pairs lists every difference, in an order that is right for each two versions.
func (pg *Pages) pairs(histories [][]run[*model.Row]) (all []pair) {
	for _, runs := range histories {
		for _, from := range runs {
			for _, to := range runs {
				if c := pg.change(from.value, to.value); c.Change != 0 {
					all = append(all, pair{c, from, to})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pair) int { return diff.ByNumber(a.LegendRow, b.LegendRow) })
	return all
}

// step is what one version changed.
type step struct {
	before, version *model.Version
	entries         []diff.LegendEntry
}

// steps lists the versions in which a comparison with the one before finds anything, newest first.
func (pg *Pages) steps(compare func(from, to *model.Version) []diff.LegendEntry) (steps []step) {
	versions := pg.Protocol.Versions
	for i := len(versions) - 1; i > 0; i-- {
		entries := slices.DeleteFunc(compare(versions[i-1], versions[i]), func(e diff.LegendEntry) bool { return e.Status == diff.Same })
		if len(entries) > 0 {
			steps = append(steps, step{versions[i-1], versions[i], entries})
		}
	}
	return steps
}

func (pg *Pages) subjectSteps(s *model.Subject) []step {
	return pg.steps(func(from, to *model.Version) []diff.LegendEntry { return []diff.LegendEntry{diff.Subject(s, from, to)} })
}

func (pg *Pages) legendSteps(legend *model.Legend) []step {
	return pg.steps(func(from, to *model.Version) []diff.LegendEntry { return diff.Legend(legend, from, to) })
}

// status is that of a step as a whole.
func (s step) status() diff.Status {
	if len(s.entries) == 1 {
		return s.entries[0].Status
	}
	return diff.Changed
}

// latestRange is the two versions that a picker offers at first.
func (pg *Pages) latestRange(steps []step) (from, to *model.Version) {
	if len(steps) == 0 {
		return pg.Protocol.Versions[0], pg.Protocol.Latest()
	}
	return steps[0].before, steps[0].version
}

// newest is the last version that has a subject.
func (pg *Pages) newest(s *model.Subject) *model.Version {
	v := len(s.In) - 1
	for v > 0 && s.In[v] == nil {
		v--
	}
	return pg.Protocol.Versions[v]
}

// presence words the versions that have a subject: "1.9 to 1.21.1".
func (pg *Pages) presence(s *model.Subject) string {
	var parts []string
	for _, r := range runsOf(s.In, func(a, b *model.Class) bool { return (a == nil) == (b == nil) }) {
		first := caption.FirstRelease(pg.Protocol.Versions[r.first])
		_, last := caption.ReleaseEnds(pg.Protocol.Versions[r.last])
		switch {
		case r.value == nil:
		case r.last == len(s.In)-1:
			parts = append(parts, "from "+first)
		default:
			parts = append(parts, first+" to "+last)
		}
	}
	return strings.Join(parts, ", ")
}

// ownDocs lists the runs of a subject's description, which is that of its class
// where no other class has a part in its rows. A nil value means that it is absent.
func ownDocs(s *model.Subject) []run[*model.Class] {
	return runsOf(s.In, func(a, b *model.Class) bool {
		return (a == nil) == (b == nil) && ownDoc(a).Value == ownDoc(b).Value
	})
}

func ownDoc(c *model.Class) model.Text {
	if c == nil || c.Parent != nil {
		return model.Text{}
	}
	return c.Doc
}

// text draws Markdown, with links that lead to the version at an index.
func (pg *Pages) text(text model.Text, v int) templ.Component {
	return pg.Texts.Parse(pg.Protocol, nil, text).Body(links.At(pg.Root, pg.Protocol, pg.Protocol.Versions[v]))
}

// typeHref leads to the member of the legend's enum that is a row's type.
func (pg *Pages) typeHref(legend *model.Legend, r run[*model.Row]) string {
	enum := subject.OfType(pg.Protocol.FindType(legend.Types))
	return pg.Href(urls.Subject(pg.Protocol, pg.Protocol.Versions[r.last], enum)) + "#" + urls.FieldAnchor(r.value.Type)
}

// Heading words a subject's name: "Zombie villager".
func Heading(s *model.Subject) string {
	return caption.UpperFirst(strings.ReplaceAll(s.Name(), "_", " "))
}

// preview is what a pasted link says in chat.
func (pg *Pages) preview(s *model.Subject) string {
	class := s.In[pg.newest(s).Index]
	if class == nil || len(class.Rows) == 0 {
		return pg.Texts.Parse(pg.Protocol, nil, ownDoc(class)).Summary
	}
	const enough = 12 // a class's own rows come last, and say the most about it
	var rows []string
	for _, row := range class.Rows[max(0, len(class.Rows)-enough):] {
		rows = append(rows, strconv.FormatInt(row.Number, 10)+" "+row.Name)
	}
	return "In " + caption.Version(pg.newest(s)) + ": " + strings.Join(rows, ", ") + "."
}

func describedValues(row *model.Row) bool {
	return slices.ContainsFunc(row.Values, func(m *model.Member) bool { return m.Doc.Value != "" })
}

// look is the word by which the theme colours a changed row.
func look(row diff.LegendRow) string {
	switch {
	case row.From == nil:
		return "added"
	case row.To == nil:
		return "removed"
	}
	return "changed"
}

var signs = map[diff.Status]string{diff.New: "+", diff.Gone: "−", diff.Changed: "~", diff.Noted: "i"}
