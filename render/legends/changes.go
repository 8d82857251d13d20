package legends

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/markup"
)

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
