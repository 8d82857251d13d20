package proof

import (
	"testing"

	"mcpdoc/model"
)

func TestRunsPassOverVersionsThatThePeerLacks(t *testing.T) {
	var known []*model.Version
	for _, number := range []int{1, 2, 4, 5, 6} {
		known = append(known, &model.Version{Milestone: model.Milestone{Number: number, Index: number}})
	}
	faulty := []*model.Version{known[0], known[1], known[2], known[4]}
	if got, want := spellVersions(faulty, known), "1 to 4, 6"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
