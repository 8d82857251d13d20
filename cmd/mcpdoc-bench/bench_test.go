package main

import (
	"strings"
	"testing"

	"mcpdoc/site"
)

func TestTableTurnsFiguresIntoRatios(t *testing.T) {
	own := func(sample []float64) []float64 { return sample }
	rate := medians(pair[[][]float64]{[][]float64{{9000, 30000}, {15000}}, [][]float64{{1000}, {2000}}}, own)
	var out strings.Builder
	printTable(&out, []result{
		{row{name: "rate", unit: "pages/s", peer: "hugo", goal: 10, isRate: true}, rate},
		{row{name: "time", unit: "ms", peer: "hugo", goal: 5}, pair[float64]{80, 360}},
	})
	const want = "rate pages/s 15,000 1,500 hugo 10.00x 10x, met time ms 80 360 hugo 4.50x 5x, missed"
	if got := strings.Join(strings.Fields(out.String()), " "); !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end with %q", got, want)
	}
}

func TestChooseByPrefix(t *testing.T) {
	rows := new(bench).hugoRows()
	if chosen, err := choose(rows, []string{"serve", "build-m"}); err != nil || len(chosen) != 3 || chosen[0].name != "build-memory" {
		t.Errorf("got %v, %v", chosen, err)
	}
	if _, err := choose(rows, []string{"biuld"}); err == nil {
		t.Error("a name that selects nothing was accepted")
	}
}

func TestGeneratedProjectHasNoMistakes(t *testing.T) {
	dir := t.TempDir()
	if err := (projectSize{packets: 6, versions: 45}).write(dir); err != nil {
		t.Fatal(err)
	}
	project, err := site.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if problems := site.Check(project); len(problems) > 0 {
		t.Error(problems)
	}
}
