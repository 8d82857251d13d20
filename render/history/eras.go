package history

import (
	"cmp"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/caption"
	"mcpdoc/render/urls"
)

// era is a run of versions with one layout and one ID.
type era struct {
	diff.Entry                // the step that began it
	before     *model.Version // nil for the era in which the history begins
	versions   []*model.Version
}

// eras lists them oldest first, from the first version that has the packet or type.
func (h history) eras() []era {
	var eras []era
	for i, v := range h.protocol.Versions {
		next := era{versions: []*model.Version{v}}
		if i > 0 {
			next.before = h.protocol.Versions[i-1]
		}
		next.Entry = h.compare(next.before, v)
		if next.Status != diff.Same || len(next.Notes) > 0 {
			eras = append(eras, next)
		} else if len(eras) > 0 {
			last := &eras[len(eras)-1]
			last.versions = append(last.versions, v)
		}
	}
	return eras
}

func (e era) first() *model.Version { return e.versions[0] }
func (e era) last() *model.Version  { return e.versions[len(e.versions)-1] }
func (e era) anchor() string        { return urls.StepAnchor(e.first()) }

// label names the era's first and last release.
func (e era) label() string {
	first, _ := caption.ReleaseEnds(e.first())
	if _, last := caption.ReleaseEnds(e.last()); last != first {
		return first + "–" + last
	}
	return first
}

func (e era) words() string {
	if e.before == nil {
		return "In the first version"
	}
	if e.Status == diff.NewID && !e.Renumbered() {
		return "New channel"
	}
	return statusLook[e.Status].words
}

// latestChange returns the newest era that did more than renumber.
func latestChange(eras []era) era {
	for _, e := range slices.Backward(eras) {
		if e.Status != diff.NewID && e.Status != diff.Same {
			return e
		}
	}
	return eras[0]
}

// preview is what a pasted link says in chat.
func (h history) preview(eras []era) string {
	e := latestChange(eras)
	text := "Every change to " + h.heading() + " (" + h.place() + ") in " + h.protocol.Title + ". "
	switch e.Status {
	case diff.Gone:
		return text + "Removed in " + caption.NumberedVersion(e.first()) + "."
	case diff.New:
		return text + "The layout is unchanged since " + caption.NumberedVersion(e.first()) + "."
	case diff.Same, diff.Changed, diff.Noted, diff.ThroughType, diff.NewID:
	}
	return text + "Last changed in " + caption.NumberedVersion(e.first()) + ": " + cmp.Or(e.Summary(), "see the note") + "."
}
