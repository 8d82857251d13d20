package report

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/prose"
)

func (l *lines) addRegistriesAsText(r *diff.Report, notes NoteWriter) {
	if len(r.Registries) > 0 {
		l.add("")
		l.add("Registries (%d)", len(r.Registries))
	}
	for _, e := range r.Registries {
		l.add("  %s  %s", e.Path(), e.Summary())
		for _, run := range runsToRead(e) {
			l.add("    %s %s: %s", run.Sign(), e.Names(run), strings.Join(e.Remarks(run, true), "; "))
		}
		for _, note := range e.Notes {
			l.add("    note on %s: %s", step(r, note.Version), notes.NoteText(r.Protocol, nil, note))
		}
	}
}

func (l *lines) addRegistriesAsMarkdown(r *diff.Report, notes NoteWriter) {
	if len(r.Registries) > 0 {
		l.add("")
		l.add("## Registries (%d)", len(r.Registries))
		l.add("")
	}
	for _, e := range r.Registries {
		l.add("- **%s** %s", escape(e.Registry.Name), escape(e.Summary()))
		for _, run := range runsToRead(e) {
			l.add("  - `%s %s` %s", run.Sign(), e.Names(run), prose.Escape(strings.Join(e.Remarks(run, true), "; ")))
		}
		for _, note := range e.Notes {
			l.add("  - Note on %s: %s", step(r, note.Version), notes.NoteMarkdown(r.Protocol, nil, note))
		}
	}
}

// runsToRead leaves a distant registry to its summary, or a packet that holds an
// item would be buried under a dozen lists.
func runsToRead(e diff.RegistryEntry) []diff.EntryRun {
	if e.Distant {
		return nil
	}
	return slices.Collect(e.Runs())
}

type registryEntry struct {
	Name    string       `json:"name"`
	Status  string       `json:"status"`
	From    string       `json:"from,omitempty"`
	To      string       `json:"to,omitempty"`
	Changes []entriesRun `json:"changes"`
	Notes   []note       `json:"notes,omitempty"`
}

type entriesRun struct {
	What []string `json:"what"`
	From *runSide `json:"from,omitempty"`
	To   *runSide `json:"to,omitempty"`
}

type runSide struct {
	FirstID int64    `json:"firstId"`
	LastID  int64    `json:"lastId"`
	Names   []string `json:"names"`
}

func registryEntries(r *diff.Report) (list []registryEntry) {
	for _, e := range r.Registries {
		item := registryEntry{Name: e.Registry.Name, Status: e.Status.String(), From: listingKind(e.From), To: listingKind(e.To), Changes: []entriesRun{}}
		for run := range e.Runs() {
			what := (run.Change &^ diff.Rebodied).Names()
			if run.Change&diff.Rebodied != 0 {
				what = append(what, "properties")
			}
			item.Changes = append(item.Changes, entriesRun{what, runSideOf(run.From), runSideOf(run.To)})
		}
		for _, n := range e.Notes {
			item.Notes = append(item.Notes, note{n.Version.Number, n.Version.Revision, n.Text.Value, r.Backwards()})
		}
		list = append(list, item)
	}
	return list
}

func listingKind(l *model.Listing) string {
	switch {
	case l == nil:
		return ""
	case l.SentBy != nil:
		return "sent"
	case l.Table == nil:
		return "unknown"
	}
	return "listed"
}

func runSideOf(entries []model.Entry) *runSide {
	if len(entries) == 0 {
		return nil
	}
	side := &runSide{FirstID: entries[0].ID, LastID: entries[len(entries)-1].LastID()}
	for i := range entries {
		side.Names = append(side.Names, entries[i].Name)
	}
	return side
}
