package main

import (
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

type result struct {
	row
	pair[float64]
}

// ratio says how many times better mcpdoc is.
func (r result) ratio() float64 {
	if r.isRate {
		return r.ours / r.theirs
	}
	return r.theirs / r.ours
}

func printTable(w io.Writer, results []result) {
	fmt.Fprintf(w, "%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	if len(results) == 0 {
		return
	}
	defer fmt.Fprintln(w)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Row\tUnit\tmcpdoc\tPeer\t\tRatio\tGoal")
	for _, r := range results {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%.2fx\t%s\n",
			r.name, r.unit, figure(r.ours), figure(r.theirs), r.peer, r.ratio(), r.verdict())
	}
	_ = table.Flush()
}

func (r result) verdict() string {
	switch {
	case r.goal == 0:
		return "none"
	case r.ratio() >= r.goal: // an unknown figure meets no goal
		return fmt.Sprintf("%gx, met", r.goal)
	}
	return fmt.Sprintf("%gx, missed", r.goal)
}

func figure(value float64) string {
	if value < 100 {
		return fmt.Sprintf("%.3g", value)
	}
	return message.NewPrinter(language.English).Sprintf("%.0f", value)
}
