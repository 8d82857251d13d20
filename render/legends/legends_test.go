package legends

import (
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
)

// The script only hides what does not hold in the reader's versions, so what is
// left must be just what the model and the diff say, and in their order.
func TestWhatAPageHoldsIsRightInEveryVersion(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	for _, path := range [][2]string{{"metadata", "player"}, {"metadata", "piglin"}, {"metadata", "potion"}, {"block_action", "note_block"}} {
		s := java.Legends.Find(path[0]).Subject(path[1])
		histories := rowHistories(s)
		rows, differences := tableRows(histories), new(Pages).pairs(histories)
		for _, to := range java.Versions {
			var shown, want []*model.Row
			for _, r := range rows {
				if r.has(to) {
					shown = append(shown, r.value)
				}
			}
			if class := s.In[to.Index]; class != nil {
				want = class.Rows
			}
			if !slices.EqualFunc(shown, want, drawnAlike) {
				t.Fatalf("the table of %s is wrong in %d", s.Path(), to.Number)
			}
			for _, from := range java.Versions {
				checkComparison(t, s, differences, from, to)
			}
		}
	}
}

func checkComparison(t *testing.T, s *model.Subject, differences []pair, from, to *model.Version) {
	t.Helper()
	var shown, want []string
	for _, p := range differences {
		if p.from.has(from) && p.to.has(to) {
			shown = append(append(shown, p.Row().Name), p.Remarks(true)...)
		}
	}
	for _, row := range diff.Subject(s, from, to).Rows {
		if row.Change != 0 {
			want = append(append(want, row.Row().Name), row.Remarks(true)...)
		}
	}
	if !slices.Equal(shown, want) {
		t.Fatalf("%s from %d to %d shows %q, want %q", s.Path(), from.Number, to.Number, shown, want)
	}
}
