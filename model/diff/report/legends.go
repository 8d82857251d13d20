package report

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/prose"
)

const legendsTitle = "Meanings of numbers"

func (l *lines) addLegendsAsText(r *diff.Report, notes NoteWriter) {
	if len(r.Legends) > 0 {
		l.add("")
		l.add("%s (%d)", legendsTitle, len(r.Legends))
	}
	for _, e := range r.Legends {
		l.add("  %s  %s", e.Path(), cameOrWent(e))
		for _, row := range changedRows(e) {
			l.add("    %s %s: %s", row.Sign(), row.Row().Name, strings.Join(row.Remarks(true), "; "))
		}
		for _, note := range e.Notes {
			l.add("    note on %s: %s", step(r, note.Version), notes.NoteText(r.Protocol, nil, note))
		}
	}
}

func (l *lines) addLegendsAsMarkdown(r *diff.Report, notes NoteWriter) {
	if len(r.Legends) > 0 {
		l.add("")
		l.add("## %s (%d)", legendsTitle, len(r.Legends))
		l.add("")
	}
	for _, e := range r.Legends {
		l.add("- **%s** %s", escape(e.Path()), cameOrWent(e))
		for _, row := range changedRows(e) {
			l.add("  - `%s %s` %s", row.Sign(), row.Row().Name, prose.Escape(strings.Join(row.Remarks(true), "; ")))
		}
		for _, note := range e.Notes {
			l.add("  - Note on %s: %s", step(r, note.Version), notes.NoteMarkdown(r.Protocol, nil, note))
		}
	}
}

func cameOrWent(e diff.LegendEntry) string {
	if e.Status == diff.New || e.Status == diff.Gone {
		return e.Status.String()
	}
	return ""
}

func changedRows(e diff.LegendEntry) (rows []diff.LegendRow) {
	for _, row := range e.Rows {
		if row.Change != 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

type legendEntry struct {
	Legend  string         `json:"legend"`
	Subject string         `json:"subject,omitempty"`
	Class   string         `json:"class,omitempty"`
	Status  string         `json:"status"`
	Changes []legendChange `json:"changes"`
	Notes   []note         `json:"notes,omitempty"`
}

type legendChange struct {
	Name string     `json:"name"`
	What []string   `json:"what"`
	From *legendRow `json:"from,omitempty"`
	To   *legendRow `json:"to,omitempty"`
}

type legendRow struct {
	Number int64            `json:"number"`
	Name   string           `json:"name"`
	Type   string           `json:"type,omitempty"`
	Class  string           `json:"class"`
	Values map[string]int64 `json:"values,omitempty"`
}

func legendEntries(r *diff.Report) (list []legendEntry) {
	for _, e := range r.Legends {
		item := legendEntry{Legend: e.Legend.Name, Class: e.Class, Status: e.Status.String(), Changes: []legendChange{}}
		if e.Subject != nil {
			item.Subject = e.Subject.Key
		}
		for _, row := range changedRows(e) {
			item.Changes = append(item.Changes, legendChange{row.Row().Name, row.Change.Names(), legendRowOf(row.From), legendRowOf(row.To)})
		}
		for _, n := range e.Notes {
			item.Notes = append(item.Notes, note{n.Version.Number, n.Version.Revision, n.Text.Value, r.Backwards()})
		}
		list = append(list, item)
	}
	return list
}

func legendRowOf(row *model.Row) *legendRow {
	if row == nil {
		return nil
	}
	values := map[string]int64{}
	for _, value := range row.Values {
		values[value.Name] = value.Value
	}
	return &legendRow{row.Number, row.Name, row.Type, row.Class, values}
}
