package history

import (
	"encoding/json"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/markdown"
	"mcpdoc/render/subject"
)

// noteGroup is the notes of one packet or type that bear on a history: its own,
// or those of a type that it uses.
type noteGroup struct {
	used  *model.TypeHistory // nil for its own
	notes []model.Note
	in    subject.Runs // the versions in which the history uses that type
}

// noteGroups lists all that the browser may have to show for two versions.
func (h history) noteGroups() []noteGroup {
	groups, places := []noteGroup{{notes: h.Notes()}}, map[*model.TypeHistory]int{}
	for _, v := range h.protocol.Versions {
		def := h.In(v)
		if def == nil {
			continue
		}
		for _, used := range h.differ.NotedTypes(def, v) {
			if places[used] == 0 {
				places[used], groups = len(groups), append(groups, noteGroup{used: used, notes: used.Notes})
			}
			groups[places[used]].in.Add(v.Index)
		}
	}
	return groups
}

// groupsBetween lists the notes that a comparison of two versions shows.
func groupsBetween(e diff.Entry, from, to *model.Version) []noteGroup {
	groups := []noteGroup{{notes: e.Notes}}
	for _, used := range e.NotedTypes {
		groups = append(groups, noteGroup{used: used, notes: diff.NotesBetween(used.Notes, from, to)})
	}
	return groups
}

func hasNotes(groups []noteGroup) bool {
	return slices.ContainsFunc(groups, func(g noteGroup) bool { return len(g.notes) > 0 })
}

// when tells the browser which comparisons show some of the group's notes: those
// that take one of their steps, and have both ends in its versions.
func (g noteGroup) when(notes ...model.Note) (string, error) {
	when := struct {
		Steps []int        `json:"steps"`
		In    subject.Runs `json:"in,omitempty"`
	}{In: g.in}
	for _, note := range notes {
		when.Steps = append(when.Steps, note.Version.Index)
	}
	text, err := json.Marshal(when)
	return string(text), err
}

func (h history) noteDoc(g noteGroup, note model.Note) *markdown.Doc {
	if g.used != nil {
		return h.texts.Parse(h.protocol, nil, note.Text)
	}
	return h.texts.Parse(h.protocol, h.Packet, note.Text)
}
